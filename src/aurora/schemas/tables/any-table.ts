// What can be said of a column that no other schema knows. Modules keep names in tables of their own, for scripts to read.
import { type FieldSchema, strref } from "../../../core/schema/schema.ts";
import type { TableSchema } from "../../../core/schema/table-format.ts";
import { each } from "./kinds.ts";

/** A name, or several with separators, as in `nw_wamar001:30`. */
const NAMES = /^[\w-]+([,;:|] ?[\w-]*)*$/;
const NUMBER = /^(-?\d+f?|0x[\da-f]+)$/i;
const LONGEST_TAG = 64;

/** The parts of a string that could each be a resource's name or a tag. */
export function possibleNames(text: string): string[] {
  if (text.length > 100 * LONGEST_TAG || !NAMES.test(text)) return [];
  return text.split(/[^\w-]+/).filter((name) => /\w/.test(name) && name.length <= LONGEST_TAG && !NUMBER.test(name));
}

const possibleName: FieldSchema = {
  points: { kind: "name", scope: "", isDoubtful: true, loss: null, derive: possibleNames },
};

/** The game's tables keep string references under these names. Others may keep text there. */
const STRREF_COLUMNS = "Name Desc Description SpellDesc Plural Lower Feat Hint Biography ConverName".split(" ");

function strrefOrName(column: string): FieldSchema {
  return { choose: (cells) => (/^\d+$/.test(String(cells.value(column))) ? strref : possibleName) };
}

export const ANY_TABLE: TableSchema = {
  tables: /^/,
  columns: {
    ...each("*StrRef* *Str_Ref* *StringRef* *String_Ref*", strref),
    ...Object.fromEntries(STRREF_COLUMNS.map((column) => [column, strrefOrName(column)])),
    "*": possibleName,
  },
};
