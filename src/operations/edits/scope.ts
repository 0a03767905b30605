// Which files an edit may change. Haks and override folders serve other modules too, so they must be named to be changed.

import { otherTargets } from "../../aurora/project-targets.ts";
import { advice } from "../../core/advice.ts";
import { ModscryError } from "../../core/errors.ts";
import { type Layer, locationOf, type Resource } from "../../core/layer.ts";
import { copiesIn, type ReferenceIndex } from "../../core/references/reference-index.ts";
import type { Workspace } from "../../core/workspace.ts";
import { indexOf } from "../references/rules.ts";

export interface EditScope {
  /** Over the files as they lie: a WeiDU mod as it is shipped, and every target of a nasher project. */
  readonly index: ReferenceIndex;
  /** As the game will see it, with the names that an installer makes. */
  readonly installed: Workspace;
  readonly editable: readonly Resource[];
  /** The user's other files, which the game loads too. */
  readonly others: readonly Resource[];
}

export function editScope(workspace: Workspace): EditScope {
  return workspace.remember(scopeOf);
}

function scopeOf(workspace: Workspace): EditScope {
  const { inputs } = workspace;
  const isMod = workspace.layers.some(({ role }) => role === "mod");
  const project = workspace.layers.findLast(({ role }) => role === "module") ?? workspace.layers[0];
  const targets = project && workspace.engine.id === "aurora" ? otherTargets(workspace, project) : [];
  // What the override holds of a mod is what installing it left there.
  const open = workspace.layers.filter(({ role }) => !isMod || (role !== "override" && role !== "save"));
  const own = [...open.filter(({ role }) => role !== "game").map((layer) => layer.shipped ?? layer), ...targets];
  const isNamed = ({ role, path, isIndexed }: Layer): boolean =>
    !isIndexed &&
    role !== "save" &&
    (/^(module|mod|loose)$/.test(role) ||
      inputs.includes(path) ||
      (path === project?.path && role === "hak" && targets.length > 0));
  const named = own.filter(isNamed);
  const editable = named.length > 0 ? named : own.filter(({ role, isIndexed }) => role === "override" && !isIndexed);
  const layers = [...open.map((layer) => layer.shipped ?? layer), ...targets];
  const isSame =
    layers.length === workspace.layers.length && layers.every((layer, at) => layer === workspace.layers[at]);
  const index = indexOf(isSame ? workspace : workspace.withLayers(layers));
  return {
    index,
    installed: workspace,
    editable: copiesIn(editable),
    others: copiesIn(own.filter((layer) => !editable.includes(layer))),
  };
}

/** Refuses where some of the files that an edit must follow are in a form that cannot be read. */
export function requireWholeScope({ editable }: EditScope): void {
  for (const layer of new Set(editable.map(({ layer }) => layer)))
    for (const { kind, message, file } of layer.problems())
      if (kind === "left-out")
        throw new ModscryError("refused", `Not every file can be followed. ${message}`, { file });
}

export function notEditable(resource: Resource): ModscryError {
  const { role, name } = resource.layer;
  const file = locationOf(resource);
  if (role === "game")
    return new ModscryError("refused", "This is one of the game's own files, which modscry never changes.", { file });
  const problem =
    role === "save" ? "Saved games are not edited." : `${name} was not named, and may serve other modules too.`;
  return new ModscryError("refused", problem, {
    file,
    remedy: role === "save" ? undefined : advice("To change it, name it with", "--in"),
  });
}

/** What an edit could not see, as warnings. */
export function unseenBy({ index: { workspace }, others }: EditScope): string[] {
  const unread = [
    ...workspace.unopenedHaks,
    ...new Set(others.flatMap(({ layer }) => (layer.isIndexed ? [layer.name] : []))),
  ];
  return unread.length > 0
    ? [`These haks were not read, so references in them were not seen: ${unread.join(", ")}.`]
    : [];
}

/** Beside a mod, only the mod's own files are edited. */
export function outOfScope({ index, installed }: EditScope, name: string): ModscryError {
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
