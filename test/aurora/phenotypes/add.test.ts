import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { binaryModel } from "../../../scripts/examples/aurora/models.ts";
import { parseModel } from "../../../src/aurora/formats/mdl/read.ts";
import { readScale } from "../../../src/aurora/phenotypes/scaling.ts";
import { addPhenotype, parts, phenotypeGaps, phenotypes } from "../../../src/index.ts";
import { open } from "../../../src/node/open.ts";
import { erf } from "../../support/aurora.ts";
import { modscry } from "../../support/cli.ts";
import { corpus, describeCorpus, example, scratch, snapshot } from "../../support/files.ts";
import { meshesOf } from "./geometry.ts";
import { GAME, gameWith, harbour, made, phenotypeRows, ROWS, SHAPE } from "./support.ts";

const plan = (workspace, options = {}) =>
  addPhenotype(workspace, { label: "Lanky", from: 0, output: "out", ...options });
const names = ({ changes }) => changes.map(({ resource }) => resource);
const bytesIn = ({ changes }, name) => changes.find(({ resource }) => resource === name).bytes;
const text = (bytes) => Buffer.from(bytes).toString();
const add = (output, ...more) =>
  modscry("phenotypes", "add", "Lanky", "--from", "0", "--in", GAME, "-o", output, ...more);

test.for(
  [0, 2, 3, 5].flatMap((from) => [
    [from, "out", []],
    [from, "out.hak", ["--scale", "0.9,0.9,1.1"]],
  ]),
)(
  "a copy of phenotype %i in %s has no gap that its source lacked, and the same textures",
  async ([from, name, more]) => {
    const [output, oilskins] = [join(scratch(), name), example("aurora/oilskins")];
    expect((await add(output, "--in", oilskins, "--from", String(from), ...more)).code).toBe(0);
    const workspace = harbour(oilskins, output);
    const [source, copy] = [from, 6].map((phenotype) => phenotypeGaps(workspace, { phenotype }));
    const isSound = (state) => state === "own" || state === "inherited";
    const textureOf = (skeleton, part) => {
      const { texture } = parts(workspace, `${skeleton}_${part}`).parts[0];
      return texture && Buffer.from(workspace.require(texture).read()).toString("base64");
    };
    expect(source.parts).toHaveLength(22);
    for (const [row, { name: part, states }] of source.parts.entries())
      for (const [column, state] of states.entries()) {
        const now = copy.parts[row].states[column];
        expect(isSound(now) || now === state, `${part} ${column}`).toBe(true);
        if (part === "skeleton") expect(now).toBe("own");
        else
          expect(textureOf(copy.bodies[column].skeleton, part)).toBe(textureOf(source.bodies[column].skeleton, part));
      }
  },
);

describe("what is written", () => {
  const mine = made(
    "pmh0_belt001.mdl",
    "pmh2_robe001.mdl",
    "pmh2_robe001.plt",
    "pmh0_robe001.plt",
    "pmh2_chest001.plt",
  );

  test("only skeletons, skinmeshes, parts that one step would miss, and textures that would change", () => {
    expect(names(plan(gameWith(mine), { from: 2 }))).toEqual([
      "phenotype.2da",
      "pmh4.mdl",
      "pmh4_belt001.mdl",
      "pmh4_robe001.mdl",
      "pmh4_robe001.plt",
    ]);
  });

  test("a picture that is drawn in place of a copied PLT is copied too", () => {
    expect(names(plan(gameWith({ ...mine, "pmh2_robe001.dds": "x" }), { from: 2 }))).toContain("pmh4_robe001.dds");
  });

  test("a cloak is renamed inside, follows the new skeleton and keeps its bitmap", () => {
    const { name, supermodel, nodes } = parseModel(bytesIn(plan(harbour()), "pfo6_cloak_001.mdl"));
    expect([name, supermodel, nodes[0].name, nodes[1].parent.name, nodes.at(-1).mesh.bitmap]).toEqual([
      "pfo6_cloak_001",
      "pfo6",
      "pfo6_cloak_001",
      "pfo6_cloak_001",
      "cloak_001",
    ]);
  });

  test("the table keeps every other byte, whatever the order of its columns", () => {
    const table = '2DA V2.0\n\n\tDefaultPhenoType\tExtra\tlabel\tName\n0\t0\t"a b"\tNormal\t1 surplus\n';
    const result = plan(gameWith({ "phenotype.2da": table }), { row: 4, name: 7, label: "Very tall" });
    const padding = [1, 2, 3].map((row) => `${row}\t****\t****\t****\t****\n`).join("");
    expect(text(bytesIn(result, "phenotype.2da"))).toBe(`${table}${padding}4\t0\t****\t"Very tall"\t7\n`);
  });

  test("a row of padding can be taken", () => {
    const workspace = gameWith({});
    expect(phenotypes(workspace.with(plan(workspace, { row: 1, from: 2 }))).phenotypes).toMatchObject([
      {},
      { label: "Lanky", fallback: 2 },
      {},
      {},
    ]);
  });

  test("--chargen sets the row's bit and keeps the others", () => {
    expect(text(bytesIn(plan(harbour(), { chargen: true, name: 5 }), "ruleset.2da"))).toMatch(
      /MULTICLASS_LIMIT +3\r\n.*PHENOTYPES +69\r\n$/,
    );
  });

  test("a row that has models already is passed over, and if chosen keeps them", () => {
    const workspace = gameWith(made("pmh4.mdl"));
    expect(plan(workspace).row).toBe(5);
    expect(plan(workspace, { row: 4 })).toMatchObject({ kept: ["pmh4.mdl"], changes: [{ resource: "phenotype.2da" }] });
  });

  test("each source that cannot be read is named, and the rest are copied", () => {
    const result = plan(
      gameWith(
        { "pmh0_robe001.mdl": "newmodel cut", ...made("pmh0_robe003.mdl") },
        { stock: { "pmh0_robe002.mdl": "" } },
      ),
    );
    expect(result.warnings).toEqual([expect.stringContaining("pmh0_robe001.mdl and pmh0_robe002.mdl")]);
    expect(names(result)).toEqual(["phenotype.2da", "pmh4.mdl", "pmh4_robe003.mdl"]);
  });
});

test("a long list of unread models is cut short until all are asked for, and a lack of skeletons is said outright", () => {
  const robes = Array.from({ length: 306 }, (_, at) => [`pmh0_robe${101 + at}.mdl`, ""]);
  const workspace = gameWith({}, { stock: { "pmh0.mdl": "", ...Object.fromEntries(robes) } });
  expect(plan(workspace).unread).toHaveLength(307);
  expect(plan(workspace).warnings).toEqual([
    expect.stringMatching(/^No skeleton was made for pmh4,/),
    expect.stringMatching(/pmh0_robe399.mdl and 7 more, which --all names/),
  ]);
  expect(plan(workspace, { all: true }).warnings[1]).toMatch(/and pmh0_robe406.mdl\.$/);
});

describe("resizing", () => {
  test("a scale may have the toolset's word for a slot, and spaces where PowerShell took its commas", () => {
    expect(readScale("chest=1.2 1 0.5")).toEqual({ part: "chest", factors: [1.2, 1, 0.5] });
    expect(names(resized(harbour(), "thigh=2"))).toEqual(names(resized(harbour(), "leg=2")));
  });

  const resized = (workspace, ...scales) => plan(workspace, { scale: scales.map(readScale) });
  const positions = (result) =>
    Object.fromEntries(parseModel(bytesIn(result, "pmh6.mdl")).nodes.map(({ name, position }) => [name, position]));

  test.for(["chest001", "chest002"])("%s reads back with each vertex multiplied", (part) => {
    const verticesOf = (bytes) => meshesOf(bytes)[0].vertices;
    const expected = verticesOf(harbour().require(`pmh0_${part}.mdl`).read()).map(([x, y, z]) =>
      [x * 2, y * 3, z / 2].map((value) => expect.closeTo(value, 5)),
    );
    expect(verticesOf(bytesIn(resized(harbour(), "2,3,0.5"), `pmh6_${part}.mdl`))).toEqual(expected);
  });

  test("a wider chest moves the shoulders out, and copies no other rigid part", () => {
    const result = resized(harbour(), "chest=2,1,1");
    expect(positions(result)).toMatchObject({
      rbicep_g: [0.5, 0, 0.42],
      rthigh_g: [0.09, 0, -0.14],
      rootdummy: [0, 0, 1],
    });
    expect(names(result).filter((name) => name.startsWith("pmh6_"))).toEqual(
      ["chest001", "chest002", "robe003", "cloak_001"].map((part) => `pmh6_${part}.mdl`),
    );
  });

  test("longer shins lift the hips by as much", () => {
    expect(positions(resized(harbour(), "shin=1,1,2"))).toMatchObject({
      lfoot_g: [0, 0, -0.76],
      rootdummy: [0, 0, 1.38],
    });
  });

  test("a taller model scales its supermodel's animations", () => {
    expect(text(bytesIn(resized(harbour(), "1,1,1.5"), "pmh6_robe003.mdl"))).toContain(
      "setsupermodel pmh6_robe003 pmh6\nsetanimationscale 1.5\n",
    );
  });

  test("a compiled skinmesh is renamed, keeps its size, and is named for that", () => {
    const robe = binaryModel("pmh0_robe001", SHAPE);
    robe[parseModel(robe).nodes[1].at + 0x6c] = 0x61;
    const result = resized(gameWith({ "pmh0_robe001.mdl": robe }), "2");
    const copy = bytesIn(result, "pmh4_robe001.mdl");
    expect([parseModel(copy).name, meshesOf(copy)[0].vertices]).toEqual(["pmh4_robe001", SHAPE.vertices]);
    expect(result.warnings).toEqual([expect.stringMatching(/not resized.*pmh4_robe001.mdl/)]);
  });
});

test.for([
  [["--row", "2"], /Row 2 is in use, by Large.*Free rows for --row: 4, 6/],
  [["--row", "256"], /one byte/],
  [["--row", "31", "--chargen", "--name", "5"], /only rows 0 to 30/],
  [["--chargen"], /needs a name/],
  [["--chargen", "--name", "5", "--game", "nwn"], /Only the Enhanced Edition/],
  [["--from", "4"], /no phenotype 4/],
  [["--scale", "1,5"], /not a scale/],
  [["--scale", "1,0,1"], /cannot be scaled/],
  [["--scale", "wing=2"], /no body part "wing"/],
  [["-o", GAME], /game's own folders/],
  [["-o", example("aurora/module")], /top of a nasher project/],
  [["-o", "bodies.zip"], /a folder or a hak/],
  [["-o", "phenotype.2da"], /a folder or a hak/],
])("%j is refused, and nothing is written", async ([more, reason]) => {
  const output = join(scratch(), "out");
  expect(await add(output, ...more)).toMatchObject({ code: 2, err: expect.stringMatching(reason) });
  expect(existsSync(output)).toBe(false);
});

test("a name over 16 characters is refused", () => {
  const workspace = gameWith(made("pmhx0.mdl", "pmhx0_cloak_001.mdl"));
  expect(names(plan(workspace, { row: 99 }))).toContain("pmhx99_cloak_001.mdl");
  expect(() => plan(workspace, { row: 100 })).toThrow(/pmhx100_cloak_001 would be longer/);
});

test.for(["mine", "mine.hak"])(
  "%s, which exists, is edited: previewed, written with its contents kept, and undone",
  async (name) => {
    const held = {
      "phenotype.2da": phenotypeRows(...ROWS, [null, null, 0], [null, null, 0], ["Mine", 9, 0]),
      "notes.txt": "keep me",
    };
    const root = scratch({
      "mine.hak": erf(held),
      "mine/phenotype.2da": held["phenotype.2da"],
      "mine/notes.txt": "keep me",
    });
    const [output, before] = [join(root, name), snapshot(root)];
    expect((await add(output)).out).toContain("Nothing was written");
    expect(snapshot(root)).toEqual(before);

    expect((await add(output, "--write")).code).toBe(0);
    expect(phenotypes(harbour(output)).phenotypes.slice(6)).toMatchObject([
      { label: "Mine" },
      { label: "Lanky", skeletons: { length: 4 } },
    ]);
    expect(text(harbour(output).require("notes.txt").read())).toBe("keep me");
    expect((await add(output, "--write")).err).toMatch(/has the label Lanky already/);

    await modscry("undo");
    expect(snapshot(root)).toEqual(before);
  },
);

describeCorpus("real parts", () => {
  test("over a dedicated server, real models are copied and the empty ones are named", () => {
    const result = plan(open(["install-ee", "models/parts"].map((path) => corpus(`aurora/${path}`))));
    expect(names(result)).toEqual(["phenotype.2da", "pmh9.mdl", "pfh9_robe020.mdl", "pmh9_cloak_004.mdl"]);
    expect(
      ["pmh9.mdl", "pfh9_robe020.mdl", "pmh9_cloak_004.mdl"].map(
        (name) => parseModel(bytesIn(result, name)).supermodel,
      ),
    ).toEqual(["a_ba", "a_fa_coat", "pmh9"]);
    expect(result.unread).toEqual(expect.arrayContaining(["pfo0.mdl", "pmd0_robe003.mdl"]));
  });

  test("a table that has lost its fallback column is refused", () => {
    expect(() => plan(open([corpus("aurora/phenotype/prc-cep-merge")]))).toThrow(/no DefaultPhenoType column/);
  });
});
