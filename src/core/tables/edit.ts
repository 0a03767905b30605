import { ModscryError } from "../errors.ts";
import { linesWithEnds, type StoredText, storedText, withoutEnd } from "../stored-text.ts";
import { WESTERN } from "../text.ts";
import { counted, didYouMean } from "../words.ts";
import { alignedLine, type Cell, type TableForm } from "./form.ts";
import type { Table } from "./table.ts";

interface RowText {
  /** The blank lines above it. */
  readonly above: string;
  line: string;
}

/**
 * Changes a 2DA's text in place. Its layout, line ends, surplus cells, byte-order mark and encryption all stay.
 * A row is a position, a column is a position or a name, and null is a cell that holds nothing.
 *
 * @example
 * const editor = new TableEditor(AURORA_TABLE, bytes);
 * editor.setCell(2, "Label", "Mooring post");
 * editor.bytes()
 */
export class TableEditor {
  /** As it was before any edit. */
  readonly table: Table;
  readonly #form: TableForm;
  readonly #text: StoredText;
  readonly #wrap: (plain: Uint8Array) => Uint8Array;
  readonly #lineEnd: string;
  readonly #lacksLastEnd: boolean;
  readonly #top: string[];
  readonly #header: RowText;
  readonly #bottom: string;
  readonly #columns: string[];
  #rows: RowText[];
  #default: Cell;
  #offsets: number[] | undefined;

  /** `table` is for a caller who has parsed these bytes already. */
  constructor(form: TableForm, bytes: Uint8Array, encoding: string = WESTERN, table = form.parse(bytes, encoding)) {
    const { plain, wrap } = form.unwrap(bytes);
    [this.table, this.#form, this.#wrap, this.#columns] = [table, form, wrap, [...table.columns]];
    this.#default = table.default;
    this.#text = storedText(plain, encoding);

    const lines = linesWithEnds(this.#text.units);
    this.#lineEnd = /\r?\n|\r$/.exec(lines[0] ?? "")?.[0] ?? "\r\n";
    const lastLine = table.rows.at(-1)?.line ?? table.headerLine;
    const last = lines[lastLine - 1] ?? "";
    this.#lacksLastEnd = !last.endsWith(this.#lineEnd.slice(-1));
    if (this.#lacksLastEnd) lines[lastLine - 1] = last + this.#lineEnd;
    this.#top = lines.slice(0, table.headerLine - 1);
    this.#header = { above: "", line: lines[table.headerLine - 1] ?? "" };
    this.#rows = table.rows.map(({ line }, at) => ({
      above: lines.slice(table.rows[at - 1]?.line ?? table.headerLine, line - 1).join(""),
      line: lines[line - 1] ?? "",
    }));
    this.#bottom = lines.slice(lastLine).join("");
  }

  get columns(): readonly string[] {
    return this.#columns;
  }

  get rowCount(): number {
    return this.#rows.length;
  }

  setCell(row: number, column: string | number, value: Cell): void {
    this.#splice(this.#row(row), this.#position(column) + 1, 1, this.#spell(value), row);
  }

  /** Writes a row afresh, in line with the header. Without a label, it is numbered. */
  setRow(row: number, cells: readonly Cell[], label = String(row)): void {
    if (cells.length > this.#columns.length)
      throw new ModscryError(
        "usage",
        `The row has ${cells.length} cells, for ${counted(this.#columns.length, "column")}.`,
      );
    const target = this.#row(row);
    this.#offsets ??= [0, ...this.#tokens(this.#header.line).map((token) => token.index)];
    const tokens = [label, ...this.#columns.map((_, at) => cells[at] ?? null)].map((cell) => this.#spell(cell));
    const text = this.#header.line.includes("\t") ? tokens.join("\t") : alignedLine(tokens, this.#offsets);
    target.line = text + target.line.slice(withoutEnd(target.line).length);
  }

  setLabel(row: number, label: string): void {
    this.#splice(this.#row(row), 0, 1, this.#spell(label), row);
  }

  /** Replaces whatever follows a row's last cell. */
  setSurplus(row: number, words: readonly string[]): void {
    const [target, first] = [this.#row(row), this.#columns.length + 1];
    for (let at = this.#tokens(target.line).length - 1; at >= first; at--) this.#remove(target, at);
    for (const [at, word] of words.entries()) this.#splice(target, first + at, 0, this.#spell(word), row);
  }

  /** Appends a row and gives its position. */
  addRow(cells: readonly Cell[] = [], label?: string): number {
    const row = this.#rows.push({ above: "", line: this.#lineEnd }) - 1;
    this.setRow(row, cells, label);
    return row;
  }

  /** Keeps only these rows, in this order. */
  keepRows(rows: readonly number[]): void {
    this.#rows = rows.map((row) => this.#row(row));
  }

  /** A short row is filled up first, and a long row's surplus stays surplus. */
  addColumn(name: string, fill: Cell | ((row: number) => Cell) = null, at = this.#columns.length): void {
    this.#splice(this.#header, at, 0, this.#spellName(name));
    for (const [position, row] of this.#rows.entries())
      this.#splice(row, at + 1, 0, this.#spell(typeof fill === "function" ? fill(position) : fill), position);
    this.#columns.splice(at, 0, name);
  }

  renameColumn(column: string | number, name: string): void {
    const at = this.#position(column);
    this.#splice(this.#header, at, 1, this.#spellName(name));
    this.#columns[at] = name;
  }

  removeColumn(column: string | number): void {
    const at = this.#position(column);
    this.#remove(this.#header, at);
    for (const row of this.#rows) this.#remove(row, at + 1);
    this.#columns.splice(at, 1);
  }

  /** Cells that short rows lack follow the new default, where the dialect reads them so. */
  setDefault(value: Cell): void {
    const at = Math.max(
      1,
      this.#top.findLastIndex((line) => line.trim() !== ""),
    );
    this.#default = value;
    this.#top[at] = this.#text.unitsOf(this.#form.defaultLine(value)) + this.#lineEnd;
  }

  bytes(): Uint8Array {
    const rows = this.#rows.map(({ above, line }) => above + line);
    const text = [...this.#top, this.#header.line, ...rows, this.#bottom].join("");
    const surplus = this.#lacksLastEnd && text.endsWith(this.#lineEnd) ? this.#lineEnd.length : 0;
    return this.#wrap(this.#text.bytesOf(text.slice(0, text.length - surplus)));
  }

  #row(position: number): RowText {
    const row = this.#rows[position];
    if (row) return row;
    throw new ModscryError("not-found", `The table has no row ${position}: it has ${counted(this.rowCount, "row")}.`);
  }

  #position(column: string | number): number {
    const wanted = String(column).toLowerCase();
    const at = typeof column === "number" ? column : this.#columns.findIndex((name) => name.toLowerCase() === wanted);
    if (this.#columns[at] !== undefined) return at;
    throw new ModscryError("not-found", `The table has no column "${column}".`, {
      remedy: didYouMean(wanted, this.#columns),
    });
  }

  #spell(value: Cell): string {
    return this.#text.unitsOf(value ? this.#form.spell(value) : this.#form.blank(this.#default));
  }

  #spellName(name: string): string {
    if (name === "") throw new ModscryError("usage", "A column needs a name.");
    return this.#spell(name);
  }

  #tokens(line: string): RegExpExecArray[] {
    return [...withoutEnd(line).matchAll(this.#form.token)];
  }

  /** Puts a token in place of the one at `at`, or before it. `row` labels a line that was blank. */
  #splice(target: RowText, at: number, replaced: 0 | 1, token: string, row = 0): void {
    if (target === this.#header) this.#offsets = undefined;
    const { line } = target;
    const tokens = this.#tokens(line);
    const gap = line.includes("\t") ? "\t" : "  ";
    const old = tokens[at];
    if (old) {
      target.line = line.slice(0, old.index) + token + (replaced ? "" : gap + old[0]) + line.slice(endOf(old));
      return;
    }
    const last = tokens.at(-1);
    const end = last ? endOf(last) : 0;
    const isQuoteOpen = this.#form.dialect === "aurora" && (last?.[0].split('"').length ?? 1) % 2 === 0;
    const missing = Array.from({ length: at - tokens.length }, (_, each) =>
      this.#spell(last || each > 0 ? null : String(row)),
    );
    const added = [...missing, token].join(gap);
    target.line = line.slice(0, end) + (isQuoteOpen ? '"' : "") + (last ? gap : "") + added + line.slice(end);
  }

  #remove(target: RowText, at: number): void {
    if (target === this.#header) this.#offsets = undefined;
    const tokens = this.#tokens(target.line);
    const [before, old, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
    if (!old) return;
    const [start, end] = after ? [old.index, after.index] : [before ? endOf(before) : 0, endOf(old)];
    target.line = target.line.slice(0, start) + target.line.slice(end);
  }
}

function endOf(token: RegExpExecArray): number {
  return token.index + token[0].length;
}
