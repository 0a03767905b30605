import { describe, expect, test } from "vitest";
import { aurora, gff } from "../files/support.ts";
import { hasGit } from "./repository.ts";
import { repository, SLOW } from "./repository-with-hooks.ts";
import { json, plain } from "./support.ts";

describe.skipIf(!hasGit)("following through git", SLOW, () => {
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
});
