#!/usr/bin/env node
// The built command starts here, and loads the bundle of main.ts through the code cache.
import { join } from "node:path";
import { inHome } from "../node/home.ts";
import { CodeCache } from "./code-cache.ts";
import { tuneFor } from "./tuning.ts";

const folder = join(__dirname, "code");
const command = /^[a-z]{1,16}$/.exec(process.argv[2] ?? "")?.[0] ?? "any";
const isTuned = tuneFor(process.argv.slice(2));
const cache = new CodeCache(inHome("cache", "code", `${command}-${isTuned ? "scan" : "code"}`));
const main = {};
const chunks = new Map<string, object>([["./main.js", main]]);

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
