import type { Sheet, SheetRow } from "../../../operations/requests/sheet.ts";
import { Linked, ReferenceLinks } from "../../parts/linked.tsx";
import { useRowCells } from "./row-cells.ts";

/** The whole of the cell under the cursor, and where it leads. */
export function Readout({ sheet: { source, columns }, row, column }: { sheet: Sheet; row: SheetRow; column: number }) {
  const { answer, isPending } = useRowCells(source.resource, row.position, source.file);
  const cell = isPending ? undefined : answer?.[column];
  const [was, key] = [row.was?.[column], row.number ?? row.label];
  return columns[column] === undefined ? null : (
    <div class="row readout" aria-busy={isPending}>
      <p class="notes">
        Line {row.line}, row {key}, {columns[column]}:{" "}
        <b>
          <Linked spans={[cell?.value ?? { text: row.cells[column] ?? "****" }]} />
        </b>
        {cell?.words && ` ${cell.words}`}
        {was !== undefined && `, where the hidden copy has ${was}`}
        {cell?.setBy && `. Set by ${cell.setBy}.`}
      </p>
      <span class="push soft">This row:</span>
      <ReferenceLinks target={`${source.resource}:${key}`} contents="Cells" />
    </div>
  );
}
