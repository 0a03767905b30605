import type { Clashes, Side } from "../../core/merging/three-way.ts";
import { sameField } from "../../core/schema/diff-values.ts";
import { fieldIn, type Tree } from "../../core/schema/tree.ts";
import { listed } from "../../core/words.ts";

const SIZE = ["Width", "Height"];
const GROUND = [...SIZE, "Tile_List"];

/** A tile's place depends on the area's size. Where one side resized an ARE, its size and tiles stand or fall together. */
export function withOneGround(base: Tree | undefined, sides: readonly Side<Tree>[], clashes: Clashes): Side<Tree>[] {
  const differ = (labels: readonly string[], one: Tree | undefined, other: Tree): boolean =>
    labels.some((label) => !sameField(one && fieldIn(one.root, label), fieldIn(other.root, label)));
  const changers = sides.filter(({ content }) => differ(GROUND, base, content));
  const resizers = changers.filter(({ content }) => differ(SIZE, base, content));
  if (resizers.length === 0 || !changers.some(({ content }) => differ(GROUND, changers[0]?.content, content)))
    return [...sides];
  const versions = changers.map(({ name, content: { root } }) => ({
    side: name,
    value: SIZE.map((label) => fieldIn(root, label)?.value).join(" by "),
  }));
  const message = `The tiles were changed by ${listed(changers.map(({ name }) => name))}, and the area's size by ${listed(resizers.map(({ name }) => name))}.`;
  const winner = clashes.choose(changers, { kind: "field", path: "Tile_List", versions, message }, true)?.content.root;
  return sides.map(({ name, content }) => {
    const fields = content.root.fields.map(
      (field) => (winner && GROUND.includes(field.label) && fieldIn(winner, field.label)) || field,
    );
    return { name, content: { ...content, root: { ...content.root, fields } } };
  });
}
