import type { TableEditor } from "./edit.ts";
import type { Cell } from "./form.ts";
import { columnsOf, LABEL, marginsOf, SURPLUS, titleOf } from "./match.ts";
import type { MergedTable } from "./merge.ts";

/** Edits our copy into the merged table, so that every line which the others left alone stays as it is. */
export function writeMergedTable(editor: TableEditor, merged: MergedTable): Uint8Array {
  const { table } = editor;
  if (merged.default !== table.default) editor.setDefault(merged.default);
  const fieldAt = new Map(merged.fields.map(({ key }, at) => [key, at]));
  const cellOf = (cells: readonly Cell[], key: string): Cell => cells[fieldAt.get(key) ?? -1] ?? null;
  const ownAt = arrangeColumns(editor, merged);
  const absent = table.dialect === "infinity" ? merged.default : null;
  const oldSurplus = marginsOf(table).at(-1);

  const order = merged.rows.map(({ cells, ours }, position) => {
    if (cells === ours?.written) return ours.index;
    const wanted = merged.columns.map((key) => cellOf(cells, key));
    const label = cellOf(cells, LABEL) ?? (ours?.label || String(position));
    const row = ours?.index ?? editor.addRow(wanted, label);
    const stale = ours
      ? [...wanted.keys()].filter((at) => wanted[at] !== (ours.written[ownAt[at] ?? -1] ?? absent))
      : [];
    if (ours && stale.length > 0 && titleOf(table, ours) === "") editor.setRow(row, wanted, label);
    else for (const at of stale) editor.setCell(row, at, wanted[at] ?? null);
    if (ours?.label && label !== ours.label) editor.setLabel(row, label);
    const surplus = cellOf(cells, SURPLUS);
    if (surplus !== (ours ? oldSurplus?.cell(ours) : null)) editor.setSurplus(row, surplus?.match(/[^ \t]+/g) ?? []);
    return row;
  });
  editor.keepRows(order);
  return editor.bytes();
}

/** Gives, for each merged column, where our rows had it. One that is new or has moved starts out blank. */
function arrangeColumns(editor: TableEditor, { columns, fields }: MergedTable): (number | undefined)[] {
  const own = columnsOf(editor.table).map(({ key }) => key);
  const present = [...own];
  const remove = (at: number): void => {
    editor.removeColumn(at);
    present.splice(at, 1);
  };
  const origins = columns.map((key, at) => {
    while (at < present.length && !columns.includes(present[at] ?? "")) remove(at);
    if (present[at] === key) return own.indexOf(key);
    if (present.includes(key)) remove(present.indexOf(key));
    editor.addColumn(fields.find((field) => field.key === key)?.name ?? "", null, at);
    present.splice(at, 0, key);
    return undefined;
  });
  while (present.length > columns.length) remove(columns.length);
  return origins;
}
