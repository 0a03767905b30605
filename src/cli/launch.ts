#!/usr/bin/env node
// The built command starts here, and loads the bundle of main.ts through the code cache.
import { join } from "node:path";
import { inHome } from "../node/home.ts";
import { CodeCache } from "./code-cache.ts";

/** The commands that read every file of a project once. For a short one, loading `node:v8` would cost more than it saves. */
const SCANS = /^(check|uses|needs|unused|rename|remove|find|set|index|factions|blame)$/;

const folder = join(__dirname, "code");
const command = /^[a-z]{1,16}$/.exec(process.argv[2] ?? "")?.[0] ?? "any";
if (SCANS.test(command)) optimiseLess();
const cache = new CodeCache(inHome("cache", "code", `${command}-code`));
const main = {};
const chunks = new Map<string, object>([["./main.js", main]]);

/** Node 20's optimiser takes a third of such a run, mostly for code that is hot only briefly. Later V8s have other flags. */
function optimiseLess(): void {
  if (process.versions.v8.startsWith("11."))
    process
      .getBuiltinModule("node:v8")
      .setFlagsFromString("--max-inlined-bytecode-size-cumulative=150 --interrupt-budget=250000");
}

function load(id: string): unknown {
  if (!id.startsWith(".")) return require(id);
  if (!id.endsWith(".js")) return require(join(folder, id));
  return chunks.get(id) ?? chunks.set(id, onFirstUse(id)).get(id);
}

/**
 * A chunk's exports. It runs only once one of them is read, so a question about one game spares the other's code.
 * No module may therefore count on being run for its effects alone.
 */
function onFirstUse(id: string): object {
  const get = (_: object, name: string | symbol): unknown => {
    run(id, Object.setPrototypeOf(exported, Object.prototype));
    return Reflect.get(exported, name);
  };
  const exported: object = Object.create(new Proxy({}, { get }));
  return exported;
}

function run(id: string, exported: object): void {
  const file = join(folder, id);
  cache.compile(file)(exported, load, { exports: exported }, file, folder);
}

// A run that failed has not shown which code the command needs, and its name may be a typo.
process.on("exit", (code) => code < 2 && cache.save());
run("./main.js", main);
