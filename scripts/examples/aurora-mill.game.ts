// A second nasher project, whose files point at each other. Three of its references are wrong on purpose.
import { standardTable } from "../../src/aurora/factions/table.ts";
import { withFactionAdded } from "../../src/aurora/factions/table-edits.ts";
import { writeFactionTable } from "../../src/aurora/factions/table-gff.ts";
import type { Field } from "../../src/core/schema/tree.ts";
import { byte, dword, jsonSources, list, resref, shown, text, word } from "./aurora/fields.ts";

const [HOSTILE, COMMONER] = [1, 2];
const MILLERS = { name: "Millers", parent: COMMONER, global: true };
const [TO_DOOR, TO_WAYPOINT] = [1, 2];

const blueprint = (name: string, tag: string): Field[] => [resref("TemplateResRef", name), text("Tag", tag)];
const area = (name: string, title: string): Field[] => [
  resref("ResRef", name),
  text("Tag", name),
  shown("Name", title),
];
const door = (tag: string, to: string, kind: number): Field[] => [
  text("Tag", tag),
  dword("Faction", HOSTILE),
  text("LinkedTo", to),
  byte("LinkedToFlags", kind),
];
const line = (said: string, ...more: readonly Field[]): Field[] => [shown("Text", said), ...more];
const to = (label: string, ...lines: readonly number[]): Field =>
  list(
    label,
    0,
    lines.map((at) => [dword("Index", at)]),
  );
const palette = (names: Readonly<Record<string, string>>): Field[] => {
  const entries = Object.entries(names).map(([name, title]) => [text("NAME", title), resref("RESREF", name)]);
  return [list("MAIN", 0, [[text("NAME", "Mill"), byte("ID", 0), list("LIST", 0, entries)]])];
};

const miller = [
  ...blueprint("miller", "MILLER"),
  shown("FirstName", "Miller"),
  word("FactionID", COMMONER),
  resref("Conversation", "miller_talk"),
  resref("ScriptDeath", "miller_dies"),
  resref("ScriptSpawn", "miller_wakse"),
];
const millstone = [...blueprint("millstone", "STONE"), dword("Faction", HOSTILE), dword("Appearance", 1)];

const sources: Readonly<Record<string, readonly Field[]>> = {
  "module.ifo": [
    shown("Mod_Name", "The Mill"),
    text("Mod_Tag", "MILL"),
    resref("Mod_Entry_Area", "yard"),
    list(
      "Mod_Area_list",
      6,
      ["yard", "loft"].map((name) => [resref("Area_Name", name)]),
    ),
  ],
  "repute.fac": writeFactionTable(withFactionAdded(standardTable(), MILLERS)).root.fields,
  "yard.are": area("yard", "Mill Yard"),
  "yard.git": [
    list("Creature List", 4, [miller]),
    list("Door List", 8, [door("ladder", "WP_LOFT", TO_WAYPOINT), door("shed_door", "shed_inside", TO_DOOR)]),
  ],
  "loft.are": area("loft", "Grain Loft"),
  "loft.git": [
    list("Door List", 8, [door("trapdoor", "ladder", TO_DOOR)]),
    list("Placeable List", 9, [millstone]),
    list("WaypointList", 5, [[text("Tag", "WP_LOFT")]]),
  ],
  "miller.utc": miller,
  "old_mule.utc": [...blueprint("old_mule", "MULE"), shown("FirstName", "Mule"), word("FactionID", COMMONER)],
  "millstone.utp": millstone,
  "flour.uti": [...blueprint("flour", "FLOUR"), shown("LocalizedName", "Sack of flour")],
  "grain_1.uti": [...blueprint("grain_1", "BARLEY"), shown("LocalizedName", "Barley")],
  "miller_talk.dlg": [
    to("StartingList", 0),
    list("EntryList", 0, [line("Come for flour?", to("RepliesList", 0, 1))]),
    list("ReplyList", 0, [
      line("One sack, please.", resref("Script", "give_flour"), to("EntriesList")),
      line("Not today.", to("EntriesList")),
    ]),
  ],
  "creaturepalcus.itp": palette({ miller: "Miller", old_mule: "Mule" }),
};

const TEXTS = {
  "nasher.cfg": `[package]
name = "The Mill"

  [package.sources]
  include = "src/*.{json,nss,2da}"

  [package.rules]
  "*" = "src"

[target]
name = "default"
file = "mill.mod"
`,
  "src/give_flour.nss": `void main()
{
    CreateItemOnObject("flour", GetPCSpeaker());
}
`,
  "src/miller_dies.nss": `void main()
{
    CreateItemOnObject("grain_" + IntToString(d2()));
    CreateItemOnObject("mill_key");
}
`,
  "src/miller_wakes.nss": `void main()
{
    ActionMoveToObject(GetWaypointByTag("WP_LOFT"));
}
`,
  "src/placeables.2da": `2DA V2.0

   Label      Static
0  Sack       1
1  Millstone  1
2  ****       ****
`,
};

export const files: Record<string, string> = {
  ...Object.fromEntries(Object.entries(TEXTS).map(([name, content]) => [`aurora/mill/${name}`, content])),
  ...jsonSources("aurora/mill/src", sources),
};
