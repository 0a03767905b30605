import fc from "fast-check";
import { decode } from "fast-png";
import { describe, expect, test } from "vitest";
import { asciiModel, binaryModel, dummy, meshNode } from "../../../scripts/examples/aurora/models.ts";
import { writePalette, writePlt } from "../../../scripts/examples/aurora/textures.ts";
import { editAsciiModel } from "../../../src/aurora/formats/mdl/ascii-edit.ts";
import { editBinaryModel } from "../../../src/aurora/formats/mdl/binary-edit.ts";
import { isBinaryModel } from "../../../src/aurora/formats/mdl/mdl.ts";
import { parseModel } from "../../../src/aurora/formats/mdl/read.ts";
import { parsePlt } from "../../../src/aurora/formats/plt.ts";
import { parseTga } from "../../../src/aurora/formats/tga.ts";
import { readColours } from "../../../src/aurora/phenotypes/picture.ts";
import { ModscryError, pltPicture, pltToPng } from "../../../src/index.ts";
import { open } from "../../../src/node/open.ts";
import { bytesOf, corpus, describeCorpus, read } from "../../support/files.ts";
import { meshesOf } from "./geometry.ts";
import { creature, gameWith, PLT, rigid, SHAPE, skin } from "./support.ts";

const edit = (bytes, change) => (isBinaryModel(bytes) ? editBinaryModel : editAsciiModel)(bytes, () => change);
const scaled = (bytes, factors) => edit(bytes, { name: "copy", scaleOf: () => factors });
const text = (bytes) => Buffer.from(bytes).toString("latin1");
const near = (numbers, digits = 4) => numbers.map((number) => expect.closeTo(number, digits));

/** Every vertex in the model's own space, by rotation matrices rather than the library's quaternion products. */
function placedVertices(bytes) {
  const place = (node, [a, b, c]) => {
    if (!node) return [a, b, c];
    const length = Math.hypot(...node.orientation);
    const [x, y, z, w] = node.orientation.map((each) => each / length);
    const matrix = [
      [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
      [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
      [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ];
    return place(
      node.parent,
      matrix.map((row, axis) => (row[0] * a + row[1] * b + row[2] * c) * node.scale + node.position[axis]),
    );
  };
  return meshesOf(bytes).flatMap(({ node, vertices }) => vertices.map((vertex) => place(node, vertex)));
}

function expectResized(bytes, factors) {
  const expected = placedVertices(bytes).flatMap((vertex) => vertex.map((value, axis) => value * factors[axis]));
  const errors = placedVertices(scaled(bytes, factors))
    .flat()
    .map((value, at) => Math.abs(value - expected[at]));
  expect(errors).toHaveLength(expected.length);
  expect(Math.max(...errors.concat(errors.length === 0 ? 1 : []))).toBeLessThan(1e-4);
}

describe("models", () => {
  test.for([
    ["CRLF", (model) => model.replaceAll("\n", "\r\n")],
    ["CR", (model) => model.replaceAll("\n", "\r")],
    ["capitals", (model) => model.toUpperCase()],
    ["a byte-order mark", (model) => `\ufeff${model}`],
    ["comments and blank lines", (model) => model.replaceAll("\n", " # node skin x\n\n")],
  ])("an ASCII model saved with %s reads and resizes the same", ([, change]) => {
    const bytes = bytesOf(change(rigid("pmh0_belt001")));
    expect(meshesOf(bytes)).toMatchObject([{ isSkin: false, bitmap: "pmh0_belt001" }]);
    expect(meshesOf(bytes)[0].vertices).toEqual(SHAPE.vertices);
    expect(parseModel(scaled(bytes, [2, 1, 1])).name).toBe("copy");
    expectResized(bytes, [2, 3, 4]);
  });

  test("the nodes of an animation are not taken for geometry", () => {
    const model = rigid("a1").replace(
      "donemodel",
      "newanim wave a1\nnode skin a1g\nendnode\ndoneanim wave a1\ndonemodel",
    );
    expect(meshesOf(bytesOf(model))).toMatchObject([{ isSkin: false }]);
  });

  test("renaming changes the model, its nodes and its animations, but not its bitmap or comments", () => {
    const model = (name) =>
      `# a1 \xe9\n${asciiModel(name, [meshNode(name, SHAPE, "a1", () => name)])}newanim wave ${name}\n animroot ${name}\n`;
    expect(text(edit(Buffer.from(model("a1"), "latin1"), { name: "b22" }))).toBe(model("b22"));
  });

  test("a mesh under turned nodes is resized along the model's axes", () => {
    const factor = fc.double({ min: 0.25, max: 4, noNaN: true });
    const turn = fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 4, maxLength: 4 });
    fc.assert(
      fc.property(fc.tuple(factor, factor, factor), turn, turn, (factors, outer, inner) => {
        const placed = (node, by) => node.replace("endnode", ` orientation ${by.join(" ")}\n scale 2\nendnode`);
        const mesh = meshNode("m", SHAPE).replace("parent m", "parent arm\n position 1 2 3");
        expectResized(
          bytesOf(asciiModel("m", [placed(dummy("arm", "m", [3, 2, 1]), outer), placed(mesh, inner)])),
          factors,
        );
      }),
    );
  });

  test("normals stay at right angles to a stretched surface", () => {
    const model = rigid("m").replace(" tverts", " normals 1\n0.6 0.8 0\n tverts");
    // (0.6 / 2, 0.8 / 2 / 3, 0) has the direction (9, 4, 0).
    expect(meshesOf(scaled(bytesOf(model), [2, 6, 1]))[0].normals).toEqual([near([9 / 97 ** 0.5, 4 / 97 ** 0.5, 0])]);
  });

  test("a compiled model is resized in a copy, with its box and radius", () => {
    const bytes = binaryModel("pmh0_belt001", SHAPE, [1, 1, 1]);
    const before = text(bytes);
    const result = Buffer.from(scaled(bytes, [2, 3, 4]));
    const mesh = parseModel(result).nodes[1];
    const floats = (at, count) =>
      Array.from({ length: count }, (_, index) => result.readFloatLE(mesh.at + at + 4 * index));
    expect(mesh).toMatchObject({ name: "copyg", position: [2, 3, 4] });
    expect(floats(0x84, 7)).toEqual(near([-2, -6, 0, 2, 6, 12, 180 ** 0.5]));
    expect(text(bytes)).toBe(before);
    expectResized(bytes, [2, 3, 4]);
  });

  test("a compiled model whose node is its own child is refused", () => {
    const bytes = Buffer.from(binaryModel("m", SHAPE));
    bytes.writeUInt32LE(0xe8, 12 + 0xe8 + 0x70);
    expect(() => parseModel(bytes)).toThrow(/hangs in two places/);
  });
});

describe("coloured textures", () => {
  const files = {
    "a.plt": writePlt(2, (u, v) => [v < 0.5 ? "skin" : "cloth2", u < 0.5 ? 0 : 1]),
    "pal_skin01.tga": writePalette([0, 0xff0000]),
    "pal_cloth01.tga": writePalette([0, 0x00ff00, 0x0000ff]),
    "a.utc": creature({ Color_Skin: 1, Equip_ItemList: [{ id: 2, Cloth2Color: 1 }] }),
  };
  const picture = (options, more = {}) => {
    const workspace = gameWith({ ...files, ...more });
    return decode(pltToPng(workspace, workspace.require("a.plt"), options));
  };

  test("a creature's own colours are used unless chosen ones overrule them, and the top row comes first", () => {
    const { width, data } = picture({ creature: "a", colours: readColours(["Cloth2=2, hair=1"]) });
    expect([width, ...data]).toEqual([2, 0, 0, 0, 255, 179, 179, 255, 255, 0, 0, 0, 255, 255, 179, 179, 255]);
    expect([...picture({ creature: "a" }).data.slice(4, 7)]).toEqual([179, 255, 179]);
  });

  test("a colour past the palette, an unknown layer and a missing palette are each explained", () => {
    expect(() => picture({ colours: { skin: 2 } })).toThrow(/no skin colour 2.*0 to 1/);
    expect(() => readColours(["fur=1"])).toThrow(/not a colour/);
    expect(() => picture({}, { "a.plt": writePlt(1, () => ["hair", 0]) })).toThrow(/needs the palette pal_hair01.tga/);
  });
});

const everything = (bytes) => [meshesOf(bytes), scaled(bytes, [2, 1, 1])];

test.for([
  ["an ASCII model", bytesOf(skin("m")), everything],
  ["a compiled model", binaryModel("m", SHAPE), everything],
  ["a PLT", PLT, parsePlt],
  ["a TGA", writePalette([1, 2]), parseTga],
])("damage to %s gives a value or our own error", ([, sample, parse]) => {
  const changes = fc.array(fc.tuple(fc.nat(sample.length - 1), fc.nat(255)), { maxLength: 8 });
  fc.assert(
    fc.property(changes, fc.nat(sample.length * 4), (edits, length) => {
      const bytes = Uint8Array.from(sample);
      for (const [at, byte] of edits) bytes[at] = byte;
      try {
        parse(bytes.subarray(0, length));
      } catch (error) {
        expect(error).toBeInstanceOf(ModscryError);
      }
    }),
    { numRuns: 1000 },
  );
});

describeCorpus("real models and textures", () => {
  const real = (path) => read(corpus(`aurora/models/${path}.mdl`));
  const sizes = ({ vertices, faces }) => [vertices.length, faces.length];

  test("ASCII parts have the meshes and supermodels that were counted apart", () => {
    const [chest] = meshesOf(real("parts/pmh0_chest017"));
    expect([chest.isSkin, chest.bitmap, ...sizes(chest)]).toEqual([false, "pmh0_chest017", 79, 136]);
    expect(parseModel(real("parts/pmh0"))).toMatchObject({ supermodel: "a_ba", nodes: { length: 56 } });
    const cloak = meshesOf(real("parts/pmh0_cloak_004"));
    expect(cloak.filter(({ isSkin }) => isSkin)).toMatchObject([{ bitmap: "cloak_004" }]);
    expect(cloak.filter(({ isDrawn }) => !isDrawn)).toHaveLength(19);
    expect(meshesOf(real("parts/pfh0_robe020")).filter(({ isSkin }) => isSkin)).toHaveLength(5);
    expect(
      ["pmh0_chest017", "pmh0_cloak_004", "pfh0_robe020"].map((name) => parseModel(real(`parts/${name}`)).supermodel),
    ).toEqual([null, "pmh0", "a_fa_coat"]);
  });

  test("compiled models have the meshes that were counted apart", () => {
    const bodak = meshesOf(real("binary/c_bodak"));
    expect(parseModel(real("binary/c_bodak"))).toMatchObject({ supermodel: "a_ba", nodes: { length: 22 } });
    expect([bodak.length, bodak.some(({ isSkin }) => isSkin), bodak.flatMap((mesh) => mesh.faces).length]).toEqual([
      16,
      false,
      648,
    ]);
    const mesh = meshesOf(real("binary/c_satyrarcher")).find(({ isSkin }) => isSkin);
    expect([mesh.node.name, mesh.bitmap, ...sizes(mesh)]).toEqual(["bodymesh_g", "c_satyr2", 964, 1250]);
    for (const form of ["ascii", "binary"]) {
      const meshes = meshesOf(real(`${form}/it_torch_000`));
      expect([meshes.flatMap((each) => each.vertices).length, meshes.flatMap((each) => each.faces).length]).toEqual([
        143, 110,
      ]);
    }
  });

  test.for([
    "parts/pmh0_chest017",
    "parts/pfh0_robe020",
    "ascii/it_torch_000",
    "binary/it_torch_000",
    "binary/c_bodak",
    "binary/c_aribeth",
  ])("%s reads back resized", (path) => expectResized(real(path), [0.8, 1.5, 1.1]));

  test("resizing by 1 works out the same bounds, planes and normals as BioWare's compiler", () => {
    const bytes = real("binary/c_bodak");
    const [before, after] = [bytes, edit(bytes, { name: "c_bodak", scaleOf: () => [1, 1, 1] })].map((each) =>
      Buffer.from(each),
    );
    const moved = [];
    for (let at = parseModel(bytes).nodes[1].at; at + 4 <= bytes.length; at += 4)
      if (Math.abs(before.readFloatLE(at) - after.readFloatLE(at)) > 1e-3) moved.push(at);
    expect(moved).toEqual([]);
  });

  test.for(["ascii", "binary"])("no trace of the old name is left in the animations of an %s model", (form) => {
    const renamed = text(edit(real(`${form}/it_torch_000`), { name: "torch2" }));
    expect(renamed.replace(/(#|filedepend|bitmap).*/g, "")).not.toMatch(/it_torch_000/i);
  });

  test("a real head has its counted layers, and takes the palette's colours", () => {
    const workspace = open(["parts", "palettes"].map((name) => corpus(`aurora/models/${name}`)));
    const head = workspace.require("pmh0_head001.plt");
    const layers = parsePlt(head.read()).pixels.filter((_, at) => at % 2 === 1);
    expect([0, 1].map((layer) => layers.filter((each) => each === layer).length)).toEqual([40261, 25275]);
    const bottomLeft = (skin) => [
      ...pltPicture(workspace, head, { colours: { skin } })
        .pixels.slice(255 * 256 * 4)
        .slice(0, 4),
    ];
    expect([bottomLeft(0), bottomLeft(2)]).toEqual([
      [139, 102, 81, 255],
      [95, 62, 40, 255],
    ]);
  });
});
