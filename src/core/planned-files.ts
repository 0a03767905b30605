import type { Files, FolderEntry } from "./files.ts";
import { baseName, joinPath, parentOf } from "./paths.ts";
import type { Change } from "./plan.ts";

/** Loose files as they would be after some changes, which make no new folder. */
export function plannedFiles(files: Files, changes: readonly Change[]): Files {
  const changed = new Map(changes.filter(({ inArchive }) => !inArchive).map((change) => [change.file, change]));
  const added = (folder: string): FolderEntry[] =>
    changes.flatMap(({ file, before }) =>
      before === null && parentOf(file) === folder ? { name: baseName(file), kind: "file" } : [],
    );
  return {
    list: (folder) =>
      files
        .list(folder)
        ?.filter(({ name }) => !changed.get(joinPath(folder, name))?.removed)
        .concat(added(folder)),
    size: (file) => (changed.get(file)?.removed ? undefined : (changed.get(file)?.bytes.length ?? files.size(file))),
    read: (file, offset, length) =>
      changed.get(file)?.bytes.subarray(offset, offset + length) ?? files.read(file, offset, length),
  };
}
