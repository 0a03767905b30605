import { attempt } from "../../../core/errors.ts";
import type { Plan } from "../../../core/plan.ts";
import { hashOf } from "../../../core/sha256.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { gameFolderOf } from "../surroundings.ts";
import { filePatch } from "./file-patch.ts";
import { notPatchable, type Patch } from "./patch.ts";

/** Whether a plan writes into the `override` of a game that WeiDU manages, where the next reinstall may undo it. */
export function bypassesWeidu({ disk, layers }: Workspace, { changes }: Plan): boolean {
  const root = gameFolderOf(layers);
  const override = root !== undefined && disk.file(root, "weidu.log") && disk.folder(root, "override");
  return changes.some(({ file }) => override && file.startsWith(`${override}/`));
}

/** A plan's changes as patches. It refuses a plan that adds, removes or renames a file. */
export function planPatches(workspace: Workspace, { changes }: Plan): Patch[] {
  return changes.map(({ resource, before, bytes, removed }) => {
    // Against any other copy, such as the one that an installer makes, the patch would hold more than the plan does.
    const copies = workspace.copies(resource);
    const old = before === null ? copies[0] : copies.find((copy) => attempt(() => hashOf([copy.read()])) === before);
    if (removed || copies.length === 0) throw notPatchable(resource, `the file is ${removed ? "removed" : "new"}`);
    if (!old) throw notPatchable(resource, "the edit is to a mod's own file, which its installer changes");
    return filePatch(resource, workspace.read(old), bytes, { encoding: workspace.encoding });
  });
}
