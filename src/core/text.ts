import { isomorphicDecode, legacyHookDecode, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { utf8fromString } from "@exodus/bytes/utf8.js";
import { advice } from "./advice.ts";
import { ModscryError } from "./errors.ts";

// Node 20's own TextDecoder is wrong for bytes 0x80 to 0x9F of windows-1252, hence the library.

export const WESTERN = "windows-1252";

const MULTI_BYTE = new Set(["shift_jis", "euc-jp", "euc-kr", "gbk", "gb18030", "big5"]);

/** One character for each byte. */
export const latin1: (bytes: Uint8Array) => string = isomorphicDecode;

/** A whole text file. A byte-order mark overrules the encoding, and is dropped. */
export const decodeFile: (bytes: Uint8Array, encoding: string) => string = legacyHookDecode;

/** The standard name for a code page that a person typed, such as `cp1251`. */
export function encodingNamed(label: string): string {
  const encoding = normalizeEncoding(label);
  if (encoding && !/^(utf-16|replacement|iso-2022)/.test(encoding)) return encoding;
  throw new ModscryError("usage", `"${label}" is not an encoding that these games use.`, {
    remedy: "Try windows-1252, windows-1250, windows-1251, utf-8, shift_jis, euc-kr, gbk or big5.",
  });
}

export function isSingleByte(encoding: string): boolean {
  return encoding !== "utf-8" && !MULTI_BYTE.has(encoding);
}

const decoders = new Map<string, InstanceType<typeof TextDecoder>>();

/** A string inside a binary file. Under a single-byte code page, `encodeText` gives the same bytes back. */
export function decodeText(bytes: Uint8Array, encoding: string): string {
  const decoder = decoders.get(encoding) ?? new TextDecoder(encoding, { ignoreBOM: true });
  decoders.set(encoding, decoder);
  return decoder.decode(bytes);
}

const encoders = new Map<string, (text: string) => Uint8Array>([["utf-8", utf8fromString]]);

/** Throws rather than store a character that the code page lacks. */
export function encodeText(text: string, encoding: string): Uint8Array {
  const encode =
    encoders.get(encoding) ?? (isSingleByte(encoding) ? createSinglebyteEncoder : createMultibyteEncoder)(encoding);
  encoders.set(encoding, encode);
  try {
    return encode(text);
  } catch {
    if ([...text].length > 1) for (const character of text) encodeText(character, encoding);
    throw new ModscryError("usage", `The character "${text}" does not exist in ${encoding}.`, {
      remedy: advice("Replace it, or name the code page of your game's language with", "--encoding"),
    });
  }
}
