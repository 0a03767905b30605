// A dialogue in the order in which it is spoken.
import { describePath, type FieldPath, listIn, numberIn, textIn } from "../../../core/schema/tree.ts";
import type { OpenRecord, RecordPlace } from "./open-record.ts";
import type { Span } from "./shown-link.ts";

export interface SpokenLine {
  /** The field that holds it. */
  readonly path: string;
  /** How many choices lead to it. */
  readonly depth: number;
  /** It is one of several that may come here. Otherwise it follows the line above it. */
  readonly isChoice: boolean;
  readonly isPlayer: boolean;
  readonly text: string;
  /** Its condition, its speaker, its action and the like, each after a word that says which. */
  readonly details: readonly (readonly [word: string, value: readonly Span[]])[];
  /** It is set out in full elsewhere. */
  readonly isRepeat: boolean;
  /** Nothing in this file leads to it. */
  readonly isLoose: boolean;
}

/** A way to a line. */
interface Way {
  readonly to: FieldPath;
  readonly condition?: readonly Span[];
  /** The toolset's link to a line whose home is elsewhere. */
  readonly isLink?: boolean;
}

interface Grammar {
  starts(record: OpenRecord): Way[];
  /** The list of the lines that a speaker begins with. */
  readonly openings: string;
  read(record: OpenRecord, line: RecordPlace): Pick<SpokenLine, "isPlayer" | "text" | "details"> & { next: Way[] };
}

const valueAt = (record: OpenRecord, path: FieldPath, label: string): Span[] => {
  const owner = record.at(path);
  return owner ? record.value(owner, label) : [];
};

function auroraWays(record: OpenRecord, { place }: RecordPlace, label: string, nodes: string): Way[] {
  return listIn(place.struct, label).map((way, at) => ({
    to: [nodes, numberIn(way, "Index") ?? 0],
    condition: valueAt(record, [...place.path, label, at], "Active"),
    isLink: numberIn(way, "IsChild") === 1,
  }));
}

const AURORA: Grammar = {
  openings: "EntryList",
  starts: (record) => auroraWays(record, record.at([]) as RecordPlace, "StartingList", "EntryList"),
  read(record, line) {
    const isPlayer = line.place.path[0] === "ReplyList";
    const quest = textIn(line.place.struct, "Quest")
      ? [...record.value(line, "Quest"), { text: " " }, ...record.value(line, "QuestEntry")]
      : [];
    return {
      isPlayer,
      text: record.words(line, "Text") ?? record.value(line, "Text")[2]?.text ?? "",
      details: [
        ["said by", record.value(line, "Speaker")],
        ["runs", record.value(line, "Script")],
        ["sound", record.value(line, "Sound")],
        ["journal", quest],
      ],
      next: isPlayer
        ? auroraWays(record, line, "EntriesList", "EntryList")
        : auroraWays(record, line, "RepliesList", "ReplyList"),
    };
  },
};

const INFINITY: Grammar = {
  openings: "states",
  // The engine tries the states in the order of their triggers.
  starts: (record) =>
    listIn(record.root, "states")
      .map((state, at) => ({ at, trigger: numberIn(state, "trigger") ?? -1 }))
      .filter(({ trigger }) => trigger >= 0)
      .sort((a, b) => a.trigger - b.trigger)
      .map(({ at, trigger }) => ({
        to: ["states", at],
        condition: valueAt(record, ["stateTriggers", trigger], "text"),
      })),
  read(record, line) {
    const { path, struct } = line.place;
    const said = (label: string): string =>
      record.meaning(line, label)?.points ? (record.words(line, label) ?? `strref:${numberIn(struct, label)}`) : "";
    if (path.length === 2) {
      const next = listIn(struct, "transitions").map((_, at): Way => {
        const to = [...path, "transitions", at];
        return { to, condition: valueAt(record, [...to, "trigger"], "text") };
      });
      return { isPlayer: false, text: said("text"), details: [], next };
    }
    const state = numberIn(struct, "nextState") ?? 0;
    const staysHere = record.meaning(line, "nextState")?.indexInto !== undefined;
    const leaves = !staysHere && record.meaning(line, "nextDialogue")?.points !== undefined;
    return {
      isPlayer: true,
      text: said("text"),
      details: [
        ["runs", valueAt(record, [...path, "action"], "text")],
        ["journal", [{ text: said("journal") }]],
        ["goes on in", leaves ? [...record.value(line, "nextDialogue"), { text: `, state ${state}` }] : []],
      ],
      next: staysHere ? [{ to: ["states", state] }] : [],
    };
  },
};

export function conversation(record: OpenRecord): SpokenLine[] {
  const grammar = record.workspace.engine.id === "aurora" ? AURORA : INFINITY;
  const [lines, told] = [[] as SpokenLine[], new Set<string>()];
  const tell = (start: Way, isLoose: boolean): void => {
    const pending = [{ way: start, depth: 0, isChoice: true }];
    for (let step = pending.pop(); step; step = pending.pop()) {
      const { way, depth, isChoice } = step;
      const [path, line] = [describePath(way.to), record.at(way.to)];
      const { isPlayer, text, details, next } = line
        ? grammar.read(record, line)
        : { isPlayer: false, text: `(There is no ${path}.)`, details: [], next: [] };
      const isRepeat = line !== undefined && (way.isLink === true || told.has(path));
      const all = [["if", way.condition ?? []] as const, ...(isRepeat ? [] : details)];
      const filled = all.filter(([, spans]) => spans.some((span) => span.text.trim() !== ""));
      lines.push({
        path,
        depth,
        isChoice,
        isPlayer,
        text,
        details: filled,
        isRepeat,
        isLoose: isLoose && way === start,
      });
      if (isRepeat) continue;
      told.add(path);
      const isFork = next.length > 1;
      for (const each of next.toReversed())
        pending.push({ way: each, depth: depth + Number(isFork), isChoice: isFork });
    }
  };
  for (const start of grammar.starts(record)) tell(start, false);
  for (const at of listIn(record.root, grammar.openings).keys())
    if (!told.has(describePath([grammar.openings, at]))) tell({ to: [grammar.openings, at] }, true);
  return lines;
}
