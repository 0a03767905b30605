import { attempt, ModscryError } from "../../core/errors.ts";
import { layerNameOf } from "../../core/layer.ts";
import { percent } from "../../core/numbers.ts";
import { stemOf } from "../../core/paths.ts";
import { chainPlans, type Plan } from "../../core/plan.ts";
import { hashOf } from "../../core/sha256.ts";
import { TableEditor } from "../../core/tables/edit.ts";
import { counted, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { INFINITY_TABLE } from "../../infinity/formats/table-form.ts";
import { type WantOptions, wantedOdds } from "../../infinity/loot/api.ts";

/** Unlike `editTable`, it takes the game's own copy too: the result is only ever downloaded. */
export function setCell(
  workspace: Workspace,
  name: string,
  at: { row: number; label: string; column: number },
  value: string,
): Plan {
  workspace.requireEngine("infinity", "Editing a treasure table");
  const resource = workspace.require(`${name}.2da`);
  const before = workspace.read(resource);
  const editor = new TableEditor(INFINITY_TABLE, before, workspace.encoding);
  const { table } = editor;
  if (table.rows[at.row]?.label !== at.label) throw new ModscryError("refused", `Row ${at.label} has moved.`);
  editor.setCell(at.row, at.column, value);
  const [old, place] = [table.cell(at.row, at.column), `row ${at.label}, column ${table.columns[at.column]}`];
  const now = value || table.default;
  const change = {
    resource: resource.name,
    layer: layerNameOf(resource),
    file: resource.file,
    inArchive: resource.storage === "entry",
    before: hashOf([before]),
    bytes: editor.bytes(),
    details: [`${place}: ${old} → ${now}`],
  };
  return { description: `Set ${name} ${place} to ${now}.`, changes: old === now ? [] : [change], warnings: [] };
}

/** Sets the cells that give a placeholder the wanted odds, or the nearest that its dice allow. */
export function wantOdds(workspace: Workspace, placeholder: string, options: WantOptions): Plan {
  const { subject, wants, cells, changes } = wantedOdds(workspace, placeholder, options);
  const set = cells.reduce<Plan>(
    (plan, { table, row, rowLabel, column, after }) =>
      chainPlans(plan, setCell(workspace.with(plan), table, { row, label: rowLabel, column }, after)),
    { description: "", changes: [], warnings: [] },
  );
  const odds = wants.map(({ item, name, wanted, after }) => {
    const miss = wanted === after ? "" : `, the nearest that the dice come to ${percent(wanted)}`;
    return `${name ?? item} ${percent(after)} of the time${miss}`;
  });
  const others = changes.flatMap((change) => (change.subject === subject ? [] : change.subject));
  const shared = others.length > 0 ? ` That also changes ${listed(others, { most: 8 })}.` : "";
  const description = `Set ${counted(cells.length, "cell")} so that ${subject} gives ${listed(odds)}.${shared}`;
  return { ...set, description };
}

type Wanting = readonly [placeholder: string, options: WantOptions];

/** A new wish together with the earlier ones for that placeholder, so that it does not take their cells. */
export function withEarlierWants([placeholder, options]: Wanting, earlier: readonly Wanting[]): WantOptions {
  const alike = [...earlier.filter(([other]) => other === placeholder).map(([, each]) => each), options];
  const latest = new Map(alike.flatMap(({ wants }) => wants).map((want) => [stemOf(want.item).toLowerCase(), want]));
  return { ...options, wants: [...latest.values()] };
}

/** The wishes that the edited tables do not fulfil, whether the dice or a later edit are the cause. */
export function unmetWants(edited: Workspace, wishes: readonly Wanting[]): string[] {
  return [...new Map(wishes)].flatMap(([placeholder, options]) => {
    const odds = attempt(() => wantedOdds(edited, placeholder, options));
    if (odds instanceof ModscryError) return `The odds asked for in ${placeholder} may no longer hold. ${odds.problem}`;
    return odds.wants.flatMap(({ item, name, wanted, before }) =>
      wanted === before
        ? []
        : `With all these edits, ${placeholder} gives ${name ?? item} ${percent(before)} of the time, not the ${percent(wanted)} asked for.`,
    );
  });
}
