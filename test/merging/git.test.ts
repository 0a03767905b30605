import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { aurora, gff, linesOf } from "../files/support.ts";
import { hasGit } from "./repository.ts";
import { repository, SLOW, world } from "./repository-with-hooks.ts";
import { area, creature, json, placed, plain, taking } from "./support.ts";

const newFactions = [world([]), world(["Gulls"], { gull: 5 }), world(["Crabs"], { crab: 5 })];
const removal = [
  world(["Rats", "Watch", "Cats"], { cat: 7 }),
  world(["Watch", "Cats"], { cat: 6 }),
  world(undefined, { guard: 6 }),
];

describe.skipIf(!hasGit)("through git", SLOW, () => {
  test("two new factions: the hook stops the commit until their creature has followed, once", async () => {
    const { git, run, factionOf } = await repository(...newFactions);
    expect(git("merge", "theirs")).toMatchObject({ status: 1, stderr: expect.stringMatching(/git follow --write/) });
    expect(git("commit").status).toBe(1);
    expect((await run("git", "follow", "--write")).out).toMatch(/crab.utc.json\s+FactionID: 5 → 6/);
    expect((await run("git", "follow", "--write")).out).toMatch(/nothing to change/);
    expect(git("commit").status).toBe(0);
    expect([factionOf("gull"), factionOf("crab"), git("status", "--short").stdout]).toEqual(["Gulls", "Crabs", ""]);
    expect((await run("git", "follow")).out).toMatch(/nothing to change/);
  });

  test("without the hook, check reports a merge that left a guard a cat, and follow keeps later edits", async () => {
    const { git, run, factionOf, cwd, bytes } = await repository(...removal, { isSetUp: false });
    expect([git("merge", "theirs").status, factionOf("guard")]).toEqual([0, "Cats"]);
    expect(await run("check", "--rule", "git")).toMatchObject({
      code: 1,
      out: expect.stringMatching(/guard.utc.json.*git follow/s),
    });
    writeFileSync(join(cwd, "guard.utc.json"), json(creature("sentry", 6)));
    await run("git", "follow", "--write");
    expect([factionOf("guard"), factionOf("cat"), plain(bytes("guard.utc.json")).Tag]).toEqual([
      "Watch",
      "Cats",
      "sentry",
    ]);
    expect((await run("check", "--rule", "git")).code).toBe(0);
  });

  test("a rebase stops at the commit that must follow, and goes on after it", async () => {
    const { git, run, factionOf } = await repository(...removal);
    git("switch", "theirs");
    expect(git("rebase", "main")).toMatchObject({ status: 1, stderr: expect.stringMatching(/git follow --write/) });
    await run("git", "follow", "--write");
    expect([git("rebase", "--continue").status, factionOf("guard")]).toEqual([0, "Watch"]);
    expect(git("log", "--format=%s", "main..theirs").stdout).toBe("Change\n");
  });

  test("a blueprint that the other side renamed still follows its faction", async () => {
    const guard = (name, id) => json(creature("guard", id, { TemplateResRef: ["resref", name], A: 1, B: 2, C: 3 }));
    const { git, run, factionOf } = await repository(
      { ...world([]), "guard.utc.json": guard("guard", 4) },
      { ...world(["Elves"]), "guard.utc.json": null, "sentry.utc.json": guard("sentry", 4) },
      { ...world(["Orcs"]), "guard.utc.json": guard("guard", 5) },
    );
    expect(git("merge", "theirs").status).toBe(1);
    await run("git", "follow", "--write");
    expect([git("commit").status, factionOf("sentry")]).toEqual([0, "Orcs"]);
  });

  test.for([
    ["cherry-pick -n main", "commit -m Pick"],
    ["rebase --apply main", "rebase --continue"],
  ])("git %s does not leave the guard behind", async ([first, last]) => {
    const { git, run, factionOf } = await repository(...removal, { isSetUp: false });
    await run("git", "setup", "--write");
    git("switch", "theirs");
    git(...first.split(" "));
    expect(git(...last.split(" ")).status).not.toBe(0);
    await run("git", "follow", "--write");
    expect([git(...last.split(" ")).status, factionOf("guard")]).toEqual([0, "Watch"]);
  });

  test("nor does the revert of a removal", async () => {
    const { git, run, commit, factionOf } = await repository(...removal);
    commit(world(undefined, { guard: 5 }));
    expect(git("revert", "--no-edit", "HEAD~2").status).not.toBe(0);
    await run("git", "follow", "--write");
    expect([git("commit").status, factionOf("guard"), factionOf("cat")]).toEqual([0, "Watch", "Cats"]);
  });

  test("an earlier merge is followed through a later removal", async () => {
    const versions = [
      world(["Mice", "Rats", "Watch", "Cats"]),
      world(["Mice", "Watch", "Cats"]),
      world(undefined, { guard: 7 }),
    ];
    const { git, run, commit, factionOf } = await repository(...versions, { isSetUp: false });
    git("merge", "theirs");
    commit(world(["Watch", "Cats"], { guard: 6 }));
    await run("git", "follow", "HEAD~1", "--write");
    expect(factionOf("guard")).toBe("Watch");
  });

  test("the hook accepts a choice that left the file as git merged it", async () => {
    const { git, run, factionOf } = await repository(
      world([], { guard: 4 }),
      world(["Elves"], { guard: 5 }),
      world(["Orcs"], { guard: 5 }),
    );
    expect(git("merge", "theirs")).toMatchObject({ status: 1, stderr: expect.stringMatching(/FactionID.*--prefer/s) });
    await run("git", "follow", "--prefer", "ours", "--write");
    expect([git("commit").status, factionOf("guard"), (await run("check", "--rule", "git")).code]).toEqual([
      0,
      "Elves",
      0,
    ]);
  });

  test("two new rows stay a conflict until follow is told to move one", async () => {
    const side = (...names) => ({
      "placeables.2da": aurora("Label ModelName", "barrel a", ...names.map((name) => `${name} plc_${name}`)),
      ...Object.fromEntries(names.map((name) => [`${name}.utp`, gff("UTP ", { Appearance: 1 })])),
    });
    const { git, run, bytes } = await repository(side(), side("post"), side("hive"));
    expect(git("merge", "theirs").stdout).toMatch(/modscry git follow --move-conflicts --write/);
    expect((await run("git", "follow", "--write")).code).toBe(1);
    expect((await run("git", "follow", "--move-conflicts", "--write")).code).toBe(0);
    expect(git("commit").status).toBe(0);
    expect(
      ["post", "hive"].map((name) => linesOf(bytes("placeables.2da"))[1 + plain(bytes(`${name}.utp`)).Appearance]),
    ).toEqual(["post plc_post", "hive plc_hive"]);
  });

  test("a conflict that was resolved by dropping a faction does not pass its members to another", async () => {
    const { git, run, cwd } = await repository(...newFactions);
    git("-c", "merge.modscry.driver=modscry merge --git -- %O %A %B %P %L", "merge", "theirs");
    const path = join(cwd, "repute.fac.json");
    writeFileSync(path, taking(readFileSync(path, "utf8"), "ours"));
    git("add", ".");
    expect(git("commit")).toMatchObject({ status: 1, stderr: expect.stringMatching(/crab.utc.json.*faction:5/s) });
    expect((await run("git", "follow")).code).toBe(1);
    expect(git("-c", "modscry.follow=false", "commit").status).toBe(0);
  });

  test("comments are put in step where git saw two equal GICs", async () => {
    const both = (...names) => ({
      "a.git": area(...names.map((name) => placed(name, name.length))),
      "a.gic": gff("GIC ", { "Placeable List": names.map(() => ({ Comment: "" })) }),
    });
    const { git, run, bytes } = await repository(both("well"), both("well", "bench"), both("well", "cat"));
    expect(git("merge", "theirs").status).toBe(1);
    await run("git", "follow", "--write");
    expect([git("commit").status, plain(bytes("a.gic"))["Placeable List"].length]).toEqual([0, 3]);
  });

  test("git diff shows what a new blueprint holds", async () => {
    const { git } = await repository(...removal);
    expect(git("diff", "main...theirs").stdout).toMatch(/^guard.utc.json: added.\s+FactionID +\+ 6\s+Tag +\+ "guard"/);
  });

  test("setup shows its plan first, keeps what is there, and has nothing to add a second time", async () => {
    const attributes = "* text=auto\r\n*.dlg.json merge=own\r\n";
    const { git, run, cwd } = await repository(
      { ".gitattributes": attributes },
      { a: "" },
      { b: "" },
      { isSetUp: false },
    );
    const hook = join(cwd, ".git/hooks/prepare-commit-msg");
    writeFileSync(hook, "#!/bin/bash\nexit 0\n");
    expect((await run("git", "setup")).out).toMatch(/merge.modscry.driver.*Nothing was written/s);
    expect(existsSync(join(cwd, ".git/hooks/pre-merge-commit"))).toBe(false);
    await run("git", "setup", "--write");
    expect(readFileSync(hook, "utf8")).toMatch(/^#!\/bin\/bash\n.*git follow.*\nexit 0\n$/);
    expect(readFileSync(join(cwd, ".gitattributes"), "utf8").startsWith(attributes)).toBe(true);
    const drivers = git("check-attr", "merge", "--", "a.utc.json", "B.ITM", "c.dlg.json", "package.json").stdout.match(
      /\w+$/gm,
    );
    expect(drivers).toEqual(["modscry", "modscry", "own", "unspecified"]);
    expect((await run("git", "setup")).out).toMatch(/nothing to change/);
  });
});
