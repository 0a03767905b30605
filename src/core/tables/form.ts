import { ModscryError } from "../errors.ts";
import type { Dialect, Table } from "./table.ts";

export type Cell = string | null;

/** How one dialect of 2DA is written. */
export interface TableForm {
  readonly dialect: Dialect;
  readonly signature: string;
  /** Matches each label or cell of a line, with its quotes. */
  readonly token: RegExp;
  parse(bytes: Uint8Array, encoding: string): Table;
  /** A value as it stands in a line. Throws where the dialect cannot hold it. */
  spell(value: string): string;
  /** What stands for a cell that holds nothing. */
  blank(defaultValue: Cell): string;
  defaultLine(defaultValue: Cell): string;
  /** A file's plain text, and the way back to the form that it was stored in. */
  unwrap(bytes: Uint8Array): { readonly plain: Uint8Array; wrap(plain: Uint8Array): Uint8Array };
}

export function unfitCell(value: string, why: string): ModscryError {
  return new ModscryError("refused", `${JSON.stringify(value)} cannot go in this table: ${why}.`, {
    remedy: "Change the value.",
  });
}

/** Tokens at the given offsets, as far as their lengths allow. */
export function alignedLine(tokens: readonly string[], offsets: readonly number[]): string {
  let line = "";
  for (const [at, token] of tokens.entries()) line = (at === 0 ? "" : `${line} `.padEnd(offsets[at] ?? 0)) + token;
  return line;
}
