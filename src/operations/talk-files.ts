import { languageEncoding } from "../aurora/formats/gff.ts";
import * as auroraTalk from "../aurora/formats/tlk.ts";
import { parseJsonTalk } from "../aurora/formats/tlk-json.ts";
import { signatureOf, sourceOf } from "../core/bytes.ts";
import { ModscryError } from "../core/errors.ts";
import { withTalkText } from "../core/talk-edit.ts";
import type { TalkFile } from "../core/talk-file.ts";
import { encodeText } from "../core/text.ts";
import { counted } from "../core/words.ts";
import * as infinityTalk from "../infinity/formats/tlk.ts";
import { talkEncoding } from "../infinity/open/stack.ts";
import { encodingOf, type FileOptions, kindOf, type NamedBytes, parsed } from "./file-kind.ts";

export function isInfinityTalk(bytes: Uint8Array): boolean {
  return signatureOf(sourceOf(bytes)).startsWith("TLK V1");
}

/** A talk table of either engine or in JSON, with the code page of its text. */
export function talkIn(file: NamedBytes, options: FileOptions): { talk: TalkFile; encoding: string } {
  return parsed(file, (bytes) => readTalk(bytes, options, kindOf(file) === "tlk-json"));
}

function readTalk(bytes: Uint8Array, options: FileOptions, isJson = false): { talk: TalkFile; encoding: string } {
  const named = options.encoding === undefined ? undefined : encodingOf(options);
  if (isInfinityTalk(bytes)) {
    const encoding = talkEncoding(options.game ?? "bg2ee", named);
    return { talk: infinityTalk.parseInfinityTalk(sourceOf(bytes), encoding), encoding };
  }
  const talk = isJson ? parseJsonTalk(bytes, named) : auroraTalk.parseAuroraTalk(sourceOf(bytes), named);
  return { talk, encoding: named ?? languageEncoding(talk.language) };
}

/**
 * A talk table of either engine with one string replaced. Every other string keeps its bytes. For the Infinity Engine
 * the text is stored as UTF-8, unless `game` names a classic game or `encoding` a code page.
 *
 * @example
 * const edited = setTalkText(bytes, 12, "The ferry is late.");
 */
export function setTalkText(bytes: Uint8Array, id: number, text: string, options: FileOptions = {}): Uint8Array {
  const { talk, encoding } = readTalk(bytes, options);
  const old = Number.isInteger(id) ? talk.entry(id) : undefined;
  if (!old)
    throw new ModscryError("not-found", `There is no string ${id}: the table has ${counted(talk.count, "string")}.`);
  if (old.text === text) return bytes;
  const { TLK_HEADER: header, TLK_ENTRY: entry } = isInfinityTalk(bytes) ? infinityTalk : auroraTalk;
  return withTalkText(bytes, { header, entry }, id, encodeText(text, encoding));
}
