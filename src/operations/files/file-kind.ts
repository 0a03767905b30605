// What diff, merge and convert are given: single files, known by their content where their names do not tell.
import { aurora } from "../../aurora/engine.ts";
import { isBinaryGff } from "../../aurora/formats/gff/binary.ts";
import { isJsonGff } from "../../aurora/formats/gff/read.ts";
import { isGffName } from "../../aurora/formats/resource-types.ts";
import { AURORA_TABLE } from "../../aurora/formats/table-form.ts";
import { sourceOf } from "../../core/bytes.ts";
import { GAMES, type GameId, gameNamed } from "../../core/engine.ts";
import { damaged, inFile } from "../../core/errors.ts";
import type { Disk } from "../../core/files.ts";
import { locationOf, type Notice, type Resource } from "../../core/layer.ts";
import { withinLimit } from "../../core/limits.ts";
import { baseName, extensionOf } from "../../core/paths.ts";
import type { TableForm } from "../../core/tables/form.ts";
import type { Dialect, Table } from "../../core/tables/table.ts";
import { decodeFile, encodingNamed, WESTERN } from "../../core/text.ts";
import { infinity } from "../../infinity/engine.ts";
import { INFINITY_TABLE } from "../../infinity/formats/table-form.ts";

/** A file's bytes, with the name or path that messages call it by. */
export interface NamedBytes {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface FileOptions {
  /** Says which dialect a table is in, where it has no signature. */
  readonly game?: GameId | undefined;
  /** The code page of text in game files: `windows-1251`. */
  readonly encoding?: string | undefined;
  readonly onNotice?: ((notice: Notice) => void) | undefined;
}

export type FileKind = "2da" | "csv" | "gff" | "gff-json" | "tlk" | "tlk-json" | "other";

export const TABLE_FORMS: Readonly<Record<Dialect, TableForm>> = { aurora: AURORA_TABLE, infinity: INFINITY_TABLE };

export function namedBytes(resource: Resource): NamedBytes {
  const location = locationOf(resource);
  // An entry's kind shows in its own name, not in its archive's.
  const name = resource.storage === "entry" ? `${resource.file}/${resource.name}` : location;
  return { name, bytes: inFile(location, () => resource.read()) };
}

/** A file that was named on its own. Where its name says that it will be parsed, one too large is refused unread. */
export function namedFile(disk: Disk, name: string): NamedBytes {
  return inFile(name, () => {
    if (isGffName(name) || /^(2da|csv|json|tlk)$/.test(extensionOf(name)))
      withinLimit("parsedBytes", disk.open(name).size);
    return { name, bytes: disk.read(name) };
  });
}

export function kindOf({ name, bytes }: NamedBytes): FileKind {
  if (isBinaryGff(bytes)) return "gff";
  const extension = extensionOf(name);
  if (extension === "2da" || extension === "csv" || extension === "tlk") return extension;
  const inner = resourceNameOf(name);
  const isGff = isGffName(inner) && !infinity.ownsFile(inner, () => sourceOf(bytes));
  if (isGff) return extension === "json" || isJsonGff(bytes) ? "gff-json" : "gff";
  const start = decodeFile(bytes.subarray(0, 512), "utf-8");
  if (extension === "json" || /^\s*\{\s*"/.test(start)) {
    if (extensionOf(inner) === "tlk" || /^\s*\{\s*"(language|entries)"\s*:\s*[^\s{]/.test(start)) return "tlk-json";
    return decodeFile(bytes, "utf-8").includes('"__data_type"') ? "gff-json" : "other";
  }
  if (start.startsWith("TLK V")) return "tlk";
  return /^\s*2DA\s+V[12]/i.test(start) ? "2da" : "other";
}

/** `guard.utc` for `src/Guard.UTC.json`. */
export function resourceNameOf(path: string): string {
  return baseName(path)
    .toLowerCase()
    .replace(/(?<=\.\w+)\.(json|csv)$/, "");
}

export function encodingOf({ encoding }: FileOptions): string {
  return encoding === undefined ? WESTERN : encodingNamed(encoding);
}

export function dialectOf({ game }: FileOptions): Dialect | undefined {
  return game === undefined ? undefined : GAMES[gameNamed(game)].engine;
}

/** Reads a file, and names it in whatever goes wrong. */
export function parsed<Value>({ name, bytes }: NamedBytes, parse: (bytes: Uint8Array) => Value): Value {
  return inFile(name, () => {
    withinLimit("parsedBytes", bytes.length);
    return parse(bytes);
  });
}

export function tableIn(file: NamedBytes, options: FileOptions): Table {
  return parsed(file, (bytes) => {
    const signed = [aurora, infinity].find((engine) => engine.ownsFile(".2da", () => sourceOf(bytes)))?.id;
    const dialect = signed ?? dialectOf(options);
    const table = TABLE_FORMS[dialect ?? "infinity"].parse(bytes, encodingOf(options));
    if (!dialect)
      throw damaged('Its first line is neither "2DA V2.0" nor "2DA V1.0".', {
        line: 1,
        remedy: "Add that line, or name its game with --game.",
      });
    return table;
  });
}
