import fc from "fast-check";
import { expect, test } from "vitest";
import { phenotypeGaps, phenotypes } from "../../../src/index.ts";
import { open } from "../../../src/node/open.ts";
import { answerOf, modscry } from "../../support/cli.ts";
import { corpus, describeCorpus, example } from "../../support/files.ts";
import { GAME, gameWith, harbour, made } from "./support.ts";

const files = ({ supply }) => supply.map(({ file }) => file);

test("each row is listed with its name, fallback, skeletons and place in character creation", () => {
  const rows = phenotypes(harbour()).phenotypes;
  expect(rows.map(({ name, fallback, chargen, skeletons }) => [name, fallback, chargen, skeletons.length])).toEqual([
    ["Normal", 0, true, 4],
    [null, 0, false, 0],
    ["Large", 0, true, 4],
    ["Normal, mounted", 0, false, 4],
    [null, 0, false, 0],
    ["Large, mounted", 2, false, 4],
  ]);
});

test("without ruleset.2da, character creation is unknown rather than closed", () => {
  expect(phenotypes(gameWith({})).phenotypes[0].chargen).toBeNull();
});

test("explain gives the three limits, and one row by its label", async () => {
  expect((await modscry("explain", "phenotype", "--in", GAME)).out).toMatch(/0 to 30.*255.*16 characters/s);
  expect((await modscry("explain", "phenotype", "large_m", "--in", GAME)).out).toMatch(
    /Large_M \(5\) borrows .* phenotype 2/,
  );
});

test("the example game's three missing files are found", () => {
  expect(phenotypeGaps(harbour()).supply).toEqual([
    { file: "pmo2_chest002.mdl", part: "chest002", bodies: ["pmo5"] },
    { file: "pmh3_robe003.mdl", part: "robe003", bodies: ["pmh3"] },
    { file: "pfo5_robe003.mdl", part: "robe003", bodies: ["pfo5"] },
  ]);
});

test("the grid narrows to a phenotype, a slot, both sides of a limb, or one part", () => {
  const names = (part) => phenotypeGaps(harbour(), { part }).parts.map(({ name }) => name);
  expect(files(phenotypeGaps(harbour(), { phenotype: 3 }))).toEqual(["pmh3_robe003.mdl"]);
  expect([names("Chest"), names("bicep"), names("cloak_001"), names("belt7")]).toEqual([
    ["chest001", "chest002"],
    ["bicepl001", "bicepr001"],
    ["cloak_001"],
    ["belt007"],
  ]);
  expect(() => phenotypeGaps(harbour(), { phenotype: 6 })).toThrow(/has no row/);
});

test("--only opens the folder itself, and keeps to its parts", async () => {
  const gaps = await answerOf(
    "phenotypes",
    "gaps",
    "--in",
    GAME,
    "--only",
    example("aurora/oilskins"),
    "--phenotype",
    "0",
  );
  expect(gaps.bodies.map(({ skeleton }) => skeleton)).toEqual(["pfh0", "pmh0", "pfo0", "pmo0"]);
  expect(gaps.parts).toMatchObject([
    { name: "chest003", states: ["own", "no-texture", "own", "no-model"] },
    { name: "robe004", states: ["own", "own", "own", "own"] },
  ]);
  expect(await modscry("phenotypes", "gaps", "--in", GAME, "--only", "nowhere.hak")).toMatchObject({
    code: 2,
    err: expect.stringContaining("nowhere.hak"),
  });
});

test("one people's head is no gap for another", () => {
  const gaps = phenotypeGaps(gameWith(made("pfo0.mdl", "pfo0_head009.mdl", "pfo0_head009.plt")), {
    part: "head",
    phenotype: 0,
  });
  expect(gaps.parts[0].states).toEqual([null, "own"]);
});

test("supplying the listed files leaves no gap, whatever was there", () => {
  const names = ["pmh", "pfo"].flatMap((people) =>
    [0, 2, 3].flatMap((row) =>
      [".mdl", ...["head001", "belt001", "robe001"].flatMap((part) => [`_${part}.mdl`, `_${part}.plt`])].map(
        (end) => people + row + end,
      ),
    ),
  );
  fc.assert(
    fc.property(fc.subarray(names), (present) => {
      const wanted = files(phenotypeGaps(gameWith(made(...present))));
      expect(wanted.filter((file) => present.includes(file))).toEqual([]);
      expect(phenotypeGaps(gameWith(made(...present, ...wanted))).counts).toMatchObject({
        skinmesh: 0,
        "no-model": 0,
        "no-texture": 0,
      });
    }),
    { numRuns: 40 },
  );
});

describeCorpus("the real game", () => {
  test("its gaps fit on a screen", async () => {
    const { out } = await modscry("phenotypes", "gaps", "--in", corpus("aurora/install-ee"));
    expect(out).toMatch(/^[\d,]+ gaps in \d+ of 525 parts on 72 bodies/);
    expect(out.split("\n").length).toBeLessThan(50);
  });

  test("jousting bodies lack robes 20 and 21", () => {
    const wanted = files(phenotypeGaps(open([corpus("aurora/install-ee")]), { part: "robe", phenotype: 6 }));
    expect(wanted).toEqual(expect.arrayContaining(["pmh6_robe020.mdl", "pfd6_robe021.mdl"]));
    expect(wanted).not.toContain("pmh6_robe003.mdl");
  });

  test("character creation offers normal and large", () => {
    const rows = phenotypes(open([corpus("aurora/game-2da")])).phenotypes;
    expect(rows.filter(({ chargen }) => chargen).map(({ id }) => id)).toEqual([0, 2]);
  });
});
