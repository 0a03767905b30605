// A GIC holds the toolset's comment on each object of its GIT, and only its position says whose a comment is.
import { matchItems } from "../../core/schema/diff-items.ts";
import type { Schema } from "../../core/schema/schema.ts";
import { type Field, listIn, type Struct, type Tree } from "../../core/schema/tree.ts";
import { areaContents, OBJECTS } from "../schemas/gff/area.ts";

/** One copy of an area. */
export interface Commented {
  readonly objects: Tree;
  readonly comments: Tree;
}

/** For a GIC without its GIT, where a comment can be told only by its text. */
export function asLooseComments(): Schema {
  return Object.fromEntries(OBJECTS.map(({ list }) => [list, { identity: [] }]));
}

export function isInStep({ objects, comments }: Commented): boolean {
  return OBJECTS.every(({ list }) => listIn(objects.root, list).length === listIn(comments.root, list).length);
}

/** A copy's comments, laid out for the merged objects. */
function inStepWith(merged: Tree, copy: Commented): Map<string, (Struct | undefined)[]> {
  return new Map(
    OBJECTS.map(({ list }) => {
      const comments = listIn(copy.comments.root, list);
      const pairs = matchItems(listIn(copy.objects.root, list), listIn(merged.root, list), areaContents[list]);
      return [list, pairs.map((old) => comments[old ?? -1])];
    }),
  );
}

/**
 * Each copy's GIC with a comment for every merged object, in their order, so that they can be merged by position.
 * An object that a copy lacks gets the first comment that any has for it.
 */
export function commentsInStep(merged: Tree, copies: readonly Commented[]): Tree[] {
  const laidOut = copies.map((copy) => inStepWith(merged, copy));
  return copies.map(({ comments }, own) => {
    const lists = OBJECTS.map(({ list }): Field => {
      const value = listIn(merged.root, list).map(
        ({ id }, at): Struct =>
          [laidOut[own], ...laidOut].map((each) => each?.get(list)?.[at]).find(Boolean) ?? {
            id,
            fields: [{ label: "Comment", type: "cexostring", value: "" }],
          },
      );
      return { label: list, type: "list", value };
    });
    const kept = comments.root.fields.map((field) => lists.find(({ label }) => label === field.label) ?? field);
    const added = lists.filter((field) => !kept.includes(field) && listIn(merged.root, field.label).length > 0);
    return { ...comments, root: { ...comments.root, fields: [...kept, ...added] } };
  });
}
