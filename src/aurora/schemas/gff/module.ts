// The files that describe a module as a whole.
import { type FieldSchema, list, resource, type Schema, strref } from "../../../core/schema/schema.ts";
import { ITEM_SCRIPT_PREFIX, SCRIPT, scriptPrefix } from "../tables/kinds.ts";
import { OBJECTS } from "./area.ts";
import { definesTag, events, faction, freeText, variables } from "./common.ts";

/** IFO. The module's own checks report absent areas, and opening it reports absent haks. */
export const moduleInfo: Schema = {
  ...events("Mod_OnAcquirItem", "Mod_OnActvtItem", "Mod_OnClientEntr", "Mod_OnClientLeav", "Mod_OnCutsnAbort"),
  ...events("Mod_OnHeartbeat", "Mod_OnModLoad", "Mod_OnModStart", "Mod_OnPlrChat", "Mod_OnPlrDeath", "Mod_OnPlrDying"),
  ...events("Mod_OnPlrEqItm", "Mod_OnPlrLvlUp", "Mod_OnPlrRest", "Mod_OnPlrUnEqItm", "Mod_OnSpawnBtnDn"),
  ...events("Mod_OnUnAqreItem", "Mod_OnUsrDefined", "Mod_OnPlrTarget", "Mod_OnPlrGuiEvt", "Mod_OnPlrTileAct"),
  ...events("Mod_OnNuiEvent"),
  Mod_Tag: definesTag("module"),
  Mod_Entry_Area: resource("are", { loss: null }),
  Mod_Area_list: list(
    { Area_Name: resource("are", { role: "loads", loss: null }) },
    { identity: ["Area_Name"], isSet: true, isUnordered: true },
  ),
  Mod_HakList: list({}, { identity: ["Mod_Hak"], isSet: true }),
  Mod_CacheNSSList: list(
    { ResRef: resource(SCRIPT, { role: "lists", loss: null }) },
    { identity: ["ResRef"], isSet: true, isUnordered: true },
  ),
  Mod_DefaultBic: resource("bic", { loss: null }),
  VarTable: {
    ...variables,
    fields: {
      Value: { choose: (variable) => (variable.value("Name") === ITEM_SCRIPT_PREFIX ? scriptPrefix : freeText) },
    },
  },
};

/** FAC. A faction's id is its position, and the feelings are read by `factions/table-gff.ts`. */
export const factionFile: Schema = {
  FactionList: list({ FactionParentID: faction }, { identity: ["FactionName"] }),
  RepList: list({}, { identity: ["FactionID1", "FactionID2"] }),
};

const BLUEPRINTS = OBJECTS.map(({ kind, type }) => {
  const loss = { severity: "warning", effect: "the toolset offers what it cannot place" } as const;
  return { kind, entry: resource(type, { role: "lists", loss }) };
});

const paletteNode: Record<string, FieldSchema> = {
  STRREF: strref,
  // Only the palette's name tells what it lists: creaturepalcus, doorpalstd.
  RESREF: { choose: (_, { name }) => BLUEPRINTS.find(({ kind }) => name?.startsWith(`${kind}pal`))?.entry },
};
paletteNode.LIST = list(paletteNode, { identity: ["RESREF", "ID", "STRREF", "NAME"], isSet: true, isUnordered: true });

/** ITP. */
export const palette: Schema = { MAIN: paletteNode.LIST };
