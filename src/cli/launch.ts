#!/usr/bin/env node
// The built command starts here, and loads the bundle of main.ts through the code cache.
import { join } from "node:path";
import { inHome } from "../node/home.ts";
import { CodeCache } from "./code-cache.ts";

const folder = join(__dirname, "code");
const command = /^[a-z]{1,16}$/.exec(process.argv[2] ?? "")?.[0] ?? "any";
const cache = new CodeCache(inHome("cache", "code", `${command}-code`));
const modules = new Map<string, { exports: object }>();

function load(id: string): unknown {
  if (!id.startsWith(".")) return require(id);
  const file = join(folder, id);
  if (!id.endsWith(".js")) return require(file);
  let module = modules.get(id);
  if (!module) {
    module = { exports: {} };
    modules.set(id, module);
    cache.compile(file)(module.exports, load, module, file, folder);
  }
  return module.exports;
}

// A run that failed has not shown which code the command needs, and its name may be a typo.
process.on("exit", (code) => code < 2 && cache.save());
load("./main.js");
