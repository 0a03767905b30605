// TLK V1 in JSON and back. No other tool has such a form, so it follows nwn_tlk's, with what this engine adds.
import { Bytes, joinBytes, readRange, sourceOf } from "../../core/bytes.ts";
import { atPlace, damaged, type ModscryError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { isWhole } from "../../core/numbers.ts";
import { decodeText, encodeText, encodingNamed } from "../../core/text.ts";
import { parseInfinityTalk, TLK_ENTRY, TLK_HEADER } from "./tlk.ts";

export const INFINITY_TALK_VERSION = "V1";
const VARIANCE = { volume: 0x0a, pitch: 0x0e } as const;

/** `flags` is given only where it says more than "has text" and "has a sound", as for a string with tokens. */
const usualFlags = (text: string, sound: string): number => (text ? 1 : 0) | (sound ? 2 : 0);

/** Empty entries are left out, but for the last, which keeps the table's length. */
export function infinityTalkToJson(bytes: Uint8Array, encoding: string): string {
  const source = sourceOf(bytes);
  const { language, count } = parseInfinityTalk(source, encoding);
  const texts = new Bytes(bytes).u32(TLK_HEADER.text);
  const entries = Array.from({ length: count }, (_, id) => {
    const entry = readRange(source, `string ${id}`, TLK_HEADER.size + id * TLK_ENTRY.size, TLK_ENTRY.size);
    const { data } = readRange(
      source,
      `string ${id}`,
      texts + entry.u32(TLK_ENTRY.offset),
      entry.u32(TLK_ENTRY.length),
    );
    const [text, sound, flags] = [
      decodeText(data, encoding),
      entry.text(TLK_ENTRY.sound, 8),
      entry.u16(TLK_ENTRY.flags),
    ];
    const [volume, pitch] = [entry.u32(VARIANCE.volume), entry.u32(VARIANCE.pitch)];
    const rest = {
      ...(sound && { sound }),
      ...(flags !== usualFlags(text, sound) && { flags }),
      ...(volume && { volume }),
      ...(pitch && { pitch }),
    };
    return text || Object.keys(rest).length > 0 || id === count - 1 ? { id, text, ...rest } : [];
  }).flat();
  return `${JSON.stringify({ language, version: INFINITY_TALK_VERSION, encoding, entries }, null, 2)}\n`;
}

/** `named` overrules the code page that the JSON records. */
export function infinityTalkFromJson(json: unknown, named?: string): { bytes: Uint8Array; encoding: string } {
  const { language, encoding: recorded = "utf-8", entries } = Object(json);
  if (!isWhole(language, 2 ** 16) || !Array.isArray(entries))
    throw mistake('This JSON is no talk table: it needs a number as "language" and a list as "entries".');
  const encoding = named ?? encodingNamed(String(recorded));
  const stored = new Map<number, Stored>();
  let count = 0;
  for (const [at, each] of entries.entries()) {
    const entry = atPlace(
      () => ({ path: `entries[${at}]` }),
      () => storedEntry(Object(each), encoding, stored),
    );
    stored.set(entry.id, entry);
    count = Math.max(count, entry.id + 1);
  }

  const { data: index, view } = new Bytes(new Uint8Array(TLK_HEADER.size + count * TLK_ENTRY.size));
  index.set(encodeText("TLK V1  ", "utf-8"));
  view.setUint16(TLK_HEADER.language, language, true);
  view.setUint32(TLK_HEADER.count, count, true);
  view.setUint32(TLK_HEADER.text, index.length, true);
  let offset = 0;
  for (const { id, head, text } of stored.values()) {
    head.view.setUint32(TLK_ENTRY.offset, offset, true);
    index.set(head.data, TLK_HEADER.size + id * TLK_ENTRY.size);
    offset += text.length;
  }
  return { bytes: joinBytes([index, ...[...stored.values()].map(({ text }) => text)]), encoding };
}

interface Stored {
  readonly id: number;
  readonly head: Bytes;
  readonly text: Uint8Array;
}

function storedEntry(entry: Record<string, unknown>, encoding: string, earlier: ReadonlyMap<number, Stored>): Stored {
  const { id, text = "", sound = "", flags: given, volume = 0, pitch = 0, ...stray } = entry;
  const [key] = Object.keys(stray);
  if (key !== undefined) throw mistake(`An entry has no "${key}", only id, text, sound, flags, volume and pitch.`);
  if (!isWhole(id, LIMITS.indexEntries.most))
    throw mistake(`"id" must be a whole number below ${LIMITS.indexEntries.most}.`);
  if (earlier.has(id)) throw mistake(`The id ${id} is there twice.`);
  if (typeof text !== "string") throw mistake('"text" must be text, in quotes.');
  if (typeof sound !== "string" || !/^[^\0\u0100-\uffff]{0,8}$/.test(sound))
    throw mistake('"sound" must be a name of at most 8 plain characters.');
  const flags = given ?? usualFlags(text, sound);
  if (!isWhole(flags, 2 ** 16) || !isWhole(volume, 2 ** 32) || !isWhole(pitch, 2 ** 32))
    throw mistake('"flags", "volume" and "pitch" must be whole numbers that fit their fields.');
  const [head, bytes] = [new Bytes(new Uint8Array(TLK_ENTRY.size)), encodeText(text, encoding)];
  head.view.setUint16(TLK_ENTRY.flags, flags, true);
  head.data.set(encodeText(sound, "iso-8859-1"), TLK_ENTRY.sound);
  head.view.setUint32(VARIANCE.volume, volume, true);
  head.view.setUint32(VARIANCE.pitch, pitch, true);
  head.view.setUint32(TLK_ENTRY.length, bytes.length, true);
  return { id, head, text: bytes };
}

function mistake(problem: string): ModscryError {
  return damaged(problem, { remedy: "Fix it in an editor." });
}
