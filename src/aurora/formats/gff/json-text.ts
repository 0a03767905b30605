// From the bytes of a GFF-JSON file to JavaScript values, keeping what JSON.parse alone would lose.
/// <reference lib="es2024.string" />
import { joinBytes } from "../../../core/bytes.ts";
import { damaged, gitConflict, type ModscryError } from "../../../core/errors.ts";
import { LIMITS, withinLimit } from "../../../core/limits.ts";
import { decodeFile, decodeText, encodeText, latin1 } from "../../../core/text.ts";

/** `nwn_gff` copies some game bytes into its JSON unconverted. They are carried as lone surrogates, 0xDC00 higher. */
const RAW_BYTES = /[\udc80-\udcff]+/gu;
const NOT_ASCII = /[^\0-\x7f]/;
const encoder = new TextEncoder();
const RAW_BASE = 0xdc00;
const UTF8_OR_RAW = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const LONG_WHOLE_VALUE = /:\s*-?\d{16}/;

/** JSON.parse cannot exhaust memory on this many bytes, whatever they hold. */
const SURELY_HARMLESS = 2 * 2 ** 20;
const [QUOTE, BACKSLASH, OPENER, CLOSER] = [0x22, 0x5c, 0x7b, 0x7d];

/** Whole numbers too long for a JavaScript number come back as strings. */
export function parseJsonText(bytes: Uint8Array): {
  readonly value: unknown;
  readonly text: string;
  readonly hasRawBytes: boolean;
} {
  if (bytes.length > SURELY_HARMLESS) requireBounded(bytes);
  const decoded = decodeFile(bytes, "utf-8");
  if (decoded.trim() === "") throw damaged("The file is empty.");
  const hasRawBytes = decoded.includes("\ufffd") && !bytes.includes(0);
  const text = hasRawBytes ? keepRawBytes(bytes) : decoded;
  const exact =
    text.includes('64"') && LONG_WHOLE_VALUE.test(text)
      ? text.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token))
      : text;
  try {
    return { value: JSON.parse(exact), text, hasRawBytes };
  } catch (error) {
    if (text.includes("\0")) throw binaryNamedJson(bytes);
    throw syntaxError(exact, error instanceof Error ? error.message : "");
  }
}

export function binaryNamedJson(bytes: Uint8Array): ModscryError {
  if (/^\0?\{\0/.test(latin1(bytes.subarray(0, 3))))
    return damaged("It is saved as UTF-16 without a byte-order mark.", { remedy: "Save it as UTF-8." });
  const start = latin1(bytes.subarray(0, 8)).replace(/[^ -~]/g, ".");
  return damaged(`This is a binary file, and no JSON: it starts with "${start}".`, {
    remedy: "If its name ends in .json, take that off.",
  });
}

/** Text with all but ASCII as raw bytes in the game's code page. */
export function withRawBytes(text: string, encoding: string): string {
  if (!NOT_ASCII.test(text)) return text;
  const raw = (byte: string): string => String.fromCharCode(RAW_BASE + byte.charCodeAt(0));
  return text.replace(/[^\0-\x7f]+/g, (run) => latin1(encodeText(run, encoding)).replace(/[\x80-\xff]/g, raw));
}

/** A resref, whose bytes in the file are the game's own, even where they look like UTF-8. */
export function gameName(text: string, encoding: string): string {
  return NOT_ASCII.test(text) ? decodeText(jsonBytes(text), encoding) : text;
}

/** Text with any raw bytes read in the game's code page. */
export function withRawBytesDecoded(text: string, encoding: string): string {
  return text.replace(RAW_BYTES, (run) => decodeText(rawBytes(run), encoding));
}

/** The bytes that text has in a file: UTF-8, with raw bytes as they are. */
export function jsonBytes(text: string): Uint8Array {
  if (text.isWellFormed()) return encoder.encode(text);
  const pieces = text.split(/([\udc80-\udcff]+)/u);
  return joinBytes(pieces.map((piece, at) => (at % 2 ? rawBytes(piece) : encoder.encode(piece))));
}

/** Counts braces before anything is built. A level of GFF takes up to three of JSON's, and a field about two objects. */
function requireBounded(bytes: Uint8Array): void {
  let [depth, deepest, opened] = [0, 0, 0];
  const tooMany = (LIMITS.gffFields.most + 1) * 2;
  for (let at = 0; at < bytes.length && opened < tooMany; at++) {
    // Square brackets differ from curly ones in one bit.
    const bracket = (bytes[at] ?? 0) | 0x20;
    if (bytes[at] === QUOTE)
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) at += Number(bytes[at] === BACKSLASH);
    else if (bracket === CLOSER) depth--;
    else if (bracket === OPENER) {
      opened++;
      deepest = Math.max(deepest, ++depth);
    }
  }
  withinLimit("gffDepth", Math.floor(deepest / 3) - 1);
  withinLimit("gffFields", Math.floor(opened / 2));
}

function rawBytes(run: string): Uint8Array {
  return Uint8Array.from(run, (character) => character.charCodeAt(0) - RAW_BASE);
}

function keepRawBytes(bytes: Uint8Array): string {
  return latin1(bytes)
    .replace(/^\xef\xbb\xbf/, "")
    .replace(UTF8_OR_RAW, (run) => {
      const character = decodeText(encodeText(run, "iso-8859-1"), "utf-8");
      if (run === "\xef\xbf\xbd" || !character.includes("\ufffd")) return character;
      return String.fromCharCode(...[...run].map((byte) => RAW_BASE + byte.charCodeAt(0)));
    });
}

function syntaxError(text: string, message: string): Error {
  const conflict = /^<{3,} /m.exec(text);
  const offset = conflict?.index ?? Number(/position (\d+)/.exec(message)?.[1] ?? Number.NaN);
  const line = Number.isNaN(offset) ? undefined : text.slice(0, offset).split("\n").length;
  if (conflict) return gitConflict({ line });
  const reason = message.replace(/ in JSON at position.*|, (\.\.\.)?".*/s, "");
  return damaged(`This is not valid JSON: ${reason}.`, { line, remedy: "Fix it in an editor, or restore it." });
}
