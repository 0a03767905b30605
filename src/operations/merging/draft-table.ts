import { damaged, inFile } from "../../core/errors.ts";
import type { Clashes } from "../../core/merging/three-way.ts";
import { stemOf } from "../../core/paths.ts";
import { TableEditor } from "../../core/tables/edit.ts";
import { mergeTables } from "../../core/tables/merge.ts";
import { writeMergedTable } from "../../core/tables/merge-write.ts";
import { Table } from "../../core/tables/table.ts";
import { rowsReadBy } from "../../infinity/formats/row-order.ts";
import { mixedDialects } from "../files/diff.ts";
import { encodingOf, type NamedBytes, TABLE_FORMS, tableIn } from "../files/file-kind.ts";
import { type Copies, type Draft, type DraftOptions, namesOf } from "./draft.ts";

const LINE_FEED = 0x0a;

export function tableDraft(copies: Copies, options: DraftOptions, clashes: Clashes): Draft {
  const { base, sides } = copies;
  const [[ours], names] = [sides, namesOf(copies, options)];
  const own = tableIn(ours, options);
  const { dialect } = own;
  const read = (file: NamedBytes): Table => {
    const table = file === ours ? own : tableIn(file, options);
    if (table.dialect !== dialect) throw mixedDialects(ours.name, file.name);
    return table;
  };
  const original = base ? read(base) : new Table({ ...own, default: null, columns: [], rows: [] });
  const tables = sides.map((side) => ({
    name: side.name,
    content: uncut(original, read(side), side, base?.bytes.at(-1) === LINE_FEED),
  }));
  const readBy =
    dialect === "aurora" || options.byPosition ? "position" : options.byLabel ? "label" : rowsReadBy(names);
  const { keepMissing = false, lowerCells } = options;
  const merged = mergeTables(original, tables, { readBy, keepMissing, lowerCells }, clashes);
  if (own.irregularities.some(({ kind }) => kind === "utf-16" || kind === "cr-line-ends"))
    clashes.warnings.push(
      `The result is stored as ${ours.name} is, which the game cannot read. Save it as ANSI text with CRLF.`,
    );
  const [form, encoding] = [TABLE_FORMS[dialect], encodingOf(options)];
  const write = (): Uint8Array => {
    const editor = new TableEditor(form, ours.bytes, encoding, own);
    const bytes = writeMergedTable(editor, merged);
    // Sides that can each be read can still add up to a header that cannot.
    editor.keepRows(editor.rowCount > 0 ? [0] : []);
    form.parse(editor.bytes(), encoding);
    return bytes;
  };
  return {
    kind: "table",
    engine: dialect,
    numbering: { kind: "row", scope: stemOf(names[0] ?? ""), offset: 0, copies: merged.numbers },
    bytes: () => inFile("The merged table", write),
  };
}

/** A copy that ends in the middle of one of the base's rows was not meant to end there. `isEnded` says that the base has a last line end. */
function uncut(base: Table, table: Table, { name, bytes }: NamedBytes, isEnded: boolean): Table {
  const last = table.rows.at(-1);
  if (!last || table.rows.length > base.rows.length || bytes.at(-1) === LINE_FEED) return table;
  const original = base.dialect === "aurora" ? base.rows[last.index] : base.findRow(last.label);
  if (!original && table.rows.length === base.rows.length) return table;
  const [cell, whole] = [last, original].map((row) => row?.written[last.written.length - 1] ?? "****");
  const endsInCell =
    !!original && (isEnded || original !== base.rows.at(-1)) && cell !== whole && !!whole?.startsWith(cell ?? "");
  if (
    endsInCell ||
    last.written.length < Math.min(table.columns.length, original?.written.length ?? table.columns.length)
  )
    throw damaged("It is cut short: it ends in the middle of a row that the base has whole.", {
      file: name,
      line: last.line,
      remedy: "Restore it. If the table is meant to end there, complete the row.",
    });
  return table;
}
