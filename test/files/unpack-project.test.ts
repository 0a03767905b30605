import { mkdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { ROOT_ID } from "../../src/aurora/formats/gff/gff.ts";
import { writeJsonGff } from "../../src/aurora/formats/gff/json-write.ts";
import { erf } from "../support/aurora.ts";
import { answerOf, modscry } from "../support/cli.ts";
import { example, filesUnder, scratch, scratchCopy, snapshot, under } from "../support/files.ts";
import { gff, struct } from "./support.ts";

const CONFIG = `[sources]
include = "src/**/*.{json,nss}"
[rules]
"junk_*" = "/dev/null"
"*.{utc,git,are,nss}" = "src/$ext"
[target]
name = "a"
file = "a.erf"`;

/** As nasher 1.1.1 leaves it in a checkout on Windows. */
const oldStyle = (type, fields) =>
  writeJsonGff({ type, root: struct(fields) })
    .replaceAll("0.9239", "0.9239000000000001")
    .replaceAll("9.7", "9.699999999999999")
    .replaceAll("\n", "\r\n");
const float = (value) => ["float", value];
const text = (cwd, path) => readFileSync(join(cwd, path), "latin1");
const age = (path, seconds) => utimesSync(path, new Date(), new Date(Date.now() - seconds * 1000));

/** A project, and an archive that nasher packed and the toolset then saved. */
function saved(sources, entries, record = { ".nasher/a.json": "{}" }) {
  const cwd = scratch({ "nasher.cfg": CONFIG, ...record, ...sources, "a.erf": erf(entries, "a.erf") });
  for (const file of filesUnder(cwd)) age(file, file.endsWith(".erf") ? 60 : file.includes(".nasher") ? 90 : 120);
  return cwd;
}
const unpack = (cwd, ...args) => modscry("unpack", "a.erf", "-o", ".", ...args, { cwd });

test("packing and unpacking changes no source, also where packing changed module.ifo", async () => {
  const cwd = scratchCopy(example("aurora/module"));
  rmSync(join(cwd, "src/cellar.are.json"));
  writeFileSync(join(cwd, "nasher.cfg"), `${text(cwd, "nasher.cfg")}modName = "Other"\n`);
  await modscry("pack", ".", "-o", "harbour.mod", { cwd });
  const before = snapshot(cwd);
  const { out } = await modscry("unpack", "harbour.mod", "--as", "json", "-o", ".", { cwd });
  expect([out, snapshot(cwd)]).toEqual(["No source needs changing.\n", before]);
});

test("what only a save changes leaves the sources alone", async () => {
  const cwd = saved(
    {
      "src/a.git.json": oldStyle("GIT ", {
        Bearing: float(Number(Math.PI.toFixed(4))),
        X: float(0.9239),
        Y: float(12.3456789),
      }),
      "src/a.are.json": oldStyle("ARE ", { Tag: "a" }),
      "src/a.nss": "void main()\n{}\n",
    },
    {
      "a.git": gff("GIT ", { Y: float(12.34568), X: float(0.92388), Bearing: float(-Math.PI) }),
      "a.are": gff("ARE ", { Version: 9, Tag: "a" }),
      "a.nss": "void main()\r\n{}\r\n",
      "a.ncs": "compiled",
    },
  );
  expect((await answerOf("unpack", "a.erf", "-o", ".", { cwd })).changes).toEqual([]);
});

test("a changed source keeps its place, style and other floats, and new floats are rounded as by nasher", async () => {
  const rock = (x, y) => ({ X: float(x), Y: float(y) });
  const cwd = saved(
    { "src/own/Quay.git.json": oldStyle("GIT ", { List: [rock(0.9239, 12.3456789)] }), "src/a.nss": "a\nb\n" },
    { "quay.git": gff("GIT ", { List: [rock(9.70001, 0.03125), rock(0.9239, 12.3456789)] }), "a.nss": "a\r\nc\r\n" },
  );
  const refused = await unpack(cwd);
  expect([refused.code, refused.out]).toEqual([2, "  change  src/a.nss\n  change  src/own/Quay.git.json\n"]);
  await unpack(cwd, "--force");
  const expected = oldStyle("GIT ", { List: [rock(9.7, 0.0312), rock(0.9239, 12.3456789)] });
  expect([text(cwd, "src/own/Quay.git.json"), text(cwd, "src/a.nss")]).toEqual([expected, "a\nc\n"]);
});

test("a new entry goes where the rules say, in the project's style", async () => {
  const cwd = saved(
    { "src/a.git.json": oldStyle("GIT ", { X: float(0.9239) }) },
    {
      "a.git": gff("GIT ", { X: float(0.9239) }),
      "b.utc": gff("UTC ", { X: float(9.70001), Name: ["cexolocstring", { strref: ROOT_ID, strings: [] }] }),
      "junk_1.utc": gff("UTC ", {}),
      "lost.ncs": "compiled",
    },
  );
  const { out, err } = await unpack(cwd, "--json");
  expect(JSON.parse(out).written).toEqual(["src/utc/b.utc.json", "unknown/lost.ncs"]);
  expect(text(cwd, "src/utc/b.utc.json")).toContain('"value": 9.699999999999999\r\n');
  expect(err).toMatch(/does not include 1 new file.*unknown\/lost.ncs/);
});

test("sources that the archive lacks are listed, and removed only on request", async () => {
  const cwd = saved({ "src/a.nss": "a", "src/b.nss": "b" }, { "a.nss": "a" });
  expect((await unpack(cwd, "--force")).err).toMatch(/lacks 1 source.*src\/b.nss/);
  expect(Object.keys(snapshot(join(cwd, "src")))).toEqual(["a.nss", "b.nss"]);
  await unpack(cwd, "--force", "--remove-deleted");
  expect(Object.keys(snapshot(join(cwd, "src")))).toEqual(["a.nss"]);
});

test("an archive without a module.ifo never empties a module's project", async () => {
  const cwd = saved({ "src/a.nss": "", "src/module.ifo.json": oldStyle("IFO ", { A: 1 }) }, { "b.nss": "" });
  expect((await unpack(cwd, "--force", "--remove-deleted")).err).toContain("no whole module");
  expect(Object.keys(snapshot(join(cwd, "src")))).toEqual(["a.nss", "module.ifo.json"]);
});

test("a damaged entry never replaces its source", async () => {
  const cwd = saved(
    { "src/a.utc.json": oldStyle("UTC ", { A: 1 }) },
    { "a.utc": gff("UTC ", { A: 2 }).subarray(0, 70) },
  );
  expect((await unpack(cwd, "--force")).code).toBe(2);
  expect(text(cwd, "src/a.utc.json")).toBe(oldStyle("UTC ", { A: 1 }));
});

describe("a source that was edited since the archive was packed", () => {
  test.for([
    [[], "mine old"],
    [["--newer", "keep"], "mine saved"],
    [["--newer", "replace"], "saved saved"],
  ])("is named, and with %j the sources are %s", async ([args, expected]) => {
    const cwd = saved({ "src/a.nss": "old", "src/b.nss": "old" }, { "a.nss": "saved", "b.nss": "saved" });
    writeFileSync(join(cwd, "src/a.nss"), "mine");
    expect((await unpack(cwd, "--force", ...args)).err).toContain("src/a.nss changed after a.erf was packed");
    expect(`${text(cwd, "src/a.nss")} ${text(cwd, "src/b.nss")}`).toBe(expected);
  });

  test("is known also after the toolset has saved the archive again", async () => {
    const cwd = saved({ "src/a.nss": "old" }, {});
    await modscry("pack", ".", "-o", "a.erf", "--force", { cwd });
    writeFileSync(join(cwd, "src/a.nss"), "mine");
    age(join(cwd, "src/a.nss"), -10);
    age(join(cwd, "a.erf"), -20);
    expect((await unpack(cwd, "--force")).err).toContain("src/a.nss changed after");
  });

  test.for([1, 2])("is known also after undo has brought back the archive from before pack %i", async (packs) => {
    const cwd = saved({ "src/a.nss": "old" }, { "a.nss": "old" });
    if (packs === 2) await modscry("pack", ".", "-o", "a.erf", "--force", { cwd });
    writeFileSync(join(cwd, "src/a.nss"), "mine");
    await modscry("pack", ".", "-o", "a.erf", "--force", { cwd });
    expect((await modscry("undo", { cwd })).code).toBe(0);
    expect((await unpack(cwd, "--force")).err).toContain("src/a.nss changed after");
    expect(text(cwd, "src/a.nss")).toBe("mine");
  });

  test("may be one that was deleted, which comes back only if asked for", async () => {
    const cwd = saved({ "src/a.nss": "old", "src/gone.nss": "old" }, {});
    await modscry("pack", ".", "-o", "a.erf", "--force", { cwd });
    rmSync(join(cwd, "src/gone.nss"));
    writeFileSync(join(cwd, "a.erf"), erf({ "a.nss": "old", "gone.nss": "old", "new.nss": "saved" }, "a.erf"));
    const names = () =>
      Object.keys(snapshot(cwd))
        .flatMap((file) => /\w+(?=\.nss$)/.exec(file) ?? [])
        .sort();
    expect((await unpack(cwd, "--force")).err).toContain("gone.nss (deleted) changed after");
    await unpack(cwd, "--force", "--newer", "keep");
    expect(names()).toEqual(["a", "new"]);
    await unpack(cwd, "--force", "--newer", "replace");
    expect(names()).toEqual(["a", "gone", "new"]);
  });

  test("may be one that was moved or copied there, and has kept its old date", async () => {
    const cwd = saved({ "src/a.nss": "old", "src/b.nss": "old", "spare.nss": "mine" }, {});
    await modscry("pack", ".", "-o", "a.erf", "--force", { cwd });
    await setTimeout(30);
    renameSync(join(cwd, "src/b.nss"), join(cwd, "src/moved.nss"));
    renameSync(join(cwd, "spare.nss"), join(cwd, "src/a.nss"));
    await unpack(cwd, "--force", "--remove-deleted", "--newer", "keep");
    expect([text(cwd, "src/a.nss"), text(cwd, "src/moved.nss")]).toEqual(["mine", "old"]);
  });

  describe("in a project that modscry packed", () => {
    async function packed() {
      const cwd = saved({ "src/a.nss": "old" }, {}, {});
      await modscry("pack", ".", "-o", "a.erf", "--force", { cwd });
      const save = async (entries) => {
        await setTimeout(20);
        writeFileSync(join(cwd, "a.erf"), erf(entries, "a.erf"));
        return unpack(cwd, "--force", "--remove-deleted");
      };
      return {
        cwd,
        save,
        sources: () => Object.keys(snapshot(cwd)).flatMap((file) => (file.endsWith(".nss") ? text(cwd, file) : [])),
      };
    }

    test("is not one that has its old bytes again, by hand, by undo or by redo", async () => {
      const { cwd, save, sources } = await packed();
      await setTimeout(20);
      writeFileSync(join(cwd, "src/a.nss"), "old");
      await save({ "a.nss": "first" });
      await modscry("undo", { cwd });
      expect((await unpack(cwd, "--force")).code).toBe(0);
      for (const command of ["undo", "redo"]) await modscry(command, { cwd });
      await save({ "a.nss": "second" });
      expect(sources()).toEqual(["second"]);
    });

    test("is not one that unpack removed, nor one whose coming was undone", async () => {
      const { cwd, save, sources } = await packed();
      await save({ "b.nss": "moved" });
      await modscry("undo", { cwd });
      await save({ "b.nss": "moved" });
      await save({ "a.nss": "back" });
      expect(sources()).toEqual(["back"]);
    });

    test("may be one that unpack added, and that was then deleted", async () => {
      const { cwd, save } = await packed();
      await save({ "a.nss": "old", "b.nss": "new" });
      rmSync(
        join(
          cwd,
          Object.keys(snapshot(cwd)).find((file) => file.endsWith("b.nss")),
        ),
      );
      expect((await unpack(cwd, "--force")).err).toContain("b.nss (deleted)");
    });
  });

  test("is not one that unpack itself wrote", async () => {
    const cwd = saved({ "src/a.nss": "old" }, {});
    await modscry("pack", ".", "-o", "a.erf", "--force", { cwd });
    for (const script of ["first", "second"]) {
      writeFileSync(join(cwd, "a.erf"), erf({ "a.nss": script }, "a.erf"));
      age(join(cwd, "a.erf"), -20);
      await unpack(cwd, "--force");
      expect(text(cwd, "src/a.nss")).toBe(script);
    }
  });
});

describe("the pack that an archive comes from", () => {
  const SOURCES = { "a.nss": "old", "b.nss": "old", "c.nss": "old", "d.nss": "old" };
  const pack = (cwd, to, ...args) => modscry("pack", ".", "-o", to, "--force", ...args, { cwd });
  const take = (cwd, from, ...args) =>
    modscry("unpack", from, "-o", ".", "--force", "--remove-deleted", ...args, { cwd });
  const sources = (cwd) =>
    filesUnder(join(cwd, "src"))
      .sort()
      .map((file) => readFileSync(file, "latin1"))
      .join(" ");
  async function write(cwd, file, content) {
    await setTimeout(20);
    writeFileSync(join(cwd, file), content);
    await setTimeout(20);
  }
  const toolsetSaves = (cwd, file, entries) => write(cwd, file, erf({ ...SOURCES, ...entries }, "a.erf"));
  async function packed(to = "a.erf", more = {}) {
    const cwd = scratch({ "nasher.cfg": CONFIG, ...under("src", SOURCES), ...more });
    mkdirSync(join(cwd, "game"));
    await setTimeout(20);
    await pack(cwd, to);
    return cwd;
  }

  test.for([
    ["under another name", "a.erf", "game/other.erf", false],
    ["in another folder, before a later pack", "a.erf", "game/a.erf", true],
    ["where it was packed, before a later pack elsewhere", "game/a.erf", "game/a.erf", true],
  ])("is found for a copy %s", async ([, first, copy, packsAgain]) => {
    const cwd = await packed(first, { "src/d.nss": "older" });
    await write(cwd, "src/d.nss", "old");
    await pack(cwd, first);
    await write(cwd, "src/a.nss", "new");
    await write(cwd, "src/e.nss", "added");
    if (packsAgain) await pack(cwd, "a.erf");
    await toolsetSaves(cwd, copy, { "b.nss": "saved" });
    expect((await take(cwd, copy)).err).toContain("src/a.nss and src/e.nss changed after");
    await take(cwd, copy, "--newer", "keep");
    expect(sources(cwd)).toBe("new saved old old added");
  });

  test("is the later one where a copy has what that packed", async () => {
    const cwd = await packed();
    for (const file of ["src/a.nss", "src/b.nss"]) await write(cwd, file, "new");
    await pack(cwd, "a.erf");
    await toolsetSaves(cwd, "game/a.erf", { "a.nss": "new", "b.nss": "saved" });
    expect([(await take(cwd, "game/a.erf")).code, sources(cwd)]).toEqual([0, "new saved old old"]);
  });

  test.for(["a.erf", "game/a.erf"])("may be either of two, and then it says so of %s", async (copy) => {
    const cwd = await packed();
    await write(cwd, "src/a.nss", "new");
    await pack(cwd, "a.erf");
    await toolsetSaves(cwd, copy, { "a.nss": "saved" });
    expect((await take(cwd, copy)).err).toContain("so src/a.nss may hold newer work");
  });

  test("may be older than the first that is on record", async () => {
    const cwd = await packed("a.erf", { "src/a.nss": "mine" });
    await toolsetSaves(cwd, "game/friend.erf", { "b.nss": "saved" });
    expect((await take(cwd, "game/friend.erf")).err).toContain("src/a.nss and src/b.nss may hold newer work");
  });

  test("may be a later one, while one entry is from before it", async () => {
    const cwd = await packed();
    for (const name of "abc") await write(cwd, `src/${name}.nss`, "new");
    await pack(cwd, "a.erf");
    await toolsetSaves(cwd, "game/a.erf", { "a.nss": "new", "b.nss": "new", "d.nss": "saved" });
    await take(cwd, "game/a.erf", "--newer", "keep");
    expect(sources(cwd)).toBe("new new new saved");
  });

  test("is asked after only once where a copy goes to the toolset round after round", async () => {
    const cwd = await packed();
    const codes = [];
    for (const round of "1234") {
      await toolsetSaves(cwd, "game/a.erf", { "a.nss": `saved${round}` });
      codes.push((await take(cwd, "game/a.erf", ...(round === "1" ? ["--newer", "replace"] : []))).code);
      await pack(cwd, "a.erf");
    }
    expect([codes, sources(cwd)]).toEqual([[0, 0, 0, 0], "saved4 old old old"]);
  });

  test.for(["old", "first"])("does not vouch for a backup that has %s in place of what was unpacked", async (text) => {
    const cwd = await packed();
    for (const each of ["first", "second", text]) {
      await toolsetSaves(cwd, "a.erf", { "a.nss": each });
      await take(cwd, "a.erf");
    }
    expect(sources(cwd)).toBe("second old old old");
  });

  test("lets pack tell of the toolset's work that it replaces", async () => {
    const cwd = await packed();
    const warns = async (text) => {
      await write(cwd, "src/d.nss", text);
      return (await pack(cwd, "a.erf")).err.includes("modscry undo brings it back");
    };
    await toolsetSaves(cwd, "a.erf", { "a.nss": "saved" });
    await take(cwd, "a.erf");
    expect([await warns("1"), await warns("2")]).toEqual([false, false]);
    await toolsetSaves(cwd, "a.erf", { "a.nss": "lost" });
    expect(await warns("3")).toBe(true);
  });

  test("is unknown once the cache is deleted, so any source may be newer until one whole unpack", async () => {
    const cwd = await packed();
    await write(cwd, "src/a.nss", "mine");
    await toolsetSaves(cwd, "a.erf", { "b.nss": "saved" });
    rmSync(join(process.env.MODSCRY_HOME, "cache/pack-history"), { recursive: true });
    for (const args of [["--newer", "keep"], ["--only", "c.nss"], []])
      expect([(await take(cwd, "a.erf", ...args)).code, sources(cwd)]).toEqual([
        args.length > 0 ? 0 : 2,
        "mine old old old",
      ]);
    expect((await take(cwd, "a.erf")).err).toContain("not known when a.erf was packed, so src/a.nss and src/b.nss may");
    await take(cwd, "a.erf", "--newer", "replace");
    await toolsetSaves(cwd, "a.erf", { "b.nss": "saved", "c.nss": "again" });
    expect([(await take(cwd, "a.erf")).code, sources(cwd)]).toEqual([0, "old saved again old"]);
  });

  test("tells the target where two make the same file, which must otherwise be named", async () => {
    const config = `${CONFIG}\n[target]\nname = "slim"\nfile = "a.erf"\nfilter = "[bcd].nss"\n`;
    const cwd = await packed("game/full.erf", { "nasher.cfg": config });
    await pack(cwd, "a.erf", "--target", "slim");
    expect((await take(cwd, "a.erf")).out).toBe("No source needs changing.\n");
    rmSync(join(process.env.MODSCRY_HOME, "cache/pack-history"), { recursive: true });
    expect((await take(cwd, "a.erf", "--newer", "replace")).err).toContain("Add --target with a or slim.");
    expect(sources(cwd)).toBe("old old old old");
  });
});

test("packing again gives a clean pack's bytes, after an edit that keeps a source's size and time", async () => {
  const cwd = scratch({ "src/a.utc.json": oldStyle("UTC ", { A: 1 }), "src/b.utc.json": oldStyle("UTC ", { B: 1 }) });
  const source = join(cwd, "src/a.utc.json");
  await modscry("pack", "src", "-o", "a.erf", { cwd });
  const { atime, mtime } = statSync(source);
  writeFileSync(source, oldStyle("UTC ", { A: 2 }));
  utimesSync(source, atime, mtime);
  const expected = erf({ "a.utc": gff("UTC ", { A: 2 }), "b.utc": gff("UTC ", { B: 1 }) }, "a.erf");
  const packed = async () => new Uint8Array((await modscry("pack", "src", "-o", "-", { cwd })).bytes);
  expect(await packed()).toEqual(expected);
  for (const file of filesUnder(join(process.env.MODSCRY_HOME, "cache/packed")))
    writeFileSync(file, Buffer.from(readFileSync(file, "latin1").replaceAll("UTC ", "XXX "), "latin1"));
  expect(await packed()).toEqual(expected);
});

test("unpacking plainly into a project's source folder is refused where that would double a source", async () => {
  const cwd = saved({ "src/nss/a.nss": "a" }, { "a.nss": "a" });
  expect((await modscry("unpack", "a.erf", "-o", "src", "--force", { cwd })).err).toContain("has a source of a.nss");
  expect((await modscry("unpack", "a.erf", "-o", "elsewhere", { cwd })).code).toBe(0);
});
