export interface Cursor {
  readonly row: number;
  readonly column: number;
}

const PAGE = 15;

/** Where a key takes the cursor of a grid, as in a spreadsheet. Undefined for any other key. */
export function moved(
  event: KeyboardEvent,
  { row, column }: Cursor,
  rows: number,
  columns: number,
): Cursor | undefined {
  const targets: Record<string, Partial<Cursor>> = {
    ArrowUp: { row: row - 1 },
    ArrowDown: { row: row + 1 },
    ArrowLeft: { column: column - 1 },
    ArrowRight: { column: column + 1 },
    PageUp: { row: row - PAGE },
    PageDown: { row: row + PAGE },
    Home: event.ctrlKey ? { row: 0 } : { column: 0 },
    End: event.ctrlKey ? { row: rows } : { column: columns },
  };
  // Alt with an arrow is Back or Forward.
  if (!targets[event.key] || event.altKey) return undefined;
  event.preventDefault();
  const next = { row, column, ...targets[event.key] };
  const within = (value: number, count: number): number => Math.max(0, Math.min(value, count - 1));
  return { row: within(next.row, rows), column: within(next.column, columns) };
}
