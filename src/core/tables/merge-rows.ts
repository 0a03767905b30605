// Merges the versions of one row.

import { type Clashes, describeVersions } from "../merging/three-way.ts";
import { listed } from "../words.ts";
import type { Cell } from "./form.ts";
import type { Dialect } from "./table.ts";

/** One copy's row at some position or label. */
export interface RowVersion {
  readonly side: string;
  /** One for each field of the merge, and undefined where this copy lacks the column. Absent with the row. */
  readonly cells: readonly (Cell | undefined)[] | undefined;
  readonly title: string;
  /** Whether rows were inserted, removed or reordered, so that another row stands here. */
  readonly isShifted: boolean;
  /** Whether it cannot be told for the base's row: it is gone, or may be a new one in its place. */
  readonly isReplaced: boolean;
}

export interface RowPlace {
  readonly row: number;
  /** Set where the row is found by a label that is not just its running number. */
  readonly label?: string;
  readonly isPastBase: boolean;
  readonly dialect: Dialect;
  readonly fields: readonly { readonly name: string; readonly blank: Cell }[];
  readonly clashes: Clashes;
  /** Takes a new row that lost its place, where such rows are to be moved. */
  readonly displace: ((versions: readonly RowVersion[]) => void) | undefined;
}

/** How packs and the game mark a row that they keep free. */
const RESERVED = /(?<!p)reserved|unused|padding|deleted/i;
/** These can have no other meaning, so they count even where the row is filled up with zeros. */
const FILLER = /^(user|bio|cep|null|reserved|padding)_?\d*$/i;

/** The merged cells, or undefined where the row is gone. */
export function mergeRow(base: RowVersion, all: readonly RowVersion[], place: RowPlace): Cell[] | undefined {
  const versions = withoutRivals(base, all, place);
  if (base.cells ? versions.some(({ cells }) => !cells) : versions.every(({ cells }) => !cells)) return undefined;
  return place.fields.map(({ name, blank }, at) => {
    const old = base.cells?.[at];
    const start = old === undefined ? blank : old;
    if (versions.every(({ cells }) => cells?.[at] === start)) return start;
    const values = versions.flatMap(({ side, cells }) => (cells?.[at] === undefined ? [] : { side, value: cells[at] }));
    return place.clashes.value(start, values, () => ({
      kind: "cell",
      row: place.row,
      column: name,
      what: `${rowName(place, base.title || (versions[0]?.title ?? ""))}, ${name}`,
    }));
  });
}

/** Where whole rows clash, only one of them goes on, so that two are never blended. */
function withoutRivals(base: RowVersion, versions: readonly RowVersion[], place: RowPlace): readonly RowVersion[] {
  const isShifted = versions.some((version) => version.isShifted);
  const isReplaced = !isFree(base, place) && versions.some((version) => version.isReplaced || !version.cells);
  const isInDoubt = isShifted || isReplaced || place.isPastBase;
  const changed = versions.filter(
    (version) => !agree(base, version) || (isInDoubt && (version.isShifted || fillsNewColumn(base, version, place))),
  );
  if (changed.length < 2) return versions;
  const groups: [RowVersion, ...RowVersion[]][] = [];
  for (const version of changed) {
    const alike = groups.find((group) => group.every((other) => agree(other, version) && sameName(other, version)));
    if (alike) alike.push(version);
    else groups.push([version]);
  }
  if (groups.length < 2) return versions;

  const isRemoval = (version: RowVersion): boolean => filled(version).length === 0;
  const isContested = isFree(base, place) || changed.every((version) => replaces(base, version));
  const hasOneName = changed.every(({ title, isReplaced }) => isReplaced && title === changed[0]?.title);
  if (!isShifted && !isContested && (!isReplaced || hasOneName) && !changed.some(isRemoval)) return versions;
  const claims = groups.filter(([first]) => !isFree(first, place));
  const { keeper } = place.clashes.rules;
  const kept =
    claims.length > 1 &&
    keeper?.(
      place.row,
      claims.flat().map(({ side }) => side),
    );
  claims.sort((a, b) => Number(b.some(({ side }) => side === kept)) - Number(a.some(({ side }) => side === kept)));
  const standing = (): readonly RowVersion[] | undefined => {
    if (!isContested || isShifted) return clash(base, groups, place, isShifted ? "shift" : "removal");
    if (claims.length > 1 && !place.displace) return clash(base, claims, place, "row");
    for (const group of claims.slice(1)) place.displace?.(group);
    return claims[0] ?? groups[0];
  };
  const winners = standing() ?? [];
  return versions.filter((version) => winners.includes(version) || !changed.includes(version));
}

function clash(
  base: RowVersion,
  groups: readonly (readonly RowVersion[])[],
  place: RowPlace,
  kind: "row" | "shift" | "removal",
): readonly RowVersion[] | undefined {
  const rivals = groups.flat();
  const versions = rivals.map((version) => ({ side: version.side, value: version.title || null }));
  const did = (test: (version: RowVersion) => boolean, verb: string): string => {
    const names = (wanted: boolean): string =>
      listed(rivals.filter((each) => test(each) === wanted).map(({ side }) => side));
    return `${verb} ${names(true)}${rivals.every(test) ? "" : `, but changed by ${names(false)}`}`;
  };
  const sentences = {
    row: () =>
      place.label !== undefined
        ? `The label ${place.label} is a different new row in each of ${listed(rivals.map(({ side }) => side))}.`
        : `${rowName(place, "")} is a different new row in each: ${describeVersions(versions)}.`,
    shift: () => `${rowName(place, base.title)} was ${did((each) => each.isShifted, "moved from its place by")}.`,
    removal: () =>
      rivals.some((each) => filled(each).length === 0)
        ? `${rowName(place, base.title)} was ${did((each) => filled(each).length === 0, "removed by")}.`
        : `${rowName(place, base.title)} may be another row now: it was ${did((each) => each.isReplaced, "replaced or renamed by")}.`,
  };
  return place.clashes.choose(
    groups,
    {
      kind,
      row: place.row,
      ...(kind === "row" && place.label !== undefined && { label: place.label }),
      versions,
      message: sentences[kind](),
    },
    kind === "removal",
  );
}

function rowName({ row }: RowPlace, title: string): string {
  return title === "" ? `Row ${row}` : `Row ${row} (${title})`;
}

/** Whether they are alike in the columns that both have. */
function agree({ cells: ours }: RowVersion, { cells: theirs }: RowVersion): boolean {
  if (!ours || !theirs) return ours === theirs;
  return ours.every((cell, at) => cell === theirs[at] || cell === undefined || theirs[at] === undefined);
}

/** Rows that share no column agree in all that they share, so their names must tell them apart. */
function sameName(a: RowVersion, b: RowVersion): boolean {
  return a.title === b.title || (a.cells?.some((cell, at) => cell && cell === b.cells?.[at]) ?? false);
}

function fillsNewColumn(base: RowVersion, { cells = [] }: RowVersion, { fields }: RowPlace): boolean {
  return cells.some((cell, at) => base.cells?.[at] === undefined && cell !== undefined && cell !== fields[at]?.blank);
}

function filled({ cells = [] }: RowVersion): string[] {
  return cells.filter((cell) => typeof cell === "string");
}

export function isFree(base: RowVersion, { dialect }: RowPlace): boolean {
  const cells = filled(base);
  if (cells.length === 0 || dialect !== "aurora") return cells.length === 0;
  const [mark = ""] = cells;
  return (
    (cells.length === 1 && RESERVED.test(mark)) || (FILLER.test(mark) && cells.slice(1).every((cell) => cell === "0"))
  );
}

/** Another name and mostly other cells make another row. */
function replaces(base: RowVersion, version: RowVersion): boolean {
  const kept = base.cells?.filter((cell, at) => cell && cell === version.cells?.[at]) ?? [];
  const count = filled(base).length;
  return version.title !== "" && version.title !== base.title && count > 1 && kept.length * 2 < count;
}
