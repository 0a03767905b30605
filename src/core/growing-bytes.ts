import { encodeText } from "./text.ts";

/** Bytes that grow at the end. */
export class GrowingBytes {
  bytes = new Uint8Array(4096);
  view = new DataView(this.bytes.buffer);
  length = 0;

  /** Gives the offset of the new room. */
  reserve(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.bytes.length) this.#grow();
    return start;
  }

  put(offset: number, value: number): void {
    this.view.setUint32(offset, value, true);
  }

  /** Gives how many bytes were added. */
  append(bytes: Uint8Array): number {
    const start = this.reserve(bytes.length);
    this.bytes.set(bytes, start);
    return bytes.length;
  }

  /** Gives how many bytes were added. */
  appendText(text: string, encoding = "utf-8"): number {
    return this.appendAscii(text) ? text.length : this.append(encodeText(text, encoding));
  }

  /** Most text is short and ASCII, which is quicker copied than encoded. For any other it adds nothing, and gives false. */
  appendAscii(text: string): boolean {
    const start = this.reserve(text.length);
    const { bytes } = this;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code > 0x7f) {
        this.length = start;
        return false;
      }
      bytes[start + at] = code;
    }
    return true;
  }

  #grow(): void {
    const larger = new Uint8Array(this.length * 2);
    larger.set(this.bytes);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}
