import { advice } from "../../core/advice.ts";
import type { Caveats } from "../../core/caveats.ts";
import { atPlace, attempt, ModscryError } from "../../core/errors.ts";
import { layerNameOf, locationOf, type Resource } from "../../core/layer.ts";
import { groupBy } from "../../core/maps.ts";
import { extensionOf } from "../../core/paths.ts";
import { copiesIn, type ReferenceIndex, type Unreadable, unreadableOf } from "../../core/references/reference-index.ts";
import { describePath, textIn } from "../../core/schema/tree.ts";
import { didYouMean, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { GAME_LEFT_OUT, notSearchedIn } from "../references/not-searched.ts";
import { indexOf } from "../references/rules.ts";
import { editScope } from "./scope.ts";
import { holdsValue } from "./values.ts";
import {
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

export interface FindOptions extends Selection {
  /** Also the game's own records. */
  readonly all?: boolean | undefined;
}

export interface Match {
  readonly resource: string;
  readonly file: string;
  readonly layer: string;
  /** Of a placed object. */
  readonly path?: string;
  readonly tag?: string;
}

export interface Matches extends Pick<Caveats, "unreadable" | "notSearched"> {
  readonly matches: readonly Match[];
}

/**
 * The records whose names fit a pattern, and whose fields hold the given values.
 *
 * @example
 * find(workspace, "*.utc", { where: ["FactionID=Rats"], placed: true }).matches
 */
export function find(workspace: Workspace, glob: string, options: FindOptions = {}): Matches {
  const scope = editScope(workspace);
  // A mod is searched as it will install, and where that is not known, as `set` sees it.
  const isMod = workspace.layers.some(({ shipped }) => shipped);
  const index = isMod ? indexOf(workspace) : scope.index;
  const installed = isMod ? copiesIn(workspace.layers.filter(({ role }) => role === "mod" || role === "loose")) : [];
  const [shipped, fits] = [[...scope.editable, ...scope.others], nameMatcher(glob)];
  const known = new Set(installed.filter((each) => fits(each.name) && each.size() !== null).map(locationOf));
  const asShipped = shipped.filter(
    (each) => isMod && mayHoldSubjects(index, each, fits, false) && !known.has(locationOf(each)),
  );
  const standIns = new Set(asShipped.map(({ name }) => name));
  const own = isMod
    ? [...installed.filter((each) => !standIns.has(each.name) || each.size() !== null), ...asShipped]
    : shipped;
  const includesGame = options.all || own.length === 0;
  const resources = includesGame ? [...own, ...index.gameResources()] : own;
  requireRecords(index, glob);
  const { results, unreadable, unavailable } = select(index, resources, glob, options, (subjects) =>
    subjects.map(matchOf),
  );
  const leftOut = !includesGame && workspace.hasGameIndex ? [GAME_LEFT_OUT] : [];
  const unpatched =
    asShipped.length > 0
      ? [
          `What the installer makes of ${listed([...standIns], { most: 5 })} is not known, so the mod's own files were searched.`,
        ]
      : [];
  return {
    matches: results,
    unreadable,
    notSearched: [...notSearchedIn(workspace, unavailable), ...unpatched, ...leftOut],
  };
}

/** "No match" among tables or scripts would pass for an answer. */
function requireRecords(index: ReferenceIndex, glob: string): void {
  const type = extensionOf(glob.replace(/(\.\w+)\.json$/i, "$1"));
  if (!/^\w+$/.test(type) || index.formatOf(`any.${type}`)?.record) return;
  throw new ModscryError(
    "usage",
    `find searches records by field, and in ${index.workspace.engine.title} a .${type} is no record.`,
    {
      remedy:
        type === "2da"
          ? advice("See a table's rows with", "modscry cat")
          : advice("List files by name with", "modscry ls"),
    },
  );
}

export interface Chosen extends Subject {
  /** For each field that the conditions name, where it meets them. */
  readonly met: readonly (readonly Slot[])[];
}

/** Conditions on different fields of one list must hold in the same item. Those on the same field need not. */
function metTogether(conditions: readonly { path: string; held: readonly Slot[] }[]): Chosen["met"] | undefined {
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
): { results: Result[]; unreadable: Unreadable[]; unavailable: number; searched: number } {
  const { workspace } = index;
  const [fits, conditions] = [nameMatcher(glob), where.map(assignmentOf)];
  const files = resources.filter((resource) => mayHoldSubjects(index, resource, fits, placed));
  const outcome = { results: [] as Result[], unreadable: [] as Unreadable[], unavailable: 0, searched: 0 };
  const [unmet, labels] = [new Set(conditions), new Set<string>()];
  const chosen = (subject: Subject): Chosen[] => {
    const tested = conditions.map((condition) => {
      const slots = slotsAt(subject, condition.path);
      if (slots.some(({ field, meaning }) => field ?? meaning)) unmet.delete(condition);
      else if (unmet.has(condition))
        for (const { label } of (slots[0]?.owner ?? subject.place).struct.fields) labels.add(label);
      const holding = (): Slot[] =>
        slots.filter((slot) => holdsValue(workspace, slot, subject.context, condition.value));
      return {
        ...condition,
        hasField: slots.some(({ field }) => field),
        held: atPlace(() => ({ path: condition.path }), holding),
      };
    });
    if (tested.some(({ isNegated, hasField, held }) => isNegated && (held.length > 0 || !hasField))) return [];
    const met = metTogether(tested.filter(({ isNegated }) => !isNegated));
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
  const [typo] = unmet;
  if (typo && outcome.searched > 0)
    throw new ModscryError("not-found", `None of these records has a field ${typo.path}.`, {
      remedy: didYouMean(typo.path.split(".").at(-1) ?? "", labels) ?? "See a record's fields with modscry cat.",
    });
  return outcome;
}

function matchOf({ resource, place }: Subject): Match {
  const tag = textIn(place.struct, "Tag");
  return {
    resource: resource.name,
    file: resource.file,
    layer: layerNameOf(resource),
    ...(place.path.length > 0 && { path: describePath(place.path) }),
    ...(tag && { tag }),
  };
}
