import { Bytes, joinBytes } from "./bytes.ts";

/** Where a talk table of either engine keeps what locates a string. */
export interface TalkLayout {
  readonly header: { readonly size: number; readonly text: number };
  readonly entry: { readonly size: number; readonly flags: number; readonly offset: number; readonly length: number };
}

const HAS_TEXT = 1;

/** The new text goes at the end of the file, since other entries may share the old bytes. Nothing else moves. */
export function withTalkText(
  bytes: Uint8Array,
  { header, entry }: TalkLayout,
  id: number,
  text: Uint8Array,
): Uint8Array {
  const file = new Bytes(joinBytes([bytes, text]));
  const start = header.size + id * entry.size;
  file.view.setUint8(start + entry.flags, file.u8(start + entry.flags) | HAS_TEXT);
  file.view.setUint32(start + entry.offset, bytes.length - file.u32(header.text), true);
  file.view.setUint32(start + entry.length, text.length, true);
  return file.data;
}
