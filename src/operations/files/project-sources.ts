// What an archive's entry makes of its source in a nasher project.
import { gffCaveats } from "../../aurora/formats/gff/caveats.ts";
import { editJsonGff } from "../../aurora/formats/gff/edit-json.ts";
import { sameField } from "../../aurora/formats/gff/edit-pairs.ts";
import type { Gff } from "../../aurora/formats/gff/gff.ts";
import { type JsonStyle, laidOut, spellingOf, styleOf } from "../../aurora/formats/gff/json-style.ts";
import { asNewSource, updatedSource } from "../../aurora/formats/gff/json-update.ts";
import { jsonGffBytes } from "../../aurora/formats/gff/json-write.ts";
import { isJsonGff, parseGff } from "../../aurora/formats/gff/read.ts";
import type { NasherTarget } from "../../aurora/formats/nasher-config.ts";
import { isGffName, isTextName } from "../../aurora/formats/resource-types.ts";
import { packedModuleInfo } from "../../aurora/open/nasher-module.ts";
import type { NasherProject } from "../../aurora/open/nasher-project.ts";
import { sameBytes } from "../../core/bytes.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Disk } from "../../core/files.ts";
import { baseName, extensionOf } from "../../core/paths.ts";
import { type Field, fieldIn, listIn, type Struct, textIn } from "../../core/schema/tree.ts";
import { encodeText, latin1 } from "../../core/text.ts";
import { convertJson } from "./convert-json.ts";
import { encodingOf, type FileOptions, type NamedBytes, namedFile, parsed } from "./file-kind.ts";

/** How many sources are looked at for the project's style. */
const STYLE_SAMPLES = 40;

export class SourceWriter {
  readonly #disk: Disk;
  readonly #project: NasherProject;
  readonly #target: NasherTarget;
  /** By entry name. */
  readonly #sources: ReadonlyMap<string, string>;
  readonly #encoding: string;
  readonly #options: FileOptions;
  readonly #decimals: number;
  #style: JsonStyle | undefined;

  constructor(
    disk: Disk,
    project: NasherProject,
    target: NasherTarget,
    sources: ReadonlyMap<string, string>,
    options: FileOptions,
  ) {
    this.#disk = disk;
    this.#project = project;
    this.#target = target;
    this.#sources = sources;
    this.#encoding = encodingOf(options);
    this.#options = { encoding: options.encoding };
    const decimals = Number(project.option("truncateFloats"));
    this.#decimals = Number.isInteger(decimals) && decimals >= 1 && decimals <= 32 ? decimals : 4;
  }

  /** A source for an entry that has none. */
  created(entry: NamedBytes, asJson: boolean): Uint8Array {
    if (!asJson) return entry.bytes;
    if (!isGffName(entry.name)) return convertJson(entry, "json", this.#options);
    const [gff, style] = [asNewSource(this.#jsonWorthy(entry), this.#decimals), this.#usualStyle()];
    const json = parsed(entry, () => jsonGffBytes(gff, spellingOf(style, this.#encoding)));
    return encodeText(laidOut(latin1(json), style), "iso-8859-1");
  }

  /** Undefined where the source means the same already. */
  updated(file: string, entry: NamedBytes): Uint8Array | undefined {
    const source = namedFile(this.#disk, file);
    if (sameBytes(source.bytes, entry.bytes)) return undefined;
    if (isGffName(entry.name)) return this.#updatedGff(source, entry);
    if (extensionOf(file) === "json") {
      const json = convertJson(entry, "json", this.#options);
      return sameBytes(json, convertJson(source, "json", this.#options)) ? undefined : withLineEnds(json, source.bytes);
    }
    const bytes = isTextName(file) ? withLineEnds(entry.bytes, source.bytes) : entry.bytes;
    return sameBytes(bytes, source.bytes) ? undefined : bytes;
  }

  #updatedGff(source: NamedBytes, entry: NamedBytes): Uint8Array | undefined {
    const isJson = isJsonGff(source.bytes);
    const stored = this.#parse(source);
    const saved = isJson ? this.#jsonWorthy(entry) : this.#parse(entry);
    const meant = baseName(entry.name).toLowerCase() === "module.ifo" ? this.#withoutPacking(stored, saved) : saved;
    const updated = updatedSource(stored, meant, this.#decimals);
    if (updated === stored) return undefined;
    if (!isJson) return entry.bytes;
    return parsed(source, (bytes) => editJsonGff(bytes, stored, updated, this.#encoding, this.#usualStyle()));
  }

  /** What packing itself put in `module.ifo` is no change by a builder. nasher lists the areas in any order. */
  #withoutPacking(source: Gff, saved: Gff): Gff {
    const packed = attempt(() => packedModuleInfo(this.#project, this.#target, source, [...this.#sources.keys()]).info);
    if (packed instanceof ModscryError) return saved;
    const areas = (root: Struct): string =>
      String(
        listIn(root, "Mod_Area_list")
          .map((area) => textIn(area, "Area_Name")?.toLowerCase())
          .sort(),
      );
    const isPacked = (field: Field): boolean => {
      if (field.label === "Mod_Area_list") return areas(saved.root) === areas(packed.root);
      const expected = fieldIn(packed.root, field.label);
      return expected !== undefined && sameField(expected, field);
    };
    const fields = saved.root.fields.flatMap((field) =>
      isPacked(field) ? (fieldIn(source.root, field.label) ?? []) : field,
    );
    return { ...saved, root: { ...saved.root, fields } };
  }

  #parse(file: NamedBytes): Gff {
    return parsed(file, (bytes) => parseGff(bytes, this.#encoding));
  }

  #jsonWorthy(entry: NamedBytes): Gff {
    const gff = this.#parse(entry);
    const [caveat] = gffCaveats(gff.root, "json");
    if (caveat) throw new ModscryError("refused", caveat, { file: entry.name });
    return gff;
  }

  /** Few files show every trait, so each fills in what those before it left open. */
  #usualStyle(): JsonStyle {
    if (this.#style) return this.#style;
    const files = [...this.#sources].filter(([name, file]) => isGffName(name) && extensionOf(file) === "json");
    const step = Math.ceil(files.length / STYLE_SAMPLES);
    const styles = files.flatMap(([, file], at) => (at % step === 0 ? styleOf(latin1(this.#disk.read(file))) : []));
    const commonest = <Trait extends keyof JsonStyle>(trait: Trait): JsonStyle[Trait] | undefined => {
      const shown = styles.map((style) => style[trait]).filter((value) => value !== undefined);
      const count = (value: unknown): number => shown.filter((each) => each === value).length;
      return shown.sort((a, b) => count(b) - count(a))[0];
    };
    this.#style = {
      newline: commonest("newline"),
      indent: commonest("indent"),
      strrefBesideType: commonest("strrefBesideType"),
      sixteenDigits: commonest("sixteenDigits"),
      rounded: true,
    };
    return this.#style;
  }
}

/** Git and the toolset each choose line ends of their own. */
function withLineEnds(bytes: Uint8Array, model: Uint8Array): Uint8Array {
  const [text, old] = [latin1(bytes), latin1(model)];
  if (text.includes("\0") || !old.includes("\n")) return bytes;
  const plain = text.replaceAll("\r\n", "\n");
  if (plain === old.replaceAll("\r\n", "\n")) return model;
  return encodeText(old.includes("\r\n") ? plain.replaceAll("\n", "\r\n") : plain, "iso-8859-1");
}
