import type { Disk } from "../core/files.ts";
import type { Layer, Resource } from "../core/layer.ts";
import { cached } from "../core/maps.ts";
import type { Workspace } from "../core/workspace.ts";
import { isYes } from "./formats/nasher-config.ts";
import { projectAt } from "./open/nasher-project.ts";

/** A workspace shows one target of a nasher project, but an edit must reach the others too. None for any other layer. */
export function otherTargets(workspace: Workspace, layer: Layer): Layer[] {
  const project = projectAt(workspace.disk, layer.path);
  if (!project || project.targets.length === 1) return [];
  // After a plan, the open layer has newer files than the disk, and lacks those that the plan removed.
  const [open, ...others] = project.targets.map((target) => project.layer(target));
  return others.map((other) => {
    const find = (name: string): Resource[] =>
      other
        .find(name)
        .flatMap((copy) =>
          open && holds(open, copy) ? layer.find(name).filter(({ file }) => file === copy.file) : copy,
        );
    return { ...other, find };
  });
}

export function holds(layer: Layer, { name, file }: Resource): boolean {
  return layer.find(name).some((copy) => copy.file === file);
}

const rebuilds = new WeakMap<Disk, Map<string, boolean>>();

/** Whether a layer's path is a nasher project, whose list of areas packing makes anew from the files. */
export function rebuildsAreaList(disk: Disk, path: string): boolean {
  return cached(
    cached(rebuilds, disk, () => new Map()),
    path,
    () => {
      const project = projectAt(disk, path);
      return project !== undefined && isYes(project.option("removeUnusedAreas") ?? "true");
    },
  );
}
