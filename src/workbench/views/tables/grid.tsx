import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Sheet, SheetRow } from "../../../operations/requests/sheet.ts";
import { type Cursor, moved } from "../../parts/cursor.ts";
import { Readout } from "./readout.tsx";
import "./grid.css";

const ROW_HEIGHT = 26;
/** Rows are drawn in steps of this many, with as many to spare at each end. */
const STEP = 10;
const WIDEST_COLUMN = 36;

interface GridProps {
  readonly sheet: Sheet;
  readonly rows: readonly SheetRow[];
  /** The line of the file to start at. */
  readonly line: number | undefined;
  /** The name of the column to start at. */
  readonly column: string | undefined;
  /** Stands for the choice of rows. When it changes the grid starts again, but not when the file does. */
  readonly filter: string;
}

/** Draws only the rows in sight, so that a table's length costs nothing. */
export function Grid({ sheet, rows, line, column, filter }: GridProps) {
  const frame = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const [cursor, setCursor] = useState<Cursor>({ row: 0, column: 0 });
  const widths = useMemo(() => columnWidths(sheet), [sheet]);
  const first = Math.max(0, Math.min(top, rows.length) - STEP);
  const shown = rows.slice(first, top + Math.ceil(screen.height / ROW_HEIGHT) + 2 * STEP);

  const goTo = (next: Cursor, spareRows = 0): void => {
    setCursor(next);
    const { current: box } = frame;
    const heading = box?.querySelectorAll("th")[next.column + 1];
    if (!box || !heading) return;
    const within = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));
    const [y, x] = [next.row * ROW_HEIGHT, heading.offsetLeft];
    box.scrollTop = within(box.scrollTop, y + (2 + spareRows) * ROW_HEIGHT - box.clientHeight, y);
    const labelWidth = box.querySelector("th")?.offsetWidth ?? 0;
    box.scrollLeft = within(box.scrollLeft, x + heading.offsetWidth - box.clientWidth, x - labelWidth);
  };
  useLayoutEffect(() => {
    const row = line === undefined ? 0 : rows.findLastIndex((each) => each.line <= line);
    const at = sheet.columns.findIndex((name) => name.toLowerCase() === column?.toLowerCase());
    goTo({ row: Math.max(0, row), column: Math.max(0, at) }, 4);
  }, [line, column, filter, sheet.source.file]);

  const followCell = () => document.querySelector<HTMLElement>(".readout[aria-busy=false] .name")?.click();
  const pointed = rows[cursor.row];
  return (
    <>
      <div
        ref={frame}
        class="grid-frame"
        onScroll={({ currentTarget }) => setTop(Math.floor(currentTarget.scrollTop / ROW_HEIGHT / STEP) * STEP)}
      >
        <table
          // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a table is what ARIA builds a grid on
          role="grid"
          tabIndex={0}
          aria-label={sheet.source.resource}
          aria-readonly
          aria-rowcount={rows.length + 1}
          aria-activedescendant={shown[cursor.row - first] && sheet.columns.length > 0 ? "cursor" : undefined}
          style={{ width: `${widths.reduce((sum, width) => sum + width)}ch`, "--row": `${ROW_HEIGHT}px` }}
          onDblClick={followCell}
          onKeyDown={(event) => {
            const next = moved(event, cursor, rows.length, sheet.columns.length);
            if (next) goTo(next);
            else if (event.key === "Enter") followCell();
          }}
        >
          <thead>
            <tr aria-rowindex={1}>
              {["Row", ...sheet.columns].map((name, at) => (
                <th key={at} style={{ width: `${widths[at]}ch` }}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody style={{ "--above": first, "--below": rows.length - first - shown.length }}>
            {shown.map((row, at) => (
              <Row
                key={row.line}
                row={row}
                position={first + at}
                isMarked={row.line === line}
                cursorColumn={cursor.row === first + at ? cursor.column : undefined}
                onPoint={setCursor}
              />
            ))}
          </tbody>
        </table>
      </div>
      {pointed && <Readout sheet={sheet} row={pointed} column={cursor.column} />}
    </>
  );
}

interface RowProps {
  readonly row: SheetRow;
  readonly position: number;
  readonly isMarked: boolean;
  readonly cursorColumn: number | undefined;
  onPoint(cursor: Cursor): void;
}

function Row({ row, position, isMarked, cursorColumn, onPoint }: RowProps) {
  return (
    <tr aria-rowindex={position + 2} class={isMarked ? "marked" : row.isNew ? "changed" : undefined}>
      <th scope="row" title={`Line ${row.line}`}>
        {headingOf(row)}
      </th>
      {row.cells.map((cell, column) => {
        const was = row.was?.[column];
        return (
          <td
            key={column}
            id={column === cursorColumn ? "cursor" : undefined}
            class={
              row.missing?.includes(column)
                ? "missing"
                : was !== undefined
                  ? "changed"
                  : cell === null
                    ? "soft"
                    : undefined
            }
            title={was !== undefined ? `Was ${was}` : cell && cell.length > WIDEST_COLUMN ? cell : undefined}
            onMouseDown={() => onPoint({ row: position, column })}
          >
            {cell ?? "****"}
          </td>
        );
      })}
    </tr>
  );
}

function headingOf({ isNew, label, number }: SheetRow): string {
  return `${isNew ? "+ " : ""}${number === undefined ? label : `${number} (written ${label})`}`;
}

/** In characters, the labels' first. */
function columnWidths({ columns, rows }: Sheet): number[] {
  const widest = (least: number, lengthOf: (row: SheetRow) => number): number =>
    3 + rows.reduce((most, row) => Math.max(most, Math.min(WIDEST_COLUMN, lengthOf(row))), least);
  return [
    widest(3, (row) => headingOf(row).length),
    ...columns.map((name, at) => widest(name.length, (row) => row.cells[at]?.length ?? 4)),
  ];
}
