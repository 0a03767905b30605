// Which files of several trees are copies of one file, and who changed it.
import { sameBytes } from "../../core/bytes.ts";
import { groupBy } from "../../core/maps.ts";
import { joinPath, parentOf } from "../../core/paths.ts";
import type { TreeFile } from "./follow.ts";
import { renamesIn } from "./renames.ts";
import type { Entry } from "./settle.ts";

export interface FileTree {
  readonly name: string;
  readonly files: readonly TreeFile[];
  /** An archive has no folders, so against one only a file's name counts. */
  readonly isArchive?: boolean;
  /** The base's paths that it has renamed, where git has its own idea of that. */
  readonly renames?: ReadonlyMap<string, string>;
}

export interface TreeEntry extends Entry {
  /** The trees whose copy differs from the base's, or that added or removed it. */
  readonly changers: readonly number[];
  /** Where it lies in the result: a file that one side moved or renamed goes there. */
  readonly path: string;
  /** Where a side renamed or removed it, and git's result is at hand: the copies whose names are there. */
  readonly kept?: readonly TreeFile[];
}

/** The base is the first tree. A file is followed into another folder where no tree has its name twice. */
export function entriesOf(trees: readonly FileTree[], onEach?: (done: number, total: number) => void): TreeEntry[] {
  const byName = trees.map(({ files }) => groupBy(files, ({ resource }) => resource));
  const isFlat = trees.some(({ isArchive }) => isArchive);
  const keyOf = ({ resource, path }: TreeFile, isShadowed: boolean): string => {
    const isSole =
      (isFlat || byName[0]?.has(resource)) && byName.every((names) => (names.get(resource)?.length ?? 0) < 2);
    return isSole ? `\0${resource}` : isShadowed ? path : joinPath(parentOf(path), resource).toLowerCase();
  };
  const byKey = new Map<string, (TreeFile | undefined)[]>();
  const baseKeys = new Map<string, string>();
  for (const [tree, own] of trees.entries()) {
    const found = tree > 0 && !own.renames ? renamesIn(trees[0] as FileTree, own) : [];
    const renames = own.renames ?? [...found].map(([old, file]) => [old.path, file?.path] as const);
    const oldPaths = new Map([...renames].map(([old, path]) => [path, old]));
    for (const file of own.files) {
      const key = baseKeys.get(oldPaths.get(file.path) ?? "") ?? keyOf(file, !!byKey.get(keyOf(file, false))?.[tree]);
      byKey.set(key, (byKey.get(key) ?? trees.map(() => undefined)).with(tree, file));
      if (tree === 0) baseKeys.set(file.path, key);
    }
  }
  return [...byKey.values()].map((files, done): TreeEntry => {
    onEach?.(done + 1, byKey.size);
    const [base, ...sides] = files;
    const present = sides.filter((file) => file !== undefined);
    const moved = present.find(({ path, resource }) => (isFlat ? resource !== base?.resource : path !== base?.path));
    const { resource, path } = (moved ?? present[0] ?? base) as TreeFile;
    let original: Uint8Array | undefined;
    const isSame = (file: TreeFile | undefined): boolean => {
      if (!base || !file || base.resource !== file.resource) return base === file;
      if (base.hash && file.hash) return base.hash === file.hash;
      original ??= base.read();
      return sameBytes(original, file.read());
    };
    return { resource, path, files, changers: sides.flatMap((file, at) => (isSame(file) ? [] : at + 1)) };
  });
}
