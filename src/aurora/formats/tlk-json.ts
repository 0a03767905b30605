// Talk tables in the JSON form of nwn_tlk.
import { attempt, damaged, type ModscryError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { isWhole } from "../../core/numbers.ts";
import type { TalkEntry, TalkFile } from "../../core/talk-file.ts";
import { decodeText, encodeText, WESTERN } from "../../core/text.ts";
import { languageEncoding } from "./gff/gff.ts";
import { floatText, quoted, spellingFor } from "./gff/json-spelling.ts";
import { withRawBytesDecoded } from "./gff/json-text.ts";

const ENTRY_KEYS = ["id", "text", "sound", "soundLen"];

/** Empty entries are left out, as nwn_tlk does, but for the last, which keeps the table's length. */
export function writeJsonTalk(talk: TalkFile, encoding: string): string {
  const spelling = spellingFor(encoding);
  const entries: string[] = [];
  for (let id = 0; id < talk.count; id++) {
    const { text = "", sound, soundLen } = talk.entry(id) ?? {};
    if (!text && !sound && !soundLen && id < talk.count - 1) continue;
    const members = [`"id": ${id}`, `"text": ${spelling.text(text)}`];
    if (sound) members.push(`"sound": ${quoted(sound)}`);
    if (soundLen) members.push(`"soundLen": ${floatText(soundLen)}`);
    entries.push(`\n    {\n      ${members.join(",\n      ")}\n    }`);
  }
  return `{\n  "language": ${talk.language},\n  "entries": [${entries.join(",")}${entries.length > 0 ? "\n  " : ""}]\n}`;
}

/** `wasWestern` tells that nwn_tlk had read another language's bytes as windows-1252, and that this was undone. */
export function auroraTalkFromJson(json: unknown, encoding?: string): { talk: TalkFile; wasWestern: boolean } {
  const { language, entries: written } = Object(json);
  if (!isWhole(language, 2 ** 32) || !Array.isArray(written))
    throw damaged('This JSON is no talk table: it needs a number as "language" and a list as "entries".', {
      remedy: "Only the form that nwn_tlk writes can be read.",
    });
  const entries = new Map<number, TalkEntry>();
  let count = 0;
  for (const [at, each] of written.entries()) {
    const entry = readEntry(Object(each), `entries[${at}]`, entries);
    entries.set(entry.id, entry);
    count = Math.max(count, entry.id + 1);
  }
  const own = encoding ?? languageEncoding(language);
  const bytesIn = (text: string, codePage: string): Uint8Array =>
    encodeText(withRawBytesDecoded(text, codePage), codePage);
  const fits = (codePage: string): boolean =>
    attempt(() => [...entries.values()].every(({ text }) => bytesIn(text, codePage))) === true;
  const wasWestern = encoding === undefined && own !== WESTERN && !fits(own) && fits(WESTERN);
  for (const entry of entries.values()) {
    const text = wasWestern ? decodeText(bytesIn(entry.text, WESTERN), own) : withRawBytesDecoded(entry.text, own);
    entries.set(entry.id, { ...entry, text });
  }
  const entry = (id: number): TalkEntry | undefined =>
    entries.get(id) ?? (id >= 0 && id < count ? { id, text: "" } : undefined);
  return { talk: { language, count, entry }, wasWestern };
}

function readEntry(entry: Record<string, unknown>, path: string, earlier: ReadonlyMap<number, unknown>): TalkEntry {
  const { id, text = "", sound = "", soundLen = 0 } = entry;
  const wrong = (problem: string): ModscryError => damaged(problem, { path, remedy: "Fix it in an editor." });
  const stray = Object.keys(entry).find((key) => !ENTRY_KEYS.includes(key));
  if (stray !== undefined) throw wrong(`An entry has no "${stray}", only ${ENTRY_KEYS.join(", ")}.`);
  if (!isWhole(id, LIMITS.indexEntries.most))
    throw wrong(`"id" must be a whole number below ${LIMITS.indexEntries.most}: a custom strref less 16777216.`);
  if (earlier.has(id)) throw wrong(`The id ${id} is there twice.`);
  if (typeof text !== "string") throw wrong('"text" must be text, in quotes.');
  if (typeof sound !== "string" || !/^[^\0\u0100-\uffff]{0,16}$/.test(sound))
    throw wrong('"sound" must be a name of at most 16 plain characters.');
  if (typeof soundLen !== "number" || soundLen < 0) throw wrong('"soundLen" must be a number of seconds.');
  return { id, text, ...(sound && { sound }), ...(soundLen > 0 && { soundLen }) };
}
