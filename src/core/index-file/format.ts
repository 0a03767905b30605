// The file that `modscry index` writes: JSON with one fact on each line, so that git shows what changed.
import type { ByteSource } from "../bytes.ts";
import { GAMES, type GameId } from "../engine.ts";
import { damaged, GIT_CONFLICT, ModscryError } from "../errors.ts";
import { LIMITS, withinLimit } from "../limits.ts";
import { groupBy } from "../maps.ts";
import { isWhole } from "../numbers.ts";
import { decodeFile } from "../text.ts";

const [FORMAT, VERSION] = ["modscry index", 1];
const REMEDY = "Make it again with modscry index.";

export interface IndexFile {
  readonly game: GameId;
  readonly hasGameIndex: boolean;
  /** How many strings each has, by its file's name. */
  readonly talkTables: Readonly<Record<string, number>>;
  /** Highest first. */
  readonly layers: readonly IndexedLayer[];
}

export interface IndexedLayer {
  readonly name: string;
  readonly role: "game" | "override" | "hak";
  /** By extension, as `foldNames` gives them. */
  readonly names: Readonly<Record<string, readonly FoldedNames[]>>;
  /** By name, for the few resources of which more than that is kept. */
  readonly details: Readonly<Record<string, IndexedDetails>>;
}

/** A name, or the start of several with the numbers that they end in: `["pmh0_head", "001 002"]`. */
export type FoldedNames = string | readonly [start: string, numbers: string];

export interface IndexedDetails {
  readonly columns?: readonly string[];
  readonly rows?: number;
  /** The first and the last row of each run. */
  readonly blankRows?: readonly (readonly [number, number])[];
  /** The lines of `Resource.excerpt`, and `Resource.knownFaults`. */
  readonly excerpt?: readonly string[];
  readonly faults?: readonly string[];
}

export function foldNames(stems: readonly string[]): FoldedNames[] {
  const groups = groupBy(stems.toSorted(), (stem) => (/\d$/.test(stem) ? stem.replace(/\d+$/, "") : `${stem}\0`));
  return [...groups].map(([start, alike]) =>
    alike.length === 1 ? alike[0] : [start, alike.map((stem) => stem.slice(start.length)).join(" ")],
  );
}

export function unfoldNames(folded: readonly FoldedNames[]): string[] {
  return folded.flatMap((each) => (typeof each === "string" ? each : each[1].split(" ").map((end) => each[0] + end)));
}

export function isIndexFile(file: ByteSource): boolean {
  return decodeFile(file.read(0, 200), "utf-8").includes(`"${FORMAT}"`);
}

export function writeIndexFile(index: IndexFile): string {
  return `${printed({ format: FORMAT, version: VERSION, ...index }, "", "")}\n`;
}

/** Objects and lists get a line for each member, but for pairs, columns and runs of rows. */
function printed(value: unknown, key: string, indent: string): string {
  const isFlat = Array.isArray(value) && /^(|columns|blankRows)$/.test(key);
  const members = Object.entries(typeof value === "object" && !isFlat ? Object(value) : {});
  if (members.length === 0) return JSON.stringify(value);
  const [inner, isList] = [`${indent}\t`, Array.isArray(value)];
  const lines = members.map(([name, member]) =>
    isList ? printed(member, "", inner) : `${JSON.stringify(name)}: ${printed(member, `${name}`, inner)}`,
  );
  return `${isList ? "[" : "{"}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${isList ? "]" : "}"}`;
}

export function parseIndexFile(bytes: Uint8Array): IndexFile {
  withinLimit("tableBytes", bytes.length);
  const json = Object(parseJson(decodeFile(bytes, "utf-8")));
  if (json.version > VERSION)
    throw new ModscryError(
      "unsupported",
      `This index is of version ${json.version}, and ${VERSION} is the highest known.`,
      {
        remedy: "Update modscry, or make the index again with this one.",
      },
    );
  const isSound =
    json.version === VERSION &&
    Object.hasOwn(GAMES, json.game) &&
    typeof json.hasGameIndex === "boolean" &&
    recordOf(isCount)(json.talkTables) &&
    listOf(isLayer)(json.layers);
  if (!isSound) throw damaged("This index lacks a part, or has one of the wrong kind.", { remedy: REMEDY });
  return json;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const problem = /^<{3,} /m.test(text) ? GIT_CONFLICT.message : "This index is cut short or damaged.";
    throw damaged(problem, { remedy: REMEDY });
  }
}

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === "string";
const isCount: Test = (value) => isWhole(value, 2 ** 32);
const isRow: Test = (value) => isWhole(value, LIMITS.tableRows.most + 1);
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const pairOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.length === 2 && value.every(test);
const recordOf =
  (test: Test): Test =>
  (value) =>
    value?.constructor === Object && Object.values(value).every(test);

function isLayer(value: unknown): boolean {
  const { name, role, names, details } = Object(value);
  const isFolded: Test = (each) => isText(each) || pairOf(isText)(each);
  const isRole = ["game", "override", "hak"].includes(role);
  return isText(name) && isRole && recordOf(listOf(isFolded))(names) && recordOf(isDetails)(details);
}

function isDetails(value: unknown): boolean {
  const { columns = [], rows = 0, blankRows = [], excerpt = [], faults = [] } = Object(value);
  const areRuns = listOf(pairOf(isRow))(blankRows) && blankRows.flat().every(isInOrder);
  return value !== null && [columns, excerpt, faults].every(listOf(isText)) && isRow(rows) && areRuns;
}

function isInOrder(row: number, at: number, rows: readonly number[]): boolean {
  return row >= (rows[at - 1] ?? 0);
}
