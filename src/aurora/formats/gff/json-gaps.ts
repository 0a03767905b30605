// The text between two values of GFF-JSON, such as `}, "Tag": { "type": "resref", "value": `. It is most of a file, and
// files repeat the same few in the same order, so each is read once and then known by its bytes.
import { LIMITS } from "../../../core/limits.ts";
import { cached } from "../../../core/maps.ts";
import { FIELD_TYPES, type FieldType, INTEGER_RANGES } from "../../../core/schema/tree.ts";
import { latin1 } from "../../../core/text.ts";

const TYPED = '\\{ "type" : "(byte|char|word|short|dword|int|float|cexostring|resref|list)" , "value" : ';
/** JSON.parse moves a label of digits to the front, so no gap has one. */
const KEY = `"(?:(__struct_id|__data_type)" : |([A-Za-z][\\w\\x20]*)" : (?:${TYPED})?)`;
/** A space stands for any that JSON allows. */
export const spacedPattern = (pattern: string): RegExp => new RegExp(`^ ${pattern}`.replaceAll(" ", "[ \\t\\r\\n]*"));
const AT_START = spacedPattern(`\\{ ${KEY}`);
const AFTER_FIELD = spacedPattern(`\\} (?:, ${KEY}|\\})`);
const AFTER_BARE_VALUE = spacedPattern(`(?:, ${KEY}|\\})`);

const RANGES = new Map<string | undefined, Gap["range"]>(Object.entries(INTEGER_RANGES));
const SPACE = 0x20;
const WORD = 8;
const LONGEST = 1024;
const MOST_KNOWN = 10_000;
const MOST_GUESSES = 12;

/** What may come at one point of a file. */
export interface Expected {
  readonly pattern: RegExp;
  /** What has come there before. */
  readonly guesses: Gap[];
}

export interface Gap {
  /** What it leads to. A field of a type that it does not name starts where the gap ends. */
  readonly to: "field" | "__struct_id" | "__data_type" | "end";
  readonly label: string;
  readonly type: FieldType | undefined;
  /** Of an integer. */
  readonly range: readonly [least: number, most: number] | undefined;
  /** For each depth, the number of the last struct that had this label, by which a repeat shows. */
  readonly lastIn: Float64Array;
  readonly length: number;
  /** Where in it the field's braces open. */
  readonly opensAt: number;
  /** Its bytes in eights, of which the last may overlap those before. No ASCII text makes a NaN or a zero. */
  readonly words: readonly number[];
  readonly next: Expected;
  /** For a list: the start of its items. */
  readonly item: Expected;
}

const gaps = new Map<string, Gap>();
const labels = new Map<string, Pick<Gap, "label" | "lastIn">>();
export const ROOT: Expected = { pattern: AT_START, guesses: [] };

/** `size` is that of the view, which is slow to ask. Undefined where the text is not as expected. */
export function gapAt(view: DataView, size: number, start: number, expected: Expected): Gap | undefined {
  const { guesses } = expected;
  for (let guess = 0; guess < guesses.length; guess++) {
    const { words, length, to } = guesses[guess] as Gap;
    if (start + length >= size) continue;
    const last = words.length - 1;
    let at = 0;
    while (at < last && view.getFloat64(start + at * WORD, true) === words[at]) at++;
    if (at < last || view.getFloat64(start + length - WORD, true) !== words[last]) continue;
    // In another layout, more space may follow.
    if (view.getUint8(start + length) > SPACE || to === "end") return guesses[guess];
  }
  return readGap(view, start, expected);
}

function readGap(view: DataView, start: number, { pattern, guesses }: Expected): Gap | undefined {
  const ahead = new Uint8Array(view.buffer, view.byteOffset + start, Math.min(LONGEST, view.byteLength - start));
  const match = pattern.exec(latin1(ahead));
  if (!match) return undefined;
  if (gaps.size === MOST_KNOWN) return forgetGaps();
  const gap = cached(gaps, match[0], () => newGap(match, view, start));
  if (gap.length >= WORD && !guesses.includes(gap) && guesses.push(gap) > MOST_GUESSES) guesses.shift();
  return gap;
}

function newGap([text, bare, field, type]: RegExpExecArray, view: DataView, start: number): Gap {
  const name = bare ?? field ?? "";
  // As a key of an object it becomes V8's one copy of that text, which is then compared with schemas at a glance.
  const { label, lastIn } = cached(labels, name, () => ({
    label: Object.keys({ [name]: 0 })[0] as string,
    lastIn: new Float64Array(LIMITS.gffDepth.most + 1),
  }));
  const { length } = text;
  const words: number[] = [];
  for (let at = 0; at < length && length >= WORD; at += WORD)
    words.push(view.getFloat64(start + Math.min(at, length - WORD), true));
  return {
    to: field ? "field" : bare === "__struct_id" ? "__struct_id" : bare ? "__data_type" : "end",
    label,
    type: FIELD_TYPES.find((each) => each === type),
    range: RANGES.get(type),
    lastIn,
    length,
    opensAt: type ? text.lastIndexOf("{") : length,
    words,
    next: { pattern: bare ? AFTER_BARE_VALUE : AFTER_FIELD, guesses: [] },
    item: { pattern: AT_START, guesses: [] },
  };
}

/** It spoils the reading in hand, in which a repeated label would no longer show. */
function forgetGaps(): undefined {
  gaps.clear();
  labels.clear();
  ROOT.guesses.length = 0;
}
