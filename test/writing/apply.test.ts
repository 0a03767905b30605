import { chmodSync, existsSync, lstatSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { outputOf } from "../../src/core/output.ts";
import { changeOf, removalOf, renameOf } from "../../src/core/plan.ts";
import { apply, open, redo, undo, undoHistory } from "../../src/node/index.ts";
import { toolsetWarnings } from "../../src/node/toolset.ts";
import { writeFiles } from "../../src/node/write-files.ts";
import { erf } from "../support/aurora.ts";
import { modscry } from "../support/cli.ts";
import { bytesOf, fixture, read, scratch, snapshot } from "../support/files.ts";

/** Every call that changes the disk is a step. One can fail, or the process can die there, so that all later ones fail. */
const disk = vi.hoisted(() => ({ steps: 0, failAt: Infinity, dies: false }));
vi.mock("node:fs", async (original) => {
  const fs = await original();
  const changing = "mkdirSync openSync writeSync writeFileSync fsyncSync fchmodSync renameSync rmSync rmdirSync".split(
    " ",
  );
  const step =
    (name) =>
    (...args) => {
      if (name === "openSync" && args[1] === "r") return fs[name](...args);
      disk.steps++;
      if (disk.steps === disk.failAt || (disk.dies && disk.steps > disk.failAt))
        throw Object.assign(new Error("full"), { code: "ENOSPC" });
      return fs[name](...args);
    };
  return { ...fs, ...Object.fromEntries(changing.map((name) => [name, step(name)])) };
});

const MOST_STEPS = 500;
vi.setConfig({ testTimeout: 120_000 });

function freshStore() {
  process.env.MODSCRY_HOME = scratch();
}
beforeEach(freshStore);

const table = (text) => `2DA V2.0\n\n Label\n0 ${text}\n`;

/** Two loose files and an archive's entry change, one file is made in a new folder, one goes and one is renamed. */
function project() {
  const folder = scratch({
    "a.2da": table("a"),
    "b.2da": table("b"),
    "gone.2da": table("gone"),
    "old.2da": table("old"),
    "top.hak": erf({ "c.2da": table("c"), "d.2da": table("d") }),
  });
  const workspace = open([join(folder, "top.hak"), folder]);
  const changes = ["a", "b", "c"].map((name) => {
    const resource = workspace.require(`${name}.2da`);
    return changeOf(resource, workspace.read(resource), bytesOf(table(`new_${name}`)), []);
  });
  const [gone, old] = ["gone.2da", "old.2da"].map((name) => workspace.require(name));
  changes.push(removalOf(gone, gone.read(), []), ...renameOf(old, old.read(), "renamed.2da", old.read(), []));
  const file = join(folder, "new", "e.2da");
  changes.push({
    resource: "e.2da",
    layer: "new",
    file,
    inArchive: false,
    before: null,
    bytes: bytesOf(table("e")),
    details: [],
  });
  return { folder, workspace, before: snapshot(folder), plan: { description: "Edit.", changes, warnings: [] } };
}

function failing(failAt, dies, work) {
  Object.assign(disk, { steps: 0, failAt, dies });
  try {
    work();
    return { reached: disk.steps >= failAt, failed: false };
  } catch (error) {
    expect(error.name, error.stack).toBe("ModscryError");
    return { reached: true, failed: true };
  } finally {
    disk.failAt = Infinity;
  }
}

const withoutLeftovers = (files) =>
  Object.fromEntries(Object.entries(files).filter(([name]) => !/\.modscry-(new$|lock-)/.test(name)));
const isFlagged = (folder) => open(folder).notices.some(({ kind }) => kind === "interrupted-write");

function afterApplying() {
  const { folder, plan } = project();
  apply(plan);
  return snapshot(folder);
}

test("applying a plan gives what its preview showed, and undo gives back every byte", () => {
  const { folder, workspace, before, plan } = project();
  const labels = (view) => ["a", "b", "c", "d", "e"].map((name) => view.table(name).cell(0, "Label"));
  expect(labels(workspace.with(plan))).toEqual(["new_a", "new_b", "new_c", "d", "e"]);
  expect(snapshot(folder)).toEqual(before);
  apply(plan);
  expect(labels(open([join(folder, "top.hak"), folder, join(folder, "new")]))).toEqual([
    "new_a",
    "new_b",
    "new_c",
    "d",
    "e",
  ]);
  expect(undo(folder).description).toBe("Edit.");
  expect(snapshot(folder)).toEqual(before);
  expect(existsSync(join(folder, "new"))).toBe(false);
  expect(() => undo(folder)).toThrow("no write to undo");
});

/** Runs `check` on a fresh project for each step in turn, until `work` has no such step. Gives the number of steps. */
function atEveryStep(dies, { first = () => {}, work }, check) {
  for (let step = 1; step < MOST_STEPS; step++) {
    freshStore();
    const made = project();
    first(made);
    const { reached, failed } = failing(step, dies, () => work(made));
    if (!reached) return step;
    check({ ...made, failed, now: withoutLeftovers(snapshot(made.folder)), at: `step ${step}` });
  }
  throw new Error("The work never ended.");
}

const applying = { work: ({ plan }) => apply(plan) };
const undoing = { first: applying.work, work: ({ folder }) => undo(folder) };
const redoing = { first: (made) => [undoing.first(made), undoing.work(made)], work: ({ folder }) => redo(folder) };

test.for([
  ["write", applying],
  ["redo", redoing],
])("a failure at any step of a %s leaves every file as it was, unless only tidying up failed", ([, job]) => {
  const after = afterApplying();
  let failures = 0;
  atEveryStep(false, job, ({ folder, before, failed, now, at }) => {
    expect(failed ? snapshot(folder) : now, at).toEqual(failed ? before : after);
    expect(isFlagged(folder)).toBe(false);
    if (failed && job === redoing) redo(folder);
    if (failed && job === redoing) expect(snapshot(folder), at).toEqual(after);
    failures += Number(failed);
  });
  expect(failures).toBeGreaterThan(30);
});

test.for([
  ["write", applying],
  ["redo", redoing],
])("killed at any step of a %s, the files are whole, or are flagged until undo restores them", ([, job]) => {
  const after = afterApplying();
  let flagged = 0;
  atEveryStep(true, job, ({ folder, before, now, at }) => {
    if (!isFlagged(folder)) return expect([before, after], at).toContainEqual(now);
    flagged++;
    const more = () => writeFiles("More.", [outputOf(join(folder, "b.2da"), bytesOf("x"))], { replace: true });
    expect(more).toThrow("interrupted");
    const home = process.env.MODSCRY_HOME;
    freshStore();
    expect(more).toThrow(`MODSCRY_HOME set to ${home}`);
    process.env.MODSCRY_HOME = home;
    expect(undo(folder).interrupted).toBe(true);
    expect(snapshot(folder), at).toEqual(before);
    expect(isFlagged(folder)).toBe(false);
  });
  // At each of the seven files' renames or removals, and at the record's own.
  expect(flagged).toBeGreaterThanOrEqual(8);
});

test("after a write or redo that was killed while staging, undo clears it away and keeps the edit before it", () => {
  for (const job of [applying, redoing]) {
    let cleared = 0;
    const first = (made) => {
      writeFiles("Earlier.", [outputOf(join(made.folder, "earlier.txt"), bytesOf("kept"))]);
      job.first?.(made);
    };
    atEveryStep(true, { ...job, first }, ({ folder, before, at }) => {
      if (isFlagged(folder) || !Object.keys(snapshot(folder)).some((name) => name.endsWith(".modscry-new"))) return;
      expect(undo(folder), at).toMatchObject({ description: "Edit.", stopped: true });
      expect(snapshot(folder), at).toEqual({ ...before, "earlier.txt": btoa("kept") });
      expect(undoHistory(folder).map(({ description }) => description)).toEqual(["Earlier."]);
      cleared++;
    });
    expect(cleared).toBeGreaterThan(10);
  }
});

test("a half-written folder is not packed", async () => {
  let folder = "";
  for (let step = 1; !folder || !isFlagged(folder); step++) {
    expect(step).toBeLessThan(MOST_STEPS);
    freshStore();
    const made = project();
    failing(step, true, () => apply(made.plan));
    folder = made.folder;
  }
  const packed = join(scratch(), "out.hak");
  expect(await modscry("pack", folder, "-o", packed)).toMatchObject({
    code: 2,
    err: expect.stringContaining("interrupted"),
  });
  expect(existsSync(packed)).toBe(false);
});

test("killed at any step of an undo, another undo finishes it, and redo still gives everything back", () => {
  const after = afterApplying();
  const steps = atEveryStep(true, undoing, ({ folder, before, now, at }) => {
    if (!isFlagged(folder)) expect([before, after]).toContainEqual(now);
    if (undoHistory(folder).length > 0) undo(folder);
    expect(withoutLeftovers(snapshot(folder)), at).toEqual(before);
    redo(folder);
    expect(snapshot(folder), at).toEqual(after);
  });
  expect(steps).toBeGreaterThan(20);
});

test.for([
  [
    "a file that changed since it was read",
    (folder) => writeFileSync(join(folder, "b.2da"), table("z")),
    "has changed since",
  ],
  [
    "an archive that gained an entry since it was read",
    (folder) => writeFileSync(join(folder, "top.hak"), erf({ "c.2da": table("c"), "d.2da": table("d"), "f.2da": "" })),
    "has changed since",
  ],
  ["a read-only file", (folder) => chmodSync(join(folder, "b.2da"), 0o444), "read-only"],
])("%s stops the write before anything is touched", ([, disturb, message]) => {
  const { folder, plan } = project();
  disturb(folder);
  const before = snapshot(folder);
  expect(() => apply(plan)).toThrow(message);
  expect(snapshot(folder)).toEqual(before);
});

test("undo refuses to overwrite work done since, and can be told to move on", async () => {
  const { folder, plan } = project();
  apply(plan);
  writeFileSync(join(folder, "b.2da"), table("by_hand"));
  const edited = snapshot(folder);
  expect(await modscry("undo", { cwd: folder })).toMatchObject({
    code: 2,
    err: expect.stringContaining("b.2da changed after"),
  });
  expect((await modscry("undo", "--forget", "--in", folder)).out).toBe("Forgot: Edit.\n");
  expect(snapshot(folder)).toEqual(edited);
  expect(undoHistory(folder)).toEqual([]);
});

test("undo takes the latest write to the module named, not the latest of all", () => {
  const [first, second] = [project(), project()];
  apply(first.plan);
  apply(second.plan);
  const after = snapshot(second.folder);
  undo(first.folder);
  expect([snapshot(first.folder), snapshot(second.folder)]).toEqual([first.before, after]);
});

test.skipIf(process.platform === "win32")("a link stays a link, and a file keeps its permissions", () => {
  const folder = scratch({ "real.2da": table("a") });
  chmodSync(join(folder, "real.2da"), 0o640);
  symlinkSync("real.2da", join(folder, "link.2da"));
  writeFiles("Edit.", [outputOf(join(folder, "link.2da"), bytesOf("new"))], { replace: true });
  expect(lstatSync(join(folder, "link.2da")).isSymbolicLink()).toBe(true);
  expect([read(join(folder, "real.2da")), statSync(join(folder, "real.2da")).mode & 0o777]).toEqual([
    bytesOf("new"),
    0o640,
  ]);
});

test("the store keeps the last hundred writes", () => {
  const file = join(scratch(), "a.txt");
  for (let write = 0; write < 103; write++)
    writeFiles(`Write ${write}.`, [outputOf(file, bytesOf(`${write}`))], { replace: true });
  expect(readdirSync(join(process.env.MODSCRY_HOME, "undo"))).toHaveLength(100);
  expect(undoHistory(file).at(-1).description).toBe("Write 3.");
});

test("a record of format 1 can be undone, and one of a later format is refused by name", () => {
  const folder = scratch({ "a.txt": "abc" });
  // The SHA-256 of "" and of "abc", from the standard's own examples.
  const before = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";
  const after = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
  const store = (version) => {
    const files = [{ path: join(folder, "a.txt"), before, after }];
    const record = JSON.stringify({ version, description: "Old.", cwd: folder, files, folders: [], bytesKept: 0 });
    process.env.MODSCRY_HOME = scratch({
      "undo/1700000000000-1.done/record.json": record,
      "undo/1700000000000-1.done/0-a.txt": "",
    });
  };
  store(3);
  expect(() => undo(folder)).toThrow("later modscry");
  store(1);
  undo(folder);
  expect(snapshot(folder)).toEqual({ "a.txt": "" });
});

test("an edit of a module warns where the toolset has left temp0 beside it", () => {
  const warningsIn = (folder) =>
    toolsetWarnings({ changes: [{ file: `${folder.replaceAll("\\", "/")}/ferry.mod`, inArchive: true }] });
  const module = { "ferry.mod": read(fixture("erf/nameless-entry.mod")) };
  expect(warningsIn(scratch(module))).toEqual([]);
  expect(warningsIn(scratch({ ...module, "Temp0/module.ifo": "" }))).toEqual([expect.stringContaining("toolset")]);
});
