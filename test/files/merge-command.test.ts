import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { installFiles } from "../../scripts/examples/aurora/install.ts";
import { convert } from "../../src/index.ts";
import { branches, hasGit } from "../merging/repository.ts";
import { modscry } from "../support/cli.ts";
import { bytesOf, fixture, read, scratch } from "../support/files.ts";
import { aurora, factionFile, file, gff, infinity, linesOf } from "./support.ts";

test("with a conflict left, merge exits with 1, lists it and writes nothing", async () => {
  const cwd = scratch();
  const files = ["base", "harbour", "orchard"].map((name) => fixture(`merge/${name}.2da`));
  const { code, out } = await modscry("merge", ...files, "-o", "out.2da", { cwd });
  expect([code, readdirSync(cwd)]).toEqual([1, []]);
  expect(out).toMatch(/Row 2 .*Mooring\s+post.*Beehive/s);
});

test("merged factions take the form that the output's name asks for", async () => {
  const cwd = scratch({ "base.fac": factionFile([]), "gulls.fac": factionFile(["Gulls"]) });
  await modscry("merge", "base.fac", "base.fac", "gulls.fac", "-o", "repute.fac.json", { cwd });
  expect(JSON.parse(readFileSync(join(cwd, "repute.fac.json"), "utf8")).FactionList.value[5].FactionName.value).toBe(
    "Gulls",
  );
});

test("merge --haks merges against the game's copy, keeps what old haks lack, and skips a table in conflict", async () => {
  const game = installFiles({
    base: {
      "placeables.2da": bytesOf(aurora("A Newer", "a 1", "**** ****", "z 1")),
      "feat.2da": bytesOf(aurora("A", "a")),
    },
  });
  const cwd = scratch({
    ...Object.fromEntries(Object.entries(game).map(([path, bytes]) => [`game/${path}`, bytes])),
    "module/module.ifo": gff("IFO ", { Mod_HakList: [{ Mod_Hak: "top" }, { Mod_Hak: "low" }] }),
    "top/placeables.2da": aurora("A", "a", "post"),
    "top/feat.2da": aurora("A", "b"),
    "top/alone.2da": aurora("A", "a"),
    "low/placeables.2da": aurora("A", "barrel", "pot"),
    "low/feat.2da": aurora("A", "c"),
  });
  for (const hak of ["top", "low"]) await modscry("pack", hak, "-o", `${hak}.hak`, { cwd });
  const inputs = ["module", "top.hak", "low.hak"].flatMap((path) => ["--in", path]);
  expect((await modscry("merge", "--haks", ...inputs, "-o", "out", { cwd })).err).toMatch(
    /game's own tables are needed/,
  );
  const run = (...more) =>
    modscry("merge", "--haks", "--in", "game", "--move-conflicts", "-o", "out", ...more, { cwd });
  expect((await run(...inputs.slice(0, 4))).err).toMatch(/hak is missing/);
  expect((await run(...inputs)).out).toMatch(/Row 0 \(a\), A: a in the game, barrel in low.hak.*--lower-cells/s);
  expect(existsSync(join(cwd, "out"))).toBe(false);
  const { code, out } = await run(...inputs, "--lower-cells", "take");
  expect(out).toMatch(/barrel in low.hak.*From the game, the module gains 1 row: 2/s);
  expect([code, readdirSync(join(cwd, "out"))]).toEqual([1, ["placeables.2da"]]);
  expect(linesOf(read(join(cwd, "out/placeables.2da")))).toEqual([
    "A Newer",
    "barrel 1",
    "post ****",
    "z 1",
    "pot ****",
  ]);
  expect(out).toMatch(/feat.2da: 1 conflict/);
});

describe.skipIf(!hasGit)("as git's drivers", () => {
  /** A repository in which `main` and `theirs` have each changed one file, with `main` checked out. */
  function repository(name, base, ours, theirs, attributes = "") {
    const repo = branches(base ? { [name]: base } : { readme: "" }, { [name]: ours }, { [name]: theirs });
    writeFileSync(join(repo.cwd, ".git/info/attributes"), `* merge=modscry diff=modscry -text ${attributes}\n`);
    repo.git("config", "merge.modscry.driver", "modscry merge --git -- %O %A %B %P");
    repo.git("config", "diff.modscry.command", "modscry diff --git --");
    return { ...repo, path: join(repo.cwd, name) };
  }

  test("edits to one line merge, and diff names the cell", () => {
    const { git, path } = repository("my table.2da", ...["a 1 1", "a 2 1", "a 1 3"].map((row) => aurora("A B C", row)));
    expect(git("diff", "main~", "theirs")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/row 0 +a +C +1 → 3/),
    });
    expect(git("merge", "theirs", "-m", "Merge").status).toBe(0);
    expect(linesOf(read(path))).toEqual(["A B C", "a 2 3"]);
  });

  test("a conflict is marked in the file, with the rest merged", () => {
    const { git, path } = repository(
      "t.2da",
      aurora("A", "a", "z"),
      aurora("A", "a", "z", "ours"),
      aurora("A", "b", "z", "theirs"),
    );
    expect(git("merge", "theirs").status).toBe(1);
    expect(git("status", "--short").stdout).toBe("UU t.2da\n");
    expect(readFileSync(path, "utf8")).toBe(
      `${aurora("A", "b", "z")}<<<<<<< ours\n2 ours\n=======\n2 theirs\n>>>>>>> theirs\n`,
    );
  });

  test("two new factions under one id are marked in the JSON", () => {
    const { git, path } = repository(
      "repute.fac.json",
      ...[[], ["Gulls"], ["Crabs"]].map((names) => convert(file("a.fac", factionFile(names)))),
    );
    expect(git("merge", "theirs").status).toBe(1);
    expect(readFileSync(path, "utf8")).toMatch(/^<{7} ours\n.*"Gulls"\n={7}\n.*"Crabs"\n>{7} theirs$/m);
  });

  test.for(["merge", "rebase"])("the command that a conflict suggests keeps both new factions in a %s", (verb) => {
    const versions = [[], ["Gulls"], ["Crabs"]].map((names) => factionFile(names));
    const { git, path } = repository("repute.fac", ...versions);
    const { stdout } = git(verb, "theirs");
    expect(stdout).not.toContain("--abort");
    const [, setting, rest] = /git -c (.*") (checkout .*)/.exec(stdout);
    expect(git("-c", setting.replaceAll('"', ""), ...rest.split(" ")).status).toBe(0);
    expect(readFileSync(path, "latin1")).toMatch(/Gulls.*Crabs|Crabs.*Gulls/s);
  });

  test.for(["list.2da", "notes.txt"])("%s, which has no cells, is merged and compared by line", (name) => {
    const list = (first, last) => `${first} 1\nb 2\nc 3\nd 4\n${last} 5\n`;
    const clean = repository(name, list("a", "e"), list("ours", "e"), list("a", "theirs"));
    expect(clean.git("diff", "main~", "theirs").stdout).toMatch(/^-e 5\n\+theirs 5$/m);
    expect(clean.git("merge", "theirs", "-m", "Merge").status).toBe(0);
    expect(readFileSync(clean.path, "utf8")).toBe(list("ours", "theirs"));
    const { git, path } = repository(
      name,
      list("a", "e"),
      list("ours", "e"),
      list("theirs", "e"),
      "conflict-marker-size=9",
    );
    expect(git("merge", "theirs").status).toBe(1);
    expect(readFileSync(path, "utf8")).toMatch(/^<{9} ours\nours 1\n={9}\ntheirs 1\n>{9} theirs\nb 2/);
  });

  test("a side that is cut short is marked, though its lines would merge", () => {
    const table = (first) => aurora("A B", first, "b 1", "c 1", "d 1", "e 1");
    const { git, path } = repository(
      "t.2da",
      table("a 1"),
      table("a 2"),
      table("a 1").slice(0, -9),
      "conflict-marker-size=9",
    );
    expect(git("merge", "theirs").status).toBe(1);
    expect(readFileSync(path, "utf8")).toMatch(/^<{9} ours\n3 d 1\n4 e 1\n={9}\n3 d\n/m);
  });

  test("a criss-cross history, whose virtual base holds markers, loses neither side", () => {
    const table = (first, last = "z") => aurora("A", first, "b", "c", "d", last);
    const { git, commit, path } = repository("t.2da", table("a"), table("ours"), table("theirs"));
    git("tag", "first");
    git("merge", "theirs");
    commit({ "t.2da": table("ours") });
    git("switch", "theirs");
    git("merge", "first");
    commit({ "t.2da": table("ours", "new") });
    git("switch", "main");
    expect(git("merge", "theirs", "-m", "Merge").status).toBe(0);
    expect(readFileSync(path, "utf8")).toBe(table("ours", "new"));
  });

  test("a table that both branches added merges where they agree", () => {
    const { git, path } = repository("t.2da", undefined, aurora("A", "a"), aurora("A", "a", "b"));
    expect(git("diff", "main~", "main").stdout).toBe("t.2da: added.\n");
    expect(git("merge", "theirs", "-m", "Merge").status).toBe(0);
    expect(linesOf(read(path))).toEqual(["A", "a", "b"]);
  });

  test.for(["repute.fac", "repute.fac.json"])("%s merges by name and keeps its form", (name) => {
    const stored = (...args) =>
      name.endsWith("json") ? convert(file("a.fac", factionFile(...args))) : factionFile(...args);
    const { git, path } = repository(
      name,
      stored(["Wolf"]),
      stored(["Wolf"], { "Wolf>PC": 0 }),
      stored(["Wolf", "Deer"]),
    );
    expect(git("diff", "main~", "main").stdout).toMatch(/Wolf now attacks PC/);
    expect(git("merge", "theirs", "-m", "Merge").status).toBe(0);
    expect(read(path)).toEqual(stored(["Wolf", "Deer"], { "Wolf>PC": 0 }));
  });
});

test("two new rows with one label are not told to move", async () => {
  const [base, ours, theirs] = [[], ["MONK 2"], ["MONK 3"]].map((rows) => infinity("A", "MAGE 1", ...rows));
  const cwd = scratch({ "a.2da": base, "b.2da": ours, "c.2da": theirs });
  const { code, out } = await modscry("merge", "a.2da", "b.2da", "c.2da", "-o", "o.2da", "--move-conflicts", { cwd });
  expect([code, out]).toEqual([1, expect.stringMatching(/label MONK.*another label/s)]);
  expect(out).not.toContain("--move-conflicts");
});
