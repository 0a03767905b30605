import { diffFactions, type FactionDiff } from "../../aurora/factions/diff.ts";
import { Factions } from "../../aurora/factions/loaded.ts";
import { readFactionTable } from "../../aurora/factions/table-gff.ts";
import { diffGffs, type GffDiff } from "../../aurora/formats/gff/diff.ts";
import type { Gff } from "../../aurora/formats/gff/gff.ts";
import { parseGff } from "../../aurora/formats/gff/read.ts";
import { sameBytes } from "../../core/bytes.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import { stemOf } from "../../core/paths.ts";
import { diffTables, type TableDiff } from "../../core/tables/diff.ts";
import type { TalkEntry } from "../../core/talk-file.ts";
import { isReadByPosition } from "../../infinity/formats/row-order.ts";
import { convert } from "./convert.ts";
import {
  encodingOf,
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
 * How two files differ in meaning: tables by cell, GFF (binary or JSON) by field, factions by name and talk tables by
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
  const [family, other] = [FAMILIES[from], FAMILIES[to]];
  if (family !== other)
    throw new ModscryError("usage", `${before.name} is ${family}, but ${after.name} is ${other}.`, {
      remedy: "Compare two of a kind.",
    });
  if (family === FAMILIES["2da"]) return tableDifference(before, after, options);
  if (family === FAMILIES.gff) return gffDifference(before, after, options);
  return family === FAMILIES.tlk ? talkDifference(before, after, options) : bytesDifference(before, after);
}

/** For one of many files: a copy that cannot be read is compared by its bytes, with the reason. */
export function diffLeniently(before: NamedBytes, after: NamedBytes, options: DiffOptions): Difference | null {
  const bytes = bytesDifference(before, after);
  const difference = bytes && attempt(() => diffFiles(before, after, options));
  return difference instanceof ModscryError ? bytes && { ...bytes, problem: difference.message } : difference;
}

function bytesDifference({ bytes: before }: NamedBytes, { bytes: after }: NamedBytes): BytesDiff | null {
  return sameBytes(before, after) ? null : { kind: "bytes", before: before.length, after: after.length };
}

function tableDifference(before: NamedBytes, after: NamedBytes, options: DiffOptions): TableDiff | null {
  const [earlier, later] = [tableIn(before, options), tableIn(after, options)];
  if (earlier.dialect !== later.dialect) throw mixedDialects(before.name, after.name);
  const byPosition = options.byPosition || [before, after].some(({ name }) => isReadByPosition(resourceNameOf(name)));
  return diffTables(earlier, later, later.dialect === "infinity" && !byPosition) ?? null;
}

export function mixedDialects(one: string, other: string): ModscryError {
  return new ModscryError("usage", `${one} and ${other} are tables of different engines.`, {
    remedy: "See whether one has the wrong signature on its first line.",
  });
}

function gffDifference(before: NamedBytes, after: NamedBytes, options: DiffOptions): GffDiff | FactionDiff | null {
  const gffIn = (file: NamedBytes) => parsed(file, (bytes) => parseGff(bytes, encodingOf(options)));
  const [earlier, later] = [gffIn(before), gffIn(after)];
  if (earlier.type === "FAC " && later.type === "FAC " && !options.exact) {
    const factionsIn = (file: NamedBytes, gff: Gff) => parsed(file, () => new Factions(readFactionTable(gff)));
    return diffFactions(factionsIn(before, earlier), factionsIn(after, later)) ?? null;
  }
  const difference = diffGffs(earlier, later, options.exact ?? false);
  return difference.fields.length > 0 ? difference : null;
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
