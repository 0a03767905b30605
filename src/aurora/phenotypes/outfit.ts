// What a creature's fields and items choose for each slot (BioWare, xoreos, Moonglow).

import { advice } from "../../core/advice.ts";
import { ModscryError } from "../../core/errors.ts";
import { cached } from "../../core/maps.ts";
import { fieldIn, listIn, numberIn, type Struct, textIn } from "../../core/schema/tree.ts";
import type { Workspace } from "../../core/workspace.ts";
import { LONGEST_LABEL } from "../formats/gff/gff.ts";
import { parseGff } from "../formats/gff/read.ts";
import type { LoadedPart, Parts } from "./answers.ts";
import { type Colours, PLT_LAYERS } from "./colours.ts";
import { type Loading, type Lookup, load, loadHelmet, lookUp } from "./look-up.ts";
import { type Body, modelName, type Piece, SKELETON, SLOTS } from "./names.ts";
import { tableAtHand } from "./rows.ts";
import { cloakTable, cloakTexture } from "./texture-chain.ts";

/** The struct ids of `Equip_ItemList`. */
const EQUIPMENT = { helmet: 1, armour: 2, cloak: 64 } as const;
/** The RACE letters of the first rows of the game's own appearance.2da. */
const STOCK_RACES = "degahoh";

export interface Worn {
  readonly piece: Piece;
  readonly chosenBy: LoadedPart["chosenBy"];
  readonly loading: Loading | Lookup;
  /** The item whose colours it takes. */
  readonly item: Struct | undefined;
}

export interface Outfit {
  readonly appearance: number;
  /** Undefined for a creature that is one model. */
  readonly body: Body | undefined;
  readonly items: Readonly<Partial<Record<keyof typeof EQUIPMENT, Struct>>>;
  /** The items that it wears, but that are not loaded. */
  readonly unseen: readonly string[];
  readonly worn: readonly Worn[];
  readonly hidden: Parts["hidden"];
  readonly problems: readonly string[];
  readonly doubts: readonly string[];
}

export const appearanceTable = (workspace: Workspace) => tableAtHand(workspace, "appearance");
const robeTable = (workspace: Workspace) => tableAtHand(workspace, "parts_robe")?.table;

/** Recent Enhanced Edition builds give each byte field a wider twin, for numbers up to 999. */
export function twinOf(label: string): string {
  return `x${label}`.slice(0, LONGEST_LABEL);
}

export function outfitOf(
  workspace: Workspace,
  creature: Struct,
  phenotype = numberIn(creature, "Phenotype") ?? 0,
): Outfit {
  const [problems, doubts]: [string[], string[]] = [[], []];
  const appearance = numberIn(creature, "Appearance_Type") ?? 0;
  if (!fieldIn(creature, "Appearance_Type")) doubts.push("It has no Appearance_Type, which was taken to be 0.");
  const { race, hasParts } = appearanceOf(workspace, appearance, doubts);
  if (!hasParts) {
    const loading = load(workspace, "model", [{ name: `${race}.mdl`, step: "appearance.2da" }], []);
    const worn = [{ piece: { part: "model", number: null }, chosenBy: null, loading, item: undefined }];
    return { appearance, body: undefined, items: {}, unseen: [], worn, hidden: [], problems, doubts };
  }

  const gender = numberIn(creature, "Gender") ?? 0;
  if (gender > 1) doubts.push(`Gender ${gender} has no models of its own, so those of males were used.`);
  const body: Body = { gender: gender === 1 ? "f" : "m", race, phenotype };
  const { items, unseen } = itemsOf(workspace, creature, doubts);
  if (items.armour?.fields.some(({ label }) => label.startsWith("APart_")))
    doubts.push("Its armour sets colours for single parts, which are not read.");
  const numberOf = (struct: Struct | undefined, label: string): number => {
    const narrow = (struct && numberIn(struct, label)) ?? 0;
    const wide = (struct && numberIn(struct, twinOf(label))) ?? narrow;
    if (wide !== narrow)
      doubts.push(`${label} is ${narrow} to Diamond, but the Enhanced Edition reads ${wide} from ${twinOf(label)}.`);
    return workspace.game.id === "nwn" ? narrow : wide;
  };
  const worn: Worn[] = [];
  const wear = (
    piece: Piece,
    chosenBy: Worn["chosenBy"],
    item = items.armour,
    loading: Loading = sharedLookUp(workspace, body, piece),
  ): void => {
    worn.push({ piece, chosenBy, loading, item });
  };

  const robe = numberOf(items.armour, "ArmorPart_Robe");
  const cloak = numberOf(items.cloak, "ModelPart1");
  const robes = robe > 0 ? workspace.remember(robeTable) : null;
  const cloaks = cloak > 0 ? workspace.remember(cloakTable) : null;
  if (robes === undefined) doubts.push("parts_robe.2da is not loaded, so the robe was taken to hide nothing.");
  if (cloaks === undefined) doubts.push("cloakmodel.2da is not loaded, so the cloak was left out.");
  if (robes && !robes.rows[robe]) problems.push(`parts_robe.2da has no row ${robe}, so the robe hides nothing.`);
  if (cloaks && !cloaks.rows[cloak]) problems.push(`cloakmodel.2da has no row ${cloak}, so the cloak is invisible.`);
  const hiderOf = (part: string): "robe" | "cloak" | "helmet" | undefined => {
    if (part === "head" && items.helmet) return "helmet";
    if (robes?.integer(robe, `HIDE${part}`) === 1) return "robe";
    return cloaks?.integer(cloak, `HIDE${part}`) === 1 ? "cloak" : undefined;
  };

  wear(SKELETON, null);
  const hidden: Parts["hidden"][number][] = [];
  for (const { part, field } of SLOTS) {
    const armoured = numberOf(items.armour, `ArmorPart_${field}`);
    const number = armoured || numberOf(creature, creatureField(field));
    const by = hiderOf(part);
    if (number > 0 && by) hidden.push({ part, by });
    else if (number > 0) wear({ part, number }, armoured ? "armour" : "body");
  }
  if (robe > 0) wear({ part: "robe", number: robe }, "armour");
  const piece = { part: "cloak", number: cloaks?.integer(cloak, "MODEL") ?? 0 };
  if (cloaks && piece.number > 0) {
    const texture = cloakTexture(cloaks.integer(cloak, "TEXTURE") ?? 0, cloak);
    wear(piece, "cloak", items.cloak, lookUp(workspace, body, piece, [texture]));
  }
  if (items.helmet) {
    const number = numberOf(items.helmet, "ModelPart1");
    wear({ part: "helmet", number }, "helmet", items.helmet, loadHelmet(workspace, number));
  }
  return { appearance, body, items, unseen, worn, hidden, problems, doubts };
}

const lookups = (): Map<string, Lookup> => new Map();

/** The thousands of creatures in a module wear the same few parts. */
function sharedLookUp(workspace: Workspace, body: Body, piece: Piece): Lookup {
  return cached(workspace.remember(lookups), modelName(body, piece), () => lookUp(workspace, body, piece));
}

/** A creature's own right foot really is stored under the armour's label. */
function creatureField(field: string): string {
  return field === "Head" ? "Appearance_Head" : field === "RFoot" ? "ArmorPart_RFoot" : `BodyPart_${field}`;
}

/** `race` is a letter for a creature made of parts, and otherwise the name of its one model. */
export function appearanceOf(
  workspace: Workspace,
  row: number,
  doubts: string[] = [],
): { race: string; hasParts: boolean } {
  const table = workspace.remember(appearanceTable)?.table;
  if (!table) {
    const race = STOCK_RACES[row];
    if (race === undefined)
      throw new ModscryError("unavailable", `Appearance ${row} cannot be looked up, as appearance.2da is not loaded.`, {
        remedy: advice("Add the game's folder, or a copy of that table, with", "--in"),
      });
    doubts.push(`appearance.2da is not loaded, so row ${row} was taken to be as the game ships it.`);
    return { race, hasParts: true };
  }
  const race = table.cell(row, "RACE")?.toLowerCase();
  if (race === undefined)
    throw new ModscryError(
      "not-found",
      `The creature has appearance ${row}, for which appearance.2da names no model.`,
      {
        remedy: advice("If that row comes from a hak, add the hak with", "--in"),
      },
    );
  return { race, hasParts: table.cell(row, "MODELTYPE")?.toUpperCase().startsWith("P") ?? false };
}

/** A blueprint names its items; a placed creature and a character hold them. */
function itemsOf(workspace: Workspace, creature: Struct, doubts: string[]): Pick<Outfit, "items" | "unseen"> {
  const unseen: string[] = [];
  const equipped = listIn(creature, "Equip_ItemList");
  const entries = Object.entries(EQUIPMENT).flatMap(([slot, id]) => {
    const entry = equipped.find((each) => each.id === id);
    const name = entry && textIn(entry, "EquippedRes");
    if (name === undefined) return entry ? [[slot, entry] as const] : [];
    const resource = workspace.find(`${name}.uti`);
    if (resource && resource.size() !== null) return [[slot, workspace.parse(resource, parseGff).root] as const];
    unseen.push(slot);
    doubts.push(`Its ${slot}, ${name.toLowerCase()}.uti, is not loaded, so it is shown without.`);
    return [];
  });
  return { items: Object.fromEntries(entries), unseen };
}

export function coloursOf(creature: Struct, item?: Struct): Colours {
  const colours = PLT_LAYERS.map(({ layer, field }) => [
    layer,
    numberIn(creature, field) ?? (item && numberIn(item, field)),
  ]);
  return Object.fromEntries(colours.filter(([, colour]) => colour !== undefined));
}
