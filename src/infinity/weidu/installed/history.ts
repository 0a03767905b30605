// The versions that a file in `override` has had, from WeiDU's backups.
import { attempt, ModscryError } from "../../../core/errors.ts";
import { type Resource, type ResourcePlace, readAsData } from "../../../core/layer.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { gameFolderOf } from "../surroundings.ts";
import { Backups, type Touch } from "./backups.ts";
import { type Component, readLog } from "./log.ts";

/** The file at one time: null where there was none, and undefined where that copy cannot be read. */
export type Version = Uint8Array | null | undefined;

/** The time between two versions. */
export interface Stretch {
  readonly before: Version;
  readonly after: Version;
  /** Positions in the log of the components that are known to have touched the file then. */
  readonly touchers: readonly number[];
  /** And of those whose records are gone. */
  readonly lost: readonly number[];
  /** True where one component lies between its own backup and the next. */
  readonly certain: boolean;
}

/** Undefined for a game that WeiDU has not touched. */
export function backupsOf({ disk, layers }: Workspace): Backups | undefined {
  const root = gameFolderOf(layers);
  const log = root === undefined ? undefined : readLog(disk, root);
  return root !== undefined && log?.length ? new Backups(disk, root, log) : undefined;
}

/** The copy that WeiDU's records are about. */
export function installedCopy(workspace: Workspace, name: string): Resource | undefined {
  return workspace.copies(name).find(({ layer }) => layer.name === "override" && layer.role === "override");
}

/** The components that touched a copy, where it is the one in a modded game's `override`. */
export function installersOfCopy(workspace: Workspace, { name, layer }: ResourcePlace): Component[] {
  const isInstalled = layer.name === "override" && workspace.engine.id === "infinity";
  const backups = isInstalled ? workspace.remember(backupsOf) : undefined;
  return backups?.touches(`override/${name}`).map(({ position }) => backups.log[position] as Component) ?? [];
}

function bytesOf(resource: Resource | undefined): Version {
  const bytes = resource ? attempt(() => readAsData(resource)) : null;
  return bytes instanceof ModscryError ? undefined : bytes;
}

export function stretchesOf(
  workspace: Workspace,
  backups: Backups,
  name: string,
  touches: readonly Touch[],
): Stretch[] {
  const { disk, root } = backups;
  const stock = bytesOf(workspace.copies(name).find(({ layer }) => layer.role === "game"));
  const marks = touches.flatMap((touch) => {
    const file = touch.backup && disk.file(root, touch.backup);
    if (!touch.isRecorded || (touch.backup && !file)) return [];
    return { touch, version: file ? disk.read(file) : stock };
  });
  const installed = installedCopy(workspace, name);
  const today = installed ? bytesOf(installed) : stock;
  const lost = backups.lost();

  return [undefined, ...marks].map((mark, at) => {
    const [from, next] = [mark?.touch.position ?? -1, marks[at]];
    const to = next?.touch.position ?? Infinity;
    // A component's change without a backup may have come before the one that it did back up.
    const inside = touches.filter(
      ({ position, isUnrecorded }) => position >= from && (position < to || (position === to && isUnrecorded)),
    );
    const gone = lost.filter((position) => position > from && position < to);
    return {
      before: mark ? mark.version : stock,
      after: next ? next.version : today,
      touchers: inside.map(({ position }) => position),
      lost: gone,
      certain: mark !== undefined && inside.length === 1 && gone.length === 0,
    };
  });
}
