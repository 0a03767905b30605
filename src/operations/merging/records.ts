// Single files as records, for diff and merge.
import { GFF_FORMAT } from "../../aurora/schemas/gff/index.ts";
import { type EngineId, GAMES, type Game, gameNamed } from "../../core/engine.ts";
import { extensionOf } from "../../core/paths.ts";
import type { RecordFormat } from "../../core/schema/format.ts";
import type { SchemaContext } from "../../core/schema/schema.ts";
import type { Tree } from "../../core/schema/tree.ts";
import { decodeFile, encodeText } from "../../core/text.ts";
import type { Workspace } from "../../core/workspace.ts";
import { INFINITY_RULES } from "../../infinity/schemas/index.ts";
import { isRecordJson, recordFromJson, recordToJson } from "../../infinity/schemas/record-json.ts";
import { encodingOf, type FileOptions, kindOf, type NamedBytes, parsed, resourceNameOf } from "../files/file-kind.ts";
import { indexOf } from "../references/rules.ts";

export interface RecordKind {
  readonly engine: EngineId;
  readonly format: RecordFormat;
}

type Options = FileOptions & { readonly workspace?: Workspace | undefined };

/** Undefined for a file that is no record. */
export function recordKindOf(file: NamedBytes): RecordKind | undefined {
  const kind = isJson(file.bytes) ? "other" : kindOf(file);
  if (kind === "gff" || kind === "gff-json") return { engine: "aurora", format: GFF_FORMAT.record as RecordFormat };
  const type = extensionOf(resourceNameOf(file.name));
  const format = INFINITY_RULES.formats.find(({ extensions }) => extensions.includes(type))?.record;
  return format && { engine: "infinity", format: inEitherForm(format, `record.${type}`) };
}

function isJson(bytes: Uint8Array): boolean {
  return isRecordJson(decodeFile(bytes.subarray(0, 64), "utf-8"));
}

/** Takes an Infinity record as it is stored, or as the JSON that `convert` makes of it. */
function inEitherForm(format: RecordFormat, name: string): RecordFormat {
  const stored = (bytes: Uint8Array): Uint8Array =>
    isJson(bytes) ? recordFromJson(decodeFile(bytes, "utf-8")) : bytes;
  return {
    schemaOf: format.schemaOf,
    parse: (bytes, encoding) => format.parse(stored(bytes), encoding),
    write(bytes, before, after, encoding) {
      const written = format.write(stored(bytes), before, after, encoding);
      return isJson(bytes) ? encodeText(recordToJson(name, written), "utf-8") : written;
    },
  };
}

export function treeIn({ format }: RecordKind, file: NamedBytes, options: FileOptions): Tree {
  return parsed(file, (bytes) => format.parse(bytes, encodingOf(options)));
}

/** Where no game is named, the Enhanced Edition, which knows all that the older games do. */
export function gameFor(engine: EngineId, { game, workspace }: Options): Game {
  if (workspace?.engine.id === engine) return workspace.game;
  const named = game && GAMES[gameNamed(game)].engine === engine ? gameNamed(game) : undefined;
  const id = named ?? (engine === "aurora" ? "nwnee" : "bg2ee");
  return { id, title: GAMES[id].title, basis: named ? "given" : "assumed" };
}

export function contextFor({ engine }: RecordKind, name: string, options: Options): SchemaContext {
  const { workspace } = options;
  const alone = { game: gameFor(engine, options), table: () => undefined, parse: () => undefined };
  return {
    ...(workspace?.engine.id === engine ? indexOf(workspace).schemaContext() : alone),
    name: resourceNameOf(name),
  };
}
