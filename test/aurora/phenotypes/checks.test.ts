import { describe, expect, test } from "vitest";
import { tableText } from "../../../scripts/examples/aurora/install.ts";
import { asciiModel } from "../../../scripts/examples/aurora/models.ts";
import { PHENOTYPE_CHECKS } from "../../../src/aurora/phenotypes/checks/index.ts";
import { runChecks } from "../../../src/core/checks/run-checks.ts";
import { open } from "../../../src/node/open.ts";
import { moduleIfo } from "../../support/aurora.ts";
import { corpus, describeCorpus, inMemory } from "../../support/files.ts";
import { creature, gameWith, gff, HUMAN, made, PLT, phenotypeRows, ROWS, rigid } from "./support.ts";

const findingsIn = (workspace) => runChecks(workspace, PHENOTYPE_CHECKS, { notes: true }).findings;
const fired = (workspace) =>
  findingsIn(workspace).map(({ rule, severity }) => `${rule.replace("phenotype/", "")} ${severity}`);

const rows = (...more) => ({ "phenotype.2da": phenotypeRows(...ROWS, ...more) });
const namedRow = (row) => rows(...Array(row - ROWS.length).fill([null, null, 0]), ["High", 1, 0]);
const headless = (fallback) => ({ "phenotype.2da": `2DA V2.0\n\n Label Name\n0 Normal 1\n1 Horse 2 ${fallback}\n` });
const chargen = (mask) => ({ "ruleset.2da": tableText(["Label", "Value"], [["CHARGEN_ENABLED_PHENOTYPES", mask]]) });
const someone = (values) => ({ "a.utc": creature(values) });
const robed = (Phenotype) => someone({ Phenotype, Equip_ItemList: [{ id: 2, ArmorPart_Robe: 1 }] });
const offered = (bonus) => ({ "parts_chest.2da": tableText(["ACBONUS"], [[0], [0], [bonus]]) });
const belt = (bitmap) => ({ "pmh0_belt001.mdl": rigid("pmh0_belt001", bitmap) });
const ROBES = ["pmh0_robe001.mdl", "pmh0_robe001.plt"];

/** The finding, the user's files that cause it, their near miss, and what the game has besides. */
const CASES = [
  ["lost-column error", headless(17), headless(0)],
  ["bad-fallback error", rows(["Odd", null, 5]), rows(["Odd", null, 4])],
  ["high-row error", namedRow(256), namedRow(99)],
  ["high-row note", namedRow(255), namedRow(99)],
  [
    "second-step warning",
    { ...rows(["Pony", 1, 3]), ...made("pmh4.mdl") },
    { ...rows(["Pony", 1, 2]), ...made("pmh4.mdl") },
    made("pmh2_neck001.mdl"),
  ],
  ["second-step note", rows(["Pony", 1, 3]), rows(["Pony", null, 3]), made("pmh2_neck001.mdl")],
  ["chargen error", chargen(0b10001), chargen(0b1101)],
  ["chargen warning", chargen(0b11), chargen(0b101)],
  ["no-row error", someone({ Phenotype: 4 }), someone({ Phenotype: 3 })],
  ["no-row error", someone({ Phenotype: 256 }), someone({ Phenotype: 256, Appearance_Type: 1 })],
  ["no-skeleton error", someone({ Gender: 1 }), someone({ Gender: 2 })],
  ["no-model error", someone({ BodyPart_Neck: 1 }), someone({ BodyPart_Neck: 0 })],
  [
    "twin-fields warning",
    { "a.uti": gff("UTI ", { ModelPart1: 1, xModelPart1: 255 }) },
    { "a.uti": gff("UTI ", { ModelPart1: 0, xModelPart1: 256 }) },
  ],
  ["skinmesh warning", robed(2), robed(0), made(...ROBES)],
  ["skinmesh warning", made(...ROBES), made(...ROBES, "pmh2_robe001.mdl", "pmh3_robe001.mdl")],
  ["no-texture warning", belt(), { ...belt("rope"), "rope.dds": "x" }],
  [
    "no-texture warning",
    someone({ BodyPart_Belt: 1 }),
    someone({ BodyPart_Belt: 2 }),
    { ...belt(), "pmh0_belt002.mdl": "" },
  ],
  ["model-name warning", { "pmh2.mdl": asciiModel("pmh0", []) }, { "pmh2.mdl": asciiModel("PMH2", []) }],
  [
    "no-supermodel warning",
    { "pmh2.mdl": asciiModel("pmh2", [], "a_lost") },
    { "pmh2.mdl": asciiModel("pmh2", [], "pmh0") },
  ],
  ["overruled-bitmap note", belt("rope"), belt("pfh0_belt001"), made("pmh0_belt001.plt")],
  [
    "misnamed warning",
    made("pmh0_chest2.mdl"),
    made("pmh0_chest2.mdl", "pmh0_chest002.mdl"),
    made("pmh0_chest002.plt"),
  ],
  ["misnamed warning", made("pmh0_cloak001.mdl"), made("pmh0_cloak001b.mdl")],
  ["bad-plt warning", { "a.plt": PLT.subarray(0, -1) }, { "a.plt": PLT }],
  ["bad-plt warning", { "a.plt": Uint8Array.from(PLT).with(-1, 10) }, { "a.plt": Uint8Array.from(PLT).with(-1, 9) }],
  ["unused-plt note", made("pmh3_chest001.plt"), made("pmh2_chest001.plt")],
  ["offered-part note", offered("0.00"), offered(null)],
];

describe.for(CASES)("%s", ([finding, faulty, nearMiss, stock]) => {
  test("fires", () => expect(fired(gameWith(faulty, { stock }))).toEqual([finding]));
  test("leaves a near miss alone", () => expect(fired(gameWith(nearMiss, { stock }))).toEqual([]));
});

test("an offered part is not missed on a body that has no skeleton either", () => {
  const stock = { ...made("pmh0_chest002.mdl", "pmh2_chest002.mdl"), ...rows(["None", null, 0], ["Lost", 1, 4]) };
  expect(fired(gameWith(offered("0.00"), { stock }))).toEqual([]);
});

test("a part's name may have 16 characters and no more", () => {
  const stock = made("pmgiant0.mdl");
  expect(fired(gameWith(someone({ Appearance_Type: 3 }), { stock }))).toEqual(["long-name error", "no-model error"]);
  expect(fired(gameWith(someone({ Appearance_Type: 3, BodyPart_Torso: 0, BodyPart_Neck: 1 }), { stock }))).toEqual([
    "no-model error",
  ]);
});

test("a placed creature is named by its path, and its hint is a command that finds it", () => {
  const area = gff("GIT ", { "Creature List": [HUMAN, { ...HUMAN, Tag: "cook", BodyPart_Neck: 1 }] });
  expect(findingsIn(gameWith({ "quay.git": area }))).toMatchObject([
    {
      path: "Creature List[1]",
      message: expect.stringMatching(/^cook: .*pmh0_neck001/),
      hint: expect.stringMatching(/parts quay\/1$/),
    },
  ]);
});

test("what a missing hak may hold is only a note", () => {
  expect(fired(gameWith({ ...someone({ BodyPart_Neck: 1 }), "module.ifo": moduleIfo({ haks: ["heads"] }) }))).toEqual([
    "no-model note",
  ]);
});

test("without the game's index, nothing is called missing", () => {
  expect(
    fired(inMemory({ ...someone({ BodyPart_Neck: 1 }), ...made("pmh0_robe001.mdl"), ...rows(), ...chargen(5) })),
  ).toEqual([]);
});

describeCorpus("real tables and modules", () => {
  const real = (...paths) => open(paths.map((path) => corpus(`aurora/${path}`)));
  const loud = (workspace) => fired(workspace).filter((finding) => !finding.endsWith("note"));

  test("the merged table's lost column is found", () => {
    expect(findingsIn(real("phenotype/prc-cep-merge"))).toMatchObject([{ rule: "phenotype/lost-column", line: 3 }]);
  });

  test.for(["phenotype/thalie", "phenotype/prc", "modules/lodor", "modules/frozen-north"])(
    "%s over the game's own tables has no error or warning",
    (path) => {
      expect(loud(real("install-ee", "game-2da", "appearance/dark-dreams-of-furiae", path))).toEqual([]);
    },
  );
});
