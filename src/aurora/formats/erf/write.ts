// Makes a new archive, in V1.0.
import { Bytes, joinBytes } from "../../../core/bytes.ts";
import { ModscryError } from "../../../core/errors.ts";
import type { Piece } from "../../../core/output.ts";
import { extensionOf, stemOf } from "../../../core/paths.ts";
import { NO_STRREF } from "../../../core/talk-file.ts";
import { encodeText } from "../../../core/text.ts";
import { RESOURCE_TYPES } from "../resource-types.ts";
import { type Description, storedTexts } from "./description.ts";
import { ERF_HEADER, ERF_KEY, ERF_RANGE, ERF_SIZES, GAME_READS_UP_TO } from "./erf.ts";

export interface NewEntry {
  /** With its extension. */
  readonly name: string;
  read(): Uint8Array;
}

const HEADER_TYPES: Readonly<Record<string, string>> = { mod: "MOD ", nwm: "MOD ", hak: "HAK ", sav: "SAV " };
const MOST_HELD = 32 * 2 ** 20;
const DAY = 86_400_000;

/** `archiveName`'s extension picks the type. Each entry is read once, when its turn comes. */
export function* writeErf(
  archiveName: string,
  entries: readonly NewEntry[],
  date = new Date(),
  description: Description = {},
): Generator<Piece> {
  const sizes = ERF_SIZES["V1.0"];
  const type = HEADER_TYPES[extensionOf(archiveName)] ?? "ERF ";
  const texts = storedTexts(description, type === "MOD ");
  const about = joinBytes(texts);
  const keys = ERF_HEADER.size + about.length;
  const ranges = keys + entries.length * sizes.key;
  const index = new Bytes(new Uint8Array(ranges + entries.length * sizes.range));
  const put = (offset: number, value: number): void => index.view.setUint32(offset, value, true);
  index.data.set(encodeText(`${type}V1.0`, "utf-8"));
  index.data.set(about, ERF_HEADER.size);
  put(ERF_HEADER.descriptionCount, texts.length);
  put(ERF_HEADER.descriptionBytes, about.length);
  put(ERF_HEADER.entryCount, entries.length);
  put(ERF_HEADER.descriptions, ERF_HEADER.size);
  put(ERF_HEADER.keys, keys);
  put(ERF_HEADER.ranges, ranges);
  put(ERF_HEADER.year, date.getUTCFullYear() - 1900);
  put(ERF_HEADER.day, (date.getTime() - Date.UTC(date.getUTCFullYear())) / DAY);
  put(ERF_HEADER.descriptionStrref, Number(description.id ?? NO_STRREF));
  for (const [position, { name }] of entries.entries()) putKey(index, keys + position * sizes.key, name, position);

  // Most archives are held whole and written once, index first. A larger one gets its index filled in at the end.
  let held: Uint8Array[] = [index.data];
  let [offset, written] = [index.data.length, 0];
  for (const [position, entry] of entries.entries()) {
    const bytes = entry.read();
    put(ranges + position * sizes.range + ERF_RANGE.offset, offset);
    put(ranges + position * sizes.range + ERF_RANGE.storedSize, bytes.length);
    offset += bytes.length;
    requireLoadable(offset);
    held.push(bytes);
    if (written === 0 && offset <= MOST_HELD) continue;
    yield* held;
    [held, written] = [[], offset];
  }
  yield* written === 0 ? held : [{ offset: 0, bytes: index.data }];
}

/** Gives its type's number. A name is never shortened, for two could then become one. */
export function requireEntryName(name: string): number {
  const type = RESOURCE_TYPES.number(extensionOf(name));
  if (type !== undefined && type < 0xffff && /^[ -~\xa0-\xff]{1,16}$/.test(stemOf(name))) return type;
  throw new ModscryError("refused", `An archive cannot hold "${name}".`, {
    remedy: "A name has 1 to 16 plain characters, and an extension that the game knows.",
  });
}

/** The V1.0 key of an entry. */
export function erfKey(name: string, position: number): Uint8Array {
  const key = new Bytes(new Uint8Array(ERF_SIZES["V1.0"].key));
  putKey(key, 0, name, position);
  return key.data;
}

function putKey({ data, view }: Bytes, start: number, name: string, position: number): void {
  view.setUint16(start + ERF_KEY.type, requireEntryName(name), true);
  view.setUint32(start + ERF_KEY.id, position, true);
  for (let at = stemOf(name).length - 1; at >= 0; at--) data[start + at] = name.charCodeAt(at);
}

export function requireLoadable(size: number): void {
  if (size > GAME_READS_UP_TO)
    throw new ModscryError("limit", "The archive would pass 2 GiB, beyond which the game cannot read.", {
      remedy: "Split it in two.",
    });
}
