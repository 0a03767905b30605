// What models name, and the other files that dress them.
import { Bytes } from "../../core/bytes.ts";
import { stemOf } from "../../core/paths.ts";
import type { Link, Target } from "../../core/references/reference.ts";
import type { Format } from "../../core/schema/format.ts";
import { type FieldSchema, resource, type Schema } from "../../core/schema/schema.ts";
import { rewriteText } from "../../core/schema/text-format.ts";
import { editAsciiModel } from "../formats/mdl/ascii-edit.ts";
import { arrayAt, FILE, FLAGS, MESH, MODEL, NAME_WIDTH, NODE, parseBinaryModel } from "../formats/mdl/binary.ts";
import { editBinaryModel } from "../formats/mdl/binary-edit.ts";
import { isBinaryModel } from "../formats/mdl/mdl.ts";
import { parseModel } from "../formats/mdl/read.ts";
import { readModelName } from "../phenotypes/names.ts";
import { fixedName, rewriteFixed, SOUND_SET } from "./models-binary.ts";
import { type Entry, entriesOf, linksOfEntry, MATERIAL, TEXTURE_INFO, TILESET } from "./models-text.ts";
import { each, named, TEXTURE } from "./tables/kinds.ts";

const NONE = { none: ["null"] };
const ownName = resource("mdl", { role: "defines" });
const supermodel = named("mdl", "the model lacks the animations that it inherits", NONE);
const texture = named(TEXTURE, "that part of the model has no texture", NONE);
const optionalTexture = named(TEXTURE, undefined, NONE);
const material = named("mtr", undefined, NONE);
const otherModel = named("mdl", undefined, NONE);

const EMITTER = { flag: 0x04, texture: 0xe8, chunk: 0x128, chunkWidth: 16 } as const;
const REFERENCE = { flag: 0x10, model: 0x70 } as const;
const LIGHT = { flag: 0x02, flares: 0xa4, mostFlares: 64 } as const;

function binaryLinks(data: Uint8Array): Link[] {
  const bytes = new Bytes(data);
  const inNodes = parseBinaryModel(data).nodes.flatMap(({ at, name: owner, mesh }) => {
    const flags = bytes.u32(at + NODE.flags);
    const field = (meaning: FieldSchema, offset: number, width: number = NAME_WIDTH.model): Link[] =>
      fixedName(meaning, bytes, at + offset, width, owner);
    if (flags & FLAGS.mesh && mesh)
      return [
        ...field(mesh.isDrawn && mesh.material === null ? texture : optionalTexture, MESH.bitmap),
        ...[1, 2].flatMap((slot) => field(optionalTexture, MESH.bitmap + slot * NAME_WIDTH.model)),
        ...field(material, MESH.material),
      ];
    if (flags & EMITTER.flag)
      return [...field(optionalTexture, EMITTER.texture), ...field(otherModel, EMITTER.chunk, EMITTER.chunkWidth)];
    if (flags & REFERENCE.flag) return field(otherModel, REFERENCE.model);
    if (!(flags & LIGHT.flag)) return [];
    // A flare's name has no room to grow.
    return arrayAt(bytes, at + LIGHT.flares, 4, LIGHT.mostFlares).flatMap((pointer) => {
      const start = FILE.size + bytes.u32(pointer);
      const links = fixedName(optionalTexture, bytes, start, Math.min(NAME_WIDTH.model, data.length - start), owner);
      return links.map((link) => ({ ...link, isDerived: true }));
    });
  });
  const inHeader = (meaning: FieldSchema, at: number): Link[] =>
    fixedName(meaning, bytes, FILE.size + at, NAME_WIDTH.model);
  return [...inHeader(ownName, MODEL.name), ...inHeader(supermodel, MODEL.supermodel), ...inNodes];
}

const KEYWORDS: Schema = {
  newmodel: ownName,
  setsupermodel: supermodel,
  ...each("bitmap texture0", texture),
  ...each("texture texture1 texture2 texture3", optionalTexture),
  materialname: material,
  ...each("chunkname refmodel", otherModel),
};

/** Before the value of `setsupermodel` and `node` stands another word. A light lists its flares on lines of their own. */
const MODEL_LINE = new RegExp(
  `^(?:ï»¿|\\ufeff)?[ \\t]*(?:(?<keyword>${Object.keys(KEYWORDS).join("|")}|node|render|texturenames)[ \\t]+` +
    "(?:(?<=(?:setsupermodel|node)[ \\t]{1,64})(?<kind>[^\\s#]+)[ \\t]+)?|(?=[a-z][\\w-]*[ \\t]*$))(?<value>[^\\s#]+)",
  "gim",
);

function asciiLinks(bytes: Uint8Array, encoding: string): Link[] {
  const entries = entriesOf(bytes, encoding, MODEL_LINE);
  if (!entries.some(({ keyword }) => keyword === "newmodel")) parseModel(bytes);
  const nodes: Entry[][] = [[]];
  for (const entry of entries)
    if (entry.keyword === "node") nodes.push([entry]);
    else nodes.at(-1)?.push(entry);
  return nodes.flatMap((lines) => {
    const node = lines[0]?.keyword === "node" ? lines[0] : undefined;
    const isHidden = lines.some(({ keyword, value }) =>
      keyword === "render" ? /^(0|false)$/i.test(value) : keyword === "materialname" && !/^null$/i.test(value),
    );
    const needsTexture = !isHidden && node?.kind !== "aabb";
    const list = lines.findIndex(({ keyword }) => keyword === "texturenames");
    return lines.flatMap((entry, at) => {
      const isFlare = entry.keyword === "" && at > list && at <= list + Number(lines[list]?.value);
      const meaning = isFlare ? optionalTexture : KEYWORDS[entry.keyword];
      return linksOfEntry(meaning === texture && !needsTexture ? optionalTexture : meaning, entry, node?.value);
    });
  });
}

function parseModelLinks(bytes: Uint8Array, encoding: string): Link[] {
  // Archives made for a server store their art empty.
  if (bytes.length === 0) return [];
  return isBinaryModel(bytes) ? binaryLinks(bytes) : asciiLinks(bytes, encoding);
}

const MODELS: Format = {
  extensions: ["mdl"],
  links(context) {
    const name = stemOf(context.name);
    // A body part takes its texture by its own name, whatever its meshes say.
    const isBodyPart = readModelName(name) !== undefined;
    return context
      .own(parseModelLinks)
      .filter(({ role, to }) => role !== "defines" || to.key === name)
      .map((link) => (isBodyPart && link.to.scope === TEXTURE ? { ...link, loss: null } : link));
  },
  rewrite(bytes, edits, encoding) {
    const isBinary = isBinaryModel(bytes);
    const uses = edits.filter(({ link }) => link.role !== "defines");
    const changed = isBinary ? rewriteFixed(bytes, uses) : rewriteText(bytes, uses, encoding);
    // A model's own name is repeated in its root node and its animations.
    const name = edits.find(({ link }) => link.role === "defines")?.key;
    return name === undefined ? changed : (isBinary ? editBinaryModel : editAsciiModel)(changed, () => ({ name }));
  },
};

/** Haks hold gigabytes of art, which a question about a script or a row need not read. */
function canHoldArt({ kind, scope }: Target): boolean {
  return kind === "resource" && !/^(nss|ncs|dlg|are|git|gic|2da|ut\w)/.test(scope);
}

const ART = [MODELS, MATERIAL, TEXTURE_INFO].map((format) => ({ ...format, canHold: canHoldArt }));

export const MODEL_FORMATS: readonly Format[] = [...ART, TILESET, SOUND_SET];
