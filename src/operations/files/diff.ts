import { diffFactions, type FactionDiff } from "../../aurora/factions/diff.ts";
import { Factions } from "../../aurora/factions/loaded.ts";
import { readFactionTable } from "../../aurora/factions/table-gff.ts";
import { type ConversationLine, diffConversation } from "../../aurora/merging/conversation.ts";
import { sameBytes, signatureOf, sourceOf } from "../../core/bytes.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import { diffTrees, type FieldChange } from "../../core/schema/diff.ts";
import { fieldText, isEmptyText } from "../../core/schema/diff-values.ts";
import type { Field, Tree } from "../../core/schema/tree.ts";
import { diffTables, type TableDiff } from "../../core/tables/diff.ts";
import type { TalkEntry } from "../../core/talk-file.ts";
import type { Workspace } from "../../core/workspace.ts";
import { rowsReadBy } from "../../infinity/formats/row-order.ts";
import { contextFor, type RecordKind, recordKindOf, treeIn } from "../merging/records.ts";
import { convert } from "./convert.ts";
import {
  type FileKind,
  type FileOptions,
  kindOf,
  type NamedBytes,
  parsed,
  resourceNameOf,
  tableIn,
} from "./file-kind.ts";
import { talkIn } from "./talk-files.ts";

export interface DiffOptions extends FileOptions {
  /** Counts float noise too, and compares factions field by field. */
  readonly exact?: boolean | undefined;
  /** Matches an Infinity table's rows by position, as is done anyway for those known to be read so. */
  readonly byPosition?: boolean | undefined;
  /** The game, whose IDS files give names to a record's numbers. */
  readonly workspace?: Workspace | undefined;
}

/** For a GFF, and as `record` for an Infinity Engine record. */
export interface GffDiff {
  readonly kind: "gff" | "record";
  readonly fields: readonly FieldChange[];
  /** How many floats differ by noise alone, and are not listed. */
  readonly noise: number;
  /** For a Neverwinter Nights dialogue: the lines that changed, under those that lead to them. */
  readonly conversation?: readonly ConversationLine[];
}

export interface TalkDiff {
  readonly kind: "talk";
  readonly language: { readonly before: number; readonly after: number } | null;
  /** Null for an entry that is empty or past the end. */
  readonly entries: readonly {
    readonly id: number;
    readonly before: TalkEntry | null;
    readonly after: TalkEntry | null;
  }[];
}

/** For files that are not compared by meaning. */
export interface BytesDiff {
  readonly kind: "bytes";
  readonly before: number;
  readonly after: number;
  /** Why one of them could not be read as what its name says. */
  readonly problem?: string;
}

export type Difference = TableDiff | GffDiff | FactionDiff | TalkDiff | BytesDiff;

const FAMILIES: Readonly<Record<FileKind, string>> = {
  "2da": "a table",
  gff: "a GFF",
  "gff-json": "a GFF",
  tlk: "a talk table",
  "tlk-json": "a talk table",
  csv: "another kind of file",
  other: "another kind of file",
};

/**
 * How two files differ in meaning: tables by cell, GFF (binary or JSON) and Infinity records by field, factions by name and talk tables by
 * string. Null where the game would read the same in both.
 *
 * @example
 * const difference = diffFiles({ name: "a/feat.2da", bytes: older }, { name: "b/feat.2da", bytes: newer });
 * if (difference?.kind === "table") difference.cells[0] // { row: 4, column: "MINSTR", before: "13", after: "15", … }
 */
export function diffFiles(before: NamedBytes, after: NamedBytes, options: DiffOptions = {}): Difference | null {
  const [from, to] = [kindOf(before), kindOf(after)];
  const asTable = (csv: NamedBytes): NamedBytes => ({ name: `${stemOf(csv.name)}.2da`, bytes: convert(csv, options) });
  if (from === "csv" && to === "2da") return tableDifference(asTable(before), after, options);
  if (from === "2da" && to === "csv") return tableDifference(before, asTable(after), options);
  const [earlier, later] = [before, after].map(recordKindOf);
  if (earlier?.engine === "infinity" && later?.engine === "infinity") {
    requireOneType(before, after);
    return recordDifference(later, before, after, options);
  }
  const [family, other] = [FAMILIES[from], FAMILIES[to]];
  if (family !== other)
    throw new ModscryError("usage", `${before.name} is ${family}, but ${after.name} is ${other}.`, {
      remedy: "Compare two of a kind.",
    });
  if (family === FAMILIES["2da"]) return tableDifference(before, after, options);
  const record = later ?? earlier;
  if (record) return recordDifference(record, before, after, options);
  return family === FAMILIES.tlk ? talkDifference(before, after, options) : bytesDifference(before, after);
}

/** For one of many files: a copy that cannot be read is compared by its bytes, with the reason. */
export function diffLeniently(before: NamedBytes, after: NamedBytes, options: DiffOptions): Difference | null {
  const bytes = bytesDifference(before, after);
  const difference = bytes && attempt(() => diffFiles(before, after, options));
  return difference instanceof ModscryError ? bytes && { ...bytes, problem: difference.message } : difference;
}

function requireOneType(before: NamedBytes, after: NamedBytes): void {
  const [one, other] = [before, after].map(({ name }) => extensionOf(resourceNameOf(name)));
  if (one !== other && signatureOf(sourceOf(before.bytes)) !== signatureOf(sourceOf(after.bytes)))
    throw new ModscryError("usage", `${before.name} and ${after.name} are records of different types.`, {
      remedy: "Compare two of a kind.",
    });
}

function bytesDifference({ bytes: before }: NamedBytes, { bytes: after }: NamedBytes): BytesDiff | null {
  return sameBytes(before, after) ? null : { kind: "bytes", before: before.length, after: after.length };
}

function tableDifference(before: NamedBytes, after: NamedBytes, options: DiffOptions): TableDiff | null {
  const [earlier, later] = [tableIn(before, options), tableIn(after, options)];
  if (earlier.dialect !== later.dialect) throw mixedDialects(before.name, after.name);
  const byPosition =
    options.byPosition || rowsReadBy([before, after].map(({ name }) => resourceNameOf(name))) === "position";
  return diffTables(earlier, later, later.dialect === "infinity" && !byPosition) ?? null;
}

export function mixedDialects(one: string, other: string): ModscryError {
  return new ModscryError("usage", `${one} and ${other} are tables of different engines.`, {
    remedy: "See whether one has the wrong signature on its first line.",
  });
}

function recordDifference(
  kind: RecordKind,
  before: NamedBytes,
  after: NamedBytes,
  options: DiffOptions,
): Difference | null {
  const [earlier, later] = [before, after].map((file) => treeIn(kind, file, options)) as [Tree, Tree];
  if (earlier.type === "FAC " && later.type === "FAC " && !options.exact) {
    const factionsIn = (file: NamedBytes, tree: Tree) => parsed(file, () => new Factions(readFactionTable(tree)));
    return diffFactions(factionsIn(before, earlier), factionsIn(after, later)) ?? null;
  }
  return treeDifference(kind, after.name, earlier, later, options);
}

/** All that a record holds, as what was added or removed. Null for any other file, and for one that cannot be read. */
export function diffWithNothing(file: NamedBytes, isAdded: boolean, options: DiffOptions): GffDiff | null {
  const kind = recordKindOf(file);
  const tree = kind && attempt(() => treeIn(kind, file, options));
  if (!kind || !tree || tree instanceof ModscryError) return null;
  const fields = tree.root.fields.flatMap((field): Field | [] =>
    field.type === "list" ? { ...field, value: [] } : isEmptyText(fieldText(field)) ? field : [],
  );
  const nothing = { ...tree, root: { ...tree.root, fields } };
  return treeDifference(kind, file.name, isAdded ? nothing : tree, isAdded ? tree : nothing, options);
}

function treeDifference(
  kind: RecordKind,
  name: string,
  earlier: Tree,
  later: Tree,
  options: DiffOptions,
): GffDiff | null {
  const [schema, context] = [kind.format.schemaOf(later), contextFor(kind, name, options)];
  const { fields, noise } = diffTrees(earlier, later, schema, context, options);
  if (fields.length === 0) return null;
  const isDialogue = earlier.type === "DLG " && later.type === "DLG " && !options.exact;
  return {
    kind: kind.engine === "aurora" ? "gff" : "record",
    fields: fields.map(({ steps: _, oldSteps: __, ...change }) => change),
    noise,
    ...(isDialogue && {
      conversation: diffConversation(earlier, later, fields, schema, context, options.workspace?.talk),
    }),
  };
}

function talkDifference(before: NamedBytes, after: NamedBytes, options: DiffOptions): TalkDiff | null {
  const entriesIn = (file: NamedBytes): [language: number, entries: (TalkEntry | null)[]] => {
    const { talk } = talkIn(file, options);
    const filled = (entry?: TalkEntry): TalkEntry | null => (entry?.text || entry?.sound ? entry : null);
    return [talk.language, parsed(file, () => Array.from({ length: talk.count }, (_, id) => filled(talk.entry(id))))];
  };
  const [[oldLanguage, earlier], [language, later]] = [entriesIn(before), entriesIn(after)];
  const entries = Array.from({ length: Math.max(earlier.length, later.length) }, (_, id) => {
    return { id, before: earlier[id] ?? null, after: later[id] ?? null };
  }).filter(
    ({ before, after }) =>
      before?.text !== after?.text ||
      before?.sound !== after?.sound ||
      Math.fround(before?.soundLen ?? 0) !== Math.fround(after?.soundLen ?? 0),
  );
  if (oldLanguage === language && entries.length === 0) return null;
  return {
    kind: "talk",
    language: oldLanguage === language ? null : { before: oldLanguage, after: language },
    entries,
  };
}
