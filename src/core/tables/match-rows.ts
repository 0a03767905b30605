// What became of each row of a table in an edited copy, where rows count by position.
import { cached, groupBy } from "../maps.ts";
import type { Cell } from "./form.ts";
import { followRows, isNumbered, sharedColumns } from "./match.ts";
import type { Row, Table } from "./table.ts";

/** How many rows may be compared in all, when looking for one that a changed row is more like. */
const COMPARISONS = 2_000_000;

/** A copy's rows, in the columns that the other copy has too. */
class Rows {
  readonly count: number;
  readonly #table: Table;
  readonly #readers: readonly ((row: Row) => Cell)[];
  readonly #cells = new Map<number, readonly Cell[]>();
  readonly #indexes = new Map<unknown, ReadonlyMap<string, readonly number[]>>();

  constructor(table: Table, readers: readonly ((row: Row) => Cell)[]) {
    [this.count, this.#table, this.#readers] = [table.rows.length, table, readers];
  }

  cell(at: number, column: number): Cell {
    const row = this.#table.rows[at];
    return (row && this.#readers[column]?.(row)) ?? null;
  }

  cells(at: number): readonly Cell[] {
    return cached(this.#cells, at, () => this.#readers.map((_, column) => this.cell(at, column)));
  }

  /** The positions of the rows that have a key. */
  withKey(keyOf: (rows: Rows, at: number) => string, key: string): readonly number[] {
    const index = cached(this.#indexes, keyOf, () => groupBy(this.#table.rows.keys(), (at) => keyOf(this, at)));
    return index.get(key) ?? [];
  }
}

/**
 * Follows rows by name, and else by their cells. It says that a row is the same one only where no swap, move or
 * replacement explains the copy as well.
 */
export class RowTrace {
  /** The positions that hold another row of the original than they did, or whose row now stands elsewhere. */
  readonly shifted = new Set<number>();
  /** For each row that is not where it was: its position now, or null where it is gone or cannot be told. */
  readonly places = new Map<number, number | null>();
  readonly #before: Rows;
  readonly #after: Rows;
  readonly #width: number;
  /** The column that names the rows, or -1. */
  readonly #naming: number;
  readonly #changed: ReadonlySet<number>;
  readonly #name = (rows: Rows, at: number): string => rows.cell(at, this.#naming) ?? "";
  readonly #content = (rows: Rows, at: number): string => rows.cells(at).join("\0");
  readonly #rest = (rows: Rows, at: number): string => rows.cells(at).toSpliced(this.#naming, 1).join("\0");

  constructor(before: Table, after: Table) {
    const shared = sharedColumns(before, after);
    const hasLabels = before.dialect === "infinity" && !isNumbered(before);
    const readers = (side: 0 | 1) => [
      ...(hasLabels ? [(row: Row) => row.label.toLowerCase()] : []),
      ...shared.map((pair) => pair[side].cell),
    ];
    [this.#before, this.#after] = [new Rows(before, readers(0)), new Rows(after, readers(1))];
    this.#width = readers(0).length;
    const labelled = hasLabels ? 0 : shared.findIndex(([{ name }]) => name.toLowerCase() === "label");
    this.#naming = labelled >= 0 ? labelled : this.#isNameLike(0) ? 0 : -1;
    this.#changed = new Set([...before.rows.keys()].filter((at) => at >= after.rows.length || this.#differs(at)));

    const slid = new Map<number, number>();
    const pairs = this.#changed.size > 0 ? followRows(before, after) : [];
    for (const [to, from = to] of pairs.entries()) if (from !== to) slid.set(from, to);
    for (const [from, to] of slid) this.shifted.add(from).add(to);
    for (const from of new Set([...this.#changed, ...this.shifted])) {
      const isEmpty = this.#before.cells(from).every((cell) => cell === null);
      const to = isEmpty ? from : this.#placeOf(from, slid.get(from));
      if (to !== from) this.places.set(from, to);
    }
    for (const [from, to] of this.places) if (to !== null) this.shifted.add(from).add(to);
  }

  #isNameLike(column: number): boolean {
    const names = Array.from({ length: this.#before.count }, (_, at) => this.#before.cell(at, column)).filter(Boolean);
    return new Set(names).size * 2 >= names.length || names.some((name) => /^[a-z]/i.test(name ?? ""));
  }

  #differs(at: number): boolean {
    for (let column = 0; column < this.#width; column++)
      if (this.#before.cell(at, column) !== this.#after.cell(at, column)) return true;
    return false;
  }

  /** In how many cells an old row and a new one differ. It stops counting past `most`. */
  #distance(from: number, to: number, most = Infinity): number {
    const [old, now] = [this.#before.cells(from), this.#after.cells(to)];
    let count = 0;
    for (let column = 0; column < this.#width && count <= most; column++) if (old[column] !== now[column]) count++;
    return count;
  }

  #placeOf(from: number, slidTo: number | undefined): number | null {
    const name = this.#name(this.#before, from);
    const namesakes = name === "" ? [] : this.#after.withKey(this.#name, name);
    const [named] = namesakes.length === 1 && this.#before.withKey(this.#name, name).length === 1 ? namesakes : [];
    if (named === from) return from;
    // A row that passed its name on to a new one has not moved.
    if (named !== undefined) return this.#distance(from, named) <= this.#distance(from, from) ? named : null;
    if (slidTo !== undefined && this.#name(this.#after, slidTo) === name) return slidTo;
    if (!this.#changed.has(from)) return from;
    const twins = this.#after.withKey(this.#content, this.#content(this.#before, from));
    const isNewThere = (at: number): boolean => at >= this.#before.count || this.#changed.has(at);
    const [twin, second] = twins.length * this.#changed.size > COMPARISONS ? [] : twins.filter(isNewThere);
    if (twin !== undefined) return second === undefined && this.#differsWidely(from) ? twin : null;
    if (from >= this.#after.count || this.shifted.has(from)) return null;
    return (this.#name(this.#after, from) === name ? this.#isEdited(from) : this.#isRenamed(from)) ? from : null;
  }

  /** Among rows that are much alike, an edit can make one the twin of another by chance. */
  #differsWidely(at: number): boolean {
    return this.#distance(at, at) > 1;
  }

  /** Only the name changed, and no other row could have been the model. */
  #isRenamed(at: number): boolean {
    const name = this.#name(this.#after, at);
    return (
      name !== "" &&
      this.#distance(at, at) === 1 &&
      this.#before.withKey(this.#name, name).length === 0 &&
      this.#before.withKey(this.#rest, this.#rest(this.#before, at)).length === 1
    );
  }

  /** For a row without a name of its own: most cells stayed, and it is more like itself than like any other. */
  #isEdited(at: number): boolean {
    const distance = this.#distance(at, at);
    if (distance > 1 && distance * 2 > this.#before.cells(at).filter(Boolean).length) return false;
    const reach = Math.ceil(COMPARISONS / this.#changed.size / 2);
    for (let other = Math.max(0, at - reach); other < Math.min(this.#before.count, at + reach); other++) {
      if (other === at) continue;
      if (this.#distance(other, at, distance) < distance) return false;
      const toOther = this.#changed.has(other) ? this.#distance(at, other, distance) : Infinity;
      if (toOther <= distance && toOther < this.#distance(other, other)) return false;
    }
    return true;
  }
}
