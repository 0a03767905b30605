import { ModscryError } from "../errors.ts";
import { didYouMean } from "../words.ts";

/** Infinity's `2DA V1.0` or Aurora's `2DA V2.0`. */
export type Dialect = "infinity" | "aurora";

/** Something about a table's text that its cells no longer show. */
export interface Irregularity {
  readonly kind:
    | "no-signature"
    | "odd-signature"
    | "encrypted"
    | "bom"
    | "utf-16"
    | "cr-line-ends"
    | "blank-line"
    | "indented-row"
    | "unclosed-quote";
  readonly line: number;
}

export interface Row {
  /** Position, from 0. */
  readonly index: number;
  readonly label: string;
  /** Line in the file, from 1. */
  readonly line: number;
  /** The cells as written: fewer or more than there are columns, perhaps. Null is Aurora's empty cell. */
  readonly written: readonly (string | null)[];
}

export interface TableContent {
  readonly dialect: Dialect;
  readonly default: string | null;
  readonly columns: readonly string[];
  /** The line that names the columns, from 1. */
  readonly headerLine: number;
  readonly rows: readonly Row[];
  readonly irregularities: readonly Irregularity[];
}

/** A 2DA as the engine reads it. Labels match in any letter case, and the first of a repeated label wins. */
export class Table implements TableContent {
  readonly dialect: Dialect;
  readonly default: string | null;
  readonly columns: readonly string[];
  readonly headerLine: number;
  readonly rows: readonly Row[];
  readonly irregularities: readonly Irregularity[];
  #columnPositions: ReadonlyMap<string, number> | undefined;
  #rowPositions: ReadonlyMap<string, number> | undefined;

  constructor(content: TableContent) {
    this.dialect = content.dialect;
    this.default = content.default;
    this.columns = content.columns;
    this.headerLine = content.headerLine;
    this.rows = content.rows;
    this.irregularities = content.irregularities;
  }

  columnIndex(name: string): number | undefined {
    this.#columnPositions ??= firstPositions(this.columns);
    return this.#columnPositions.get(name.toLowerCase());
  }

  findRow(label: string): Row | undefined {
    this.#rowPositions ??= firstPositions(this.rows.map((row) => row.label));
    return this.rows[this.#rowPositions.get(label.toLowerCase()) ?? -1];
  }

  /** As `findRow`, but an unknown label is an error with near matches. */
  row(label: string): Row {
    const row = this.findRow(label);
    if (row) return row;
    const labels = this.rows.map((each) => each.label);
    throw new ModscryError("not-found", `The table has no row "${label}".`, { remedy: didYouMean(label, labels) });
  }

  /** What the engine gets for a row (or its position) and a column (or its position), whether they exist or not. */
  cell(row: Row | number | undefined, column: string | number): string | null {
    const written = (typeof row === "number" ? this.rows[row] : row)?.written;
    const at = typeof column === "number" ? column : this.columnIndex(column);
    if (!written || at === undefined || at < 0 || at >= this.columns.length) return this.default;
    return written[at] ?? (this.dialect === "infinity" ? this.default : null);
  }

  /** One cell for each column. */
  cells(row: Row): (string | null)[] {
    return this.columns.map((_, column) => this.cell(row, column));
  }

  /** A cell as the engine reads a number. Undefined where it holds none, which the engines mostly take as 0. */
  integer(row: Row | number | undefined, column: string | number): number | undefined {
    const pattern = this.dialect === "aurora" ? /^[+-]?(0x[\da-f]+|\d+)/i : /^[+-]?\d+/;
    const digits = pattern.exec(this.cell(row, column) ?? "")?.[0];
    if (digits === undefined) return undefined;
    const size = BigInt(digits.replace(/^[+-]/, ""));
    return Number(BigInt.asIntN(32, digits.startsWith("-") ? -size : size));
  }
}

function firstPositions(labels: readonly string[]): Map<string, number> {
  const positions = new Map<string, number>();
  for (let at = labels.length - 1; at >= 0; at--) positions.set(labels[at]?.toLowerCase() ?? "", at);
  return positions;
}
