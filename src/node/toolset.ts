// The toolset unpacks the module that it has open into `temp0` beside it, and its next save would overwrite an edit.
import { inspect } from "node:util";
import { parseGff } from "../aurora/formats/gff/read.ts";
import { erfLayer } from "../aurora/open/archive.ts";
import { attempt, ModscryError } from "../core/errors.ts";
import { Disk } from "../core/files.ts";
import { baseName, extensionOf, normalizePath, parentOf } from "../core/paths.ts";
import type { Plan } from "../core/plan.ts";
import { fieldIn } from "../core/schema/tree.ts";
import { diskFiles, libraryPath } from "./disk-files.ts";

interface OpenModule {
  readonly module: string;
  readonly unpacked: string;
  /** Whether both have the same name and tag. Otherwise one of the two is the same, or they cannot be read. */
  readonly isCertain: boolean;
}

export function toolsetWarnings(plan: Plan): string[] {
  return openModules(plan.changes.map(({ file }) => file)).map(({ module, unpacked, isCertain }) =>
    isCertain
      ? heldByToolset(module, unpacked).message
      : `The toolset seems to have a module open (${unpacked}). If that is ${baseName(module)}, close it first: its next save would overwrite this edit.`,
  );
}

export function requireNotInToolset(files: readonly string[]): void {
  const held = openModules(files).find(({ isCertain }) => isCertain);
  if (held) throw heldByToolset(held.module, held.unpacked);
}

function heldByToolset(module: string, unpacked: string): ModscryError {
  return new ModscryError("refused", `The toolset has this module open (${unpacked}), so it cannot be changed.`, {
    file: module,
    remedy: "Save it and close the toolset. If the toolset crashed, that folder holds your unsaved work: move it away.",
  });
}

/** Of the modules that these files are, or lie in. */
function openModules(files: readonly string[]): OpenModule[] {
  const disk = new Disk(diskFiles);
  const modules = files.map(normalizePath).map((file) => (extensionOf(file) === "mod" ? file : parentOf(file)));
  return [...new Set(modules)].map(libraryPath).flatMap((module) => {
    const unpacked = attempt(() => disk.folder(parentOf(module), "temp0"));
    if (typeof unpacked !== "string") return [];
    const [ours, theirs] = [identityOf(disk, module), identityOf(disk, unpacked)];
    if (!ours || !theirs || module === unpacked) return { module, unpacked, isCertain: false };
    const same = ours.filter((value, at) => value === theirs[at]);
    return same.length > 0 ? { module, unpacked, isCertain: same.length === ours.length } : [];
  });
}

/** A module's name and tag. Nothing in `temp0` says which file it came from. */
function identityOf(disk: Disk, module: string): string[] | undefined {
  const identity = attempt(() => {
    const file = disk.file(module, "module.ifo");
    const bytes = file ? disk.read(file) : erfLayer(disk, module, "module").find("module.ifo")[0]?.read();
    const root = bytes && parseGff(bytes).root;
    return root && ["Mod_Name", "Mod_Tag"].map((label) => inspect(fieldIn(root, label)?.value, { depth: 3 }));
  });
  return identity instanceof ModscryError ? undefined : identity;
}
