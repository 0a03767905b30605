import { type ByteSource, expectSignature, readRange, requireRange } from "../../core/bytes.ts";
import { withinLimit } from "../../core/limits.ts";
import type { TalkFile } from "../../core/talk-file.ts";
import { decodeText } from "../../core/text.ts";

export const TLK_HEADER = { size: 18, language: 0x08, count: 0x0a, text: 0x0e } as const;
export const TLK_ENTRY = { size: 26, flags: 0x00, sound: 0x02, offset: 0x12, length: 0x16 } as const;

/** TLK V1. The file does not say its code page. */
export function parseInfinityTalk(source: ByteSource, encoding: string): TalkFile {
  expectSignature(source, "an Infinity Engine talk table (TLK V1)", ["TLK V1  "]);
  const header = readRange(source, "its header", 0, TLK_HEADER.size);
  const count = header.u32(TLK_HEADER.count);
  requireRange("its list of strings", TLK_HEADER.size, count * TLK_ENTRY.size, source.size);
  withinLimit("indexEntries", count);
  return {
    language: header.u16(TLK_HEADER.language),
    count,
    entry(id) {
      if (id < 0 || id >= count) return undefined;
      const entry = readRange(source, `string ${id}`, TLK_HEADER.size + id * TLK_ENTRY.size, TLK_ENTRY.size);
      const start = header.u32(TLK_HEADER.text) + entry.u32(TLK_ENTRY.offset);
      const { data } = readRange(source, `string ${id}`, start, entry.u32(TLK_ENTRY.length));
      const [text = ""] = decodeText(data, encoding).split("\0", 1);
      const sound = entry.text(TLK_ENTRY.sound, 8);
      return sound ? { id, text, sound } : { id, text };
    },
  };
}
