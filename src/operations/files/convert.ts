import { binaryNamedJson } from "../../aurora/formats/gff/json-text.ts";
import { isGffName, isKeptAsJson } from "../../aurora/formats/resource-types.ts";
import { damaged, ModscryError } from "../../core/errors.ts";
import { baseName, extensionOf, stemOf } from "../../core/paths.ts";
import { csvToTable, tableToCsv } from "../../core/tables/csv.ts";
import { decodeFile, decodeText, WESTERN } from "../../core/text.ts";
import { listed } from "../../core/words.ts";
import { layoutsOf } from "../../infinity/schemas/records.ts";
import { asUtf8, convertJson } from "./convert-json.ts";
import { recordAsBinary, recordAsJson, recordKindOf } from "./convert-record.ts";
import {
  dialectOf,
  encodingOf,
  type FileKind,
  type FileOptions,
  kindOf,
  type NamedBytes,
  parsed,
  TABLE_FORMS,
  tableIn,
} from "./file-kind.ts";

/** `gff`, `tlk` and `record` are the binary forms. A record is an Infinity Engine item, creature and the like. */
export type Form = "json" | "gff" | "tlk" | "record" | "csv" | "2da";

export interface ConvertOptions extends FileOptions {
  /** Without it, the file's other form. */
  readonly to?: Form | undefined;
  /** False gives a CSV in nwn_twoda's form, whose rows must never be sorted. */
  readonly rowNumbers?: boolean | undefined;
}

type Kind = FileKind | "record" | "record-json";

/** What each kind can become, with its other form first. */
const TARGETS: Readonly<Record<Kind, readonly Form[]>> = {
  gff: ["json"],
  "gff-json": ["gff", "json"],
  tlk: ["json"],
  "tlk-json": ["tlk", "json"],
  record: ["json"],
  // The name of an area or a dialogue does not tell its engine, and is taken for a GFF's.
  "record-json": ["record", "gff"],
  "2da": ["csv"],
  csv: ["2da"],
  other: [],
};

/**
 * A file in another form: GFF, Infinity records and talk tables to and from JSON, tables to and from CSV. Anything that the new form
 * cannot hold goes to `onNotice`, and what it would garble is an error.
 *
 * @example
 * const json = convert({ name: "guard.utc", bytes });
 */
export function convert(file: NamedBytes, options: ConvertOptions = {}): Uint8Array {
  const sniffed = parsed(file, () => recordKindOf(file)) ?? kindOf(file);
  // CSV has no signature to know it by.
  const kind = sniffed === "other" && options.to === "2da" ? "csv" : sniffed;
  const [other] = TARGETS[kind];
  const to = options.to ?? other;
  const warn = (message: string): void => options.onNotice?.({ kind: "left-out", file: file.name, message });
  const encoding = encodingOf(options);
  return parsed(file, (bytes) => {
    if (bytes.length === 0) throw damaged("The file is empty.");
    if (!to || !TARGETS[kind].includes(to))
      throw extensionOf(file.name) === "json" && decodeFile(bytes.subarray(0, 512), WESTERN).includes("\0")
        ? binaryNamedJson(bytes)
        : cannotBecome(kind, to);
    if (kind === "record") return recordAsJson(file);
    if (kind === "record-json") return recordAsBinary(file);
    if (kind === "csv")
      return csvToTable(bytes, {
        forms: TABLE_FORMS,
        dialect: dialectOf(options),
        encoding: options.encoding && encoding,
        warn,
      });
    if (kind === "2da") {
      const isUtf8 = options.encoding === undefined && isUnmarkedUtf8(bytes);
      const table = tableIn(file, isUtf8 ? { ...options, encoding: "utf-8" } : options);
      if (isUtf8 && table.dialect === "aurora")
        warn(
          'It is saved as UTF-8, so the game will garble its accents. To fix that, delete "UTF-8" from the first cell of the CSV.',
        );
      return asUtf8(
        tableToCsv(table, TABLE_FORMS[table.dialect], { isUtf8, rowNumbers: options.rowNumbers ?? true, warn }),
        encoding,
      );
    }
    return convertJson(file, to === "json" ? to : "binary", options);
  });
}

/** Accents in a single-byte code page are next to never valid UTF-8. */
function isUnmarkedUtf8(bytes: Uint8Array): boolean {
  const text = decodeText(bytes, "utf-8");
  return text.length < bytes.length && !/^\ufeff|\ufffd/.test(text);
}

function cannotBecome(kind: Kind, to: Form | undefined): ModscryError {
  if (kind === "other")
    return new ModscryError("unsupported", "This is no GFF, Infinity record, talk table, 2DA or CSV.", {
      remedy: "For an archive use modscry unpack, and for CSV under another name add --to 2da.",
    });
  return new ModscryError("usage", `This file can become ${listed(TARGETS[kind], { joiner: "or" })}, but not ${to}.`);
}

/** The form that a file's name stands for. */
export function formNamed(path: string): Form | undefined {
  if (isGffName(path)) return "gff";
  if (layoutsOf(path)) return "record";
  return (["json", "tlk", "csv", "2da"] as const).find((form) => form === extensionOf(path));
}

/** Whether a name is that of a file which `to` is the other form of. */
export function leadsTo(path: string, to: Form): boolean {
  const form = formNamed(path);
  if (to === "json") return isKeptAsJson(path) || form === "tlk" || form === "record";
  if (to === "record") return form === "json" && layoutsOf(stemOf(path)) !== undefined;
  return to === "gff" || to === "tlk"
    ? form === "json" && formNamed(stemOf(path)) === to
    : form === (to === "csv" ? "2da" : "csv");
}

/** `guard.utc.json` for `guard.utc` and back; `feat.csv` for `feat.2da` and back. */
export function convertedName(path: string, to: Form | "png"): string {
  const name = baseName(path);
  if (to === "json") return extensionOf(name) === to ? name : `${name}.json`;
  return to === "record" || formNamed(stemOf(name)) === to ? stemOf(name) : `${stemOf(name)}.${to}`;
}
