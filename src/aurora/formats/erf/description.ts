// An archive's description, and the small JSON file that holds it in a folder.
import { type ByteSource, Bytes, joinBytes, readRange } from "../../../core/bytes.ts";
import { damaged } from "../../../core/errors.ts";
import { NO_STRREF } from "../../../core/talk-file.ts";
import { decodeText, encodeText } from "../../../core/text.ts";
import { languageEncoding } from "../gff/gff.ts";
import { parseJsonText } from "../gff/json-text.ts";
import { ERF_HEADER } from "./erf.ts";

/** Not `.json`, which nasher would take for a GFF, and not `.txt`, which is a resource. */
export const DESCRIPTION_FILE = "archive.description";

/** As a localised string in GFF-JSON: a text under each string id, and a talk-table reference under `id`. */
export type Description = Readonly<Record<string, string | number>>;

const TEXT = { size: 8, id: 0, length: 4 } as const;

/** Every byte survives a single-byte code page, and that of another language might not. */
const encodingFor = (id: number): string => (id >> 1 < 128 ? languageEncoding(id >> 1) : languageEncoding(0));

/** Undefined where there is none. Only a module's reference counts: hak editors leave stray bytes in that place. */
export function readDescription(source: ByteSource): Description | undefined {
  const header = readRange(source, "its header", 0, ERF_HEADER.size);
  const description: Record<string, string | number> = {};
  let offset = header.u32(ERF_HEADER.descriptions);
  const end = offset + header.u32(ERF_HEADER.descriptionBytes);
  for (let left = header.u32(ERF_HEADER.descriptionCount); left > 0 && offset < end; left--) {
    const head = readRange(source, "its description", offset, TEXT.size);
    const { data } = readRange(source, "its description", offset + TEXT.size, head.u32(TEXT.length));
    const [text] = decodeText(data, encodingFor(head.u32(TEXT.id))).split("\0", 1);
    if (text) description[head.u32(TEXT.id)] ??= text;
    offset += TEXT.size + data.length;
  }
  const strref = header.u32(ERF_HEADER.descriptionStrref);
  if (header.text(0, 3) === "MOD" && strref !== NO_STRREF && strref !== 0) description.id = strref;
  return Object.keys(description).length > 0 ? description : undefined;
}

/** BioWare's format document: a text ends in a zero byte, except in a module. */
export function storedTexts({ id: _, ...texts }: Description, isModule: boolean): Uint8Array[] {
  return Object.entries(texts).map(([id, text]) => {
    const bytes = encodeText(isModule ? `${text}` : `${text}\0`, encodingFor(Number(id)));
    const { data, view } = new Bytes(new Uint8Array(TEXT.size));
    view.setUint32(TEXT.id, Number(id), true);
    view.setUint32(TEXT.length, bytes.length, true);
    return joinBytes([data, bytes]);
  });
}

export function writeDescriptionFile(description: Description): Uint8Array {
  return encodeText(`${JSON.stringify(description, null, 2)}\n`, "utf-8");
}

export function parseDescriptionFile(bytes: Uint8Array): Description {
  const { value } = parseJsonText(bytes);
  const isSound = ([key, member]: [string, unknown]): boolean =>
    key === "id" ? member === Number(member) >>> 0 : key === `${Number(key) >>> 0}` && typeof member === "string";
  if (value?.constructor === Object && Object.entries(value).every(isSound)) return value as Description;
  throw damaged("This is no description.", { remedy: 'It should look like { "0": "Title\\nAddress\\nText" }.' });
}
