import { join } from "node:path";
import { expect, test } from "vitest";
import { readColours } from "../../../src/aurora/phenotypes/picture.ts";
import { parts, phenotypeGaps } from "../../../src/index.ts";
import { moduleIfo } from "../../support/aurora.ts";
import { modscry } from "../../support/cli.ts";
import { read, scratch } from "../../support/files.ts";
import { creature, GAME, gameWith, made, PLT } from "./support.ts";

const one = (files, name) => parts(gameWith(files), name).parts[0];

test.for([
  ["pfo2_torso17", "pfo2_chest017"],
  ["pmh0-chest017", "pmh0_chest017"],
  ["pfo2chest017", "pfo2_chest017"],
  ["pfe_chest017", "pfe0_chest017"],
  ["chest017", "pmh0_chest017"],
  ["pmh0_thighr_3.mdl", "pmh0_legr003"],
])("%s is taken for a typo for %s", ([typed, meant]) => {
  expect(() => one({}, typed)).toThrow(`Did you mean ${meant}?`);
});

test("a misnamed model or texture is pointed out where it is missed", () => {
  expect(one(made("pmh0_chest21.mdl"), "pmh0_chest021").notes).toEqual([
    expect.stringMatching(/a pmh0_chest21.mdl.*Rename it to pmh0_chest021.mdl/),
  ]);
  expect(one(made("pmh0_belt001.mdl", "pmh0_belt1.plt"), "pmh0_belt001").notes.join()).toMatch(/to pmh0_belt001.plt/);
  expect(phenotypeGaps(gameWith(made("pmh0_chest21.mdl")), { only: "mine" }).doubts).toEqual([
    expect.stringContaining("pmh0_chest21.mdl (for pmh0_chest021.mdl)"),
  ]);
});

test("an invisible part says which bodies do have it", () => {
  expect(one({}, "pfh0_chest001").notes.join()).toMatch(/pmh0 and pmh2, but .* another race or gender/);
  expect(one(made("pmh2_belt001.mdl"), "pmh0_belt001").notes.join()).toMatch(/pmh2, but .* other than the fallback/);
});

test.for([
  ["", /pmh0_chest001.plt.*empty/],
  [PLT.subarray(0, -1), /pmh0_chest001.plt.*should have 32 bytes, not 31/],
])("a damaged texture is a problem of its part (%#)", ([bytes, problem]) => {
  expect(one({ "pmh0_chest001.plt": bytes }, "pmh0_chest001").problems).toEqual([expect.stringMatching(problem)]);
});

test("a damaged model is not blamed on a dedicated server, nor passed as sound", () => {
  const workspace = gameWith({ "pmh0_chest001.mdl": "" });
  expect(parts(workspace, "pmh0_chest001").doubts).toEqual([]);
  expect(phenotypeGaps(workspace).doubts).toEqual([expect.stringMatching(/damaged: pmh0_chest001.mdl/)]);
});

test("a helmet can be asked for by name, and a part by the name of its DDS", () => {
  expect(one(made("helm_007.mdl", "helm_007.plt"), "HELM_007")).toMatchObject({
    model: "helm_007.mdl",
    texture: "helm_007.plt",
  });
  expect(one({}, "pmh0_chest001.dds").model).toBe("pmh0_chest001.mdl");
});

test("something that exists, but is no part or creature, is not called absent", () => {
  expect(() => one(made("c_rat.mdl"), "c_rat")).toThrow(/neither a body part nor a creature/);
});

test("a head that nobody has is a gap for everybody", () => {
  expect(phenotypeGaps(gameWith({}), { part: "head999" }).parts[0].states).toEqual(Array(3).fill("no-model"));
});

test("wide fields that the editions read differently, and colours of single parts, are doubts", () => {
  const someone = creature({ xBodyPart_Torso: 257, Equip_ItemList: [{ id: 2, APart_7_Col_2: 9 }] });
  expect(parts(gameWith({ "a.utc": someone }), "a").doubts).toEqual([
    expect.stringContaining("colours for single parts"),
    expect.stringMatching(/BodyPart_Torso is 1 to Diamond.*reads 257/),
  ]);
});

test.for([
  [{ Equip_ItemList: [{ id: 2, EquippedRes: "lost" }] }, {}, /all 2 parts load\. That is without its armour/],
  [{ Phenotype: 77 }, {}, /all 2 parts load, but see the problem/],
  [{ BodyPart_Torso: 99 }, { "module.ifo": moduleIfo({ haks: ["lost"] }) }, /may not show properly/],
])("the first line claims no more than was seen (%#)", async ([values, more, verdict]) => {
  const mine = scratch({ "a.utc": creature({ Appearance_Type: 6, ...values }), ...more });
  expect((await modscry("parts", "a", "--in", GAME, "--in", mine)).out.split("\n")[0]).toMatch(verdict);
});

test("a texture takes the colours of a creature that is given by its path", async () => {
  const root = scratch({ "vault/Hero.UTC": creature({ Color_Skin: 2, Color_Hair: 4 }) });
  const paint = async (name, ...more) => {
    await modscry("convert", "pmh0_head001.plt", "--in", GAME, "-o", join(root, name), ...more);
    return read(join(root, name));
  };
  const painted = await paint("a.png", "--creature", join(root, "vault", "hero.utc"));
  expect(painted).toEqual(await paint("b.png", "--colour", "skin=2,hair=4"));
  expect(painted).not.toEqual(await paint("c.png"));
});

test("colours may have spaces where PowerShell took their commas", () => {
  expect(readColours(["skin=2 metal1 = 4"])).toEqual({ skin: 2, metal1: 4 });
});

test("a mistyped sub-command gets the right one, and a stray word after one is refused", async () => {
  expect(await modscry("phenotypes", "gap", "--in", GAME)).toMatchObject({
    code: 2,
    err: expect.stringContaining("Did you mean gaps?"),
  });
  expect((await modscry("phenotypes", "gaps", "robe", "--in", GAME)).code).toBe(2);
});

test("the summary counts the parts that have gaps apart from the rest", async () => {
  expect((await modscry("phenotypes", "gaps", "--in", GAME)).out).toMatch(/^3 gaps in 2 of 20 parts/);
});
