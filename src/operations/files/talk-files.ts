import { languageEncoding } from "../../aurora/formats/gff/gff.ts";
import { parseJsonText } from "../../aurora/formats/gff/json-text.ts";
import * as auroraTalk from "../../aurora/formats/tlk.ts";
import { auroraTalkFromJson, writeJsonTalk } from "../../aurora/formats/tlk-json.ts";
import { readRange, signatureOf, sourceOf, wrongType } from "../../core/bytes.ts";
import { gameNamed } from "../../core/engine.ts";
import { ModscryError } from "../../core/errors.ts";
import { withTalkText } from "../../core/talk-edit.ts";
import type { TalkFile } from "../../core/talk-file.ts";
import { decodeText, encodeText, WESTERN } from "../../core/text.ts";
import { counted } from "../../core/words.ts";
import * as infinityTalk from "../../infinity/formats/tlk.ts";
import { INFINITY_TALK_VERSION, infinityTalkFromJson, infinityTalkToJson } from "../../infinity/formats/tlk-json.ts";
import { talkEncoding } from "../../infinity/open/stack.ts";
import { encodingOf, type FileOptions, kindOf, type NamedBytes, parsed } from "./file-kind.ts";

/** A talk table of either engine, with the code page of its text. */
interface Talk {
  readonly talk: TalkFile;
  readonly encoding: string;
  json(): string;
  binary(): Uint8Array;
  /** What to know of the conversion, as sentences. */
  caveats(to: "json" | "binary"): string[];
}

function isInfinityTalk(bytes: Uint8Array): boolean {
  return signatureOf(sourceOf(bytes)).startsWith("TLK V1");
}

export function talkIn(file: NamedBytes, options: FileOptions): Talk {
  return parsed(file, (bytes) => readTalk(bytes, options, kindOf(file) === "tlk-json"));
}

function readTalk(bytes: Uint8Array, options: FileOptions, isJson = false): Talk {
  const named = options.encoding === undefined ? undefined : encodingOf(options);
  const json: unknown = isJson && parseJsonText(bytes).value;
  if (Object(json).version === INFINITY_TALK_VERSION) return infinityTalkOf(infinityTalkFromJson(json, named));
  if (isInfinityTalk(bytes))
    return infinityTalkOf({
      bytes,
      encoding: options.game ? talkEncoding(gameNamed(options.game), named) : (named ?? apparentEncoding(bytes)),
    });
  const { talk, wasWestern } = isJson
    ? auroraTalkFromJson(json, named)
    : { talk: auroraTalk.parseAuroraTalk(sourceOf(bytes), named), wasWestern: false };
  const encoding = named ?? languageEncoding(talk.language);
  return {
    talk,
    encoding,
    json: () => writeJsonTalk(talk, encoding),
    binary: () => auroraTalk.writeAuroraTalk(talk, encoding),
    caveats: (to) =>
      [
        wasWestern &&
          `Its language uses ${encoding}, but nwn_tlk wrote it as ${WESTERN}, its default. It was read that way, which keeps every byte.`,
        to === "json" &&
          named === undefined &&
          encoding !== WESTERN &&
          `To pack this JSON, nasher needs --tlkFlags:"--nwn-encoding ${encoding}". With --encoding ${WESTERN} here it needs nothing, but the letters look wrong.`,
      ].filter((caveat) => caveat !== false),
  };
}

function infinityTalkOf({ bytes, encoding }: { bytes: Uint8Array; encoding: string }): Talk {
  const talk = infinityTalk.parseInfinityTalk(sourceOf(bytes), encoding);
  return { talk, encoding, json: () => infinityTalkToJson(bytes, encoding), binary: () => bytes, caveats: () => [] };
}

/** The Enhanced Editions use UTF-8. A classic game's text, read as that, would lose every accent. */
function apparentEncoding(bytes: Uint8Array): string {
  const texts = readRange(sourceOf(bytes), "its header", 0, infinityTalk.TLK_HEADER.size).u32(
    infinityTalk.TLK_HEADER.text,
  );
  return decodeText(bytes.subarray(texts), "utf-8").includes("\ufffd") ? WESTERN : "utf-8";
}

/**
 * A talk table of either engine with one string replaced. Every other string keeps its bytes. For the Infinity Engine
 * the text is stored as UTF-8 if the rest is, unless `game` or `encoding` says otherwise.
 *
 * @example
 * const edited = setTalkText(bytes, 12, "The ferry is late.");
 */
export function setTalkText(bytes: Uint8Array, id: number, text: string, options: FileOptions = {}): Uint8Array {
  if (!signatureOf(sourceOf(bytes)).startsWith("TLK")) throw wrongType("a talk table", signatureOf(sourceOf(bytes)));
  const { talk, encoding } = readTalk(bytes, options);
  const old = Number.isInteger(id) ? talk.entry(id) : undefined;
  if (!old)
    throw new ModscryError("not-found", `There is no string ${id}: the table has ${counted(talk.count, "string")}.`);
  if (old.text === text) return bytes;
  const { TLK_HEADER: header, TLK_ENTRY: entry } = isInfinityTalk(bytes) ? infinityTalk : auroraTalk;
  return withTalkText(bytes, { header, entry }, id, encodeText(text, encoding));
}
