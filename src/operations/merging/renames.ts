// The resources that a side of a Neverwinter Nights module renamed or deleted.
import { attempt, ModscryError } from "../../core/errors.ts";
import { cached, groupBy } from "../../core/maps.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import { roughValue } from "../../core/schema/diff-values.ts";
import type { Struct } from "../../core/schema/tree.ts";
import { hashOf } from "../../core/sha256.ts";
import { encodeText, latin1 } from "../../core/text.ts";
import type { FileTree, TreeEntry } from "./entries.ts";
import type { TreeFile } from "./follow.ts";
import { recordKindOf, treeIn } from "./records.ts";

/** A WeiDU mod gives its files other names as it installs them, so there a file's name proves nothing. */
const AURORA_ONLY = /\.(ifo|git|fac|nss|ut.)$/;

const known = new WeakMap<FileTree, ReadonlyMap<TreeFile, TreeFile | null>>();

/**
 * For each of the base's files whose name a side lacks: the side's file that it has become, or null. A file counts as
 * renamed only where nothing in it has changed but such names.
 */
export function renamesIn(base: FileTree, side: FileTree): ReadonlyMap<TreeFile, TreeFile | null> {
  return cached(known, side, () => {
    if (!base.files.some(({ resource }) => AURORA_ONLY.test(resource))) return new Map();
    const onlyIn = (tree: FileTree, other: FileTree): TreeFile[] => {
      const names = new Set(other.files.map(({ resource }) => resource));
      return tree.files.filter(({ resource }) => !names.has(resource));
    };
    const [gone, added] = [onlyIn(base, side), onlyIn(side, base)];
    const stems = new Set([...gone, ...added].map(({ resource }) => stemOf(resource)));
    const byContent = (files: readonly TreeFile[], others: readonly TreeFile[]): Map<string, TreeFile[]> => {
      const types = new Set(others.map(typeOf));
      return groupBy(
        files.filter((file) => types.has(typeOf(file))),
        (file) => `${typeOf(file)} ${contentOf(file, stems)}`,
      );
    };
    const [earlier, later] = [byContent(gone, added), byContent(added, gone)];
    const pairs = [...earlier].flatMap(([content, olds]) =>
      olds.map((old) => ({ old, olds, news: later.get(content) ?? [] })),
    );
    const sure = pairs.filter(({ olds, news }) => olds.length === 1 && news.length === 1);
    const newStems = new Map(sure.map(({ old, news }) => [stemOf(old.resource), stemOf(news[0]?.resource ?? "")]));
    // Two areas' comments can be alike, and then each goes with the rest of its area.
    const renamed = new Map(
      pairs.map(({ old, news }) => [
        old,
        news.find(({ resource }) => stemOf(resource) === newStems.get(stemOf(old.resource))),
      ]),
    );
    return new Map(gone.map((old) => [old, renamed.get(old) ?? null]));
  });
}

function typeOf({ resource }: TreeFile): string {
  return extensionOf(resource);
}

/** A digest of all that a file holds but the given names. */
function contentOf({ name, read }: TreeFile, stems: ReadonlySet<string>): string {
  const file = { name, bytes: read() };
  const kind = recordKindOf(file);
  const tree = kind && attempt(() => treeIn(kind, file, {}));
  const textOf = ({ fields }: Struct): string =>
    fields
      .map((field) => {
        if (field.type === "list") return `${field.label} [${field.value.map(textOf).join(";")}]`;
        return `${field.label} ${field.type === "resref" && stems.has(field.value.toLowerCase()) ? "" : roughValue(field)}`;
      })
      .sort()
      .join();
  const text =
    tree && !(tree instanceof ModscryError)
      ? textOf(tree.root)
      : latin1(file.bytes).replace(/"(\w+)"/g, (quoted, word: string) => (stems.has(word.toLowerCase()) ? "" : quoted));
  return hashOf([encodeText(text || name, "utf-8")]);
}

/** For each tree, what the others have done to names that it still has. A file that another side changed may yet stay. */
export function changedNames(trees: readonly FileTree[], entries: readonly TreeEntry[]): Map<string, string | null>[] {
  const [base, ...sides] = trees as [FileTree, ...FileTree[]];
  const changes = sides.map((side) => renamesIn(base, side));
  const edited = new Set(
    entries.flatMap(({ files, changers }) =>
      changers.some((tree) => files[tree]?.resource === files[0]?.resource) ? (files[0] ?? []) : [],
    ),
  );
  const names = trees.map(() => new Map<string, string | null>());
  for (const [old, file] of changes.flatMap((own) => [...own]))
    if (file !== null || !edited.has(old))
      for (const [tree, own] of names.entries())
        if (!changes[tree - 1]?.has(old)) own.set(old.resource, file && stemOf(file.resource));

  // Where the sides disagree, or the user undid a change, only the result can say which name stands.
  for (const { files, kept } of entries) {
    const [old] = files;
    if (!old || !changes.some((own) => own.has(old))) continue;
    const fates = new Set(files.map((file) => file?.resource).filter((name) => name !== old.resource));
    const isUndone = kept?.some(({ resource }) => resource === old.resource);
    if (fates.size < 2 && !isUndone) continue;
    for (const own of names) own.delete(old.resource);
    if (!kept || kept.length > 1) continue;
    for (const [tree, own] of names.entries())
      for (const { resource } of [old, files[tree] ?? old])
        if (resource !== kept[0]?.resource) own.set(resource, kept[0] ? stemOf(kept[0].resource) : null);
  }
  return names;
}
