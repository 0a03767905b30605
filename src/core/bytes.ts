import { damaged, type ModscryError } from "./errors.ts";
import { latin1 } from "./text.ts";

/** Something too big to read whole, such as an archive. */
export interface ByteSource {
  readonly size: number;
  read(offset: number, length: number): Uint8Array;
}

export function sourceOf(bytes: Uint8Array): ByteSource {
  return { size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

/** Refuses a range that a header promises and the file lacks, before anything is allocated for it. */
export function requireRange(what: string, offset: number, length: number, size: number): void {
  if (length !== 0 && !(offset >= 0 && length > 0 && offset + length <= size))
    throw cutShort(what, offset + length, size);
}

function cutShort(what: string, end: number, size: number): ModscryError {
  if (size === 0) return damaged("The file is empty.");
  return damaged(`The file is cut short or damaged: ${what} should end at byte ${end}, but it has ${size}.`);
}

export function readRange(source: ByteSource, what: string, offset: number, length: number): Bytes {
  requireRange(what, offset, length, source.size);
  const data = source.read(offset, length);
  requireRange(what, offset, length, offset + data.length);
  return new Bytes(data);
}

/** The first eight bytes as text, by which every BioWare format names itself. */
export function signatureOf(source: ByteSource): string {
  return latin1(source.read(0, Math.min(8, source.size)));
}

/** `kind` completes "This is not …", such as "a creature (CRE)". */
export function expectSignature<Known extends string>(
  source: ByteSource,
  kind: string,
  known: readonly Known[],
): Known {
  const signature = signatureOf(source);
  const match = known.find((candidate) => candidate === signature);
  if (match !== undefined) return match;
  requireRange("its signature", 0, 8, source.size);
  throw wrongType(kind, signature);
}

export function wrongType(kind: string, start: string): ModscryError {
  return damaged(`This is not ${kind}: it starts with "${start.replace(/[^ -~]/g, ".")}".`, {
    remedy: "See whether it is another kind of file under the wrong name, or from another game.",
  });
}

export function joinBytes(chunks: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  // A merge of trees compares whole projects, which goes four times as fast by words.
  const [one, other] = [a, b].map(({ buffer, byteOffset, length }) => new DataView(buffer, byteOffset, length)) as [
    DataView,
    DataView,
  ];
  let index = 0;
  for (; index + 4 <= a.length; index += 4) if (one.getInt32(index, true) !== other.getInt32(index, true)) return false;
  for (; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

/** Little-endian reading that answers a bad offset with our own error. */
export class Bytes {
  readonly data: Uint8Array;
  readonly view: DataView;

  constructor(data: Uint8Array) {
    this.data = data;
    this.view = new DataView(data.buffer, data.byteOffset, data.length);
  }

  u8(offset: number): number {
    return this.view.getUint8(this.#inside(offset, 1));
  }

  u16(offset: number): number {
    return this.view.getUint16(this.#inside(offset, 2), true);
  }

  i16(offset: number): number {
    return this.view.getInt16(this.#inside(offset, 2), true);
  }

  u32(offset: number): number {
    return this.view.getUint32(this.#inside(offset, 4), true);
  }

  f32(offset: number): number {
    return this.view.getFloat32(this.#inside(offset, 4), true);
  }

  slice(what: string, offset: number, length: number): Uint8Array {
    requireRange(what, offset, length, this.data.length);
    return this.data.subarray(offset, offset + length);
  }

  /** A fixed-width name, one character for each byte, cut at the first NUL. */
  text(offset: number, width: number): string {
    requireRange("a name", offset, width, this.data.length);
    let text = "";
    for (let at = offset; at < offset + width && this.data[at]; at++) text += String.fromCharCode(this.data[at] ?? 0);
    return text;
  }

  /** Reads `count` records of `size` bytes; `read` gets each one's offset. */
  records<Value>(
    what: string,
    { offset, count, size }: { offset: number; count: number; size: number },
    read: (offset: number, index: number) => Value,
  ): Value[] {
    requireRange(what, offset, count * size, this.data.length);
    const values: Value[] = [];
    for (let index = 0; index < count; index++) values.push(read(offset + index * size, index));
    return values;
  }

  #inside(offset: number, length: number): number {
    if (!(offset >= 0 && offset + length <= this.data.length))
      throw cutShort("a field", offset + length, this.data.length);
    return offset;
  }
}
