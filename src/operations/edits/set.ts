import { knownFactions } from "../../aurora/factions/loaded.ts";
import { withPalettesUpdated } from "../../aurora/factions/palette-edit.ts";
import { advice } from "../../core/advice.ts";
import { sameBytes } from "../../core/bytes.ts";
import { atPlace, inFile, ModscryError } from "../../core/errors.ts";
import type { Fault } from "../../core/finding.ts";
import { locationOf, readAsData, whyUnknown } from "../../core/layer.ts";
import { type Change, changeOf, type Plan } from "../../core/plan.ts";
import { nearNames } from "../../core/references/near-names.ts";
import { presenceOf, seesAllNames } from "../../core/references/presence.ts";
import { describeTarget, type Link, namesOf } from "../../core/references/reference.ts";
import { requireReadable } from "../../core/references/retarget.ts";
import { cellOf } from "../../core/references/shown.ts";
import type { RecordFormat } from "../../core/schema/format.ts";
import { linksOf } from "../../core/schema/schema.ts";
import { describePath } from "../../core/schema/tree.ts";
import { WESTERN } from "../../core/text.ts";
import { counted, didYouMean, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { overwrittenByInstaller } from "../../infinity/weidu/overwritten.ts";
import { missingIn } from "../check.ts";
import { editTable } from "../files/edit-table.ts";
import { RecordEditor } from "../files/record-editor.ts";
import { indexOf } from "../references/rules.ts";
import { targetNamed } from "../references/target.ts";
import { type Selection, select } from "./find.ts";
import { patchScope } from "./patch-scope.ts";
import { type EditScope, editScope, notEditable } from "./scope.ts";
import { valueFor } from "./values.ts";
import { type Assignment, assignmentOf, nameMatcher, type Slot, type Subject, slotsAt } from "./where.ts";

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
  let count = 0;
  const { results, unreadable, unavailable, searched } = select(
    scope.index,
    scope.editable,
    what,
    selection,
    (subjects) => {
      count += subjects.length;
      return inFile(locationOf(subjects[0].resource), () => setFields(scope, subjects, assignments));
    },
  );
  requireReadable(unreadable);
  const unread = `${counted(unavailable, "record")} cannot be read, as in an absent BIF`;
  if (searched === 0) throw unavailable > 0 ? new ModscryError("unavailable", `${unread}.`) : noRecords(scope, what);
  const warnings = unavailable > 0 ? [`${unread}, and ${unavailable === 1 ? "was" : "were"} left out.`] : [];
  const plan = { description: `Set ${listed(values)} in ${counted(count, "record")}.`, changes: results, warnings };
  const setsFaction = assignments.some(({ path }) => /^FactionID$/i.test(path)) && scope.installed.has("repute.fac");
  return setsFaction ? withPalettesUpdated(scope.index.workspace, plan) : plan;
}

/** Beside a mod, only the mod's own files are edited. */
function outOfScope({ index, installed }: EditScope, name: string): ModscryError {
  const copy = installed.find(name);
  const isBesideMod = installed.layers.some(({ role }) => role === "mod");
  if (copy?.layer.role === "game" && installed.engine.id === "infinity") {
    const { code, problem, details } = notEditable(copy);
    return new ModscryError(code, problem, { ...details, remedy: advice("Write a patch with", "-o FOLDER") });
  }
  if (!copy || !isBesideMod || !(copy.layer.shipped || copy.layer.role === "override"))
    return notEditable(index.workspace.find(name) ?? installed.require(name));
  const problem = copy.layer.shipped
    ? `The installer makes ${name} from ${copy.file}.`
    : `${name} is in override, and is none of the mod's own files.`;
  const first = copy.layer.shipped ? "Change that file" : "Leave the mod out";
  return new ModscryError("refused", problem, { remedy: advice(`${first}, or write a patch with`, "-o FOLDER") });
}

function noRecords(scope: EditScope, glob: string): ModscryError {
  const { index, installed } = scope;
  const [fits, names] = [nameMatcher(glob), [...new Set([...index.workspace.names(), ...installed.names()])]];
  const name = names.find((each) => fits(each) && index.formatOf(each)?.record);
  if (name !== undefined) return outOfScope(scope, name);
  const remedy = /\.2da$/i.test(glob) ? `For a table, name the row: ${glob}:12.` : didYouMean(glob, names);
  return new ModscryError("not-found", `No record's name fits ${glob}.`, { remedy });
}

function setFields(
  scope: EditScope,
  subjects: readonly [Subject, ...Subject[]],
  assignments: readonly Assignment[],
): Change[] {
  const [{ resource, tree }] = subjects;
  const editor = new RecordEditor(tree, (shifted) => shifted);
  for (const subject of subjects)
    for (const { path, value } of assignments) {
      const slots = slotsAt(subject, path);
      if (slots.length === 0 && /\[\d+\]/.test(path))
        throw new ModscryError("not-found", "There is no such item.", {
          path,
          remedy: "Narrow the records with --where.",
        });
      for (const slot of slots)
        atPlace(
          () => ({ path: describePath([...slot.owner.path, slot.label]) }),
          () => setField(scope, editor, subject, slot, value),
        );
    }
  if (editor.details.length === 0) return [];
  const [format, before] = [scope.index.formatOf(resource.name)?.record as RecordFormat, readAsData(resource)];
  const after = format.write(before, tree, editor.tree, scope.index.workspace.encoding ?? WESTERN);
  return sameBytes(before, after) ? [] : [changeOf(resource, before, after, editor.details)];
}

function setField(scope: EditScope, editor: RecordEditor, { context }: Subject, slot: Slot, typed: string): void {
  const { owner, label, field, meaning } = slot;
  const { workspace } = scope.index;
  const pointer = meaning?.points;
  // The game reads an absent name as an empty one, so tools leave it out.
  const type = field?.type ?? (pointer?.kind === "resource" && workspace.engine.id === "aurora" ? "resref" : undefined);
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
  if (value === field?.value) return;
  if (pointer && type !== "cexolocstring")
    for (const link of linksOf(pointer, value as string | number, {})) requireThere(scope, link);
  if (field) editor.set([...owner.path, label], value);
  else editor.addField(owner.path, { label, type: "resref", value: String(value) });
}

function setCells(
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
  const plan = editTable(workspace, table.name, (editor) => {
    for (const { path, value } of assignments) editor.setCell(row, path, value === "****" ? null : value);
  });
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
  return { ...plan, description: `Set ${listed(assignments.map(({ path }) => path))} in ${typed}.` };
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

function requireThere({ index: { workspace, rules }, installed }: EditScope, { to, certain, loss, role }: Link): void {
  const name = describeTarget(to);
  const refuse = (problem: string, remedy?: string): never => {
    throw new ModscryError("refused", problem, { remedy });
  };
  if (to.kind === "resource" && certain && to.key.length > rules.longestName)
    refuse(`${to.key} is too long: a name has at most ${rules.longestName} characters.`);
  if (to.kind === "faction" && Number(to.key) >= (knownFactions(workspace)?.count ?? Number.POSITIVE_INFINITY))
    refuse(`There is no faction ${to.key}.`, "See the list with modscry factions.");
  if (!certain || role !== undefined || (loss === null && to.kind !== "row" && to.scope !== "are")) return;
  if (to.kind === "resource" && namesOf(to).some((each) => installed.has(each))) return;
  const presence = presenceOf(workspace, to);
  if (presence === "blank") refuse(`${name} is blank.`);
  if (presence === "missing")
    refuse(`There is no ${name}.`, to.kind === "resource" ? nearNames(workspace, to) : undefined);
  if (presence === "unknown" && to.kind === "resource" && !seesAllNames(workspace))
    refuse(
      `There is no ${name} among the open files.`,
      nearNames(workspace, to) ?? "If the game or a hak has it, add that with --in.",
    );
}
