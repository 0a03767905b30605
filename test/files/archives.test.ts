import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeErf } from "../../src/aurora/formats/erf/write.ts";
import { assemble } from "../../src/core/output.ts";
import { erf } from "../support/aurora.ts";
import { answerOf, modscry } from "../support/cli.ts";
import { bytesOf, example, fixture, read, scratch, snapshot } from "../support/files.ts";
import { gff } from "./support.ts";

const archiveOf = (...names) => erf(Object.fromEntries(names.map((name) => [name, name])));

test("a module unpacked as JSON and packed again means the same", async () => {
  const cwd = scratch();
  await modscry("pack", example("aurora/module"), "-o", "first.mod", { cwd });
  await modscry("unpack", "first.mod", "--as", "json", "-o", "src", { cwd });
  await modscry("pack", "src", "-o", "second.mod", { cwd });
  expect(readdirSync(join(cwd, "src"))).toContain("module.ifo.json");
  expect(await answerOf("diff", "--exact", "first.mod", "second.mod", { cwd })).toMatchObject({ same: true });
});

test("an entry's name never leads outside the folder, and packs back as it was", async () => {
  const names = ["../up.txt", "..\\up.txt", "/root.txt", "c:x.txt", "nul.txt", "100%.txt", "plain.9000"];
  const cwd = scratch({ "a.hak": archiveOf(...names) });
  await modscry("unpack", "a.hak", "-o", "deep/out", { cwd });
  expect(Object.keys(snapshot(cwd)).filter((path) => !/^deep\/out\/[\w%][\w%.]+$/.test(path))).toEqual(["a.hak"]);
  expect((await answerOf("pack", "deep/out", "-o", "b.hak", { cwd })).resources).toEqual(names.toSorted());
});

test("a nameless entry costs one warning, and the rest unpack", async () => {
  const cwd = scratch();
  const { err } = await modscry("unpack", "-", "-o", ".", { cwd, input: read(fixture("erf/nameless-entry.mod")) });
  expect(err).toMatch(/^warning: .*Entry 1 [^\n]*\n$/);
  expect(["module.ifo", "on_enter.nss"].map((name) => read(join(cwd, name)).length)).toEqual([105, 19]);
});

test("--only picks entries, and one that is absent is an error", async () => {
  const cwd = scratch({ "a.hak": archiveOf("feat.2da", "a.txt") });
  expect((await answerOf("unpack", "a.hak", "--only", "*.2DA", "-o", "out", { cwd })).written).toEqual([
    "out/feat.2da",
  ]);
  expect((await modscry("unpack", "a.hak", "--only", "faet.2da", "-o", "out", { cwd })).err).toMatch(
    /Did you mean feat.2da/,
  );
});

test("names are packed in lower case, and one that is too long is never shortened", async () => {
  const cwd = scratch();
  expect((await answerOf("pack", fixture("erf/mixed-case"), "-o", "a.erf", { cwd })).resources).toEqual([
    "lamp01.uti",
    "oakstool.utp",
  ]);
  expect(await modscry("pack", fixture("erf/long-name"), "-o", "b.erf", { cwd })).toMatchObject({
    code: 2,
    err: expect.stringContaining("harbour_crane_017"),
  });
  expect(readdirSync(cwd)).toEqual(["a.erf"]);
});

test("pack refuses one resource twice, names what it skips, and leaves its own output out", async () => {
  const cwd = scratch({
    "twice/a.uti": gff("UTI ", {}),
    "twice/b/A.uti.json": "{}",
    "once/a.txt": "",
    "once/notes.md": "",
    "once/a.hak": "",
  });
  expect((await modscry("pack", "twice", "-o", "a.hak", { cwd })).err).toMatch(/are both a.uti/);
  const { out, err } = await modscry("pack", "once", "-o", "once/a.hak", "--force", { cwd });
  expect([out, err]).toEqual([expect.stringContaining("1 resource "), expect.stringContaining("once/notes.md")]);
});

const hakOf = (entries, description = {}) =>
  assemble(
    writeErf(
      "a.hak",
      Object.entries(entries).map(([name, bytes]) => ({ name, read: () => bytesOf(bytes) })),
      new Date(),
      description,
    ),
  );

test("a GFF that is damaged, or that JSON cannot hold whole, is unpacked as it is", async () => {
  const [good, twice] = [gff("UTI ", { Tag: "oar" }), read(fixture("gff/duplicate-label.bic"))];
  const cwd = scratch({ "a.hak": hakOf({ "bad.uti": good.subarray(0, 60), "good.uti": good, "twice.bic": twice }) });
  const { code, err } = await modscry("unpack", "a.hak", "--as", "json", "-o", "out", { cwd });
  expect([code, readdirSync(join(cwd, "out"))]).toEqual([0, ["bad.uti", "good.uti.json", "twice.bic"]]);
  expect(err).toMatch(/bad.uti is written as it is.*\n.*twice.bic is written as it is.*SRV_POS/);
  expect([...read(join(cwd, "out/bad.uti"))]).toEqual([...good.subarray(0, 60)]);
  expect([...read(join(cwd, "out/twice.bic"))]).toEqual([...twice]);
});

test("an archive with one unreadable part gives up the rest, and the exit code says so", async () => {
  const hak = hakOf({ "a.txt": "first" }, { 0: "Cranes" }).fill(0xff, 164, 168);
  const cwd = scratch({ "a.hak": hak });
  const { code, err } = await modscry("unpack", "a.hak", "-o", "out", { cwd });
  expect([code, readdirSync(join(cwd, "out"))]).toEqual([2, ["a.txt"]]);
  expect(err).toMatch(/description.*left out/);
});

test("a hak's description survives unpack and pack, and diff sees it change", async () => {
  const cwd = scratch({ "a.hak": hakOf({ "a.txt": "" }, { 0: "Quai doré\nhttp://\nCranes" }) });
  await modscry("unpack", "a.hak", "-o", "out", { cwd });
  expect((await modscry("pack", "out", "-o", "b.hak", { cwd })).err).toBe("");
  const packed = Buffer.from(read(join(cwd, "b.hak")));
  expect([8, 12, 160, 164].map((at) => packed.readUInt32LE(at))).toEqual([1, 33, 0, 25]);
  expect(packed.toString("latin1", 168, 193)).toBe("Quai doré\nhttp://\nCranes\0");
  expect(await answerOf("diff", "b.hak", "out", { cwd })).toMatchObject({ same: true });

  writeFileSync(join(cwd, "out/archive.description"), '{ "0": "Pier" }');
  expect(await answerOf("diff", "b.hak", "out", { cwd })).toMatchObject({
    same: false,
    description: { after: "Pier" },
  });
  writeFileSync(join(cwd, "out/archive.description"), '{ "title": "Pier" }');
  expect((await modscry("pack", "out", "-o", "c.hak", { cwd })).err).toMatch(
    /archive.description: This is no description/,
  );
});

test("an Infinity Engine save is never packed as one of Neverwinter Nights", async () => {
  const cwd = scratch({ "save/anchor.sto": "STORV1.0", "save/quay.are": "AREAV1.0" });
  expect(await modscry("pack", "save", "-o", "baldur.sav", { cwd })).toMatchObject({
    code: 2,
    err: expect.stringContaining("Infinity Engine"),
  });
});

const creature = gff("UTC ", { Tag: "guard" });

test.for([0, 30, creature.length - 1])("a GFF cut to %i bytes is not packed over a good archive", async (length) => {
  const cwd = scratch({ "m/guard.utc": creature.subarray(0, length), "a.hak": archiveOf("a.txt") });
  const before = snapshot(cwd);
  const { code, err } = await modscry("pack", "m", "-o", "a.hak", "--force", { cwd });
  expect([code, err]).toEqual([2, expect.stringMatching(/^error: m\/guard.utc: .*(empty|cut short)/)]);
  expect(snapshot(cwd)).toEqual(before);
});

test("an empty table is packed with a warning, and an empty script source without", async () => {
  const cwd = scratch({ "m/t.2da": "", "m/a.nss": "", "m/a.ncs": "NCS " });
  expect((await modscry("pack", "m", "-o", "a.hak", { cwd })).err).toBe(
    "warning: m/t.2da is empty, and was packed so.\n",
  );
});

test.for([
  ["OIL.hak", ["oil.txt"], /^$/],
  ["fish.hak", ["fish.txt"], /^$/],
  ["other.hak", ["oil.txt"], /the sources of oil.hak/],
  ["other.erf", ["quay.txt"], /the sources of quay.mod/],
])("a project is packed as %s from the target that fits", async ([archive, resources, note]) => {
  const names = ["quay.mod", "oil.hak", "fish.hak"];
  const cwd = scratch({
    "p/nasher.cfg": names.map((name) => `[target]\nfile = "${name}"\ninclude = "${name.slice(0, -4)}.*"\n`).join(""),
    ...Object.fromEntries(names.map((name) => [`p/${name.slice(0, -4)}.txt`, name])),
  });
  const { out, err } = await modscry("pack", "p", "-o", archive, "--json", { cwd });
  expect([JSON.parse(out).resources, err]).toEqual([resources, expect.stringMatching(note)]);
});

test("a project that lies in the user folder is packed without that folder's override", async () => {
  const cwd = scratch({
    "user/nwn.ini": "",
    "user/override/stray.txt": "stray",
    "user/modules/p/nasher.cfg": '[target]\nfile = "p.mod"\ninclude = "src/*"\n',
    "user/modules/p/src/own.txt": "own",
  });
  expect((await answerOf("pack", "user/modules/p", "-o", "p.mod", { cwd })).resources).toEqual(["own.txt"]);
});

test("a file whose name differs only in letter case is the same file", async () => {
  const cwd = scratch({ "a.hak": archiveOf("a.txt"), "out/A.TXT": "old" });
  expect((await modscry("unpack", "a.hak", "-o", "out", { cwd })).err).toMatch(/exists already/);
  await modscry("unpack", "a.hak", "-o", "out", "--force", { cwd });
  expect([readdirSync(join(cwd, "out")), String(Buffer.from(read(join(cwd, "out/A.TXT"))))]).toEqual([
    ["A.TXT"],
    "a.txt",
  ]);
});

test("a file named as the folder to unpack into is left alone", async () => {
  const cwd = scratch({ "a.hak": archiveOf("a.txt") });
  const before = snapshot(cwd);
  expect((await modscry("unpack", "a.hak", "-o", "a.hak", "--force", { cwd })).err).toMatch(/Name a folder/);
  expect(snapshot(cwd)).toEqual(before);
});
