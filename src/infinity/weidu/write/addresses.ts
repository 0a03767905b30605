// Places in a record as WeiDU expressions. They read the file's own offsets, which other mods may have changed.
import { INTEGER_SIZES, type Layout, type NumberPart, type SectionPart } from "../../../core/schema/binary-layout.ts";

/** An expression for where a record starts. The header's is empty. */
export type Address = string;

const WIDTHS = { 1: "BYTE", 2: "SHORT", 4: "LONG" } as const;

export function hex(value: number): string {
  return `0x${value.toString(16)}`;
}

/** WeiDU has no negative literals, and reads large ones only as hexadecimal. */
export function literal(value: number): string {
  return value < 0 ? `"${value}"` : value > 0x7fffffff ? hex(value) : String(value);
}

export function offset(record: Address, at: number): string {
  return record === "" ? hex(at) : at === 0 ? record : `(${record} + ${hex(at)})`;
}

export function read(record: Address, { type, at }: NumberPart): string {
  return `(${type === "short" ? "S" : ""}${WIDTHS[INTEGER_SIZES[type]]}_AT ${offset(record, at)})`;
}

export function write(record: Address, { type, at }: NumberPart, value: string): string {
  return `WRITE_${WIDTHS[INTEGER_SIZES[type]]} ${offset(record, at)} ${value}`;
}

/** Switches only the flags that differ, so that those which another mod has set stay. */
export function switched(record: Address, part: NumberPart, before: number, after: number): string[] {
  const [on, off] = [(after & ~before) >>> 0, (before & ~after) >>> 0];
  const kept = off === 0 ? "THIS" : `(THIS BAND ${hex(~off >>> 0)})`;
  const value = on === 0 ? kept : `(${kept} BOR ${hex(on)})`;
  return [write(record, part, value)];
}

/** The section of the header that holds a list's records: the list itself, or the pool that it is a slice of. */
export function storeOf(header: Layout, list: SectionPart): readonly [label: string, part: SectionPart] | undefined {
  return header.sections.find(([, part]) =>
    list.isSlice ? part.holds === "pool" && part.layouts[0] === list.layouts[0] : part === list,
  );
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
