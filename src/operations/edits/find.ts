import { advice } from "../../core/advice.ts";
import type { Caveats } from "../../core/caveats.ts";
import { ModscryError } from "../../core/errors.ts";
import { layerNameOf, locationOf, type Resource } from "../../core/layer.ts";
import { extensionOf, withoutJson } from "../../core/paths.ts";
import { copiesIn, type ReferenceIndex } from "../../core/references/reference-index.ts";
import { describePath, textIn } from "../../core/schema/tree.ts";
import { listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { GAME_LEFT_OUT, notSearchedIn } from "../references/not-searched.ts";
import { indexOf } from "../references/rules.ts";
import { type EditScope, editScope } from "./scope.ts";
import { type Selection, select } from "./select.ts";
import { mayHoldSubjects, nameMatcher, type Subject } from "./where.ts";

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
  const isMod = workspace.layers.some(({ shipped }) => shipped);
  const index = isMod ? indexOf(workspace) : scope.index;
  requireRecords(index, glob);
  const { own, notes } = isMod ? recordsOfMod(scope, glob) : { own: [...scope.editable, ...scope.others], notes: [] };
  const includesGame = options.all || own.length === 0;
  const resources = includesGame ? [...own, ...index.gameResources()] : own;
  const {
    results,
    unreadable,
    unavailable,
    notes: unpicked,
  } = select(index, resources, glob, options, (subjects) => subjects.map(matchOf));
  const leftOut = !includesGame && workspace.hasGameIndex ? [GAME_LEFT_OUT] : [];
  return {
    matches: results,
    unreadable,
    notSearched: [...notSearchedIn(workspace, unavailable), ...notes, ...unpicked, ...leftOut],
  };
}

/** As they will install. Where that is not known, as they are shipped, which is how `set` sees them. */
function recordsOfMod({ index, installed, editable }: EditScope, glob: string): { own: Resource[]; notes: string[] } {
  const fits = nameMatcher(glob);
  const made = copiesIn(installed.layers.filter(({ role }) => role === "mod" || role === "loose"));
  const known = new Set(made.filter((each) => fits(each.name) && each.size() !== null).map(locationOf));
  const shipped = editable.filter((each) => mayHoldSubjects(index, each, fits, false) && !known.has(locationOf(each)));
  const names = new Set(shipped.map(({ name }) => name));
  const note = `What the installer makes of ${listed([...names], { most: 5 })} is not known, so the mod's own files were searched.`;
  return {
    own: [...made.filter((each) => !names.has(each.name) || each.size() !== null), ...shipped],
    notes: names.size > 0 ? [note] : [],
  };
}

/** "No match" among tables or scripts would pass for an answer. */
function requireRecords(index: ReferenceIndex, glob: string): void {
  const type = extensionOf(withoutJson(glob));
  if (!/^\w+$/.test(type) || index.formatOf(`any.${type}`)?.record) return;
  const remedy =
    type === "2da" ? advice("See a table's rows with", "modscry cat") : advice("List files with", "modscry ls");
  const problem = `find searches records by field, and in ${index.workspace.engine.title} a .${type} is no record.`;
  throw new ModscryError("usage", problem, { remedy });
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
