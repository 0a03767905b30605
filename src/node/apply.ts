import { dirname, resolve } from "node:path";
import { isProject } from "../aurora/open/nasher-project.ts";
import { attempt } from "../core/errors.ts";
import { Disk } from "../core/files.ts";
import type { Plan } from "../core/plan.ts";
import { planOutputs } from "../operations/plan-outputs.ts";
import { diskFiles, libraryPath } from "./disk-files.ts";
import type { PastWrite } from "./history.ts";
import { ancestorsOf, realPath } from "./real-paths.ts";
import { type WriteOptions, write } from "./write-files.ts";

/**
 * Writes a plan: every file or none, and `undo` can reverse it. It stops before touching anything if a file has
 * changed since it was read, or is locked or read-only. A workspace opened before must be opened again.
 *
 * @example
 * apply(renameFaction(open("mymodule.mod"), "Rats", "Vermin"));
 */
export function apply(plan: Plan, options: Pick<WriteOptions, "onProgress"> = {}): PastWrite | undefined {
  const verify = (): void => void planOutputs(diskFiles, plan);
  const edit = { projects: projectsOf(plan), verify };
  return write(plan.description, planOutputs(diskFiles, plan), { ...options, replace: true }, edit);
}

/** Two edits to different folders of one project can still rest on each other's files. */
function projectsOf({ changes }: Plan): string[] {
  const disk = new Disk(diskFiles);
  const folders = new Set(changes.map(({ file }) => dirname(resolve(file))));
  const above = new Set([...folders].flatMap(ancestorsOf));
  return [...above].filter((folder) => attempt(() => isProject(disk, libraryPath(folder))) === true).map(realPath);
}
