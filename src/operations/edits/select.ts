// The records that a pattern and `--where` pick.
import { atPlace, attempt, ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import { groupBy } from "../../core/maps.ts";
import { type ReferenceIndex, type Unreadable, unreadableOf } from "../../core/references/reference-index.ts";
import { didYouMean } from "../../core/words.ts";
import { holdsValue } from "./values.ts";
import {
  type Assignment,
  assignmentOf,
  inSameItems,
  mayHoldSubjects,
  nameMatcher,
  type Slot,
  type Subject,
  slotsAt,
  subjectsIn,
} from "./where.ts";

/** Which records are meant. */
export interface Selection {
  /** Each is `FIELD=VALUE` or `FIELD!=VALUE`, and all must hold. */
  readonly where?: readonly string[] | undefined;
  /** Also the placed objects that were made from a blueprint of such a name. */
  readonly placed?: boolean | undefined;
}

export interface Chosen extends Subject {
  /** For each field that the conditions name, where it meets them. */
  readonly met: readonly (readonly Slot[])[];
}

interface Tested extends Assignment {
  readonly slots: readonly Slot[];
  readonly hasField: boolean;
  /** The slots that have the value. */
  readonly held: readonly Slot[];
}

/** Undefined where a record does not meet the conditions. */
function whereMet(tested: readonly Tested[]): Chosen["met"] | undefined {
  const wanted = tested.filter(({ isNegated }) => !isNegated);
  const isOnItems = ({ path, slots: [first] }: Tested): boolean =>
    wanted.some(
      (other) =>
        other.path.toLowerCase() !== path.toLowerCase() &&
        other.slots[0]?.items.some(({ list }) => list === first?.items.at(-1)?.list),
    );
  const onItems = tested.filter((each) => each.isNegated && isOnItems(each));
  const isInNoItem = ({ path, slots, hasField, held }: Tested): boolean =>
    held.length === 0 && (hasField || (slots.length === 0 && !/\[\d/.test(path)));
  const onAll = tested.filter((each) => each.isNegated && !onItems.includes(each));
  return onAll.every(isInNoItem) ? metTogether([...wanted, ...onItems.map(othersOf)]) : undefined;
}

/** For `!=` beside a condition on the same list: the slots with another value. Two such on one field must both hold. */
function othersOf({ path, value, slots, held }: Tested): Met {
  const excluded = new Set(held);
  return { path: `${path}!=${value}`, held: slots.filter((slot) => slot.field && !excluded.has(slot)) };
}

interface Met {
  readonly path: string;
  readonly held: readonly Slot[];
}

/** Conditions on different fields of one list must hold in the same item. Those on the same field need not. */
function metTogether(conditions: readonly Met[]): Chosen["met"] | undefined {
  const fields = [...groupBy(conditions, ({ path }) => path.toLowerCase()).values()];
  const count = (met: Chosen["met"]): number => met.reduce((sum, { length }) => sum + length, 0);
  let met: Chosen["met"] = fields.map((alike) => alike.flatMap(({ held }) => held));
  for (let before = Number.POSITIVE_INFINITY; count(met) < before; ) {
    const last = met;
    [before, met] = [count(last), last.map((slots) => last.reduce(inSameItems, slots))];
  }
  const left = new Set(met.flat());
  return conditions.every(({ held }) => held.some((slot) => left.has(slot))) ? met : undefined;
}

/** Hands each file's chosen subjects to `take`, while its tree is in memory. */
export function select<Result>(
  index: ReferenceIndex,
  resources: readonly Resource[],
  glob: string,
  { where = [], placed = false }: Selection,
  take: (subjects: readonly [Chosen, ...Chosen[]]) => readonly Result[],
): { results: Result[]; unreadable: Unreadable[]; unavailable: number; searched: number; notes: string[] } {
  const { workspace } = index;
  const [fits, conditions] = [nameMatcher(glob), where.map(assignmentOf)];
  const files = resources.filter((resource) => mayHoldSubjects(index, resource, fits, placed));
  const outcome = { results: [] as Result[], unreadable: [] as Unreadable[], unavailable: 0, searched: 0 };
  const [unmet, lacked, labels] = [new Set(conditions), new Set<Assignment>(), new Set<string>()];
  /** For each path that placed objects lead into, whether any has the field. */
  const inPlaced = new Map<string, boolean>();
  const chosen = (subject: Subject): Chosen[] => {
    const tested = conditions.map((condition): Tested => {
      const slots = slotsAt(subject, condition.path);
      if (slots.some(({ field, meaning }) => field ?? meaning)) unmet.delete(condition);
      else if (unmet.has(condition) && slots.length > 0) lacked.add(condition);
      if (lacked.has(condition) && unmet.has(condition))
        for (const { label } of (slots[0]?.owner ?? subject.place).struct.fields) labels.add(label);
      const hasField = slots.some(({ field, meaning }) => field ?? meaning?.absentAs);
      if (subject.place.parent && slots.length > 0 && !inPlaced.get(condition.path))
        inPlaced.set(condition.path, hasField);
      const holding = (): Slot[] =>
        slots.filter((slot) => holdsValue(workspace, slot, subject.context, condition.value));
      return { ...condition, slots, hasField, held: atPlace(() => ({ path: condition.path }), holding) };
    });
    const met = whereMet(tested);
    return met ? [{ ...subject, met }] : [];
  };
  for (const [done, resource] of files.entries()) {
    workspace.progress("Reading records", done + 1, files.length);
    const subjects = attempt(() => subjectsIn(index, resource, fits, placed));
    if (!(subjects instanceof ModscryError)) {
      outcome.searched += subjects.length;
      const [first, ...rest] = subjects.flatMap(chosen);
      for (const result of first ? take([first, ...rest]) : []) outcome.results.push(result);
    } else if (subjects.code === "unavailable") outcome.unavailable++;
    else outcome.unreadable.push(unreadableOf(resource, subjects));
  }
  // An empty list does not show which fields its items would have.
  const typo = [...unmet].find((condition) => lacked.has(condition));
  if (typo)
    throw new ModscryError("not-found", `None of these records has a field ${typo.path}.`, {
      remedy: didYouMean(typo.path.split(".").at(-1) ?? "", labels) ?? "See a record's fields with modscry cat.",
    });
  const notes = [...inPlaced].flatMap(([path, hasField]) => (hasField ? [] : lackedByPlaced(path)));
  return { ...outcome, notes };
}

function lackedByPlaced(path: string): string {
  const theirs = path.replace(/(Inventory|Equipped)Res$/i, "TemplateResRef");
  return `No placed object has ${path}, so none was picked.${theirs === path ? "" : ` Theirs is ${theirs}.`}`;
}
