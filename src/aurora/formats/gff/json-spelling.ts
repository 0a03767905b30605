// How strings and floats are written in GFF-JSON.
import { damaged } from "../../../core/errors.ts";
import { isSingleByte } from "../../../core/text.ts";
import { withRawBytes } from "./json-text.ts";

/** Where files differ in how they write the same value. Strings come with their quotes, and are for `jsonBytes`. */
export interface JsonSpelling {
  text(value: string): string;
  resref(value: string): string;
  float(value: number, type: "float" | "double"): string;
  readonly strrefBesideType: boolean;
}

const NEEDS_ESCAPE = /[^ !#-[\]-\ud7ff]/;
const NOT_PLAIN = /[^ !#-[\]-~]/;

/** For people to read, rather than for nasher. */
export const AS_TEXT: JsonSpelling = { text: quoted, resref: quoted, float: floatText, strrefBesideType: false };

/**
 * As `nwn_gff` reads it back. It converts no resref, and copies the bytes that the code page leaves undefined, which
 * colour tokens are full of. Written as UTF-8, each of those would become two.
 */
export function spellingFor(encoding: string): JsonSpelling {
  const spelled =
    (raw: RegExp | undefined) =>
    (value: string): string => {
      if (!NOT_PLAIN.test(value)) return `"${value}"`;
      const json = quoted(requireWholeText(value, encoding));
      return raw ? json.replace(raw, (run) => withRawBytes(run, encoding)) : json;
    };
  return { ...AS_TEXT, text: spelled(isSingleByte(encoding) ? /[\x80-\x9f]+/g : undefined), resref: spelled(/.+/gs) };
}

/** Bytes that are no text in a multi-byte code page have become U+FFFD, and could never be written back. */
export function requireWholeText(text: string, encoding: string): string {
  if (!text.includes("\ufffd")) return text;
  throw damaged(`Some of its text is not ${encoding}, and would be lost.`, {
    remedy: "With --encoding windows-1252 every byte is kept.",
  });
}

/** `nwn_gff` spells escapes in capitals, all but the vertical tab's. */
export function quoted(text: string): string {
  if (!NEEDS_ESCAPE.test(text)) return `"${text}"`;
  const json = JSON.stringify(text);
  if (!json.includes("\\u")) return json;
  return json.replace(/\\(?:u(?!000b)(\w{4})|.)/g, (whole, hex?: string) => (hex ? `\\u${hex.toUpperCase()}` : whole));
}

/** JavaScript's shortest digits, in the notation of Nim 2.2. */
export function floatText(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? '"nan"' : value > 0 ? '"inf"' : '"-inf"';
  const size = Math.abs(value);
  if (size >= 1e17) return value.toExponential();
  if (Number.isInteger(value)) return Object.is(value, -0) ? "-0.0" : `${value}.0`;
  if (size >= 1e-6 || size < 1e-7) return String(value);
  return `${value < 0 ? "-" : ""}0.000000${String(size).replace(/\.|e.*/g, "")}`;
}
