// An effect's opcode decides what its parameters and its resource mean.
import type { GameId } from "../../../core/engine.ts";
import { cached } from "../../../core/maps.ts";
import {
  type FieldSchema,
  ownEntry,
  resource,
  type SchemaContext,
  type Siblings,
  strref,
} from "../../../core/schema/schema.ts";
import { isEnhanced } from "../../open/game.ts";
import { namedIn } from "../ids.ts";
import { animation, ifEnhanced, looksLikeName, NAMES_NONE, names, oneOf, sound } from "../parts.ts";
import { allOpcodes, type Opcode, opcodeIn, readsResource } from "./opcodes.ts";

const opcodeNames = new Map<GameId, ReadonlyMap<number, string>>();

export const opcodeField: FieldSchema = {
  names: ({ game }) =>
    cached(opcodeNames, game.id, () => {
      const known = [...allOpcodes()].filter(([number]) => opcodeIn(game.id, number));
      return new Map(known.map(([number, { name }]) => [number, name]));
    }),
};

const IDS_FILES = ["", "", "ea", "general", "race", "class", "specific", "gender", "align", "kit"];

// biome-ignore format: a table
const DAMAGE_TYPES = new Map(
  ["crushing", "acid", "cold", "electricity", "fire", "piercing", "poison", "magic", "missile", "slashing", "magical fire",
    "magical cold", "stunning"].map((name, at) => [at === 0 ? 0 : 2 ** (15 + at), name]),
);

/** By a parameter's label. */
const PARAMETERS: Readonly<Record<string, FieldSchema>> = {
  text: strref,
  change: oneOf(["add", "set", "set percent"]),
  creature: {
    choose(siblings) {
      const file = IDS_FILES[Number(siblings.value("parameter2"))];
      return file ? namedIn(file) : undefined;
    },
  },
  "IDS file": oneOf(IDS_FILES),
  "damage type": { names: () => DAMAGE_TYPES },
  "armour kind": {
    names: () =>
      new Map([
        [0, "all"],
        [1, "crushing"],
        [2, "missile"],
        [4, "piercing"],
        [8, "slashing"],
        [16, "base"],
      ]),
  },
  "general type": namedIn("general"),
  alignment: namedIn("alignmen"),
  animation: namedIn("animate"),
  effect: opcodeField,
  projectile: namedIn("projectl"),
  slot: namedIn("slots"),
};

export function opcodeOf(effect: Siblings, { game }: SchemaContext): Opcode | undefined {
  return opcodeIn(game.id, Number(effect.value("opcode") ?? 0));
}

export function parameterField(which: "parameter1" | "parameter2"): FieldSchema {
  return { choose: (effect, context) => ownEntry(PARAMETERS, opcodeOf(effect, context)?.[which] ?? "") };
}

const resources = new Map<Opcode, FieldSchema>();

function resourceOf({ resource, isOptional }: Opcode): FieldSchema {
  if (isOptional) return names(resource);
  if (resource === "wav") return sound;
  if (resource === "vvc/bam/vef") return animation;
  return names(resource, /bam|bmp|mve/.test(resource) ? "warning" : "error", "the effect does nothing");
}

/** An effect that is not described may read its resource, so `rename` and `unused` must not pass it over. */
const PERHAPS_A_RESOURCE = resource("", { ...NAMES_NONE, isDoubtful: true, loss: null });

/** Real files hold junk in a resource field that the opcode does not read. */
export const resourceField: FieldSchema = {
  choose(effect, context) {
    const opcode = opcodeOf(effect, context);
    if (!opcode) return looksLikeName(effect.value("resource")) ? PERHAPS_A_RESOURCE : undefined;
    const isRead = readsResource(opcode, isEnhanced(context.game.id), Number(effect.value("parameter2")));
    return isRead ? cached(resources, opcode, () => resourceOf(opcode)) : undefined;
  },
};

const shownAtSummoning = names("vvc/bam/vef");

/** By opcode, what the second and the third resource of a long effect name (IESDP). Stock files do without some. */
const LATER_RESOURCES: Readonly<Record<number, readonly (FieldSchema | undefined)[]>> = {
  67: [shownAtSummoning, shownAtSummoning],
  122: [ifEnhanced(names("itm")), ifEnhanced(names("itm"))],
  182: [ifEnhanced(names("eff"))],
  232: [resourceField, resourceField],
  256: [resourceField, resourceField],
};

export function laterResourceField(label: "resource2" | "resource3"): FieldSchema {
  return {
    choose: (effect) =>
      LATER_RESOURCES[Number(effect.value("opcode"))]?.[label === "resource2" ? 0 : 1] ??
      (looksLikeName(effect.value(label)) ? PERHAPS_A_RESOURCE : undefined),
  };
}
