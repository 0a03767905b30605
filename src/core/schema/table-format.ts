import type { Link } from "../references/reference.ts";
import { TableEditor } from "../tables/edit.ts";
import type { TableForm } from "../tables/form.ts";
import type { Row, Table } from "../tables/table.ts";
import { type Format, spelledAs } from "./format.ts";
import { type FieldSchema, linksOf, meaningOf, type Schema, type SchemaContext, type Siblings } from "./schema.ts";
import { withKeys } from "./text-format.ts";

/** The column of `TableSchema` that stands for each row's label. */
export const ROW_LABEL = "(label)";

/** What the columns of one table, or of a family of tables, mean. */
export interface TableSchema {
  /** Matches the table's name without `.2da`. */
  readonly tables: RegExp;
  /** In any letter case. `*` in a name stands for any characters, and the first name that fits counts. */
  readonly columns: Schema;
}

/** Every schema that matches a table's name applies to it, and for a column the first that knows it. */
export function tableFormat(
  form: TableForm,
  schemas: readonly TableSchema[],
): Format & Required<Pick<Format, "rewrite">> {
  const schemasOf = (name: string): TableSchema[] =>
    schemas.filter(({ tables }) => tables.test(name.replace(/\.2da$/, "")));
  return {
    extensions: ["2da"],
    hidesNames: true,
    links(context) {
      const fitting = schemasOf(context.name);
      return fitting.length > 0 ? linksInTable(context.own(form.parse), fitting, context) : [];
    },
    meaningOfCell: (name, table, row, column, context) =>
      meaningOf(columnSchema(schemasOf(name), column), cellsOf(table, row), context),
    rewrite(bytes, edits, encoding) {
      const editor = new TableEditor(form, bytes, encoding);
      const table = form.parse(bytes, encoding);
      for (const edit of edits) {
        const [row, column] = edit.link.path as readonly [number, string];
        const old = column === ROW_LABEL ? table.rows[row]?.label : table.cell(row, column);
        const key = edit.link.range ? withKeys(old ?? "", [edit]) : spelledAs(old ?? "", edit);
        if (column === ROW_LABEL) editor.setLabel(row, key);
        else editor.setCell(row, column, key);
      }
      return editor.bytes();
    },
  };
}

export function columnSchema(schemas: readonly TableSchema[], column: string): FieldSchema | undefined {
  const fits = (name: string): boolean =>
    name.includes("*") && column !== ROW_LABEL
      ? new RegExp(`^${name.replaceAll("*", ".*")}$`, "i").test(column)
      : name.toLowerCase() === column.toLowerCase();
  return schemas.flatMap(({ columns }) => Object.entries(columns)).find(([name]) => fits(name))?.[1];
}

function linksInTable(table: Table, schemas: readonly TableSchema[], context: SchemaContext): Link[] {
  const known = [ROW_LABEL, ...table.columns.filter((name, at) => table.columnIndex(name) === at)].flatMap((column) => {
    const schema = columnSchema(schemas, column);
    return schema ? [{ column, schema, at: table.columnIndex(column) ?? -1 }] : [];
  });
  const links: Link[] = [];
  for (const row of table.rows) {
    const siblings = cellsOf(table, row);
    for (const { column, schema, at } of known) {
      const cell = at < 0 ? row.label : row.written[at];
      if (!cell) continue;
      const { points: pointer, linksIn } = meaningOf(schema, siblings, context) ?? {};
      for (const link of linksIn?.(cell, context) ?? [])
        links.push({ ...link, path: [row.index, column], line: row.line });
      if (!pointer) continue;
      const isNumber = pointer.kind === "row" || pointer.kind === "strref" || pointer.kind === "faction";
      const value = isNumber ? (at < 0 ? wholeNumber(cell) : table.integer(row, at)) : cell;
      if (value !== undefined) links.push(...linksOf(pointer, value, { path: [row.index, column], line: row.line }));
    }
  }
  return links;
}

function wholeNumber(text: string): number | undefined {
  return /^\d+$/.test(text) ? Number(text) : undefined;
}

function cellsOf(table: Table, row: Row): Siblings {
  return { value: (column) => (column === ROW_LABEL ? row.label : (table.cell(row, column) ?? undefined)) };
}
