import { append } from "../maps.ts";
import { type Clashes, mergeOrder, type Renumbering, type Side } from "../merging/three-way.ts";
import { listed } from "../words.ts";
import type { Cell } from "./form.ts";
import {
  type Column,
  columnsOf,
  hasRepeatedLabels,
  isNumbered,
  isPadding,
  LABEL,
  marginsOf,
  titleOf,
} from "./match.ts";
import { RowTrace } from "./match-rows.ts";
import { inTheirPlaces, noteGains, refuseGaps, settleLostEnds, settleLowerCells } from "./merge-guards.ts";
import { rowNumbers } from "./merge-numbers.ts";
import { isFree, mergeRow, type RowPlace, type RowVersion } from "./merge-rows.ts";
import type { Row, Table } from "./table.ts";

export interface TableMergeRules {
  /** How the game finds a row. Where that is not known, rows go by label and must keep their positions too. */
  readonly readBy: "position" | "label" | "unknown";
  /** For copies made from an older table than the base: what only some lack, or have as padding, was not removed. */
  readonly keepMissing: boolean;
  /** For haks: what to do with a cell of the base that only a later side changed. */
  readonly lowerCells?: "take" | "skip" | "ask" | undefined;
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
  /** For the base and then each side. */
  readonly numbers: readonly Renumbering[];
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
  /** Absent where rows go by label. */
  readonly trace: RowTrace | undefined;
}

type Slot = { cells: readonly Cell[] | undefined; readonly ours: Row | undefined; isFree: boolean };

class TableMerge {
  readonly #base: Copy;
  readonly #sides: readonly Copy[];
  readonly #fields: readonly Field[];
  readonly #columnKeys: readonly string[];
  readonly #default: Cell;
  readonly #byLabel: boolean;
  readonly #rules: TableMergeRules;
  /** The base's last rows that a side lacks, and whether each stays. */
  readonly #lostEnd: ReadonlyMap<Row, boolean>;
  readonly #isAurora: boolean;
  readonly #hasOneHeader: boolean;
  readonly #clashes: Clashes;
  readonly #displaced: { readonly from: number; readonly versions: readonly RowVersion[] }[] = [];
  /** The fields in which some side wrote something new. */
  readonly #written = new Set<number>();
  /** For haks: the rows that the highest lacks, by where they come from. */
  readonly #gained = new Map<string, number[]>();

  constructor(base: Table, sides: readonly Side<Table>[], rules: TableMergeRules, clashes: Clashes) {
    const { readBy, keepMissing } = rules;
    const tables = [...sides.map(({ content }) => content), base];
    [this.#clashes, this.#rules, this.#isAurora] = [clashes, rules, base.dialect === "aurora"];
    this.#byLabel = readBy !== "position" && !tables.some(hasRepeatedLabels) && !tables.every(isNumbered);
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
      const trace = this.#byLabel || side.content === base ? undefined : new RowTrace(base, side.content);
      return { ...side, columns: this.#fields.map(({ key }) => own.get(key)), trace };
    };
    [this.#base, this.#sides] = [copyOf({ name: "base", content: base }), sides.map(copyOf)];
    this.#lostEnd = keepMissing ? new Map() : settleLostEnds(base, this.#sides, clashes);
  }

  merged(): MergedTable {
    const slots = this.#rowKeys().map((key, position) => this.#slot(key, position));
    if (!this.#isAurora && !this.#byLabel)
      refuseGaps(
        slots.map(({ cells }) => !!cells),
        this.#sides,
        this.#clashes,
      );
    const kept = slots.filter((slot) => slot.cells);
    const labelAt = this.#fields.findIndex(({ key }) => key === LABEL);
    const rows =
      this.#byLabel && this.#rules.readBy !== "label"
        ? inTheirPlaces(kept, ({ cells }) => cells?.[labelAt] ?? "", this.#base.content, this.#sides, this.#clashes)
        : kept;
    this.#placeDisplaced(rows);
    if (this.#rules.lowerCells) noteGains(this.#gained, this.#sides, this.#base.content, this.#clashes);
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
      numbers: rowNumbers(this.#sides, this.#clashes.moves, (side, row) => this.#counts(side, row, slots[row])),
    };
  }

  /** Whether what a side did to a row of the base stands in the result. A mark that kept a place free was no row. */
  #counts(side: number, row: number, slot: Slot | undefined): boolean {
    const old = this.#version(this.#base, this.#base.content.rows[row], row);
    if (isFree(old, this.#place(row, false))) return false;
    if (this.#sides[side]?.trace?.places.get(row) !== null) return true;
    return !old.cells?.every((cell, at) => cell === undefined || cell === (slot?.cells?.[at] ?? null));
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
    const isUntouched = (side: Copy): boolean => !!oldRow && isAlike(oldRow, rowIn(side), side.content);
    if (this.#hasOneHeader && oldRow && ours && this.#sides.every(isUntouched))
      return { cells: ours.written, ours, isFree: isPadding(this.#base.content, oldRow) };
    const base = this.#version(this.#base, oldRow, position);
    // A label is what finds such a row, so only a running number can be given anew.
    const isLabelled = typeof key === "string" && key !== String(position);
    const place = {
      ...this.#place(oldRow?.index ?? position, !oldRow),
      ...(isLabelled && { label: ours?.label ?? key }),
    };
    const stays = oldRow && this.#lostEnd.get(oldRow);
    const all = this.#sides
      .filter((side) => stays === undefined || stays === !!rowIn(side))
      .map((side) => this.#version(side, rowIn(side), position));
    const isBlankedByAll = this.#sides.every(rowIn) && all.every((version) => isFree(version, place));
    const keepsRow = this.#rules.keepMissing && !isFree(base, place);
    const versions = !keepsRow ? all : isBlankedByAll ? all.slice(0, 1) : all.filter((each) => !isFree(each, place));
    const canMove = this.#clashes.rules.moveConflicts && !isLabelled;
    const displace = (moved: readonly RowVersion[]): number =>
      this.#displaced.push({ from: position, versions: moved });
    const merged = mergeRow(base, versions, canMove ? { ...place, displace } : place);
    const [{ lowerCells }, top = base] = [this.#rules, versions.find((version) => version === all[0])];
    const isLower = merged && lowerCells && keepsRow && !isBlankedByAll;
    const cells = isLower ? settleLowerCells(merged, [base, top, ...all.slice(1)], place, lowerCells) : merged;
    const isNew = lowerCells && cells && all[0] && isFree(all[0], place) && !isFree({ ...base, cells }, place);
    if (isNew)
      append(
        this.#gained,
        keepsRow
          ? "the game"
          : (all.find(({ cells: own }) => own?.every((cell, at) => cell === undefined || cell === cells[at]))?.side ??
              "lower haks"),
        position,
      );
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
  #version({ name, content, columns, trace }: Copy, row: Row | undefined, position: number): RowVersion {
    const cells =
      row || this.#isAurora ? columns.map((column) => column && (row ? column.cell(row) : null)) : undefined;
    const [isShifted, isReplaced] = [
      trace?.shifted.has(position) ?? false,
      trace ? trace.places.get(position) === null : !!row && this.#isRelabelled(row),
    ];
    return { side: name, cells, title: row ? titleOf(content, row) : "", isShifted, isReplaced };
  }

  /** Whether a label of the base has been passed on to another of its rows. */
  #isRelabelled(row: Row): boolean {
    const { content } = this.#base;
    const [namesake, neighbour] = [content.findRow(row.label), content.rows[row.index]];
    const isLike = (other: Row | undefined): boolean => !!other?.written.every((cell, at) => cell === row.written[at]);
    return this.#byLabel && !!namesake && namesake !== neighbour && isLike(neighbour) && !isLike(namesake);
  }

  #trimPadding(slots: Slot[], stays: readonly boolean[]): void {
    const lengths = this.#lengths();
    if (this.#rules.keepMissing || Math.max(...lengths) > this.#base.content.rows.length) return;
    slots.length = Math.max(
      Math.min(...lengths),
      slots.findLastIndex(({ cells }) => cells?.some((cell, at) => cell && stays[at])) + 1,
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
    if (this.#rules.keepMissing || !this.#base.columns[at] || removers.length === 0) return true;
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
