// ASCII MDL: lines of words. Keywords ignore case, and unknown ones are skipped.
import { wrongType } from "../../../core/bytes.ts";
import { damaged } from "../../../core/errors.ts";
import { withinLimit } from "../../../core/limits.ts";
import { decodeText, WESTERN } from "../../../core/text.ts";
import { type Mesh, type Model, type ModelNode, NO_TURN, nameOrNull, type Quaternion, type Vector } from "./mdl.ts";

/** Where a keyword stands, as positions in the model's lines. */
type Keywords = ReadonlyMap<string, number>;

export interface AsciiNode extends ModelNode {
  readonly keywords: Keywords;
}

export interface AsciiModel extends Model<AsciiNode> {
  /** With their line ends, so that joining them gives the file back. */
  readonly lines: readonly string[];
  readonly keywords: Keywords;
}

const MESH_KINDS = new Set(["trimesh", "danglymesh", "animmesh", "skin"]);
const GEOMETRY_ENDS = new Set(["endmodelgeom", "newanim", "donemodel"]);
/** The first word of a line that is neither numbers nor a comment, perhaps after a byte-order mark. */
const KEYWORD = /^(?:ï»¿)?[ \t]*([a-z]\w*)/i;

export function wordsOf(line = ""): string[] {
  return line.split("#", 1)[0]?.match(/[^ \t\r\n]+/g) ?? [];
}

export function keywordOf(line: string): string | undefined {
  return KEYWORD.exec(line)?.[1]?.toLowerCase();
}

export function parseAsciiModel(bytes: Uint8Array): AsciiModel {
  if (bytes.length === 0) throw damaged("The file is empty.");
  const lines = decodeText(bytes, WESTERN).match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
  const keywords = new Map<string, number>();
  const blocks: Map<string, number>[] = [];
  let current = keywords;
  let isWhole = false;
  for (const [at, line] of lines.entries()) {
    const keyword = keywordOf(line);
    if (keyword === undefined) continue;
    isWhole ||= GEOMETRY_ENDS.has(keyword);
    if (keyword === "node" && !isWhole) {
      current = new Map();
      withinLimit("modelNodes", blocks.push(current));
    } else if (keyword === "endnode" || isWhole) current = keywords;
    if (!current.has(keyword)) current.set(keyword, at);
  }

  const [name] = valuesOf(lines, keywords, "newmodel");
  if (name === undefined) throw wrongType("a model (MDL)", (lines[0] ?? "").slice(0, 8));
  if (!isWhole) throw damaged('The model is cut short: it has no "endmodelgeom".', { line: lines.length });
  const byName = new Map<string, AsciiNode>();
  const nodes = blocks.map((block) => {
    const node = nodeOf(lines, block, byName);
    byName.set(node.name, node);
    return node;
  });
  const supermodel = nameOrNull(valuesOf(lines, keywords, "setsupermodel")[1]);
  return { name: name.toLowerCase(), supermodel, hasAnimations: keywords.has("newanim"), nodes, lines, keywords };
}

function valuesOf(lines: readonly string[], keywords: Keywords, keyword: string): string[] {
  return wordsOf(lines[keywords.get(keyword) ?? -1]).slice(1);
}

function nodeOf(lines: readonly string[], keywords: Keywords, earlier: ReadonlyMap<string, AsciiNode>): AsciiNode {
  const values = (keyword: string): string[] => valuesOf(lines, keywords, keyword).map((word) => word.toLowerCase());
  const numbers = (keyword: string): number[] => values(keyword).map((word) => Number.parseFloat(word) || 0);
  const [kind = "", name = ""] = values("node");
  const mesh: Mesh = {
    isSkin: kind === "skin",
    isDrawn: !["0", "false"].includes(values("render")[0] ?? ""),
    bitmap: nameOrNull(values("texture0")[0]) ?? nameOrNull(values("bitmap")[0]),
    material: nameOrNull(values("materialname")[0]),
  };
  const [x = 0, y = 0, z = 0] = numbers("position");
  return {
    name,
    parent: earlier.get(values("parent")[0] ?? ""),
    position: [x, y, z],
    orientation: quaternionOf(numbers("orientation")),
    scale: numbers("scale")[0] ?? 1,
    mesh: MESH_KINDS.has(kind) ? mesh : undefined,
    keywords,
  };
}

/** The positions of the lines of a list such as `verts 79`. */
export function listLines(lines: readonly string[], keywords: Keywords, keyword: string): number[] {
  const head = keywords.get(keyword) ?? -1;
  const count = Number.parseInt(wordsOf(lines[head])[1] ?? "0", 10);
  const found: number[] = [];
  for (let at = head + 1; found.length < count; at++) {
    if (at >= lines.length || keywordOf(lines[at] ?? "") === "endnode")
      throw damaged(`The list "${keyword}" should have ${count} lines, but it has ${found.length}.`, {
        line: head + 1,
      });
    if (wordsOf(lines[at]).length > 0) found.push(at);
  }
  return found;
}

export function vectorOn(lines: readonly string[], at: number): Vector {
  const numbers = wordsOf(lines[at]).map(Number.parseFloat);
  if (numbers.slice(0, 2).some(Number.isNaN)) throw damaged("This line should hold numbers.", { line: at + 1 });
  return [numbers[0] || 0, numbers[1] || 0, numbers[2] || 0];
}

function quaternionOf([x = 0, y = 0, z = 0, angle = 0]: readonly number[]): Quaternion {
  const length = Math.hypot(x, y, z);
  const sine = Math.sin(angle / 2) / length;
  return length === 0 ? NO_TURN : [x * sine, y * sine, z * sine, Math.cos(angle / 2)];
}
