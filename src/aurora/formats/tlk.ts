import { type ByteSource, Bytes, expectSignature, joinBytes, readRange, requireRange } from "../../core/bytes.ts";
import { atPlace } from "../../core/errors.ts";
import { withinLimit } from "../../core/limits.ts";
import type { TalkFile } from "../../core/talk-file.ts";
import { decodeFile, decodeText, encodeText } from "../../core/text.ts";
import { languageEncoding } from "./gff/gff.ts";
import { parseJsonText } from "./gff/json-text.ts";
import { auroraTalkFromJson } from "./tlk-json.ts";

export const TLK_HEADER = { size: 20, language: 8, count: 12, text: 16 } as const;
export const TLK_ENTRY = { size: 40, flags: 0, sound: 4, offset: 28, length: 32, seconds: 36 } as const;
export const TLK_FLAGS = { text: 1, sound: 2, seconds: 4 } as const;

/** TLK V3.0, in the code page of its own language unless one is given. */
/** From either form. */
export function parseAuroraTalk(source: ByteSource, encoding?: string): TalkFile {
  if (/^\s*\{/.test(decodeFile(source.read(0, Math.min(64, source.size)), "utf-8"))) {
    withinLimit("parsedBytes", source.size);
    return auroraTalkFromJson(parseJsonText(source.read(0, source.size)).value, encoding).talk;
  }
  expectSignature(source, "a Neverwinter Nights talk table (TLK V3.0)", ["TLK V3.0"]);
  const header = readRange(source, "its header", 0, TLK_HEADER.size);
  const [language, count] = [header.u32(TLK_HEADER.language), header.u32(TLK_HEADER.count)];
  requireRange("its list of strings", TLK_HEADER.size, count * TLK_ENTRY.size, source.size);
  withinLimit("indexEntries", count);
  return {
    language,
    count,
    entry(id) {
      if (id < 0 || id >= count) return undefined;
      const entry = readRange(source, `string ${id}`, TLK_HEADER.size + id * TLK_ENTRY.size, TLK_ENTRY.size);
      const length = entry.u32(TLK_ENTRY.flags) & TLK_FLAGS.text ? entry.u32(TLK_ENTRY.length) : 0;
      const start = header.u32(TLK_HEADER.text) + entry.u32(TLK_ENTRY.offset);
      const text = decodeText(
        readRange(source, `string ${id}`, start, length).data,
        encoding ?? languageEncoding(language),
      );
      const [sound, soundLen] = [entry.text(TLK_ENTRY.sound, 16), entry.f32(TLK_ENTRY.seconds)];
      return { id, text, ...(sound && { sound }), ...(soundLen > 0 && { soundLen }) };
    },
  };
}

export function writeAuroraTalk(talk: TalkFile, encoding = languageEncoding(talk.language)): Uint8Array {
  const { data: index, view } = new Bytes(new Uint8Array(TLK_HEADER.size + talk.count * TLK_ENTRY.size));
  index.set(encodeText("TLK V3.0", "utf-8"));
  view.setUint32(TLK_HEADER.language, talk.language, true);
  view.setUint32(TLK_HEADER.count, talk.count, true);
  view.setUint32(TLK_HEADER.text, index.length, true);
  const texts: Uint8Array[] = [];
  for (let id = 0, offset = 0; id < talk.count; id++) {
    const { text = "", sound = "", soundLen = 0 } = talk.entry(id) ?? {};
    const flags = (text ? TLK_FLAGS.text : 0) | (sound ? TLK_FLAGS.sound : 0) | (soundLen ? TLK_FLAGS.seconds : 0);
    if (flags === 0) continue;
    const bytes = atPlace(
      () => ({ path: `id ${id}` }),
      () => encodeText(text, encoding),
    );
    const start = TLK_HEADER.size + id * TLK_ENTRY.size;
    view.setUint32(start + TLK_ENTRY.flags, flags, true);
    index.set(encodeText(sound, "iso-8859-1"), start + TLK_ENTRY.sound);
    view.setUint32(start + TLK_ENTRY.offset, offset, true);
    view.setUint32(start + TLK_ENTRY.length, bytes.length, true);
    view.setFloat32(start + TLK_ENTRY.seconds, soundLen, true);
    texts.push(bytes);
    offset += bytes.length;
  }
  return joinBytes([index, ...texts]);
}
