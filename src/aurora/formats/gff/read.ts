import { decodeFile, WESTERN } from "../../../core/text.ts";
import { isBinaryGff, parseBinaryGff } from "./binary.ts";
import type { Gff } from "./gff.ts";
import { parseJsonGff, requireJsonGff } from "./json.ts";

/** Reads a GFF in either of its forms. */
export function parseGff(bytes: Uint8Array, encoding: string = WESTERN): Gff {
  return (isJsonGff(bytes) ? parseJsonGff : parseBinaryGff)(bytes, encoding);
}

/** Throws where `parseGff` would. */
export function requireGff(bytes: Uint8Array, encoding: string): void {
  (isJsonGff(bytes) ? requireJsonGff : parseBinaryGff)(bytes, encoding);
}

/** Text of any kind goes to the JSON reader, whose errors then name the line. */
export function isJsonGff(bytes: Uint8Array): boolean {
  return !isBinaryGff(bytes) && /^\s*([{[</]|$)/.test(decodeFile(bytes.subarray(0, 64), "utf-8"));
}
