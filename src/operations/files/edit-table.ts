import { sameBytes } from "../../core/bytes.ts";
import { inFile } from "../../core/errors.ts";
import { locationOf } from "../../core/layer.ts";
import { changeOf, type Plan } from "../../core/plan.ts";
import { diffTables } from "../../core/tables/diff.ts";
import { TableEditor } from "../../core/tables/edit.ts";
import { WESTERN } from "../../core/text.ts";
import { counted } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { TABLE_FORMS } from "./file-kind.ts";

/**
 * A plan that changes a table in place. Every line that the edit does not touch keeps its bytes.
 *
 * @example
 * apply(editTable(workspace, "donarumr", (table) => table.setCell(0, "VALUE", "8")));
 */
export function editTable(workspace: Workspace, name: string, edit: (table: TableEditor) => void): Plan {
  const resource = workspace.resolve(name, ["2da"]);
  const [form, encoding, before] = [
    TABLE_FORMS[workspace.engine.id],
    workspace.encoding ?? WESTERN,
    workspace.read(resource),
  ];
  return inFile(locationOf(resource), () => {
    const editor = new TableEditor(form, before, encoding);
    edit(editor);
    const bytes = editor.bytes();
    const diff = diffTables(editor.table, form.parse(bytes, encoding), false);
    const details = [
      diff?.addedColumns.map((column) => `new column ${column}`),
      diff?.removedColumns.map((column) => `column ${column} removed`),
      diff?.renamedColumns.map(({ before, after }) => `column ${before} → ${after}`),
      diff?.addedRows.map(({ row, title }) => `new row ${row} ${title}`.trim()),
      diff?.removedRows.map(({ row, title }) => `row ${row} ${title} removed`),
      diff?.shifts.map(({ from, to, count }) => `${counted(count, "row")} moved from ${from} to ${to}`),
      diff?.cells.map(
        ({ row, column, before, after }) => `row ${row}, ${column}: ${before ?? "****"} → ${after ?? "****"}`,
      ),
    ].flatMap((lines) => lines ?? []);
    const changes = sameBytes(before, bytes) ? [] : [changeOf(resource, before, bytes, details)];
    return { description: `Edit ${resource.name}.`, changes, warnings: [] };
  });
}
