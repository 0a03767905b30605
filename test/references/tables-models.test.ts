import fc from "fast-check";
import { expect, test } from "vitest";
import { parseModel } from "../../src/aurora/formats/mdl/read.ts";
import { harmed, harms, RUNS, valueOrOwnError } from "../damage/harm.ts";
import { bytesOf, corpus, describeCorpus, read } from "../support/files.ts";
import { linksIn, renamed, targetsIn } from "./nwscript-support.ts";

const keg = (name = "keg", wood = "Oak") =>
  `newmodel ${name}\r\nsetsupermodel ${name} barrel\r\n# bitmap old\r\nbeginmodelgeom ${name}\r\n` +
  `node dummy ${name}\r\n parent NULL\r\nendnode\r\nnode trimesh side\r\n parent ${name}\r\n Bitmap ${wood} # x\r\nendnode\r\n` +
  "node trimesh shadow\r\n bitmap black\r\n render 0\r\nendnode\r\nnode trimesh lid\r\n bitmap NULL\r\n materialname tin\r\nendnode\r\n" +
  `node light lamp\r\n texturenames 1\r\n  flare\r\nendnode\r\nnode emitter foam\r\n texture bubble\r\nendnode\r\nendmodelgeom ${name}\r\n`;

function soundSet(sound, strref) {
  const bytes = Buffer.alloc(64);
  bytes.write("SSF V1.0\x01\0\0\0\x28", "latin1");
  bytes.writeUInt32LE(44, 40);
  bytes.write(sound, 44);
  bytes.writeUInt32LE(strref, 60);
  return bytes;
}

const SAMPLES = {
  "keg.mdl": [keg(), "=keg.mdl barrel.mdl oak.tga black.tga tin.mtr flare.tga bubble.tga"],
  "tin.mtr": ["// texture0 old\ntexture0 tin_d\ntexture1 null\ncustomshaderFS fs_tin\n", "tin_d.tga fs_tin.shd"],
  "sky.txi": ["envmaptexture default\nbumpmaptexture ripple\ncube 0\n", "ripple.tga"],
  "zz.set": [
    "[GENERAL]\nType=SET\nDisplayName=-1\n[TILE0]\nModel=zz_a01\nImageMap2D=\n[TILE0DOOR0]\nType=58\n",
    "zz_a01.mdl doortypes.2da:58 zz_edge.2da zzdoors.2da zzpal.itp zzpalstd.itp",
  ],
  "cow.ssf": [soundSet("moo", 12), "moo.wav strref:12"],
};

test.each(Object.entries(SAMPLES))("%s names what it is made with", (name, [content, targets]) =>
  expect(targetsIn({ [name]: content }).join(" ")).toBe(targets),
);

test.each(Object.entries(SAMPLES))("a damaged %s gives links or a clear error", (name, [content]) =>
  fc.assert(
    fc.property(harms, (steps) => void valueOrOwnError(() => linksIn({ [name]: harmed(bytesOf(content), steps) }))),
    { numRuns: RUNS },
  ),
);

test("only a mesh that is drawn needs its texture, and a body part's never does", () => {
  const needed = (name) =>
    linksIn({ [name]: keg() }).flatMap(({ to, loss, line, owner }) => (loss ? [[to.key, line, owner]] : []));
  expect(needed("keg.mdl")).toEqual([
    ["barrel", 2, undefined],
    ["oak", 10, "side"],
  ]);
  expect(needed("pmh0_chest001.mdl")).toEqual([["barrel", 2, undefined]]);
});

test("renaming changes a texture, a model's own name with its root, or a sound, and nothing else", () => {
  expect(renamed({ "keg.mdl": keg() }, "oak", "pine").toString()).toBe(keg("keg", "Pine"));
  expect(renamed({ "keg.mdl": keg() }, "keg", "cask").toString()).toBe(keg("cask"));
  expect(renamed({ "cow.ssf": soundSet("bellow", 12) }, "bellow", "moo")).toEqual(soundSet("moo", 12));
  expect(renamed({ "cow.ssf": soundSet("moo", 12) }, "12", "99")).toEqual(soundSet("moo", 99));
});

describeCorpus("real models", () => {
  const torch = (form) => ({ "it_torch_000.mdl": read(corpus(`aurora/models/${form}/it_torch_000.mdl`)) });

  test("a compiled model names what its text form names", () => {
    expect(new Set(targetsIn(torch("binary")))).toEqual(new Set(targetsIn(torch("ascii"))));
    expect(linksIn(torch("binary")).length).toBeGreaterThan(1);
  });

  test("a compiled model's texture is renamed in place", () => {
    const bitmaps = (bytes) => new Set(parseModel(bytes).nodes.flatMap(({ mesh }) => mesh?.bitmap ?? []));
    const [old] = bitmaps(torch("binary")["it_torch_000.mdl"]);
    const changed = renamed(torch("binary"), old, "zz");
    expect([bitmaps(changed).has("zz"), bitmaps(changed).has(old)]).toEqual([true, false]);
    expect(changed).toHaveLength(torch("binary")["it_torch_000.mdl"].length);
  });
});
