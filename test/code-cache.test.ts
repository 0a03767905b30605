import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesUnder, ROOT, scratch } from "./support/files.ts";

/** A copy of the built command, with a home of its own. */
function installed() {
  const [folder, home] = [scratch({ "a.nss": "void main() {}" }), scratch()];
  cpSync(join(ROOT, "dist/cli"), join(folder, "cli"), { recursive: true });
  const run = (args, MODSCRY_HOME = home) =>
    execFileSync(process.execPath, ["cli/main.js", ...args], {
      cwd: folder,
      env: { ...process.env, MODSCRY_HOME },
      encoding: "utf8",
    });
  return { folder, run, cache: (command) => join(home, "cache/code", `${command}-code`), home };
}

test("a second run finds all its code in the cache, and a damaged cache is made afresh", () => {
  const { run, cache } = installed();
  const answer = run(["cat", "a.nss"]);
  const { ino } = statSync(cache("cat"));
  expect([run(["cat", "a.nss"]), statSync(cache("cat")).ino]).toEqual([answer, ino]);

  const sound = readFileSync(cache("cat"));
  const flipped = sound.map((byte, at) => (at % 5003 === 5002 ? byte ^ 0x10 : byte));
  for (const damaged of [flipped, sound.subarray(0, 9000), Buffer.alloc(sound.length), Buffer.alloc(0)]) {
    writeFileSync(cache("cat"), damaged);
    expect(run(["cat", "a.nss"])).toBe(answer);
    expect(readFileSync(cache("cat")).equals(damaged)).toBe(false);
  }
});

test("a scan, for which V8 is tuned, prints no complaint and finds its code in the cache too", () => {
  const { folder, home } = installed();
  const scan = () => {
    const options = { cwd: folder, env: { ...process.env, MODSCRY_HOME: home }, encoding: "utf8" };
    const { stdout, stderr } = spawnSync(process.execPath, ["cli/main.js", "uses", "a.nss", "--in", "a.nss"], options);
    return { stdout, stderr, caches: filesUnder(join(home, "cache/code")).map((file) => statSync(file).ino) };
  };
  const first = scan();
  expect([first.stderr, first.caches.length]).toEqual(["", 1]);
  expect(scan()).toEqual(first);
});

test("code that changed but kept its length and time is never run from the cache", () => {
  const { folder, run } = installed();
  expect(run(["help"])).toContain("What the engine will do");
  const file = join(folder, "cli/code/main.js");
  const { atime, mtime } = statSync(file);
  writeFileSync(file, readFileSync(file, "utf8").replace("What the engine will do", "What the engine must do"));
  utimesSync(file, atime, mtime);
  expect(run(["help"])).toContain("What the engine must do");
});

test("the command works where no cache can be written", () => {
  const { folder, run } = installed();
  expect(run(["cat", "a.nss"], join(folder, "a.nss"))).toContain("void main");
});

// A chunk runs when it is first read, so one in a ring could be read while it is only half made.
test("no chunk of the command needs itself, at any remove", () => {
  const folder = join(ROOT, "dist/cli/code");
  const chunks = readdirSync(folder).filter((name) => name.endsWith(".js") && name !== "main.js");
  const importsOf = (name) => readFileSync(join(folder, name), "utf8").match(/(?<=\w=require\(`\.\/)[^`]+/g) ?? [];
  const imports = new Map(chunks.map((name) => [name, importsOf(name)]));
  const isInRing = (name) => {
    const needed = new Set(imports.get(name));
    for (const each of needed) for (const next of imports.get(each) ?? []) needed.add(next);
    return needed.has(name);
  };
  expect([...imports.values()].flat().length).toBeGreaterThan(chunks.length);
  expect(chunks.filter(isInRing)).toEqual([]);
});
