import { chownSync, cpSync, renameSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { outputOf, removedOutput } from "../../src/core/output.ts";
import { renameFaction } from "../../src/index.ts";
import { apply, isInForce, open, redo, redoWrite, undo, undoHistory, undoWrite } from "../../src/node/index.ts";
import { writeFiles } from "../../src/node/write-files.ts";
import { modscry } from "../support/cli.ts";
import { bytesOf, example, scratch, scratchCopy, snapshot } from "../support/files.ts";

beforeEach(() => void vi.stubEnv("MODSCRY_HOME", scratch()));

const write = (file, text) => writeFiles(`Write ${text}.`, [outputOf(file, bytesOf(text))], { replace: true });
const project = () => scratchCopy(example("aurora/module"));
const renameRats = (folder) => apply(renameFaction(open(folder), "Rats", "Vermin"));

test("undo and redo walk back and forth through the same states", async () => {
  const cwd = scratch();
  const states = [snapshot(cwd)];
  for (const [name, text] of Object.entries({ "deep/er/a.txt": "one", "b.txt": "two", "./b.txt": "three" })) {
    write(join(cwd, name), text);
    states.push(snapshot(cwd));
  }
  let at = 3;
  for (const verb of "undo undo undo redo redo undo redo redo".split(" ")) {
    expect((await modscry(verb, { cwd })).out).toMatch(verb === "undo" ? /^Undone: / : /^Redone: /);
    at += verb === "undo" ? -1 : 1;
    expect(snapshot(cwd)).toEqual(states[at]);
  }
  expect((await modscry("redo", { cwd })).err).toContain("There is no write to redo");
});

test("redo refuses to overwrite work done since the undo, and the undone files stay in the store", () => {
  const file = join(scratch({ "a.txt": "old" }), "a.txt");
  write(file, "new");
  undo(file);
  writeFileSync(file, "by hand");
  expect(() => redo(file)).toThrow("changed after that write was undone");
  expect(Object.values(snapshot(process.env.MODSCRY_HOME))).toContain(btoa("new"));
  writeFileSync(file, "old");
  expect(redo(file).description).toBe("Write new.");
});

test("redo refuses after another edit of the project, which may rest on the undone state", async () => {
  const cwd = project();
  await modscry("factions", "set", "Cats", "Rats", "33", "--write", { cwd });
  await modscry("undo", { cwd });
  await modscry("factions", "reassign", "Cats", "Rats", "--write", { cwd });
  expect((await modscry("redo", { cwd })).err).toContain("Another edit was made after that undo");
});

test("undoing one named write twice reverses only that one", () => {
  const folder = scratch();
  const [first, second] = ["one", "two"].map((text) => write(join(folder, "a.txt"), text));
  expect([isInForce(first.id), isInForce(second.id)]).toEqual([false, true]);
  expect(() => undoWrite(first.id)).toThrow("A later write changed the same files");
  undoWrite(second.id);
  expect(() => undoWrite(second.id)).toThrow("undone already");
  expect([snapshot(folder), isInForce(first.id), isInForce(second.id)]).toEqual([
    { "a.txt": btoa("one") },
    true,
    false,
  ]);
  redoWrite(second.id);
  expect(() => redoWrite(second.id)).toThrow("not undone");
  expect(snapshot(folder)).toEqual({ "a.txt": btoa("two") });
});

test("no number of results written, there or elsewhere, pushes an edit out of the store", () => {
  const [folder, elsewhere] = [project(), scratch()];
  write(join(elsewhere, "kept.txt"), "made");
  write(join(elsewhere, "kept.txt"), "replaced");
  const { id } = renameRats(folder);
  for (let count = 0; count < 310; count++) write(join(folder, "sheets", `${count}.csv`), "new");
  for (let count = 0; count < 110; count++) write(join(folder, "sheets", "0.csv"), `${count}`);
  expect(undoHistory(folder).at(-1).id).toBe(id);
  expect(undoHistory(folder).length).toBeLessThanOrEqual(1 + 300 + 100);
  expect(undo(elsewhere).description).toBe("Write replaced.");
});

test("undo of a project finds writes to its linked sources, made through the link or not", () => {
  const [folder, real] = [project(), join(scratch(), "src")];
  renameSync(join(folder, "src"), real);
  symlinkSync(real, join(folder, "src"), "junction");
  const before = snapshot(real);
  renameRats(folder);
  write(join(real, "cat.utc.json"), '{"__data_type": "UTC "}');
  writeFiles("Remove.", [removedOutput(join(folder, "src", "rat.utc.json"))], { replace: true });
  for (let count = 0; count < 3; count++) undo(folder);
  expect(snapshot(real)).toEqual(before);
});

test("undo of a project finds a write to sources that it includes from next door", () => {
  const folder = scratch({ "app/nasher.cfg": '[target]\nname = "a"\nfile = "a.mod"\ninclude = "../common/*"\n' });
  cpSync(example("aurora/module/src"), join(folder, "common"), { recursive: true });
  const before = snapshot(folder);
  renameRats(join(folder, "app"));
  undo(join(folder, "app"));
  expect(snapshot(folder)).toEqual(before);
});

test.skipIf(process.getuid?.() !== 0)(
  "under root, a file keeps its owner through a write, a removal, undo and redo",
  () => {
    const file = join(scratch({ "a.txt": "old" }), "a.txt");
    chownSync(file, 1234, 5678);
    const remove = () => writeFiles("Remove.", [removedOutput(file)], { replace: true });
    for (const step of [() => write(file, "new"), () => undo(file), () => redo(file), () => remove() && undo(file)]) {
      step();
      expect(statSync(file)).toMatchObject({ uid: 1234, gid: 5678 });
    }
  },
);

test("every write is refused while the toolset has that module open, but not for another module", async () => {
  const cwd = scratch();
  await modscry("pack", example("aurora/module"), "-o", "a.mod", { cwd });
  await modscry("unpack", "a.mod", "-o", "Temp0", { cwd });
  const edit = (...more) => modscry("factions", "set", "Cats", "Rats", "33", "--in", "a.mod", ...more, { cwd });
  const before = snapshot(cwd);
  expect((await edit()).out).toContain("The toolset has this module open");
  expect(await edit("--write")).toMatchObject({ code: 2, err: expect.stringContaining("close the toolset") });
  const repack = ["pack", example("aurora/module"), "-o", "A.MOD", "--force"];
  for (const args of [repack, ["undo", "--in", "a.mod"]])
    expect((await modscry(...args, { cwd })).err).toContain("The toolset has this module open");
  expect(snapshot(cwd)).toEqual(before);

  const other = { __data_type: "IFO ", Mod_Tag: { type: "cexostring", value: "OTHER" } };
  writeFileSync(join(cwd, "module.ifo.json"), JSON.stringify(other));
  await modscry("convert", "module.ifo.json", "-o", "Temp0/module.ifo", "--force", { cwd });
  expect(await edit("--write")).toMatchObject({ code: 0, out: expect.not.stringContaining("toolset") });
});
