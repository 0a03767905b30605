import { ModscryError } from "../core/errors.ts";
import type { Files } from "../core/files.ts";
import { baseName, stemOf } from "../core/paths.ts";
import { listed } from "../core/words.ts";
import { NAMING } from "../infinity/formats/resource-types.ts";
import { filePatch } from "../infinity/weidu/write/file-patch.ts";
import { type Patch, patchText } from "../infinity/weidu/write/patch.ts";
import type { DiffOptions } from "./files/diff.ts";
import { diffPaths } from "./files/diff-paths.ts";

export interface WeiduPatch {
  /** The resources that it patches. */
  readonly resources: readonly string[];
  /** Actions to put in a component. Empty where nothing differs. */
  readonly text: string;
}

/**
 * The changes between two tables, records or folders of them, as a WeiDU patch. It refuses what a patch cannot say.
 *
 * @example
 * weiduPatch(diskFiles, "old/rndtreas.2da", "new/rndtreas.2da").resources // ["rndtreas.2da"]
 */
export function weiduPatch(files: Files, before: string, after: string, options: DiffOptions = {}): WeiduPatch {
  const patches: Patch[] = [];
  const { added, removed } = diffPaths(files, before, after, {
    ...options,
    exact: true,
    onChanged(was, is) {
      const names = [was, is].map(({ name }) => baseName(name).toLowerCase());
      // One of the two may be a working copy, such as rndtreas_new.2da.
      const resource =
        names.find((name) => options.workspace?.has(name)) ??
        names.find(
          (name) => stemOf(name).length <= NAMING.longestName && names.every((other) => other.includes(stemOf(name))),
        ) ??
        names[0];
      patches.push(filePatch(resource ?? "", was.bytes, is.bytes, options));
    },
  });
  const unshared = [...added, ...removed];
  if (unshared.length > 0)
    throw new ModscryError(
      "unsupported",
      `Only one side has ${listed(unshared, { most: 5 })}, and a patch changes files that both have.`,
      {
        remedy: "Compare one file at a time, and install new files with COPY.",
      },
    );
  const changing = patches.filter(({ lines }) => lines.length > 0);
  return { resources: changing.map(({ resource }) => resource), text: patchText(changing) };
}
