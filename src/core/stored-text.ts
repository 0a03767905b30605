// A text file as lines that go back to the very same bytes, whatever its code page.
import { utf16fromString, utf16toStringLoose } from "@exodus/bytes/utf16.js";
import { decodeText, encodeText, latin1 } from "./text.ts";

export interface StoredText {
  /** One character for each byte, or for each unit of UTF-16. Any byte-order mark is still in it. */
  readonly units: string;
  /** New text in the same terms. */
  unitsOf(text: string): string;
  /** What some units say. */
  textOf(units: string): string;
  bytesOf(units: string): Uint8Array;
}

/** A byte-order mark overrules the encoding, as it does in reading. */
export function storedText(bytes: Uint8Array, encoding: string): StoredText {
  const start = latin1(bytes.subarray(0, 3));
  if (/^(\xff\xfe|\xfe\xff)/.test(start)) {
    const format = bytes[0] === 0xff ? "uint8-le" : "uint8-be";
    const units = utf16toStringLoose(bytes.subarray(0, bytes.length & ~1), format);
    return {
      units,
      unitsOf: (text) => text,
      textOf: (text) => text,
      bytesOf: (text) => utf16fromString(text, format) as Uint8Array,
    };
  }
  const actual = start === "\xef\xbb\xbf" ? "utf-8" : encoding;
  return {
    units: latin1(bytes),
    unitsOf: (text) => (/[^ -~]/.test(text) ? latin1(encodeText(text, actual)) : text),
    textOf: (units) => (/[^\0-\x7f]/.test(units) ? decodeText(encodeText(units, "iso-8859-1"), actual) : units),
    bytesOf: (units) => encodeText(units, "iso-8859-1"),
  };
}

/** Each line with its own line end. */
export function linesWithEnds(text: string): string[] {
  return text.split(text.includes("\n") ? /(?<=\n)/ : /(?<=\r)/);
}

export function withoutEnd(line: string): string {
  let length = line.length;
  while (line[length - 1] === "\n" || line[length - 1] === "\r") length--;
  return line.slice(0, length);
}
