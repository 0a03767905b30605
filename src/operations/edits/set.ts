import { withPalettesUpdated } from "../../aurora/factions/palette-edit.ts";
import { sameBytes } from "../../core/bytes.ts";
import { atPlace, inFile, ModscryError } from "../../core/errors.ts";
import { locationOf, readAsData, whyUnknown } from "../../core/layer.ts";
import { type Change, changeOf, type Plan } from "../../core/plan.ts";
import { requireReadable } from "../../core/references/retarget.ts";
import type { RecordFormat } from "../../core/schema/format.ts";
import { linksOf } from "../../core/schema/schema.ts";
import { describePath, type Field, fieldAt, fieldIn, type Tree } from "../../core/schema/tree.ts";
import { WESTERN } from "../../core/text.ts";
import { counted, didYouMean, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { flagWords } from "../../infinity/records/fields.ts";
import { overwrittenByInstaller } from "../../infinity/weidu/overwritten.ts";
import { RecordEditor } from "../files/record-editor.ts";
import { patchScope } from "./patch-scope.ts";
import { requireTagFits } from "./rename-tag.ts";
import { type EditScope, editScope, outOfScope } from "./scope.ts";
import { type Chosen, type Selection, select } from "./select.ts";
import { setCells } from "./set-cells.ts";
import { type TagChanges, tagWarnings } from "./set-tags.ts";
import { requireWaysLead } from "./set-ways.ts";
import { requireThere, valueFor } from "./values.ts";
import { type Assignment, assignmentOf, inSameItems, nameMatcher, type Slot, type Subject, slotsAt } from "./where.ts";

export interface SetOptions extends Selection {
  /** Plan it on the copies that the game will load, its own among them. Such a plan is for a patch, and not to be applied. */
  readonly asPatch?: boolean | undefined;
}

/**
 * Plans new values for fields of the records that a pattern and `where` pick, or for cells of one `TABLE.2da:ROW`.
 * A value that does not fit, or that names something missing, is an error.
 *
 * @example
 * set(workspace, "*.utc", ["ScriptDeath=my_death"], { where: ["FactionID=Rats"] })
 */
export function set(workspace: Workspace, what: string, values: readonly string[], selection: SetOptions = {}): Plan {
  const assignments = values.map(assignmentOf);
  if (assignments.some(({ isNegated }) => isNegated)) throw new ModscryError("usage", "Only --where takes !=.");
  const scope = selection.asPatch ? patchScope(workspace, what) : editScope(workspace);
  const plan = (what.includes(":") ? setCells : setRecords)(scope, what, assignments, selection);
  const warnings = selection.asPatch
    ? plan.changes.flatMap(({ resource }) => whyUnknown(workspace.layers, resource) ?? [])
    : overwrittenByInstaller(workspace, plan.changes);
  return { ...plan, warnings: [...plan.warnings, ...new Set(warnings)] };
}

function setRecords(scope: EditScope, what: string, assignments: readonly Assignment[], selection: SetOptions): Plan {
  const values = assignments.map(({ path, value }) => `${path}=${value}`);
  const tags: TagChanges = { lost: [], sought: new Set() };
  let count = 0;
  const { results, unreadable, unavailable, searched, notes } = select(
    scope.index,
    scope.editable,
    what,
    selection,
    (subjects) => {
      const { changes, reached } = inFile(locationOf(subjects[0].resource), () =>
        setFields(scope, subjects, assignments, tags),
      );
      count += reached;
      return changes;
    },
  );
  requireReadable(unreadable);
  const unread = `${counted(unavailable, "record")} cannot be read, as in an absent BIF`;
  if (searched === 0) throw unavailable > 0 ? new ModscryError("unavailable", `${unread}.`) : noRecords(scope, what);
  const warnings = unavailable > 0 ? [`${unread}, and ${unavailable === 1 ? "was" : "were"} left out.`] : [];
  const plan = { description: `Set ${listed(values)} in ${counted(count, "record")}.`, changes: results, warnings };
  requireWaysLead(scope.index.workspace, plan, assignments);
  warnings.push(...notes, ...tagWarnings(scope, plan, tags));
  const setsFaction = assignments.some(({ path }) => /^FactionID$/i.test(path)) && scope.installed.has("repute.fac");
  return setsFaction ? withPalettesUpdated(scope.index.workspace, plan) : plan;
}

function noRecords(scope: EditScope, glob: string): ModscryError {
  const { index, installed } = scope;
  const [fits, names] = [nameMatcher(glob), [...new Set([...index.workspace.names(), ...installed.names()])]];
  const name = names.find((each) => fits(each) && index.formatOf(each)?.record);
  if (name !== undefined) return outOfScope(scope, name);
  const remedy = /\.2da$/i.test(glob) ? `For a table, name the row: ${glob}:12.` : didYouMean(glob, names);
  return new ModscryError("not-found", `No record's name fits ${glob}.`, { remedy });
}

/** `reached` counts the subjects that have something to set in the items that the conditions picked. */
function setFields(
  scope: EditScope,
  subjects: readonly [Chosen, ...Chosen[]],
  assignments: readonly Assignment[],
  tags: TagChanges,
): { changes: Change[]; reached: number } {
  const [{ resource, tree }] = subjects;
  const reached = new Set<Chosen>();
  const editor = new RecordEditor(tree, (shifted) => shifted);
  for (const subject of subjects)
    for (const { path, value } of assignments) {
      const all = slotsAt(subject, path);
      // An earlier value may have switched some of its flags.
      const slots = subject.met.reduce(inSameItems, all).map((slot) => ({
        ...slot,
        field: fieldAt(editor.tree.root, [...slot.owner.path, slot.label]),
      }));
      if (slots.length > 0) reached.add(subject);
      if (all.length === 0 && /\[\d+\]/.test(path))
        throw new ModscryError("not-found", "There is no such item.", {
          path,
          remedy: "Narrow the records with --where.",
        });
      for (const slot of slots)
        atPlace(
          () => ({ path: describePath([...slot.owner.path, slot.label]) }),
          () => setField(scope, editor, subject, slot, value),
        );
      for (const { meaning: { points } = {}, field } of slots) {
        if (points?.kind !== "tag" || typeof field?.value !== "string" || field.value === value) continue;
        if (points.role === "defines") tags.lost.push({ kind: "tag", scope: points.scope, key: field.value });
        else if (value !== "") tags.sought.add(value);
      }
    }
  if (editor.details.length === 0) return { changes: [], reached: reached.size };
  const [format, before] = [scope.index.formatOf(resource.name)?.record as RecordFormat, readAsData(resource)];
  const after = format.write(before, tree, editor.tree, scope.index.workspace.encoding ?? WESTERN);
  const changes = sameBytes(before, after) ? [] : [changeOf(resource, before, after, editor.details)];
  return { changes, reached: reached.size };
}

function setField(scope: EditScope, editor: RecordEditor, { context, tree }: Subject, slot: Slot, typed: string): void {
  const { owner, label, field, meaning } = slot;
  const { workspace } = scope.index;
  const pointer = meaning?.points;
  // The game reads an absent name as an empty one, so tools leave it out.
  const type =
    field?.type ??
    meaning?.absentAs ??
    (pointer?.kind === "resource" && workspace.engine.id === "aurora" ? "resref" : undefined);
  if (!type) {
    const remedy = didYouMean(
      label,
      owner.struct.fields.map((each) => each.label),
    );
    throw new ModscryError("not-found", "There is no such field.", {
      remedy: remedy ?? "Narrow the pattern, or add --where.",
    });
  }
  if (pointer?.role === "defines" && pointer.kind === "resource")
    throw new ModscryError("refused", "This is the resource's own name.", { remedy: "Use modscry rename." });
  const value = valueFor(workspace, type, slot, context, typed);
  if (value === (field?.value ?? (meaning?.absentAs && 0))) return;
  if (pointer?.kind === "tag" && pointer.role === "defines") requireTagFits(typed);
  if (meaning?.indexInto) requireItem(tree, meaning.indexInto, Number(value));
  if (pointer && type !== "cexolocstring")
    for (const link of linksOf(pointer, value as string | number, {})) requireThere(scope, link);
  if (field) editor.set([...owner.path, label], value);
  else editor.addField(owner.path, { label, type, value } as Field);
  const names = meaning?.isFlags ? meaning.names?.(context) : undefined;
  const words = (flags: unknown): string => flagWords(Number(flags), names).join(", ") || "none";
  if (names?.size) editor.details.push(`${editor.details.pop()} (${words(field?.value)} → ${words(value)})`);
}

/** A negative position means none. */
function requireItem({ root }: Tree, list: string, position: number): void {
  const items = fieldIn(root, list);
  if (items?.type === "list" && position >= items.value.length)
    throw new ModscryError(
      "refused",
      `There is no ${list}[${position}]: that list has ${counted(items.value.length, "item")}, counted from 0.`,
    );
}
