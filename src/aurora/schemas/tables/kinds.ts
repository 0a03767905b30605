// What many columns and arguments have in common. The engine is given a name, and tries each type of its scope.
import type { Loss } from "../../../core/references/reference.ts";
import { type FieldSchema, resource, type Schema, type Siblings } from "../../../core/schema/schema.ts";
import type { TableSchema } from "../../../core/schema/table-format.ts";

/** A material or a layered texture is found by a texture's name too. */
export const TEXTURE = "tga/dds/plt/ktx/mtr";
export const SOUND = "wav/bmu";
export const MUSIC = "bmu/wav";
/** One that runs. An include is only ever `nss`. */
export const SCRIPT = "nss/ncs";

/** Stock tables have runs of stars that are not quite the empty cell. */
const STARS = ["*", "**", "***", "*****", "******"];

type Options = NonNullable<Parameters<typeof resource>[1]>;

export const warning = (effect: string): Loss => ({ severity: "warning", effect });

/** A name of one of these types. Without an effect, the engine does without it. */
export function named(types: string, effect?: string, options: Options = {}): FieldSchema {
  return resource(types, { none: STARS, loss: effect === undefined ? null : warning(effect), ...options });
}

/** A column whose spare rows hold a word for padding, or a name such as `USER01` that a builder may supply. */
export function unlessReserved(column: string, meaning: FieldSchema): Schema {
  const optional = meaning.points && { points: { ...meaning.points, loss: null } };
  const choose = (cells: Siblings): FieldSchema | undefined => {
    const cell = String(cells.value(column));
    if (/^(user|(\w+_)?reserved)$/i.test(cell)) return undefined;
    return /^user\d+$/i.test(cell) ? optional : meaning;
  };
  return { [column]: { choose } };
}

export const model = named("mdl", "nothing is drawn");
export const icon = named(TEXTURE, "the icon is blank");
export const sound = named(SOUND, "nothing is heard");
export const script = named(SCRIPT, "nothing happens");
export const table = named("2da", "the game finds no rows there");
export const item = named("uti", "no item is made");
/** A cube map is a TXI that leads to its faces. */
export const reflection = named(`${TEXTURE}/txi`, undefined, { none: [...STARS, "default", "null"] });
/** Text that names nothing, and should not be taken for a name. */
export const plain: FieldSchema = {};

/** The engine adds a letter for the size. Placeables have only the three smallest. */
export function portrait(prefix = ""): FieldSchema {
  return named(TEXTURE, "the portrait is blank", {
    derive: (name) => [`${prefix}${name}m`],
    deriveOptional: (name) => [..."hlst"].map((size) => prefix + name + size),
  });
}

/** The many names that the engine builds from one value, with `*` for the part that varies. */
export function family(types: string, derive: (value: string) => string[]): FieldSchema {
  return named(types, undefined, { derive, isDoubtful: true });
}

/** The module's variable whose text the stock events put before an item's tag, to name its script. */
export const ITEM_SCRIPT_PREFIX = "MODULE_VAR_TAGBASED_SCRIPT_PREFIX";
export const scriptPrefix = family(SCRIPT, (prefix) => [prefix.endsWith("*") ? prefix : `${prefix}*`]);

/** One meaning for several columns, whose names are separated by spaces. */
export function each(columns: string, meaning: FieldSchema): Schema {
  return Object.fromEntries(columns.split(" ").map((column) => [column, meaning]));
}

/** A stock table, or those that a pattern matches. Its labels and the names of its constants are for people. */
export function stockTable(names: string, columns: Schema): TableSchema {
  return {
    tables: new RegExp(`^(${names})$`),
    columns: { ...each("Label Lable Constant Comment", plain), ...columns },
  };
}
