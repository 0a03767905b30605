import { type ByteSource, expectSignature, readRange, requireRange } from "../../core/bytes.ts";
import { withinLimit } from "../../core/limits.ts";
import type { TalkFile } from "../../core/talk-file.ts";
import { decodeText } from "../../core/text.ts";
import { languageEncoding } from "./gff/gff.ts";

export const TLK_HEADER = { size: 20, language: 8, count: 12, text: 16 } as const;
export const TLK_ENTRY = { size: 40, flags: 0, sound: 4, offset: 28, length: 32, seconds: 36 } as const;
export const TLK_FLAGS = { text: 1, sound: 2, seconds: 4 } as const;

/** TLK V3.0, in the code page of its own language unless one is given. */
export function parseAuroraTalk(source: ByteSource, encoding?: string): TalkFile {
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
