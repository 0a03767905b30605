import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { aurora, gff } from "../files/support.ts";
import { hasGit } from "./repository.ts";
import { repository, SLOW, world } from "./repository-with-hooks.ts";
import { creature, json, plain } from "./support.ts";

describe.skipIf(!hasGit)("following through git", SLOW, () => {
  const edited = async () => {
    const start = world(["Rats", "Watch", "Cats"], { cat: 7, guard: 6 });
    const repo = await repository(start, { a: "" }, { "guard.utc.json": json(creature("sentry", 6)) });
    const write = (files) => {
      for (const [name, bytes] of Object.entries(files)) writeFileSync(join(repo.cwd, name), bytes);
    };
    return { ...repo, write };
  };

  test("a guard that was put in the faction that took over its id stays there, through a merge too", async () => {
    const { git, run, commit, factionOf, bytes } = await edited();
    expect(commit(world(["Watch", "Cats"], { cat: 6 })).status).toBe(0);
    expect((await run("check", "--rule", "git")).code).toBe(0);
    expect((await run("git", "follow", "--write")).out).toMatch(/was Watch and is now Cats/);
    expect([factionOf("guard"), git("merge", "theirs").status]).toEqual(["Cats", 0]);
    await run("git", "follow", "--write");
    expect([factionOf("guard"), plain(bytes("guard.utc.json")).Tag]).toEqual(["Cats", "sentry"]);
  });

  test("where a kept id may be meant or forgotten, the hook says so and follow waits to be told", async () => {
    const { git, run, write, factionOf } = await edited();
    write(world(["Watch", "Cats"], { cat: 6 }));
    git("stash");
    git("merge", "theirs");
    git("stash", "pop");
    expect(git("commit", "-am", "Edit")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/cannot\s+be\s+told/),
    });
    expect([(await run("git", "follow", "--write")).code, factionOf("guard")]).toEqual([1, "Cats"]);
    await run("git", "follow", "--renumber", "--write");
    expect([git("commit", "-am", "Edit").status, factionOf("guard")]).toEqual([0, "Watch"]);
  });

  test("factions that were edited alone are followed, and a member that is not staged stops the commit", async () => {
    const { git, run, write, factionOf } = await edited();
    write(world(["Watch", "Cats"]));
    await run("git", "follow", "--write");
    expect([factionOf("guard"), factionOf("cat")]).toEqual(["Watch", "Cats"]);
    git("reset");
    git("add", "repute.fac.json", "cat.utc.json");
    expect(git("commit", "-m", "Edit").stderr).toMatch(/guard.utc.json.*git\s+add\s+it/s);
  });

  test.for([true, false])("a revert takes later files back to a row and a name (with hooks: %s)", async (isSetUp) => {
    const item = (name) => json(gff("UTI ", { TemplateResRef: ["resref", name], A: 1, B: 2, C: 3 }));
    const script = (name) => `void main() { CreateItemOnObject("${name}"); }\n`;
    const table = (...rows) => ({ "placeables.2da": aurora("Label ModelName", "sack a", ...rows) });
    const blank = "**** ****";
    const { git, run, commit, bytes } = await repository(
      { ...table("stone b", blank), "flour.uti.json": item("flour"), "module.ifo": gff("IFO ", {}) },
      { ...table(blank, blank, blank, "stone b"), "flour.uti.json": null, "meal.uti.json": item("meal") },
      { a: "" },
      { isSetUp },
    );
    const reverted = git("rev-parse", isSetUp ? "HEAD~1" : "HEAD").stdout.trim();
    commit({ "stone.utp": gff("UTP ", { Appearance: 4 }), "give.nss": script("meal") });
    expect(git("revert", "--no-edit", reverted).status === 0).toBe(!isSetUp);
    expect((await run("git", "follow", "--write")).code).toBe(0);
    expect(git("commit", "-a", ...(isSetUp ? [] : ["--amend"])).status).toBe(0);
    expect([plain(bytes("stone.utp")).Appearance, Buffer.from(bytes("give.nss")).toString()]).toEqual([
      1,
      script("flour"),
    ]);
    expect((await run("git", "follow")).out).toMatch(/nothing to change/);
  });

  test.for([
    ["meal", "powder", []],
    ["meal", "powder", ["--prefer", "theirs"]],
    ["powder", "meal", ["--prefer", "theirs"]],
  ])(
    "of two new names, scripts take the one that is kept: %s, not %s, after follow %j",
    async ([kept, other, flags]) => {
      const script = (name) => `void main() { CreateItemOnObject("${name}"); }\n`;
      const named = (name, more = {}) => ({
        [`${name}.uti.json`]: json(gff("UTI ", { TemplateResRef: ["resref", name], A: 1, B: 2, C: 3 })),
        "give.nss": script(name),
        ...more,
      });
      const renamed = (name) => named(name, { "flour.uti.json": null, [`new_${name}.nss`]: script(name) });
      const { git, run, bytes } = await repository(named("flour"), renamed("powder"), renamed("meal"));
      const text = (name) => Buffer.from(bytes(name)).toString();
      git("merge", "theirs");
      expect(await run("git", "follow", ...flags, "--write")).toMatchObject({
        code: 1,
        out: expect.stringMatching(/git\s+rm/),
      });
      expect(text("give.nss")).toMatch(flags.length > 0 ? script("meal") : /<<<<<<<.*powder.*meal/s);
      git("rm", "-f", `${other}.uti.json`);
      expect(await run("git", "follow", "--write")).toMatchObject({
        code: 0,
        out: expect.stringMatching(/still has flour.uti.json/),
      });
      git("rm", "-f", "flour.uti.json");
      expect(git("commit").status).toBe(0);
      expect(["give.nss", "new_meal.nss", "new_powder.nss"].map(text)).toEqual(Array(3).fill(script(kept)));
      expect(plain(bytes(`${kept}.uti.json`)).TemplateResRef).toBe(kept);
    },
  );

  test.for([[], ["--prefer", "ours"], ["--prefer", "theirs"]])(
    "where each side removes a faction, members go where their remover put them (%j)",
    async (flags) => {
      const { git, run, factionOf } = await repository(
        world(["Ferry", "Rats", "Smugglers"], { boatman: 5, rat: 6, smuggler: 7 }),
        world(["Rats", "Smugglers"], { boatman: 2, rat: 5, smuggler: 6 }),
        world(["Ferry", "Smugglers"], { rat: 1, smuggler: 6 }),
      );
      git("merge", "theirs");
      expect((await run("git", "follow", ...flags, "--write")).code).toBe(0);
      expect(git("commit").status).toBe(0);
      expect(["boatman", "rat", "smuggler"].map(factionOf)).toEqual(["Commoner", "Hostile", "Smugglers"]);
    },
  );

  test("members that were put in the faction which the other side removed are a conflict", async () => {
    const { git, run } = await repository(
      world(["Ferry", "Rats", "Smugglers"], { rat: 6 }),
      world(["Rats", "Smugglers"], { rat: 5 }),
      world(["Ferry", "Smugglers"], { rat: 5 }),
    );
    expect(git("merge", "theirs").status).toBe(1);
    expect(await run("git", "follow")).toMatchObject({
      code: 1,
      out: expect.stringMatching(/rat.utc.*faction:5\s+\(\w+\)/s),
    });
  });

  test("a JSON source goes to the drivers in any letter case", async () => {
    const { git } = await repository(world([]), { a: "" }, { b: "" });
    expect(git("check-attr", "merge", "--", "Miller.UTC.json", "a.utc.JSON").stdout.match(/\w+$/gm)).toEqual([
      "modscry",
      "modscry",
    ]);
  });
});
