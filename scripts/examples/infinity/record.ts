// These writers state each layout for themselves, so that a test which reads their bytes checks the parsers' offsets.
import { joinBytes } from "../../../src/core/bytes.ts";

export type Content = Uint8Array | string;

/** Fields by their offset. A field that is left out is 0. */
interface Fields {
  readonly text?: Readonly<Record<number, string | undefined>>;
  readonly u16?: Readonly<Record<number, number | boolean | undefined>>;
  readonly u32?: Readonly<Record<number, number | boolean | undefined>>;
}

const encoder = new TextEncoder();

export function bytesOf(content: Content): Uint8Array {
  return typeof content === "string" ? encoder.encode(content) : content;
}

export function record(size: number, { text = {}, u16 = {}, u32 = {} }: Fields): Uint8Array {
  const bytes = new Uint8Array(size);
  const view = new DataView(bytes.buffer);
  for (const at in text) bytes.set(bytesOf(text[at] ?? ""), Number(at));
  for (const at in u16) view.setUint16(Number(at), Number(u16[at] ?? 0), true);
  for (const at in u32) view.setUint32(Number(at), Number(u32[at] ?? 0), true);
  return bytes;
}

/** What follows a header. */
export class Body {
  readonly #chunks: Uint8Array[] = [];
  #end: number;

  constructor(headerSize: number) {
    this.#end = headerSize;
  }

  /** Appends records, and gives the offset of the first. */
  add(records: readonly Uint8Array[]): number {
    const start = this.#end;
    for (const each of records) {
      this.#chunks.push(each);
      this.#end += each.length;
    }
    return start;
  }

  after(header: Uint8Array): Uint8Array {
    return joinBytes([header, ...this.#chunks]);
  }
}
