// A small nasher project: a ferry harbour, its cellar, and who cannot abide whom there.
import { type FactionTable, NO_FACTION, standardTable } from "../../src/aurora/factions/table.ts";
import { withFactionAdded, withFeelings } from "../../src/aurora/factions/table-edits.ts";
import { writeFactionTable } from "../../src/aurora/factions/table-gff.ts";
import type { Field } from "../../src/core/schema/tree.ts";
import { byte, dword, float, int, jsonSources, list, resref, shown, text, word } from "./aurora/fields.ts";

const [PC, HOSTILE, COMMONER, MERCHANT, DEFENDER, FERRYMEN, RATS, SMUGGLERS, WATCH, CATS] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9,
];
/** The deliberate fault: the geese came from another module, and brought its id along. */
const LOST = 14;

const added = [
  { name: "Ferrymen", parent: COMMONER, global: true },
  { name: "Rats", parent: HOSTILE, global: true },
  { name: "Smugglers", parent: MERCHANT, global: true },
  { name: "Harbour Watch", parent: DEFENDER, global: true },
  { name: "Cats", parent: COMMONER, global: false },
];
/** Who feels, about whom, and how much. */
const feelings: readonly (readonly [number, number, number])[] = [
  [FERRYMEN, PC, 90],
  [FERRYMEN, SMUGGLERS, 30],
  [SMUGGLERS, PC, 35],
  [SMUGGLERS, DEFENDER, 20],
  [SMUGGLERS, WATCH, 20],
  [SMUGGLERS, RATS, 50],
  [DEFENDER, SMUGGLERS, 40],
  [WATCH, SMUGGLERS, 5],
  [RATS, SMUGGLERS, 50],
  [RATS, CATS, 40],
  [CATS, FERRYMEN, 95],
];
const table = withFeelings(
  added.reduce<FactionTable>(withFactionAdded, standardTable()),
  feelings.map(([perceiver, subject, value]) => ({ perceiver, subject, value })),
);

const known = (name: string): Field[] => [resref("TemplateResRef", name), text("Tag", name)];
const creature = (name: string, title: string, faction: number): Field[] => [
  ...known(name),
  shown("FirstName", title),
  word("FactionID", faction),
  byte("Plot", 0),
];
const thing = (name: string, title: string, faction: number, label = "LocName"): Field[] => [
  ...known(name),
  shown(label, title),
  dword("Faction", faction),
];
const at = (fields: readonly Field[], x: number, y: number, [across, along] = ["X", "Y"]): Field[] => [
  ...fields,
  float(across, x),
  float(along, y),
];
const standing = (fields: readonly Field[], x: number, y: number): Field[] =>
  at(fields, x, y, ["XPosition", "YPosition"]);

const LIMBS = [
  "LFoot",
  "RShin",
  "LShin",
  "LThigh",
  "RThigh",
  "Pelvis",
  "Torso",
  "Neck",
  "RFArm",
  "LFArm",
  "RBicep",
  "LBicep",
  "RHand",
  "LHand",
];
const coat = [
  ...known("ferry_coat"),
  shown("LocalizedName", "Ferryman's coat"),
  int("BaseItem", 16),
  byte("ArmorPart_Torso", 2),
  byte("ArmorPart_Robe", 3),
  ...Object.entries({ Cloth1: 24, Cloth2: 8, Leather1: 3, Leather2: 12, Metal1: 8, Metal2: 2 }).map(([layer, colour]) =>
    byte(`${layer}Color`, colour),
  ),
];
const person = (appearance: number, gender: number, phenotype: number): Field[] => [
  word("Appearance_Type", appearance),
  byte("Gender", gender),
  int("Phenotype", phenotype),
  byte("Appearance_Head", 1),
  byte("ArmorPart_RFoot", 1),
  ...LIMBS.map((limb) => byte(`BodyPart_${limb}`, 1)),
  ...["Belt", "RShoul", "LShoul"].map((part) => byte(`BodyPart_${part}`, 0)),
  ...Object.entries({ Skin: 2, Hair: 16, Tattoo1: 1, Tattoo2: 1 }).map(([layer, colour]) =>
    byte(`Color_${layer}`, colour),
  ),
];
const animal = (appearance: number): Field[] => [word("Appearance_Type", appearance)];

const creatures = [
  ["cat", "Ship's cat", CATS, animal(8)],
  ["ferryman", "Ferryman", FERRYMEN, person(6, 0, 0)],
  ["fishwife", "Fishwife", COMMONER, person(5, 1, 0)],
  ["guard", "Harbour guard", WATCH, person(6, 0, 2)],
  ["rat", "Bilge rat", RATS, animal(7)],
  ["smuggler", "Smuggler", SMUGGLERS, person(6, 0, 0)],
] as const;
const [cat = [], ferryman = [], fishwife = [], guard = [], rat = [], smuggler = []] = creatures.map(
  ([name, title, faction, looks]) => [...creature(name, title, faction), ...looks],
);
const goose = [...creature("goose", "Stray goose", LOST), ...animal(9)];
const bell = [...thing("ferry_bell", "Ferry bell", FERRYMEN), byte("Static", 0)];
const bollard = [...thing("bollard", "Bollard", NO_FACTION), byte("Static", 1)];
const brandy = [...thing("brandy", "Cask of brandy", SMUGGLERS), byte("Static", 0)];
const hatch = thing("hatch", "Cellar hatch", SMUGGLERS);
const snare = [...thing("snare", "Net snare", HOSTILE, "LocalizedName"), byte("TrapFlag", 1)];
const swarm = [
  ...thing("rat_swarm", "Rat swarm", RATS, "LocalizedName"),
  list("CreatureList", 0, [[resref("ResRef", "rat")]]),
];

const AREAS = { quay: "The Quay", cellar: "Under the Ferry Inn" };
const sources: Record<string, readonly Field[]> = {
  "module.ifo": [
    shown("Mod_Name", "Ferry Harbour"),
    text("Mod_Tag", "FERRY_HARBOUR"),
    resref("Mod_Entry_Area", "quay"),
    list(
      "Mod_Area_list",
      6,
      Object.keys(AREAS).map((area) => [resref("Area_Name", area)]),
    ),
    list("Mod_HakList", 8, []),
  ],
  "repute.fac": writeFactionTable(table).root.fields,
  ...Object.fromEntries(
    Object.entries(AREAS).map(([area, name]) => [
      `${area}.are`,
      [resref("ResRef", area), text("Tag", area), shown("Name", name)],
    ]),
  ),
  "quay.git": [
    list("Creature List", 4, [
      standing([...ferryman, list("Equip_ItemList", 2, [coat])], 12.5, 4),
      standing(guard, 18, 9.25),
      standing(fishwife, 21, 14),
      standing(cat, 22, 14.5),
      standing(goose, 6, 17),
      standing(goose, 7.5, 18),
    ]),
    list("Placeable List", 9, [at(bell, 11, 3), at(bollard, 9, 2)]),
    list("Door List", 8, [at(hatch, 25, 20)]),
  ],
  "cellar.git": [
    list("Creature List", 4, [standing(smuggler, 8, 8), standing(rat, 3, 12.5), standing(rat, 4, 13)]),
    list("Placeable List", 9, [at(brandy, 9, 9.5)]),
    list("TriggerList", 1, [standing(snare, 5, 2)]),
    list("Encounter List", 7, [standing(swarm, 2, 15)]),
  ],
  "ferryman.utc": [...ferryman, list("Equip_ItemList", 2, [[resref("EquippedRes", "ferry_coat")]])],
  "ferry_coat.uti": coat,
  "cat.utc": cat,
  "fishwife.utc": fishwife,
  "guard.utc": guard,
  "rat.utc": rat,
  "smuggler.utc": smuggler,
  "ferry_bell.utp": bell,
  "brandy.utp": brandy,
  "hatch.utd": hatch,
  "snare.utt": snare,
  "rat_swarm.ute": swarm,
  "creaturepalcus.itp": [
    list("MAIN", 0, [
      [
        text("NAME", "Harbour"),
        byte("ID", 0),
        list(
          "LIST",
          0,
          creatures.map(([name, title, faction]) => [
            text("NAME", title),
            resref("RESREF", name),
            float("CR", 0.5),
            text("FACTION", table.factions[faction]?.name ?? ""),
          ]),
        ),
      ],
    ]),
  ],
};

// Unlike in the stock game, theft costs something unseen, the victim's friends take it to heart, and help is repaid.
const REPADJUST = `2DA V2.0

   LABEL   PERSONALREP  FACTIONREP  WITFRIA  WITFRIB  WITFRIC  WITNEUA  WITNEUB  WITNEUC  WITENEA  WITENEB  WITENEC
0  Attack  -100         -5          -25      -100     -10      -5       -10      0        0        0        0
1  Theft   -30          -2          -10      -20      -5       -5       0        0        0        0        0
2  Kill    -100         -10         -100     -100     -25      -15      -20      -5       0        10       5
3  Help    25           2           5        10       2        2        0        0        0        -10      0
`;

const NASHER = `[package]
name = "Ferry Harbour"

  [package.sources]
  include = "src/**/*.{json,2da}"

  [package.rules]
  "*" = "src"

[target]
name = "default"
file = "harbour.mod"
`;

export const files: Record<string, string> = {
  "aurora/module/nasher.cfg": NASHER,
  "aurora/module/src/repadjust.2da": REPADJUST.replaceAll("\n", "\r\n"),
  ...jsonSources("aurora/module/src", sources),
};
