// A tiny Enhanced Edition install, and a folder of custom armour that does not yet fit every body.
import { SLOTS } from "../../src/aurora/phenotypes/names.ts";
import { models, rigidPart, skinPart } from "./aurora/bodies.ts";
import { coat, pleats, textures } from "./aurora/clothes.ts";
import { installFiles, type Resources, tableText, writeTalkTable } from "./aurora/install.ts";
import { asciiModel, meshNode, type Ring, tube } from "./aurora/models.ts";
import { writePlt } from "./aurora/textures.ts";

const TEXTS = ["Bad Strref", "Normal", "Large", "Normal, mounted", "Large, mounted", "Lanky"];
const RACES = { Dwarf: "D", Elf: "E", Gnome: "G", Halfling: "A", Half_Elf: "H", Half_Orc: "O", Human: "H" };
/** Each is one model, of this height. */
const ANIMALS = { Rat: 0.12, Cat: 0.3, Goose: 0.6 };
const WITNESSES = ["FRI", "NEU", "ENE"].flatMap((kind) => ["A", "B", "C"].map((whose) => `WIT${kind}${whose}`));
const hides = (pattern: RegExp): number[] => SLOTS.map(({ part }) => Number(pattern.test(part)));
const offered = (...bonuses: (string | null)[]): string =>
  tableText(
    ["COSTMODIFIER", "ACBONUS"],
    bonuses.map((bonus) => [0, bonus]),
  );

// biome-ignore format: tables
const tables: Resources = {
  "phenotype.2da": tableText(["Label", "Name", "DefaultPhenoType"], [
    ["Normal", 1, 0], ["Skinny", null, 0], ["Large", 2, 0], ["Normal_M", 3, 0], [null, null, 0], ["Large_M", 4, 2],
  ]),
  "appearance.2da": tableText(["LABEL", "RACE", "MODELTYPE"], [
    ...Object.entries(RACES).map(([label, letter]) => [label, letter, "P"]), ...Object.keys(ANIMALS).map((name) => [name, `c_${name.toLowerCase()}`, "S"]),
  ]),
  "ruleset.2da": tableText(["Label", "Value"], [["MULTICLASS_LIMIT", 3], ["CHARGEN_ENABLED_PHENOTYPES", 5]]),
  "repute.2da": tableText(["LABEL", "HOSTILE", "COMMONER", "MERCHANT", "DEFENDER"], [
    ["Player", 0, 50, 50, 50], ["Hostile", 100, 0, 0, 0], ["Commoner", 0, 100, 50, 100],
    ["Merchant", 0, 50, 100, 100], ["Defender", 0, 50, 100, 100],
  ]),
  "repadjust.2da": tableText(["LABEL", "PERSONALREP", "FACTIONREP", ...WITNESSES], [
    ["Attack", -100, -5, -100, -100, 0, -5, 0, 0, 0, 0, 0], ["Theft", -100, 0, -10, 0, 0, -10, 0, 0, 0, 0, 0],
    ["Kill", -100, -5, -100, -100, 0, -15, 0, 0, 0, 0, 0], ["Help", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
  ]),
  "parts_chest.2da": offered(null, "0.00", "1.00"),
  "parts_robe.2da": tableText(["COSTMODIFIER", "ACBONUS", ...SLOTS.map(({ part }) => `HIDE${part.toUpperCase()}`)],
    ["0.00", null, null, "0.10", "0.10"].map((bonus) => [0, bonus, ...hides(/pelvis|leg/)])),
  "cloakmodel.2da": tableText(["LABEL", "MODEL", "TEXTURE", "HIDESHOL", "HIDESHOR"], [
    [null, 0, 0, 0, 0], ["Boat_Cloak", 1, 1, 1, 1],
  ]),
};

const animals = Object.entries(ANIMALS).map(([label, height]) => {
  const name = `c_${label.toLowerCase()}`;
  const shape = tube([
    [0, height / 2, height],
    [height, 0, 0],
  ]);
  return [`${name}.mdl`, asciiModel(name, [meshNode(name, shape, "NULL")])];
});
const game: Resources = {
  ...installFiles({
    tables,
    models: { ...models, ...Object.fromEntries(animals) },
    textures,
  }),
  "lang/en/data/dialog.tlk": writeTalkTable(TEXTS),
};

const OILSKIN: Ring[] = [
  [-0.12, 0.23, 0.17],
  [0.43, 0.27, 0.17],
  [0.54, 0.09, 0.09],
];
const oilskins: Resources = Object.assign(
  { "pfh0_chest003.plt": writePlt(32, coat("metal1")), "pmh0_robe004.plt": writePlt(16, pleats) },
  ...["pmh0", "pfh0", "pfo0"].map((body) => rigidPart(body, "chest003", OILSKIN)),
  ...["pmh0", "pfh0", "pmo0", "pfo0"].map((body) => skinPart(body, "robe004")),
);

const under = (folder: string, contents: Resources) =>
  Object.entries(contents).map(([name, content]) => [`${folder}/${name}`, content]);
export const files: Resources = Object.fromEntries([
  ...under("aurora/game", game),
  ...under("aurora/oilskins", oilskins),
]);
