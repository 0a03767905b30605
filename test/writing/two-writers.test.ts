// Real processes of the built command. MODSCRY_WRITER_PAIRS sets how many pairs race on each module.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { run } from "../../src/cli/run.ts";
import { outputOf } from "../../src/core/output.ts";
import { renameFaction } from "../../src/index.ts";
import { apply, open, undo, writeFiles } from "../../src/node/index.ts";
import { modscry } from "../support/cli.ts";
import { bytesOf, corpus, describeCorpus, example, ROOT, scratch, scratchCopy, snapshot } from "../support/files.ts";

const PAIRS = Number(process.env.MODSCRY_WRITER_PAIRS ?? 4);

function command(home, ...args) {
  const env = { ...process.env, MODSCRY_HOME: home };
  return new Promise((resolve) =>
    execFile(process.execPath, [join(ROOT, "dist/cli/main.js"), ...args], { env }, (error, _, err) =>
      resolve({ code: error?.code ?? 0, err }),
    ),
  );
}

/** Each race must leave the very bytes that the edits which succeeded give when they are made one after the other. */
async function race(source, input, edits) {
  const writing = (folder, edit) => ["factions", ...edit, "--in", join(folder, input), "--write"];
  const inTurn = async (...order) => {
    const folder = scratchCopy(source);
    for (const edit of order) await modscry(...writing(folder, edit));
    return snapshot(folder);
  };
  const outcomes = {
    "0,2": [await inTurn(edits[0])],
    "2,0": [await inTurn(edits[1])],
    "0,0": [await inTurn(...edits), await inTurn(...edits.toReversed())],
  };
  const counts = {};
  for (let pair = 0; pair < PAIRS; pair++) {
    const [folder, home] = [scratchCopy(source), scratch()];
    const homes = [home, pair % 2 ? home : scratch()];
    const results = await Promise.all(edits.map((edit, at) => command(homes[at], ...writing(folder, edit))));
    const codes = results.map(({ code }) => code).join();
    expect(outcomes[codes], JSON.stringify(results)).toContainEqual(snapshot(folder));
    counts[codes] = (counts[codes] ?? 0) + 1;
    for (const round of [homes, homes.toReversed()])
      for (const each of round) {
        vi.stubEnv("MODSCRY_HOME", each);
        await modscry("undo", "--in", folder);
      }
    expect(snapshot(folder)).toEqual(snapshot(source));
  }
  if (process.env.MODSCRY_WRITER_PAIRS) console.log("Pairs by exit codes:", counts);
}

async function packed(source) {
  const folder = scratch();
  expect((await modscry("pack", source, "-o", join(folder, "a.mod"))).code).toBe(0);
  return folder;
}

const timeout = 120_000 + PAIRS * 10_000;

test("two edits of a project at once both apply, or one is refused", { timeout }, () =>
  race(example("aurora/module"), ".", [
    ["set", "Cats", "Rats", "33"],
    ["rename", "Rats", "Vermin"],
  ]),
);

describeCorpus("a real module", () => {
  test("two edits of an archive at once both apply, or one is refused", { timeout }, async () =>
    race(await packed(corpus("aurora/modules/lodor")), "a.mod", [
      ["set", "Animal", "Undead", "33"],
      ["rename", "Spider", "Arachnids"],
    ]),
  );
});

/** A process that has begun to replace `file`, and goes on once `go` is called. */
async function pausedWriter(file, home = scratch()) {
  const signal = join(scratch(), "go");
  const program = `
    import { existsSync, writeSync } from "node:fs";
    import { writeFiles } from ${JSON.stringify(pathToFileURL(join(ROOT, "dist/lib/node.js")))};
    function* pieces() {
      yield Buffer.from("half");
      writeSync(1, "paused");
      while (!existsSync(process.argv[2])) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
      yield Buffer.from(" and half");
    }
    writeFiles("Slow.", [{ file: process.argv[1], pieces }], { replace: true });`;
  const env = { ...process.env, MODSCRY_HOME: home };
  const child = spawn(process.execPath, ["--input-type=module", "-e", program, file, signal], { env });
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = once(child, "exit");
  await once(child.stdout, "data");
  return { child, ended, go: () => writeFileSync(signal, "") };
}

const replace = (file, text) => writeFiles(`Write ${text}.`, [outputOf(file, bytesOf(text))], { replace: true });

test("a killed writer with another undo store does not block the next, which clears up after it", async () => {
  const folder = scratch({ "a.txt": "old", "b.txt": "old" });
  const { child, ended } = await pausedWriter(join(folder, "a.txt"));
  child.kill("SIGKILL");
  await ended;
  expect(readdirSync(folder)).toHaveLength(4);
  replace(join(folder, "b.txt"), "new");
  expect(snapshot(folder)).toEqual({ "a.txt": btoa("old"), "b.txt": btoa("new") });
});

test("after Ctrl+C while staging, undo says that it cleaned up, and leaves the edit before", async () => {
  const folder = scratch({ "a.txt": "old" });
  replace(join(folder, "a.txt"), "first");
  const { child, ended } = await pausedWriter(join(folder, "a.txt"), process.env.MODSCRY_HOME);
  child.kill("SIGINT");
  await ended;
  replace(join(scratch(), "elsewhere.txt"), "unrelated");
  expect((await modscry("undo", "--in", folder)).out).toMatch(/^Cleaned up after a stopped write: Slow\./);
  expect(snapshot(folder)).toEqual({ "a.txt": btoa("first") });
  expect(undo(folder).description).toBe("Write first.");
});

test("undo waits for a writer, and then does not reverse what that one has replaced", async () => {
  const folder = scratch({ "a.txt": "old" });
  replace(join(folder, "a.txt"), "first");
  const { ended, go } = await pausedWriter(join(folder, "a.txt"));
  const undoing = command(process.env.MODSCRY_HOME, "undo", "--in", folder);
  setTimeout(go, 2000);
  expect([await undoing, await ended]).toEqual([{ code: 2, err: expect.stringContaining("changed after") }, [0, null]]);
  expect(snapshot(folder)).toEqual({ "a.txt": btoa("half and half") });
});

test("a writer that stands still loses its lock in the end, and writes nothing when it wakes", async () => {
  const folder = scratch({ "a.txt": "old" });
  const { ended, go } = await pausedWriter(join(folder, "a.txt"));
  replace(join(folder, "a.txt"), "second");
  go();
  expect(await ended).toEqual([1, null]);
  expect(snapshot(folder)).toEqual({ "a.txt": btoa("second") });
});

test("a write from inside another to the same folder is refused at once", () => {
  const file = join(scratch(), "a.txt");
  const pieces = () => [bytesOf(String(replace(file, "inner")))];
  expect(() => writeFiles("Outer.", [{ file, pieces }])).toThrow("Another modscry is writing here");
});

test("an edit is refused when a file that it only read has changed", () => {
  const folder = scratchCopy(example("aurora/module"));
  const plan = renameFaction(open(folder), "Rats", "Vermin");
  const ifo = join(folder, "src/module.ifo.json");
  expect(plan.changes.map(({ resource }) => resource)).not.toContain("module.ifo");
  writeFileSync(ifo, `${readFileSync(ifo, "utf8")}\n`);
  const before = snapshot(folder);
  expect(() => apply(plan)).toThrow(/module\.ifo\.json: It has changed since it was read/);
  expect(snapshot(folder)).toEqual(before);
});

test("a module that is replaced while it is being read is not called damaged", async () => {
  const file = join(await packed(example("aurora/module")), "a.mod");
  const errors = [];
  const progress = () => writeFileSync(file, readFileSync(file).subarray(0, 2000));
  const terminal = { out() {}, err: (text) => errors.push(text), progress };
  expect(await run(["factions", "remove", "Cats", "--into", "Rats", "--in", file, "--write"], terminal)).toBe(2);
  expect(errors.at(-1)).toContain("a.mod: It changed while it was being read.");
});
