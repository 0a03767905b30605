// Merges talk tables by string. A string's number is held by other files, so it is treated as a row's is.
import * as auroraTalk from "../../aurora/formats/tlk.ts";
import { Bytes, joinBytes } from "../../core/bytes.ts";
import { ModscryError } from "../../core/errors.ts";
import { groupBy } from "../../core/maps.ts";
import { type Clashes, describeVersions, type Version } from "../../core/merging/three-way.ts";
import type { TalkFile } from "../../core/talk-file.ts";
import { encodeText, latin1 } from "../../core/text.ts";
import { counted } from "../../core/words.ts";
import * as infinityTalk from "../../infinity/formats/tlk.ts";
import { kindOf, type NamedBytes, parsed } from "../files/file-kind.ts";
import { talkIn } from "../files/talk-files.ts";
import { type Copies, type Draft, type DraftOptions, namesOf } from "./draft.ts";

/** What a reference to a module's own table adds to the string's number. */
const CUSTOM_STRREF = 0x01000000;

interface Copy {
  readonly name: string;
  readonly talk: TalkFile;
  /** In binary form. */
  readonly bytes: Uint8Array;
  /** All that tells one entry from another; empty for an unused one. */
  readonly entries: readonly string[];
}

/** An entry of one of the copies. */
interface Source {
  readonly copy: Copy;
  readonly id: number;
}

export function talkDraft(copies: Copies, options: DraftOptions, clashes: Clashes): Draft {
  const base = copies.base && copyOf(copies.base, options);
  const sides = copies.sides.map((side) => copyOf(side, options));
  const [ours] = sides as [Copy];
  const stranger = [base ?? ours, ...sides].find(({ bytes }) => isInfinity(bytes) !== isInfinity(ours.bytes));
  if (stranger)
    throw new ModscryError("usage", `${ours.name} and ${stranger.name} are talk tables of different engines.`);
  const kept = keptEnd(base, sides, clashes);
  const numbers = [base, ...sides].map(() => new Map<number, number | null>());
  const length = Math.max(...sides.map(({ entries }) => entries.length));
  const sources: Source[] = [];
  const displaced: { from: number; claim: readonly Copy[] }[] = [];
  for (let id = 0; id < length; id++) {
    const old = base?.entries[id] ?? "";
    const changed = sides.filter(({ entries }) => (entries[id] ?? (id < kept ? old : "")) !== old);
    const claims = [...groupBy(changed, ({ entries }) => entries[id] ?? "").values()];
    const isMoved = old === "" && clashes.rules.moveConflicts;
    if (isMoved) displaced.push(...claims.slice(1).map((claim) => ({ from: id, claim })));
    const winner = claims.length > 1 && !isMoved ? clash(id, old === "", changed, clashes) : changed[0];
    const copy = winner ?? sides.find(({ entries }) => id < entries.length) ?? ours;
    sources.push({ copy, id });
    if (old !== "" && !copy.entries[id])
      for (const [at, each] of [base, ...sides].entries()) if (each?.entries[id]) numbers[at]?.set(id, null);
  }
  for (const { from, claim } of displaced) {
    const to = sources.push({ copy: claim[0] as Copy, id: from }) - 1;
    for (const copy of claim) {
      numbers[sides.indexOf(copy) + 1]?.set(from, to);
      clashes.moves.push({ side: copy.name, title: `"${excerpt(copy, from)}"`, from, to });
    }
  }
  const isCustom = !isInfinity(ours.bytes) && !namesOf(copies, options).some((name) => /^dialogf?\.tlk$/.test(name));
  return {
    kind: "talk",
    engine: isInfinity(ours.bytes) ? "infinity" : "aurora",
    numbering: { kind: "strref", scope: "", offset: isCustom ? CUSTOM_STRREF : 0, copies: numbers },
    bytes: () => inFormOf(copies.sides[0], ours, edited(ours, sources), options),
  };
}

function isInfinity(bytes: Uint8Array): boolean {
  return latin1(bytes.subarray(0, 6)) === "TLK V1";
}

function copyOf(file: NamedBytes, options: DraftOptions): Copy {
  const { talk, binary } = talkIn(file, options);
  return parsed(file, (bytes) => ({
    name: file.name,
    talk,
    bytes: kindOf(file) === "tlk-json" ? binary() : bytes,
    entries: Array.from({ length: talk.count }, (_, id) => {
      const { text = "", sound = "", soundLen = 0 } = talk.entry(id) ?? {};
      return text || sound ? `${sound} ${Math.fround(soundLen)} ${text}` : "";
    }),
  }));
}

function excerpt({ talk }: Copy, id: number): string {
  return (talk.entry(id)?.text ?? "").replace(/(?<=^.{60}).+/s, "…");
}

function clash(row: number, isNew: boolean, rivals: readonly Copy[], clashes: Clashes): Copy | undefined {
  const versions = rivals.map(
    (copy): Version<string | null> => ({ side: copy.name, value: excerpt(copy, row) || null }),
  );
  const message = `String ${row} is ${isNew ? "a different new string in each: " : ""}${describeVersions(versions)}.`;
  return clashes.choose(rivals, { kind: isNew ? "id" : "field", row, versions, message }, !isNew);
}

/** A copy that lacks the base's last strings may be an older one. Gives how many of the base's count as still there. */
function keptEnd(base: Copy | undefined, sides: readonly Copy[], clashes: Clashes): number {
  const used = (base?.entries.findLastIndex(Boolean) ?? -1) + 1;
  const short = sides.find(({ entries }) => entries.length < used);
  if (!short || sides.every(({ entries }) => entries.length < used)) return 0;
  const versions = sides.map(({ name, entries }) => ({ side: name, value: entries.length < used ? null : "kept" }));
  const message = `${short.name} lacks ${counted(used - short.entries.length, "string")} at the end of the base. It may be older than the base.`;
  return clashes.choose(versions, { kind: "removal", versions, message }, true)?.value ? used : 0;
}

/** Our table with other entries, each copied as it is stored. Their text goes at the end, so that ours stays put. */
function edited(ours: Copy, sources: readonly Source[]): Uint8Array {
  const { TLK_HEADER: header, TLK_ENTRY: entry } = isInfinity(ours.bytes) ? infinityTalk : auroraTalk;
  const isOurs = ({ copy, id }: Source, at: number): boolean => copy === ours && id === at;
  if (sources.length === ours.entries.length && sources.every(isOurs)) return ours.bytes;
  const textsOf = ({ bytes }: Copy): Uint8Array => bytes.subarray(new Bytes(bytes).u32(header.text));
  const index = new Bytes(new Uint8Array(header.size + sources.length * entry.size));
  index.data.set(ours.bytes.subarray(0, header.size));
  index.view.setUint32(header.count, sources.length, true);
  index.view.setUint32(header.text, index.data.length, true);
  const texts = [textsOf(ours)];
  let end = textsOf(ours).length;
  for (const [at, { copy, id }] of sources.entries()) {
    const [from, to] = [header.size + id * entry.size, header.size + at * entry.size];
    if (id < copy.entries.length) index.data.set(copy.bytes.subarray(from, from + entry.size), to);
    if (copy === ours) continue;
    const start = index.u32(to + entry.offset);
    const text = textsOf(copy).subarray(start, start + index.u32(to + entry.length));
    index.view.setUint32(to + entry.offset, end, true);
    end += text.length;
    texts.push(text);
  }
  return joinBytes([index.data, ...texts]);
}

function inFormOf(file: NamedBytes, ours: Copy, bytes: Uint8Array, options: DraftOptions): Uint8Array {
  if (bytes === ours.bytes) return file.bytes;
  if (kindOf(file) !== "tlk-json") return bytes;
  const old = latin1(file.bytes);
  const json = talkIn({ name: "merged.tlk", bytes }, options).json().trimEnd() + (old.endsWith("\n") ? "\n" : "");
  return encodeText(old.includes("\r\n") ? json.replaceAll("\n", "\r\n") : json, "utf-8");
}
