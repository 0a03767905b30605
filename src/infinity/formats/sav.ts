import { type ByteSource, expectSignature, readRange, signatureOf } from "../../core/bytes.ts";
import { damaged } from "../../core/errors.ts";
import { withinLimit } from "../../core/limits.ts";
import { latin1 } from "../../core/text.ts";
import { type Block, blockAt } from "./bif.ts";

const SIGNATURE_SIZE = 8;
const LONGEST_NAME = 260;

/** An Aurora save can have the same signature, but it has numbers where this has its first entry's name. */
export function isInfinitySav(source: ByteSource): boolean {
  const firstName = latin1(source.read(SIGNATURE_SIZE + 4, 4));
  return signatureOf(source) === "SAV V1.0" && /^[ -~]*$/.test(firstName);
}

/** The areas and stores that a saved game has changed. Names are in lower case. */
export function parseSav(source: ByteSource): (Block & { readonly name: string })[] {
  expectSignature(source, "a saved game (SAV)", ["SAV V1.0"]);
  const entries: (Block & { name: string })[] = [];
  for (let at = SIGNATURE_SIZE; at < source.size; at = entries.at(-1)?.end ?? source.size) {
    const length = readRange(source, "an entry's name", at, 4).u32(0);
    if (length === 0 || length > LONGEST_NAME) throw damaged(`The entry at byte ${at} has no sensible name.`);
    const name = readRange(source, "an entry's name", at + 4, length).text(0, length);
    entries.push({ name: name.toLowerCase(), ...blockAt(source, at + 4 + length) });
    withinLimit("indexEntries", entries.length);
  }
  return entries;
}
