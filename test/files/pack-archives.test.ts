import { join } from "node:path";
import { expect, test } from "vitest";
import { readDescription } from "../../src/aurora/formats/erf/description.ts";
import { sourceOf } from "../../src/core/bytes.ts";
import { erf } from "../support/aurora.ts";
import { answerOf, modscry } from "../support/cli.ts";
import { inMemory, read, scratch, snapshot } from "../support/files.ts";
import { textOf } from "./support.ts";

function contents(cwd, archive) {
  const workspace = inMemory({ [archive]: read(join(cwd, archive)) }, [archive]);
  return Object.fromEntries(workspace.names().map((name) => [name, textOf(workspace.require(name).read())]));
}

test("a file packed into an archive replaces its namesake, and the rest and the description stay", async () => {
  const cwd = scratch({
    "old/a.txt": "a",
    "old/b.txt": "b",
    "old/archive.description": '{"0": "Mine"}',
    "b.txt": "new",
  });
  await modscry("pack", "old", "-o", "my.hak", { cwd });
  const { err } = await modscry("pack", "my.hak", "b.txt", "-o", "my.hak", "--force", { cwd });
  expect(contents(cwd, "my.hak")).toEqual({ "a.txt": "a", "b.txt": "new" });
  expect(err).toContain("b.txt replaces its namesake in my.hak.");
  expect(readDescription(sourceOf(read(join(cwd, "my.hak"))))).toEqual({ 0: "Mine" });
});

test("archives are joined, unless they disagree on a resource and no file settles it", async () => {
  const cwd = scratch({
    "a.hak": erf({ "a.txt": "a", "same.txt": "s" }),
    "b.hak": erf({ "b.txt": "b", "same.txt": "s" }),
    "c.hak": erf({ "a.txt": "other" }),
    "a.txt": "mine",
  });
  await modscry("pack", "a.hak", "b.hak", "-o", "all.hak", { cwd });
  expect(contents(cwd, "all.hak")).toEqual({ "a.txt": "a", "b.txt": "b", "same.txt": "s" });
  expect((await modscry("pack", "a.hak", "c.hak", "-o", "x.hak", { cwd })).err).toContain("a.txt (a.hak, c.hak)");
  await modscry("pack", "a.hak", "c.hak", "a.txt", "-o", "x.hak", { cwd });
  expect(contents(cwd, "x.hak")["a.txt"]).toBe("mine");
});

test("an archive that lies in a folder is named and left out, except from a saved game", async () => {
  const cwd = scratch({ "src/a.txt": "a", "src/inner.sav": erf({ "b.txt": "b" }, "inner.sav") });
  expect((await modscry("pack", "src", "-o", "a.hak", { cwd })).err).toContain("Left out: src/inner.sav");
  expect(Object.keys(contents(cwd, "a.hak"))).toEqual(["a.txt"]);
  expect((await answerOf("pack", "src", "-o", "a.sav", { cwd })).resources).toEqual(["a.txt", "inner.sav"]);
});

test("pack and unpack expand patterns themselves", async () => {
  const cwd = scratch({ "x (1)/a.txt": "a", "x (2)/B.TXT": "b", "x (2)/c.ini": "c", "two.hak": erf({ "d.txt": "d" }) });
  expect((await answerOf("pack", "x (?)\\*.txt", "-o", "one.hak", { cwd })).resources).toEqual(["a.txt", "b.txt"]);
  await modscry("unpack", "*.hak", "-o", "out", { cwd });
  expect(Object.keys(snapshot(join(cwd, "out")))).toEqual(["one/a.txt", "one/b.txt", "two/d.txt"]);
  expect((await modscry("pack", "*.2da", "-o", "no.hak", { cwd })).err).toContain("No file fits this pattern");
});

test.for(["a.2da", "a.nss", "a.mdl"])("%s is not packed with a git conflict in it", async (name) => {
  const cwd = scratch({ [name]: "a\r\n<<<<<<< ours\r\nb\r\n=======\r\nc\r\n>>>>>>> theirs\r\n" });
  const result = await modscry("pack", name, "-o", "a.hak", { cwd });
  expect(result).toMatchObject({ code: 2, err: expect.stringContaining(`${name}:2: It holds an unresolved git`) });
});
