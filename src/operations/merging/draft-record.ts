import { asLooseComments, commentsInStep, isInStep } from "../../aurora/merging/area-comments.ts";
import { withOneGround } from "../../aurora/merging/area-size.ts";
import { inFile, ModscryError } from "../../core/errors.ts";
import type { Clashes, Side } from "../../core/merging/three-way.ts";
import { mergeTrees } from "../../core/schema/merge.ts";
import type { Tree } from "../../core/schema/tree.ts";
import { encodingOf, type NamedBytes } from "../files/file-kind.ts";
import type { Copies, Draft, DraftOptions } from "./draft.ts";
import { contextFor, type RecordKind, recordKindOf, treeIn } from "./records.ts";

export function recordDraft(kind: RecordKind, { base, sides }: Copies, options: DraftOptions, clashes: Clashes): Draft {
  const [ours] = sides;
  const own = treeIn(kind, ours, options);
  const read = (file: NamedBytes): Tree => {
    const tree = file === ours ? own : treeIn(kind, file, options);
    if (tree.type === own.type) return tree;
    throw new ModscryError(
      "usage",
      `${ours.name} is a ${own.type.trim()}, but ${file.name} is a ${tree.type.trim()}.`,
      {
        remedy: "Merge copies of one file.",
      },
    );
  };
  const [original, copies] = [base && read(base), sides.map((side) => ({ name: side.name, content: read(side) }))];
  const trees = (own.type === "ARE " ? withOneGround(original, copies, clashes) : copies) as [
    Side<Tree>,
    ...Side<Tree>[],
  ];
  const schema = own.type === "GIC " ? asLooseComments() : kind.format.schemaOf(own);
  // Other dialogues lead to a state by its number.
  const numbered = kind.engine === "infinity" ? ["states"] : [];
  const context = contextFor(kind, options.name ?? ours.name, options);
  const merged = mergeTrees(original, trees, schema, context, clashes, { numbered, isCatalogue: own.type === "ITP " });
  const write = (): Uint8Array => kind.format.write(ours.bytes, own, merged, encodingOf(options));
  return {
    kind: "record",
    engine: kind.engine,
    bytes: () => (merged.root === own.root ? ours.bytes : inFile(ours.name, write)),
  };
}

/** Merges GICs so that they fit the merged GIT. Undefined where a copy was out of step with its own. */
export function commentsDraft(
  comments: Copies,
  areas: Copies,
  mergedArea: NamedBytes,
  options: DraftOptions,
  clashes: Clashes,
): Uint8Array | undefined {
  const [ours] = comments.sides;
  const kind = recordKindOf(ours);
  if (!kind) return undefined;
  const treesOf = ({ base, sides }: Copies): Tree[] =>
    [...(base ? [base] : []), ...sides].map((file) => treeIn(kind, file, options));
  const objects = treesOf(areas);
  const copies = treesOf(comments).map((tree, at) => ({ objects: objects[at] as Tree, comments: tree }));
  if (!copies.every(isInStep)) return undefined;
  const trees = commentsInStep(treeIn(kind, mergedArea, options), copies);
  const base = comments.base && trees.shift();
  const sides = trees.map((content, at) => ({ name: comments.sides[at]?.name ?? "", content })) as [
    Side<Tree>,
    ...Side<Tree>[],
  ];
  const merged = mergeTrees(base, sides, {}, contextFor(kind, ours.name, options), clashes);
  return inFile(ours.name, () =>
    kind.format.write(ours.bytes, copies.at(-sides.length)?.comments as Tree, merged, encodingOf(options)),
  );
}
