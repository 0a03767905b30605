import { type Clashes, mergeOrder, type Side } from "../merging/three-way.ts";
import { counted, listed } from "../words.ts";
import type { Cell } from "./form.ts";
import {
  type Column,
  columnsOf,
  followRows,
  hasRepeatedLabels,
  isPadding,
  LABEL,
  marginsOf,
  titleOf,
} from "./match.ts";
import { isFree, mergeRow, type RowPlace, type RowVersion } from "./merge-rows.ts";
import type { Row, Table } from "./table.ts";

export interface TableMergeRules {
  /** Rows go by label only if this is set and no label repeats. */
  readonly byLabel: boolean;
  /** For copies made from an older table than the base: what one lacks, or has as padding, was not removed. */
  readonly keepMissing: boolean;
}

export interface Field {
  readonly key: string;
  readonly name: string;
  /** What a row has there when nobody says. */
  readonly blank: Cell;
}

export interface MergedTable {
  readonly default: Cell;
  /** Every column of any side, then the label and the surplus. */
  readonly fields: readonly Field[];
  /** The keys of the columns that stay, in order. */
  readonly columns: readonly string[];
  /** A cell for each field, and our row that it grew from. Where nothing changed, the cells may be that row's own. */
  readonly rows: readonly { readonly cells: readonly Cell[]; readonly ours: Row | undefined }[];
}

/** The first side is ours. */
export function mergeTables(
  base: Table,
  sides: readonly Side<Table>[],
  rules: TableMergeRules,
  clashes: Clashes,
): MergedTable {
  return new TableMerge(base, sides, rules, clashes).merged();
}

interface Copy extends Side<Table> {
  /** One for each field. */
  readonly columns: readonly (Column | undefined)[];
  /** The positions that an insertion or removal has given to another row. */
  readonly shifted: ReadonlySet<number>;
}

type Slot = { cells: readonly Cell[] | undefined; readonly ours: Row | undefined; isFree: boolean };

class TableMerge {
  readonly #base: Copy;
  readonly #sides: readonly Copy[];
  readonly #fields: readonly Field[];
  readonly #columnKeys: readonly string[];
  readonly #default: Cell;
  readonly #byLabel: boolean;
  readonly #keepMissing: boolean;
  readonly #isAurora: boolean;
  readonly #hasOneHeader: boolean;
  readonly #clashes: Clashes;
  readonly #displaced: { readonly from: number; readonly versions: readonly RowVersion[] }[] = [];
  /** The fields in which some side wrote something new. */
  readonly #written = new Set<number>();

  constructor(base: Table, sides: readonly Side<Table>[], { byLabel, keepMissing }: TableMergeRules, clashes: Clashes) {
    const tables = [...sides.map(({ content }) => content), base];
    [this.#clashes, this.#keepMissing, this.#isAurora] = [clashes, keepMissing, base.dialect === "aurora"];
    this.#byLabel = byLabel && !tables.some(hasRepeatedLabels);
    const defaults = sides.map(({ name, content }) => ({ side: name, value: content.default }));
    this.#default = clashes.value(base.default, defaults, () => ({ kind: "default", what: "The default value" }));

    const keysOf = (table: Table): string[] => columnsOf(table).map(({ key }) => key);
    const names = new Map(
      tables
        .toReversed()
        .flatMap(columnsOf)
        .map(({ key, name }) => [key, name]),
    );
    this.#columnKeys = mergeOrder(keysOf(base), (keepMissing ? tables : tables.slice(0, -1)).map(keysOf));
    this.#hasOneHeader = this.#isAurora && new Set(tables.map((table) => keysOf(table).join("\n"))).size === 1;
    const blank = this.#isAurora ? null : this.#default;
    this.#fields = [
      ...this.#columnKeys.map((key) => ({ key, name: names.get(key) ?? "", blank })),
      ...marginsOf(base).map(({ key, name }) => ({ key, name, blank: null })),
    ];
    const copyOf = (side: Side<Table>): Copy => {
      const own = new Map([...columnsOf(side.content), ...marginsOf(side.content)].map((each) => [each.key, each]));
      const shifted = this.#byLabel || side.content === base ? new Set<number>() : shiftedRows(base, side.content);
      return { ...side, columns: this.#fields.map(({ key }) => own.get(key)), shifted };
    };
    [this.#base, this.#sides] = [copyOf({ name: "base", content: base }), sides.map(copyOf)];
  }

  merged(): MergedTable {
    const slots = this.#rowKeys().map((key, position) => this.#slot(key, position));
    if (!this.#isAurora && !this.#byLabel) this.#refuseGaps(slots);
    const rows = slots.filter((slot) => slot.cells);
    if (this.#byLabel) this.#warnOfPositions(rows);
    this.#warnOfLostEnd(slots);
    this.#placeDisplaced(rows);
    const stays = this.#fields.map((_, at) => this.#keepsColumn(at));
    if (this.#isAurora) this.#trimPadding(rows, stays);
    const columns = this.#columnKeys.filter((_, at) => stays[at]);
    if (this.#isAurora && columns.length === 0)
      this.#clashes.left.push({
        kind: "removal",
        versions: [],
        message: "Between them, the sides removed every column.",
      });
    return {
      default: this.#default,
      fields: this.#fields,
      columns,
      rows: rows.map(({ cells = [], ours }) => ({ cells, ours })),
    };
  }

  #rowKeys(): (string | number)[] {
    const labels = ({ content }: Copy): string[] => content.rows.map(({ label }) => label.toLowerCase());
    if (this.#byLabel) return mergeOrder(labels(this.#base), this.#sides.map(labels));
    return Array.from({ length: Math.max(...this.#lengths(), this.#base.content.rows.length) }, (_, at) => at);
  }

  #lengths(): number[] {
    return this.#sides.map(({ content }) => content.rows.length);
  }

  #slot(key: string | number, position: number): Slot {
    const rowIn = ({ content }: Copy): Row | undefined =>
      typeof key === "number" ? content.rows[key] : content.findRow(key);
    const [oldRow, ours] = [rowIn(this.#base), this.#sides[0] && rowIn(this.#sides[0])];
    // Most rows of a big table are alike in every copy, and need no cells of their own.
    if (this.#hasOneHeader && oldRow && ours && this.#sides.every((side) => isAlike(oldRow, rowIn(side), side.content)))
      return { cells: ours.written, ours, isFree: isPadding(this.#base.content, oldRow) };
    const base = this.#version(this.#base, oldRow, position);
    // A label is what finds such a row, so only a running number can be given anew.
    const isLabelled = typeof key === "string" && key !== String(position);
    const place = {
      ...this.#place(oldRow?.index ?? position, !oldRow),
      ...(isLabelled && { label: ours?.label ?? key }),
    };
    const versions = this.#sides
      .map((side) => this.#version(side, rowIn(side), position))
      .filter((version) => !this.#keepMissing || !isFree(version, place) || isFree(base, place));
    const canMove = this.#clashes.rules.moveConflicts && !isLabelled;
    const displace = (moved: readonly RowVersion[]): number =>
      this.#displaced.push({ from: position, versions: moved });
    const cells = mergeRow(base, versions, canMove ? { ...place, displace } : place);
    cells?.forEach((cell, at) => {
      if (cell !== base.cells?.[at] && cell !== this.#fields[at]?.blank) this.#written.add(at);
    });
    return { cells, ours, isFree: this.#isAurora && [base, ...versions].every(({ title }) => title === "") };
  }

  #place(row: number, isPastBase: boolean): RowPlace {
    const { dialect } = this.#base.content;
    return { row, isPastBase, dialect, fields: this.#fields, clashes: this.#clashes, displace: undefined };
  }

  /** In Aurora a row past the end reads as padding does. */
  #version({ name, content, columns, shifted }: Copy, row: Row | undefined, position: number): RowVersion {
    const cells =
      row || this.#isAurora ? columns.map((column) => column && (row ? column.cell(row) : null)) : undefined;
    return { side: name, cells, title: row ? titleOf(content, row) : "", isShifted: shifted.has(position) };
  }

  #trimPadding(slots: Slot[], stays: readonly boolean[]): void {
    const lengths = this.#lengths();
    if (this.#keepMissing || Math.max(...lengths) > this.#base.content.rows.length) return;
    slots.length = Math.max(
      Math.min(...lengths),
      slots.findLastIndex(({ cells }) => cells?.some((cell, at) => cell && stays[at])) + 1,
    );
  }

  /** The Infinity Engine has no padding, so rows below a removed one would move up. */
  #refuseGaps(slots: readonly Slot[]): void {
    const row = slots.findIndex(({ cells }) => !cells);
    if (row < 0 || !slots.slice(row).some(({ cells }) => cells) || this.#clashes.left.length > 0) return;
    const versions = this.#sides.map(({ name, content }) => ({ side: name, value: content.rows[row]?.label ?? null }));
    const removers = listed(versions.flatMap(({ side, value }) => (value === null ? side : [])));
    const message = `Row ${row} was removed by ${removers}, but rows below it stay and would lose their positions.`;
    this.#clashes.left.push({ kind: "shift", row, versions, message });
  }

  /** A copy that is cut short, or older than the base, looks just like one whose author removed the last rows. */
  #warnOfLostEnd(slots: readonly Slot[]): void {
    const base = this.#base.content;
    for (const { name, content } of this.#keepMissing ? [] : this.#sides) {
      const isLost = (row: Row): boolean =>
        this.#byLabel ? !content.findRow(row.label) : !slots[row.index]?.cells?.some(Boolean) && !isPadding(base, row);
      const lost = base.rows.slice(content.rows.length).filter(isLost);
      if (lost.length > 0)
        this.#clashes.warnings.push(
          `${name} lacks ${counted(lost.length, "row")} at the end of the base, which counts as removing them. See that it is not cut short, or older than the base.`,
        );
    }
  }

  #warnOfPositions(rows: readonly Slot[]): void {
    const at = this.#fields.findIndex(({ key }) => key === LABEL);
    const isPlaced = (label: string, position: number): boolean =>
      this.#sides.some(({ content }) => content.findRow(label)?.index === position);
    const moved = rows.flatMap(({ cells }, position) =>
      isPlaced(cells?.[at] ?? "", position) ? [] : (cells?.[at] ?? []),
    );
    if (moved.length > 0)
      this.#clashes.warnings.push(
        `Rows were matched by label, which gave ${listed(moved, { most: 5 })} a new position. If the game reads this table by position, merge with --by-position.`,
      );
  }

  /** Each goes to the next row that is padding in every copy, or else to the end. */
  #placeDisplaced(rows: Slot[]): void {
    let to = 0;
    for (const { from, versions } of this.#displaced) {
      for (to = Math.max(to, from); rows[to] && !rows[to]?.isFree; ) to++;
      to = Math.min(to, rows.length);
      const nothing = this.#version(this.#base, undefined, -1);
      const cells = mergeRow(nothing, versions, this.#place(to, true))?.map((cell, at) => {
        if (cell !== this.#fields[at]?.blank) this.#written.add(at);
        return this.#fields[at]?.key === LABEL && cell === String(from) ? String(to) : cell;
      });
      rows[to] = { cells, ours: rows[to]?.ours, isFree: false };
      for (const { side, title } of versions) this.#clashes.moves.push({ side, title, from, to });
    }
  }

  #keepsColumn(at: number): boolean {
    const removers = this.#sides.filter(({ columns }) => !columns[at]).map(({ name }) => name);
    if (this.#keepMissing || !this.#base.columns[at] || removers.length === 0) return true;
    if (!this.#written.has(at)) return false;
    const column = this.#fields[at]?.name ?? "";
    const versions = this.#sides.map(({ name, columns }) => ({ side: name, value: columns[at] ? column : null }));
    const message = `The column ${column} was removed or renamed by ${listed(removers)}, but another side wrote in it.`;
    return this.#clashes.choose(versions, { kind: "column", column, versions, message }, true)?.value !== null;
  }
}

function isAlike({ written }: Row, other: Row | undefined, { columns }: Table): boolean {
  if (written.length !== columns.length || other?.written.length !== columns.length) return false;
  return written.every((cell, at) => cell === other.written[at]);
}

function shiftedRows(base: Table, table: Table): Set<number> {
  const positions = new Set<number>();
  for (const [to, from = to] of followRows(base, table).entries()) if (from !== to) positions.add(from).add(to);
  return positions;
}
