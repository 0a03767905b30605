// An IDS file: names for numbers. Either line of its header may be absent, and its count is often wrong (IESDP).
import { damaged } from "../../core/errors.ts";
import { withinLimit } from "../../core/limits.ts";
import { cached } from "../../core/maps.ts";
import type { FieldSchema, SchemaContext } from "../../core/schema/schema.ts";
import { decodeFile } from "../../core/text.ts";
import { decrypt } from "../formats/table.ts";

export interface IdsEntry {
  readonly value: number;
  /** For an action or a trigger, its whole signature: `Kill(O:Object*)`. */
  readonly name: string;
  readonly line: number;
}

export interface Ids {
  /** In file order. A value can have several names. */
  readonly entries: readonly IdsEntry[];
  /** The lines that are neither header, comment nor entry. */
  readonly badLines: readonly { readonly line: number; readonly text: string }[];
}

const ENTRY = /^(-?)(0x[\da-f]+|\d+)\s+(\S.*)$/i;
const HEADER = /^(IDS(\s+V[\d.]+)?|\d+)$/i;

export function parseIds(bytes: Uint8Array, encoding: string): Ids {
  withinLimit("tableBytes", bytes.length);
  const whole = decodeFile(decrypt(bytes), encoding);
  const end = whole.indexOf("\0");
  if (end >= 0 && /[^\0\s]/.test(whole.slice(end))) throw damaged("This is not an IDS file: it is not text.");
  const lines = whole.slice(0, end < 0 ? undefined : end).split(/\r\n?|\n/);
  withinLimit("tableRows", lines.length);
  const [entries, badLines]: [IdsEntry[], Ids["badLines"][number][]] = [[], []];
  for (const [at, written] of lines.entries()) {
    // Old editors end a file with Ctrl+Z.
    const text = (written.split("//", 1)[0] ?? "").replace("\x1a", "").trim();
    const [, sign, digits, name] = ENTRY.exec(text) ?? [];
    if (name) entries.push({ value: sign ? -Number(digits) : Number(digits), name, line: at + 1 });
    else if (text !== "" && !(entries.length === 0 && HEADER.test(text))) badLines.push({ line: at + 1, text });
  }
  return { entries, badLines };
}

const namesSeen = new WeakMap<Ids, ReadonlyMap<number, string>>();

/** The first name of each value in the user's own copy of a file, such as `race`. */
export function idsNames(context: SchemaContext, file: string): ReadonlyMap<number, string> | undefined {
  const ids = context.parse(`${file}.ids`, parseIds);
  return ids && cached(namesSeen, ids, () => new Map(ids.entries.toReversed().map(({ value, name }) => [value, name])));
}

export function namedIn(file: string): FieldSchema {
  return { names: (context) => idsNames(context, file) };
}
