// Text files of keywords and values: materials (MTR), texture settings (TXI) and tilesets (SET).
import { stemOf } from "../../core/paths.ts";
import type { Link, Range } from "../../core/references/reference.ts";
import type { Format } from "../../core/schema/format.ts";
import { type FieldSchema, linksOf, ownEntry, row, type Schema, strref } from "../../core/schema/schema.ts";
import { rewriteText } from "../../core/schema/text-format.ts";
import { storedText } from "../../core/stored-text.ts";
import { each, named, reflection, TEXTURE } from "./tables/kinds.ts";

export interface Entry {
  /** In lower case, as is `kind`. */
  readonly keyword: string;
  readonly kind: string | undefined;
  readonly value: string;
  readonly line: number;
  readonly range: Range;
}

/** The lines that a pattern matches. It has the groups of an entry, and ends with `value`. */
export function entriesOf(bytes: Uint8Array, encoding: string, pattern: RegExp): Entry[] {
  const { units } = storedText(bytes, encoding);
  const lineEnd = units.includes("\n") ? "\n" : "\r";
  let [line, next] = [1, units.indexOf(lineEnd)];
  return Array.from(units.matchAll(pattern), (match) => {
    const { keyword = "", kind, value = "" } = match.groups ?? {};
    const end = match.index + match[0].length;
    for (; next >= 0 && next < end; next = units.indexOf(lineEnd, next + 1)) line++;
    return {
      keyword: keyword.toLowerCase(),
      kind: kind?.toLowerCase(),
      value,
      line,
      range: { start: end - value.length, end },
    };
  });
}

export function linksOfEntry(meaning: FieldSchema | undefined, { value, line, range }: Entry, owner?: string): Link[] {
  if (!meaning?.points) return [];
  if (meaning.points.kind === "resource") return linksOf(meaning.points, value, { line, range, owner });
  return /^\d+$/.test(value) ? linksOf(meaning.points, Number(value), { line, range, owner }) : [];
}

const KEYWORD_LINE = /^(?:ï»¿|\ufeff)?[ \t]*(?<keyword>[a-z]\w*)(?:[ \t]*=[ \t]*|[ \t]+)(?<value>[\w-]+)/gim;
const parseKeywords = (bytes: Uint8Array, encoding: string): Entry[] => entriesOf(bytes, encoding, KEYWORD_LINE);

function keywordFormat(extension: string, keywords: (name: string) => Schema, hidesNames: boolean): Format {
  return {
    extensions: [extension],
    hidesNames,
    links(context) {
      const schema = keywords(stemOf(context.name));
      return context.own(parseKeywords).flatMap((entry) => linksOfEntry(ownEntry(schema, entry.keyword), entry));
    },
    rewrite: rewriteText,
  };
}

const TEXTURE_SLOTS = Array.from({ length: 15 }, (_, slot) => `texture${slot}`).join(" ");
const MATERIAL_KEYWORDS: Schema = {
  ...each(TEXTURE_SLOTS, named(TEXTURE, "the material lacks that texture", { none: ["null"] })),
  ...each("customshadervs customshaderfs customshadergs", named("shd")),
};

export const MATERIAL = keywordFormat("mtr", () => MATERIAL_KEYWORDS, false);

const CUBE_FACES = [..."012345"];

export const TEXTURE_INFO = keywordFormat(
  "txi",
  (name) => ({
    ...each("envmaptexture bumpmaptexture bumpyshinytexture", reflection),
    cube: named(TEXTURE, undefined, { none: ["0"], derive: () => CUBE_FACES.map((face) => name + face) }),
  }),
  true,
);

const TILESET_KEYWORDS = keywordFormat(
  "set",
  () => ({
    model: named("mdl", "that tile cannot be drawn"),
    ...each("imagemap2d grasstexturename", named(TEXTURE)),
    envmap: reflection,
    ...each("displayname strref", strref),
    // Of a tile's door. In the header, its value is no number.
    type: row("doortypes", { none: [0] }),
  }),
  true,
);

/** The game finds a tileset's edges, and the toolset its palettes and doors, by the tileset's name. */
export const TILESET: Format = {
  ...TILESET_KEYWORDS,
  links(context) {
    const beside = (scope: string, endings: string[]): Link[] =>
      linksOf(
        { kind: "resource", scope, loss: null, derive: (name) => endings.map((end) => name + end) },
        stemOf(context.name),
        {},
      );
    return [
      ...TILESET_KEYWORDS.links(context),
      ...beside("2da", ["_edge", "doors"]),
      ...beside("itp", ["pal", "palstd"]),
    ];
  },
};
