import {
  addFaction,
  reassignFaction,
  removeFaction,
  renameFaction,
  repairFactions,
  setFactionGlobal,
  setStandings,
} from "../../aurora/factions/api.ts";
import { ModscryError } from "../../core/errors.ts";
import { layerNameOf } from "../../core/layer.ts";
import { hashOf, type Plan } from "../../core/plan.ts";
import { TableEditor } from "../../core/tables/edit.ts";
import type { Workspace } from "../../core/workspace.ts";
import { INFINITY_TABLE } from "../../infinity/formats/table-form.ts";

/** Factions go by label here, never by id, so that an edit means the same when it is made afresh on changed files. */
const EDITS = {
  addFaction,
  reassignFaction,
  removeFaction,
  renameFaction,
  repairFactions,
  setFactionGlobal,
  setStandings,
  setCell,
};

type Given<Call> = Call extends (workspace: Workspace, ...given: infer Rest) => Plan ? Rest : never;

/** An edit as the page asks for it. */
export type Edit = {
  [Kind in keyof typeof EDITS]: { kind: Kind; given: Given<(typeof EDITS)[Kind]> };
}[keyof typeof EDITS];

export function planEdit(workspace: Workspace, { kind, given }: Edit): Plan {
  if (!Object.hasOwn(EDITS, kind)) throw new ModscryError("usage", `There is no edit "${kind}".`);
  return Reflect.apply(EDITS[kind], undefined, [workspace, ...given]);
}

/** For an edit that sets one value: which value that is. */
export function valueSetBy({ kind, given }: Edit): string | undefined {
  if (kind === "setStandings") return JSON.stringify(given[0].map(({ perceiver, subject }) => [perceiver, subject]));
  return kind === "setCell" || kind === "setFactionGlobal" ? JSON.stringify([kind, given.slice(0, -1)]) : undefined;
}

/** Unlike `editTable`, it takes the game's own copy too: the result is only ever downloaded. */
function setCell(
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
