import { attempt, ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import type { Link } from "../../core/references/reference.ts";
import { referenceIndex } from "../../core/references/reference-index.ts";
import { listIn } from "../../core/schema/tree.ts";
import type { Workspace } from "../../core/workspace.ts";
import { parseGff } from "../formats/gff/read.ts";
import { rebuildsAreaList } from "../project-targets.ts";
import { OBJECTS } from "../schemas/gff/area.ts";
import { AURORA_RULES } from "../schemas/index.ts";

/** The areas of a module, by its `module.ifo`. */
export interface ModuleAreas {
  readonly info: Resource;
  readonly entry: Link | undefined;
  readonly listed: readonly Link[];
  /** Those that exist and that the game loads, without `.are`. */
  readonly loaded: ReadonlySet<string>;
  /** Whether packing makes the list anew from the files, as nasher does. */
  readonly isRebuilt: boolean;
}

/** Undefined where no module is open. It throws where `module.ifo` cannot be read. */
export function moduleAreas(workspace: Workspace): ModuleAreas | undefined {
  return workspace.remember(readAreas);
}

function readAreas(workspace: Workspace): ModuleAreas | undefined {
  const info = workspace.find("module.ifo");
  // One that was named alone says nothing of what its module holds.
  if (!info || info.layer.role === "game" || (info.layer.path === info.file && info.storage !== "entry"))
    return undefined;
  const links = referenceIndex(workspace, AURORA_RULES)
    .linksOf(info)
    .filter(({ to }) => to.scope === "are");
  const listed = links.filter(({ role }) => role === "loads");
  const isRebuilt = rebuildsAreaList(workspace.disk, info.layer.path);
  const names = isRebuilt ? workspace.names("are").map(stemOf) : listed.map(({ to }) => to.key);
  const loaded = new Set(names.filter((name) => workspace.has(`${name}.are`)));
  return { info, entry: links.find(({ role }) => role === undefined), listed, loaded, isRebuilt };
}

/** Whether players have no way into an area: nobody starts there, and it has no door, trigger or waypoint to land at. */
export function isHoldingArea(workspace: Workspace, git: Resource): boolean {
  const areas = attempt(() => moduleAreas(workspace));
  const entry = areas instanceof ModscryError ? undefined : areas?.entry;
  if (!entry || extensionOf(git.name) !== "git" || entry.to.key === stemOf(git.name)) return false;
  const { root } = workspace.parse(git, parseGff);
  return OBJECTS.every(({ kind, list }) => !/^(door|trigger|waypoint)$/.test(kind) || listIn(root, list).length === 0);
}
