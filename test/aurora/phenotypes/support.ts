import { tableText } from "../../../scripts/examples/aurora/install.ts";
import { asciiModel, meshNode, tube } from "../../../scripts/examples/aurora/models.ts";
import { writePlt } from "../../../scripts/examples/aurora/textures.ts";
import { ROOT_ID } from "../../../src/aurora/formats/gff/gff.ts";
import { writeBinaryGff } from "../../../src/aurora/formats/gff/write.ts";
import { open } from "../../../src/node/open.ts";
import { eeInstall } from "../../support/aurora.ts";
import { example, inMemory } from "../../support/files.ts";

export const GAME = example("aurora/game");
export const harbour = (...more) => open([GAME, ...more]);

export const SHAPE = tube([
  [0, 1, 2],
  [3, 1, 2],
]);
export const PLT = writePlt(2, () => ["skin", 0.5]);
export const rigid = (name, bitmap = name) => asciiModel(name, [meshNode(name, SHAPE, bitmap)]);
export const skin = (name) => asciiModel(name, [meshNode(name, SHAPE, name, () => "torso_g")]);

/** Sound files for these names: robes and cloaks are skinmesh. */
export const made = (...names) =>
  Object.fromEntries(
    names.map((name) => {
      const [stem, extension] = name.split(".");
      const model = /robe|cloak/.test(stem) ? skin : stem.includes("_") ? rigid : (each) => asciiModel(each, []);
      return [name, extension === "plt" ? PLT : model(stem)];
    }),
  );

export const phenotypeRows = (...rows) => tableText(["Label", "Name", "DefaultPhenoType"], rows);
export const ROWS = [
  ["Normal", 1, 0],
  [null, null, 0],
  ["Large", 2, 0],
  ["Large_M", 3, 2],
];

export const STOCK = {
  "phenotype.2da": phenotypeRows(...ROWS),
  "appearance.2da": tableText(
    ["LABEL", "RACE", "MODELTYPE"],
    [
      ["Human", "H", "P"],
      ["Rat", "c_rat", "S"],
      ["Orc", "O", "P"],
      ["Giant", "giant", "P"],
    ],
  ),
  ...made("pmh0.mdl", "pmh2.mdl", "pmh3.mdl", "pmh0_chest001.mdl", "pmh2_chest001.mdl", "pmh0_chest001.plt"),
};

/** A small game with the user's own files in the folder `mine`. */
export function gameWith(mine, { stock = {}, ...options } = {}) {
  const own = Object.entries({ "notes.txt": "x", ...mine }).map(([name, content]) => [`mine/${name}`, content]);
  return inMemory({ ...eeInstall({ ...STOCK, ...stock }), ...Object.fromEntries(own) }, ["game", "mine"], options);
}

/** Numbers become ints, text resrefs, and arrays lists; `id` is the struct's own. */
const struct = ({ id = 0, ...values }) => ({
  id,
  fields: Object.entries(values).map(([label, value]) =>
    Array.isArray(value)
      ? { label, type: "list", value: value.map(struct) }
      : { label, type: typeof value === "string" ? "resref" : "int", value },
  ),
});
export const gff = (type, values) => writeBinaryGff({ type, root: struct({ ...values, id: ROOT_ID }) });
export const HUMAN = { Appearance_Type: 0, Gender: 0, Phenotype: 0, BodyPart_Torso: 1 };
export const creature = (values = {}) => gff("UTC ", { ...HUMAN, ...values });
