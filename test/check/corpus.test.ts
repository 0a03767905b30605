import { expect, test } from "vitest";
import { check } from "../../src/index.ts";
import { open } from "../../src/node/index.ts";
import { corpus, describeCorpus } from "../support/files.ts";

const findingsIn = (...paths) => check(open(paths.map(corpus))).findings;
const mentioning = (findings, pattern) => findings.filter(({ message }) => pattern.test(message));
const ofFactions = (findings) => findings.filter(({ rule }) => rule.startsWith("factions/"));

describeCorpus("check, with its default options, on real files", () => {
  test("finds the typo in Throne of Bhaal's starting gear", () => {
    expect(mentioning(findingsIn("infinity/bg2"), /LEATH14/i)).toMatchObject([
      { resource: "25stweap.2da", severity: "error" },
    ]);
  });

  test("finds the ambush that names no group", () => {
    const findings = findingsIn("infinity/bg2ee", "infinity/bg2ee/save/sample");
    expect(mentioning(findings, /RDILLITH/i)).toMatchObject([{ resource: "ar2400.are", severity: "error" }]);
  });

  test("finds the treasure in no slot", () => {
    const findings = findingsIn("infinity/mods/Big-Picture").filter(({ resource }) => resource === "icliz03.cre");
    expect(mentioning(findings, /RNDTRE04/i)).toMatchObject([{ rule: "creature/item-in-no-slot" }]);
  });

  test.for([
    ["frozen-north", 19],
    ["dungeon-eternal-x", 2],
  ])("finds the dangling objects of %s, and nothing about its static placeables", ([module, count]) => {
    const onObjects = ofFactions(findingsIn(`aurora/modules/${module}`)).filter(
      ({ resource }) => resource !== "repute.fac",
    );
    expect(onObjects.map(({ rule }) => rule)).toEqual(Array(count).fill("factions/dangling-id"));
  });

  test("finds a blank line that shifts rows, and a column lost in a merge", () => {
    expect(findingsIn("aurora/odd-2da/solar-odyssey/dgt04_edge.2da")[0]).toMatchObject({
      rule: "table/blank-line",
      line: 22,
    });
    expect(mentioning(findingsIn("aurora/phenotype/prc-cep-merge"), /DefaultPhenoType/)).toMatchObject([
      { severity: "error" },
    ]);
  });

  test("finds no fault in a sound module's factions, or in a character's party number", () => {
    expect(ofFactions(findingsIn("aurora/modules/lodor", "aurora/gff/daeris1.bic"))).toEqual([]);
  });

  test("finds no error in the game's own tables", () => {
    const findings = findingsIn("aurora/game-2da");
    expect([findings.length > 0, findings.filter(({ severity }) => severity === "error")]).toEqual([true, []]);
  });
});
