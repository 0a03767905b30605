import { AURORA_TABLE } from "../../aurora/formats/table-form.ts";
import { fixedRowsOf } from "../../aurora/schemas/unseen-uses.ts";
import { type Advice, advice } from "../../core/advice.ts";
import { inFile, ModscryError } from "../../core/errors.ts";
import { locationOf, type Resource } from "../../core/layer.ts";
import { withinLimit } from "../../core/limits.ts";
import { extensionOf } from "../../core/paths.ts";
import { type Change, changeOf, type Plan } from "../../core/plan.ts";
import { outlineOfCopy } from "../../core/references/presence.ts";
import type { Reference, Target } from "../../core/references/reference.ts";
import { TableEditor } from "../../core/tables/edit.ts";
import { isBlankRow } from "../../core/tables/outline.ts";
import { latin1 } from "../../core/text.ts";
import { counted, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { indexOf } from "../references/rules.ts";
import { followed, type RenamePlan, renamePlan } from "./follow.ts";
import { type EditScope, notEditable, unseenBy } from "./scope.ts";

/** An item's property names its tables through these. */
const PROPERTY_TABLES = ["itempropdef", "iprp_costtable", "iprp_paramtable"];

/** Moves a row to a blank one, or past the end. The row that it leaves is blank, so no other row moves. */
export function renameRow(scope: EditScope, target: Target, typed: string): RenamePlan {
  const { workspace } = scope.index;
  workspace.requireEngine("aurora", "Moving a row");
  const [name, from] = [`${target.scope}.2da`, Number(target.key)];
  const to = destination(name, typed);
  const table = workspace.require(name);
  if (!scope.editable.includes(table)) throw notEditable(table);
  const stockRows = requireMovable(scope, table, from, to);
  const users = scope.index.find({ ...target, key: String(to) }).references.filter(({ certain }) => certain);
  if (users.length > 0)
    throw refusal(
      table,
      `${listed([...new Set(users.map(({ from }) => from.name))], { most: 5 })} holds row ${to} already, and would get this one.`,
      "Choose another row.",
    );

  // A copy that this one hides has its own rows.
  const result = followed(scope, target, String(to), (each) => each.name !== name || each === table);
  const own = result.changes.find(({ resource, file }) => resource === name && file === table.file);
  const plan = {
    description: `Move row ${from} of ${name} to ${to}, and change ${counted(result.followed.length, "reference")}.`,
    changes: [moved(scope, table, own, { from, to, stockRows }), ...result.changes.filter((change) => change !== own)],
    warnings: [
      ...misnumbered(workspace, table, from),
      ...constantsOf(scope, from, result.changes),
      ...(workspace.hasGameIndex
        ? []
        : [`The game is not open, so whether it has rows ${from} or ${to} itself was not checked.`]),
    ],
  };
  requireStillLinks(scope, plan, { ...target, key: String(to) }, result.followed);
  return renamePlan(scope, plan, result.doubtful);
}

/** Neverwinter Nights counts rows, whatever numbers they are given, and so does an edit. */
export function misnumbered(workspace: Workspace, table: Resource, position: number): string[] {
  const { rows } = workspace.tableOf(table);
  const row = rows[position];
  if (!row || row.label === String(position)) return [];
  const what = row.label === "" ? "is blank" : `is numbered ${row.label}`;
  const hasBlank = rows.slice(0, position + 1).some(({ label }) => label === "");
  const reading = hasBlank ? ", and a blank line is taken to count as one (neverwinter.nim; not seen in the game)" : "";
  return [`Row ${position} of ${table.name} is line ${row.line}, which ${what}. Rows go by position${reading}.`];
}

function destination(table: string, typed: string): number {
  const digits = typed.trim().toLowerCase().replace(`${table}:`, "");
  if (!/^\d{1,9}$/.test(digits))
    throw new ModscryError("usage", `"${typed}" is no row of ${table}.`, {
      remedy: `Give its new number, as ${table}:900.`,
    });
  withinLimit("tableRows", Number(digits));
  return Number(digits);
}

function refusal(table: Resource, problem: string, remedy?: string | Advice): ModscryError {
  return new ModscryError("refused", problem, { file: locationOf(table), remedy });
}

/** Gives how many rows the game's own copy has. */
function requireMovable(scope: EditScope, resource: Resource, from: number, to: number): number {
  const { workspace } = scope.index;
  const [table, stem] = [workspace.tableOf(resource), resource.name.slice(0, -".2da".length)];
  const isFilled = (row: number): boolean => table.rows[row] !== undefined && !isBlankRow(table, table.rows[row]);
  if (!isFilled(from))
    throw new ModscryError("not-found", `Row ${from} is blank, or past the end.`, { file: locationOf(resource) });
  if (isFilled(to)) throw refusal(resource, `Row ${to} is taken.`, "Choose a blank row, or one past the end.");
  const fixed = fixedRowsOf(stem);
  if (fixed) throw refusal(resource, `${fixed} That cannot be followed.`);
  const [unseen] = unseenBy(scope);
  if (unseen) throw refusal(resource, unseen, advice("Name each hak, or your user folder, with", "--in"));
  const context = scope.index.schemaContext();
  const lacking = stem.startsWith("iprp_") ? PROPERTY_TABLES.filter((each) => !context.table(each)) : [];
  if (lacking.length > 0)
    throw refusal(
      resource,
      `Without ${listed(lacking)}, the items that use its rows cannot be found.`,
      advice("Add the game with", "--in"),
    );
  const copy = workspace.copies(resource.name).find(({ layer }) => layer.role === "game");
  const stock = copy && outlineOfCopy(workspace, copy);
  if (copy && !stock)
    throw refusal(resource, "The game's copy cannot be read, so its rows are not known.", "Repair the install.");
  const own = [from, to].find((row) => stock && row < stock.rowCount && !stock.isBlank(row));
  if (own !== undefined) throw refusal(resource, `Row ${own} is the game's own, which its files and its code go by.`);
  return stock?.rowCount ?? 0;
}

function moved(
  { index: { workspace } }: EditScope,
  table: Resource,
  own: Change | undefined,
  { from, to, stockRows }: { from: number; to: number; stockRows: number },
): Change {
  return inFile(locationOf(table), () => {
    const before = workspace.read(table);
    const editor = new TableEditor(AURORA_TABLE, own?.bytes ?? before, workspace.encoding);
    const { rows } = editor.table;
    const added = Math.max(0, to + 1 - rows.length);
    withinLimit("tableCells", (to + 1) * editor.columns.length);
    for (let count = 0; count < added; count++) editor.addRow();
    const order = Array.from({ length: editor.rowCount }, (_, at) => (at === from ? to : at === to ? from : at));
    // The padding that led up to a last row goes with it.
    const isEmpty = (at: number): boolean => rows[at]?.written.every((cell) => cell === null) ?? false;
    if (from === order.length - 1) while (order.length > stockRows && isEmpty(order.at(-1) as number)) order.pop();
    editor.keepRows(order);
    for (const row of [from, to].filter((each) => each < order.length)) editor.setLabel(row, String(row));
    const padding = added > 1 ? [`${counted(added - 1, "blank row")} added before it`] : [];
    return changeOf(table, before, editor.bytes(), [`row ${from} → ${to}`, ...padding, ...(own?.details ?? [])]);
  });
}

/** Some numbers, such as 0 and 255, mean "none" in a field. */
function requireStillLinks(scope: EditScope, plan: Plan, target: Target, links: readonly Reference[]): void {
  const after = indexOf(scope.index.workspace.with(plan));
  const changed = after
    .ownResources()
    .filter(({ name, file }) => plan.changes.some((each) => each.resource === name && each.file === file));
  const inRecords = ({ path }: Reference): boolean => path !== undefined;
  if (after.find(target, changed).references.filter(inRecords).length < links.filter(inRecords).length)
    throw new ModscryError("refused", `In some of the fields that hold this row, ${target.key} means none.`, {
      remedy: "Choose another row.",
    });
}

/** A script's number cannot be told for a row's, but a constant of that value is worth a look. */
function constantsOf({ index, editable }: EditScope, row: number, changes: readonly Change[]): string[] {
  const textOf = (script: Resource): string =>
    latin1(
      changes.find(({ file, resource }) => file === script.file && resource === script.name)?.bytes ??
        index.workspace.read(script),
    );
  const declaration = new RegExp(`^[ \\t]*(?:const[ \\t]+)?int[ \\t]+([A-Z]\\w*)[ \\t]*=[ \\t]*${row}[ \\t]*;`, "gm");
  const found = editable
    .filter(({ name }) => extensionOf(name) === "nss")
    .flatMap((script) => [...textOf(script).matchAll(declaration)].map(([, name]) => `${name} in ${script.name}`));
  const hasScripts = editable.some(({ name }) => /\.n[sc]s$/.test(name));
  const suspects = found.length > 0 ? ` These constants are ${row}: ${listed(found, { most: 12 })}.` : "";
  return hasScripts
    ? [`A plain number in a script is changed only where a function is known to take a row.${suspects}`]
    : [];
}
