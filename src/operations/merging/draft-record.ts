import { asLooseComments } from "../../aurora/merging/area-comments.ts";
import { inFile, ModscryError } from "../../core/errors.ts";
import type { Clashes, Side } from "../../core/merging/three-way.ts";
import { mergeTrees } from "../../core/schema/merge.ts";
import type { Tree } from "../../core/schema/tree.ts";
import { encodingOf, type NamedBytes } from "../files/file-kind.ts";
import type { Copies, Draft, DraftOptions } from "./draft.ts";
import { contextFor, type RecordKind, treeIn } from "./records.ts";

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
  const trees = sides.map((side) => ({ name: side.name, content: read(side) })) as [Side<Tree>, ...Side<Tree>[]];
  const schema = own.type === "GIC " ? asLooseComments() : kind.format.schemaOf(own);
  // Other dialogues lead to a state by its number.
  const numbered = kind.engine === "infinity" ? ["states"] : [];
  const context = contextFor(kind, options.name ?? ours.name, options);
  const merged = mergeTrees(base && read(base), trees, schema, context, clashes, numbered);
  const write = (): Uint8Array => kind.format.write(ours.bytes, own, merged, encodingOf(options));
  return {
    kind: "record",
    engine: kind.engine,
    bytes: () => (merged.root === own.root ? ours.bytes : inFile(ours.name, write)),
  };
}
