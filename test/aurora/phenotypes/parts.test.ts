import { describe, expect, test } from "vitest";
import { tableText } from "../../../scripts/examples/aurora/install.ts";
import { asciiModel, meshNode } from "../../../scripts/examples/aurora/models.ts";
import { writePalette } from "../../../scripts/examples/aurora/textures.ts";
import { parts } from "../../../src/index.ts";
import { open } from "../../../src/node/open.ts";
import { answerOf, modscry } from "../../support/cli.ts";
import { corpus, describeCorpus, example, fixture } from "../../support/files.ts";
import { creature, GAME, gameWith, gff, HUMAN, made, rigid, SHAPE, skin } from "./support.ts";

const one = (workspace, name) => parts(workspace, name).parts[0];
const bySlot = (answer, field = "model") => Object.fromEntries(answer.parts.map((part) => [part.part, part[field]]));

describe("a part by name", () => {
  test("every name is tried in the engine's order, up to the first that exists", async () => {
    const [part] = (await answerOf("parts", "PFO5_Chest002.MDL", "--in", GAME)).parts;
    expect(part).toMatchObject({
      part: "chest",
      model: "pfo2_chest002.mdl",
      texture: "pfh0_chest002.plt",
      problems: [],
    });
    expect(part.tried.map(({ name, found }) => `${name} ${found}`)).toEqual([
      "pfo5_chest002.mdl false",
      "pfo2_chest002.mdl true",
      "pfo2_chest002.plt false",
      "pfo0_chest002.plt false",
      "pfh0_chest002.plt true",
    ]);
  });

  test.for([
    ["nwnee", "pfo0_chest002.plt", /Diamond would probably load pfh0_chest002.plt/],
    ["nwn", "pfh0_chest002.plt", /Enhanced Edition would load pfo0_chest002.plt/],
  ])("under %s a half-orc's own texture gives %s, and the other edition is pointed out", ([game, texture, note]) => {
    const part = one(open([fixture("phenotype/race-texture")], { game }), "pfo0_chest002");
    expect(part).toMatchObject({ model: "pfo0_chest002.mdl", texture });
    expect(part.notes.join()).toMatch(note);
  });

  test("a rigid part inherits with its lender's texture, and a skinmesh is reported", () => {
    const workspace = open([fixture("phenotype/skinmesh-fallback")]);
    expect(one(workspace, "pmh5_chest004")).toMatchObject({
      model: "pmh2_chest004.mdl",
      texture: "pmh2_chest004.plt",
      problems: [],
    });
    expect(one(workspace, "pmh5_robe004")).toMatchObject({
      model: "pmh2_robe004.mdl",
      problems: [expect.stringMatching(/is a skinmesh/)],
    });
  });

  test("the model's content decides what is a skinmesh, not its name", () => {
    const workspace = gameWith({
      "pmh0_robe001.mdl": rigid("pmh0_robe001"),
      "pmh0_belt001.mdl": skin("pmh0_belt001"),
      ...made("pmh0_robe001.plt"),
    });
    expect([one(workspace, "pmh2_robe001").state, one(workspace, "pmh2_belt001").state]).toEqual([
      "inherited",
      "skinmesh",
    ]);
  });

  test("fallback goes one step, and a second that would have helped is named", () => {
    const part = one(gameWith(made("pmh0_belt001.mdl")), "pmh3_belt001");
    expect(part.model).toBeNull();
    expect(part.problems[1]).toMatch(/second fallback step would find pmh0_belt001.mdl/);
  });

  test("a head never takes a human's texture", () => {
    const workspace = gameWith(made("pmo0_head001.mdl", "pmh0_head001.plt"));
    expect(one(workspace, "pmo0_head001")).toMatchObject({ texture: null, state: "no-texture" });
  });

  test("the mesh's bitmap counts only where the chain finds no PLT", () => {
    const files = { "pmh0_belt001.mdl": rigid("pmh0_belt001", "Rope"), "rope.dds": "x" };
    expect(one(gameWith(files), "pmh0_belt001")).toMatchObject({ texture: "rope.dds", problems: [] });
    expect(one(gameWith({ ...files, ...made("pmh0_belt001.plt") }), "pmh0_belt001")).toMatchObject({
      texture: "pmh0_belt001.plt",
      notes: ["pmh0_belt001.plt overrules the mesh's bitmap rope."],
    });
  });

  test("a material with a texture of its own keeps it", () => {
    const model = asciiModel("pmh0_chest001", [
      meshNode("pmh0_chest001", SHAPE).replace("endnode", "materialname wet\nendnode"),
    ]);
    const textureWith = (material) =>
      one(gameWith({ "pmh0_chest001.mdl": model, "wet.mtr": material, "tar.dds": "x" }), "pmh0_chest001").texture;
    expect(textureWith("// tarred\r\nTexture0 Tar\r\n")).toBe("tar.dds");
    expect(textureWith("texture1 tar")).toBe("pmh0_chest001.plt");
  });

  test("a true-colour TGA is drawn in place of the PLT, and a grey one is not", () => {
    const coloured = writePalette([0]);
    const textureWith = (tga) => one(gameWith({ "pmh0_chest001.tga": tga }), "pmh0_chest001").texture;
    expect(textureWith(coloured)).toBe("pmh0_chest001.tga");
    expect(textureWith(Uint8Array.from(coloured).with(2, 3).with(16, 8))).toBe("pmh0_chest001.plt");
  });

  test("a damaged model is named, and the answer goes on", () => {
    const part = one(gameWith({ "pmh0_chest001.mdl": rigid("pmh0_chest001").slice(0, 200) }), "pmh0_chest001");
    expect(part).toMatchObject({
      texture: "pmh0_chest001.plt",
      problems: [expect.stringMatching(/^mine\/pmh0_chest001.mdl.*cut short/)],
    });
  });

  test("without the game's files, nothing is called invisible outright", () => {
    expect(one(open([fixture("phenotype/race-texture")]), "pmh0_neck001").problems[0]).toMatch(
      /unless the game has one/,
    );
  });

  test.for([
    ["pmh0_chest17", "pmh0_chest017"],
    ["pmh0_cloak001", "pmh0_cloak_001"],
    ["pmh0_chset001", "chest"],
  ])("the typo %s is answered with %s", async ([typed, meant]) => {
    expect(await modscry("parts", typed, "--in", GAME)).toMatchObject({
      code: 2,
      err: expect.stringContaining(`Did you mean ${meant}?`),
    });
  });
});

describe("a creature", () => {
  const wardrobe = {
    "parts_robe.2da": tableText(
      ["HIDECHEST", "HIDENECK"],
      [
        [1, 1],
        [0, 1],
      ],
    ),
    "cloakmodel.2da": tableText(
      ["MODEL", "TEXTURE", "HIDESHOL"],
      [
        [0, 0, 0],
        [4, 9, 1],
      ],
    ),
    ...made(
      "pmh0_chest002.mdl",
      "pmh0_chest300.mdl",
      "pmh0_robe001.mdl",
      "pmh0_cloak_004.mdl",
      "cloak_009.plt",
      "helm_007.mdl",
      "pmh0_footr005.mdl",
    ),
  };
  const dressed = (values, more = {}, options = {}) =>
    parts(gameWith({ ...wardrobe, ...more, "a.utc": creature(values) }, options), "a");

  test("armour lies over the body, except where its number is 0", () => {
    const answer = dressed(
      { ArmorPart_RFoot: 5, Equip_ItemList: [{ id: 2, EquippedRes: "Coat" }] },
      { "coat.uti": gff("UTI ", { ArmorPart_Torso: 2, ArmorPart_RFoot: 0 }) },
    );
    expect(bySlot(answer)).toEqual({ skeleton: "pmh0.mdl", chest: "pmh0_chest002.mdl", footr: "pmh0_footr005.mdl" });
    expect(bySlot(answer, "chosenBy")).toEqual({ skeleton: null, chest: "armour", footr: "body" });
  });

  test("a robe, a cloak and a helmet each hide their own slots, and have their own colours", () => {
    const answer = dressed({
      ...{ Appearance_Head: 1, BodyPart_Neck: 1, BodyPart_LShoul: 1, Color_Skin: 3 },
      Equip_ItemList: [
        { id: 2, ArmorPart_Robe: 1, Cloth1Color: 4 },
        { id: 64, ModelPart1: 1, Cloth1Color: 5 },
        { id: 1, ModelPart1: 7 },
      ],
    });
    expect(answer.hidden).toEqual([
      { part: "head", by: "helmet" },
      { part: "neck", by: "robe" },
      { part: "shol", by: "cloak" },
    ]);
    expect(bySlot(answer)).toMatchObject({
      chest: "pmh0_chest001.mdl",
      robe: "pmh0_robe001.mdl",
      cloak: "pmh0_cloak_004.mdl",
      helmet: "helm_007.mdl",
    });
    expect(bySlot(answer, "texture").cloak).toBe("cloak_009.plt");
    expect(bySlot(answer, "colours")).toMatchObject({ robe: { skin: 3, cloth1: 4 }, cloak: { skin: 3, cloth1: 5 } });
  });

  test("the wide field wins, except in Diamond, which does not know it", () => {
    const values = { BodyPart_Torso: 2, xBodyPart_Torso: 300, Equip_ItemList: [{ id: 2, xArmorPart_LBice: 256 }] };
    expect(bySlot(dressed(values), "number")).toEqual({ skeleton: null, chest: 300, bicepl: 256 });
    expect(bySlot(dressed(values, {}, { game: "nwn" }), "number")).toEqual({ skeleton: null, chest: 2 });
  });

  test("one that is not made of parts has its one model, whatever its phenotype", () => {
    const answer = dressed({ Appearance_Type: 1, Phenotype: 900 }, made("c_rat.mdl"));
    expect(answer).toMatchObject({ body: null, problems: [], parts: [{ model: "c_rat.mdl", problems: [] }] });
  });

  test("armour that is not loaded is a stated doubt", () => {
    expect(dressed({ Equip_ItemList: [{ id: 2, EquippedRes: "lost" }] }).doubts).toEqual([
      expect.stringContaining("lost.uti"),
    ]);
  });

  test("placed creatures go by tag, and namesakes by position", () => {
    const workspace = gameWith({
      "quay.git": gff("GIT ", {
        "Creature List": [
          { ...HUMAN, Tag: "Guard" },
          { ...HUMAN, Tag: "guard", Phenotype: 2 },
        ],
      }),
    });
    expect(parts(workspace, "QUAY/GUARD")).toMatchObject({
      body: { skeleton: "pmh0" },
      doubts: [expect.stringContaining("quay/1")],
    });
    expect(parts(workspace, "quay/1").body.skeleton).toBe("pmh2");
    expect(() => parts(workspace, "quay/gaurd")).toThrow(/Did you mean Guard/);
  });

  test("another kind of GFF under a creature's name is refused", () => {
    expect(() => parts(gameWith({ "a.utc": gff("UTI ", {}) }), "a")).toThrow(/mine\/a.utc: This is not a creature/);
  });

  test("mounting the ferryman breaks his robe and nothing else", async () => {
    const run = (...more) => modscry("parts", "ferryman", "--in", GAME, "--in", example("aurora/module"), ...more);
    expect((await run()).out).toContain("all 15 parts load");
    expect((await run("--phenotype", "3")).out).toContain("1 of 15 parts will not show properly: robe.");
  });
});

describeCorpus("the real game's index", () => {
  test.for([
    ["pfo5_chest017", "pfo2_chest017.mdl", "pfh0_chest017.plt", "inherited"],
    ["pmh2_chest001", "pmh2_chest001.mdl", "pmh0_chest001.plt", "own"],
    ["pmd3_head001", "pmd0_head001.mdl", "pmd0_head001.plt", "inherited"],
    ["pfh0_robe002", "pfh0_robe002.mdl", "pmh0_robe002.plt", "own"],
    ["pmh6_robe003", "pmh6_robe003.mdl", "pmh0_robe003.plt", "own"],
    ["pmh6_robe020", "pmh0_robe020.mdl", "pmh0_robe020.plt", "skinmesh"],
    ["pmh5_robe038", null, null, "no-model"],
    ["pmh0_chest200", null, null, "no-model"],
  ])("%s loads %s with %s", ([name, model, texture, state]) => {
    expect(one(open([corpus("aurora/install-ee")]), name)).toMatchObject({ model, texture, state });
  });

  test.for([[[]], [["game-2da", "appearance/dark-dreams-of-furiae"]]])(
    "a dwarf's character file is dressed, with the extra tables %j",
    async ([tables]) => {
      const inputs = ["install-ee", ...tables].flatMap((path) => ["--in", corpus(`aurora/${path}`)]);
      const answer = await answerOf("parts", corpus("aurora/gff/daeris1.bic"), ...inputs);
      const models = bySlot(answer);
      expect(models).toMatchObject({
        skeleton: "pmd0.mdl",
        head: "pmd0_head010.mdl",
        chest: "pmd0_chest050.mdl",
        footr: "pmd0_footr004.mdl",
        legl: "pmd0_legl015.mdl",
      });
      expect(bySlot(answer, "texture")).toMatchObject({ head: "pmd0_head010.plt", chest: "pmh0_chest050.plt" });
      expect(Object.keys(models).filter((part) => /belt|sho|robe/.test(part))).toEqual([]);
    },
  );
});
