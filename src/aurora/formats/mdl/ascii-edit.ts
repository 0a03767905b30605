// Renames and resizes an ASCII model. Words that need no change stay as they were written.
import { encodeText, WESTERN } from "../../../core/text.ts";
import { type AsciiModel, keywordOf, listLines, parseAsciiModel, vectorOn, wordsOf } from "./ascii.ts";
import type { Model, Vector } from "./mdl.ts";
import { type ModelEdit, renamedNode, stretches, times, unit } from "./stretch.ts";

/** Which word of a line is the model's name. */
// biome-ignore format: a table
const MODEL_NAME_AT = new Map(Object.entries({
  newmodel: 1, setsupermodel: 1, beginmodelgeom: 1, endmodelgeom: 1, donemodel: 1, newanim: 2, doneanim: 2,
}));
const NODE_NAME_AT = new Map(Object.entries({ node: 2, parent: 1, animroot: 1 }));

export function editAsciiModel(bytes: Uint8Array, editOf: (model: Model) => ModelEdit): Uint8Array {
  const model = parseAsciiModel(bytes);
  const { name, supermodel, scaleOf } = editOf(model);
  const lines = [...model.lines];
  const replace = (at: number, change: (word: string, position: number) => string): void => {
    let position = 0;
    lines[at] =
      lines[at]?.replace(/#.*|[^ \t\r\n#]+/g, (word) => (word.startsWith("#") ? word : change(word, position++))) ?? "";
  };
  const rename = (word: string): string => renamedNode(word, model.nodes[0]?.name ?? model.name, name);

  for (const [at, line] of model.lines.entries()) {
    const keyword = keywordOf(line);
    if (keyword === undefined) continue;
    replace(at, (word, position) => {
      if (position === MODEL_NAME_AT.get(keyword)) return name;
      if (position === NODE_NAME_AT.get(keyword)) return rename(word);
      return keyword === "setsupermodel" && position === 2 ? (supermodel ?? word) : word;
    });
  }
  for (const { keywords } of model.nodes)
    for (const at of listLines(model.lines, keywords, "weights")) replace(at, rename);

  if (scaleOf) {
    for (const [at, first, numbers] of resized(model, scaleOf))
      replace(at, (word, position) => numberText(numbers[position - first]) ?? word);
    scaleAnimations(model, lines, scaleOf);
  }
  return encodeText(lines.join(""), WESTERN);
}

/** Each line to change, with the position of its first number and the new numbers. */
function* resized(
  { nodes, lines }: AsciiModel,
  scaleOf: NonNullable<ModelEdit["scaleOf"]>,
): Generator<[number, number, Vector]> {
  const stretchOf = stretches(nodes, scaleOf);
  for (const node of nodes) {
    const [own, parent] = [stretchOf.get(node), stretchOf.get(node.parent)];
    const position = node.keywords.get("position");
    if (position !== undefined)
      yield [position, 1, parent?.point(node.position) ?? times(node.position, scaleOf(node))];
    if (!own) continue;
    const lists = { verts: own.point, normals: own.normal, tangents: (vector: Vector) => unit(own.point(vector)) };
    for (const [keyword, change] of Object.entries(lists))
      for (const at of listLines(lines, node.keywords, keyword)) yield [at, 0, change(vectorOn(lines, at))];
  }
}

/** The supermodel's animations put the hips at their own height, times this factor. */
function scaleAnimations(
  { nodes: [root], keywords, supermodel }: AsciiModel,
  lines: string[],
  scaleOf: NonNullable<ModelEdit["scaleOf"]>,
): void {
  const factor = root ? scaleOf(root)[2] : 1;
  if (factor === 1 || supermodel === null) return;
  const at = keywords.get("setanimationscale");
  const line = lines[at ?? keywords.get("setsupermodel") ?? -1] ?? "";
  const old = at === undefined ? 1 : Number.parseFloat(wordsOf(line)[1] ?? "") || 1;
  const changed = line.replace(/\S[^\r\n]*/, `setanimationscale ${numberText(old * factor)}`);
  lines[at ?? keywords.get("setsupermodel") ?? -1] = at === undefined ? line + changed : changed;
}

function numberText(value: number | undefined): string | undefined {
  return value
    ?.toFixed(7)
    .replace(/\.?0+$/, "")
    .replace(/^-0$/, "0");
}
