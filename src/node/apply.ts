import { Disk } from "../core/files.ts";
import { baseName, extensionOf, parentOf } from "../core/paths.ts";
import type { Plan } from "../core/plan.ts";
import { planOutputs } from "../operations/plan-outputs.ts";
import { diskFiles } from "./disk-files.ts";
import { type WriteOptions, writeFiles } from "./write-files.ts";

/**
 * Writes a plan: every file or none, and `undo` can reverse it. It stops before touching anything if a file has
 * changed since it was read, or is locked or read-only. A workspace opened before must be opened again.
 *
 * @example
 * apply(renameFaction(open("mymodule.mod"), "Rats", "Vermin"));
 */
export function apply(plan: Plan, options: Pick<WriteOptions, "onProgress"> = {}): void {
  writeFiles(plan.description, planOutputs(diskFiles, plan), { ...options, replace: true });
}

/** The toolset unpacks the module that it has open into `temp0`, and its next save would overwrite an edit. */
export function toolsetWarnings({ changes }: Plan): string[] {
  const disk = new Disk(diskFiles);
  const modules = changes.flatMap(({ file, inArchive }) =>
    inArchive ? (extensionOf(file) === "mod" ? file : []) : parentOf(file),
  );
  return [...new Set(modules)].flatMap((module) => {
    const unpacked = disk.folder(parentOf(module), "temp0");
    if (unpacked === undefined) return [];
    return `The toolset seems to have a module open (${unpacked}). If that is ${baseName(module)}, close it first: its next save would overwrite this edit.`;
  });
}
