import { atPlace, ModscryError } from "../../core/errors.ts";
import type { Fault } from "../../core/finding.ts";
import { locationOf, type Resource } from "../../core/layer.ts";
import type { Plan } from "../../core/plan.ts";
import { cellOf } from "../../core/references/shown.ts";
import type { Row } from "../../core/tables/table.ts";
import { listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { missingIn } from "../check.ts";
import { editTable } from "../files/edit-table.ts";
import { indexOf } from "../references/rules.ts";
import { targetNamed } from "../references/target.ts";
import { misnumbered } from "./rename-row.ts";
import { type EditScope, notEditable, outOfScope } from "./scope.ts";
import type { Selection } from "./select.ts";
import { NUMBER, numberNamed, requireThere } from "./values.ts";
import type { Assignment } from "./where.ts";

export function setCells(
  scope: EditScope,
  typed: string,
  assignments: readonly Assignment[],
  { where = [], placed }: Selection,
): Plan {
  const { workspace } = scope.index;
  const name = typed.replace(/(\.2da)?:.*/i, ".2da").toLowerCase();
  if (scope.installed.has(name) && !scope.editable.some((each) => each.name === name)) throw outOfScope(scope, name);
  const target = targetNamed(workspace, typed.replace(/^([^.:]+):/, "$1.2da:"));
  if (where.length > 0 || placed) throw new ModscryError("usage", "--where and --placed pick records, not rows.");
  const [table, row] = [workspace.require(`${target.scope}.2da`), Number(target.key)];
  if (!scope.editable.includes(table)) throw notEditable(table);
  const planOf = (cells: readonly Assignment[]): Plan =>
    editTable(workspace, table.name, (editor) => {
      for (const { path, value } of cells) editor.setCell(row, path, value === "****" ? null : value);
    });
  const cells = withNumbers(workspace.with(planOf(assignments)), table, row, assignments);
  if (workspace.engine.id === "aurora") for (const cell of cells) requireNumberAmongNumbers(workspace, table, cell);
  const plan = planOf(cells);
  const after = workspace.with(plan);
  const columns = assignments.map(({ path }) => path.toLowerCase());
  for (const link of indexOf(after).linksOf(after.require(table.name))) {
    const cell = cellOf(link);
    if (cell?.row === row && columns.includes(cell.column.toLowerCase()))
      atPlace(
        () => ({ file: locationOf(table), line: link.line, path: cell.column }),
        () => requireThere(scope, link),
      );
  }
  if (workspace.engine.id === "infinity") requireNoneMissing(scope, after, table.name);
  const description = `Set ${listed(assignments.map(({ path }) => path))} in ${typed}.`;
  return {
    ...plan,
    description,
    warnings: (workspace.engine.id === "aurora" ? misnumbered : repeatedLabel)(workspace, table, row),
  };
}

/** Fewer say too little of what a column is for. */
const TELLING_CELLS = 5;

/** A table does not say which of its columns the game reads as numbers, but their cells do. */
function requireNumberAmongNumbers(workspace: Workspace, resource: Resource, { path, value }: Assignment): void {
  const isNumber = (text: string): boolean => NUMBER.test(text.replace(/(?<=\d)f$/, ""));
  if (/^\**$/.test(value) || isNumber(value)) return;
  const table = workspace.tableOf(resource);
  const filled = table.rows.flatMap((row) => table.cell(row, path) ?? []).filter((cell) => /[^*]/.test(cell));
  if (filled.length >= TELLING_CELLS && filled.every(isNumber))
    throw new ModscryError("usage", `"${value}" is not a number, as every other cell of this column is.`, {
      file: locationOf(resource),
      path,
      remedy: "Give plain digits, with a point for any decimals.",
    });
}

function repeatedLabel(workspace: Workspace, table: Resource, position: number): string[] {
  const { rows } = workspace.tableOf(table);
  const { label, line } = rows[position] as Row;
  const others = rows.filter((row) => row.index !== position && row.label.toLowerCase() === label.toLowerCase());
  const lines = listed(
    others.map((row) => String(row.line)),
    { most: 5 },
  );
  return others.length > 0 ? [`Only line ${line} is changed. ${label} is also the label on line ${lines}.`] : [];
}

/** A row's label or a faction's name becomes its number. A cell's meaning may hang on the others, as they are in `edited`. */
function withNumbers(edited: Workspace, resource: Resource, row: number, cells: readonly Assignment[]): Assignment[] {
  const [index, { name }] = [indexOf(edited), resource];
  const [table, context] = [edited.parse(edited.require(name), edited.engine.parseTable), index.schemaContext()];
  return cells.map((cell) => {
    const { path, value } = cell;
    const meaning = index.formatOf(name)?.meaningOfCell?.(name, table, table.rows[row] as Row, path, context);
    if (!/^(row|strref|faction)$/.test(meaning?.points?.kind ?? "") || /^(\*{4})?$/.test(value) || NUMBER.test(value))
      return cell;
    const place = { file: locationOf(resource), line: table.rows[row]?.line, path };
    return {
      ...cell,
      value: String(
        atPlace(
          () => place,
          () => numberNamed(edited, meaning, context, value),
        ),
      ),
    };
  });
}

/** Where a cell may name several kinds of thing, as in a treasure table, only the table's own check can tell. */
function requireNoneMissing({ index, installed }: EditScope, after: Workspace, name: string): void {
  // The edited copy wins, and below it lies what a mod's installer makes.
  const faultsIn = ({ layers }: Workspace): Fault[] => {
    const workspace = installed.withLayers([...layers.filter(({ role }) => role !== "game"), ...installed.layers]);
    return missingIn(workspace, workspace.require(name));
  };
  const identityOf = ({ line, column, cause }: Fault): string => `${line} ${column} ${cause}`;
  const known = new Set(faultsIn(index.workspace).map(identityOf));
  const fault = faultsIn(after).find((each) => !known.has(identityOf(each)));
  if (fault)
    throw new ModscryError("refused", fault.message, {
      file: locationOf(after.require(name)),
      line: fault.line,
      remedy: fault.hint,
    });
}
