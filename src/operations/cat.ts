import { writeJsonGff } from "../aurora/formats/gff/json-write.ts";
import { parseGff } from "../aurora/formats/gff/read.ts";
import { isArchiveName, isGffName } from "../aurora/formats/resource-types.ts";
import { parseAuroraTalk } from "../aurora/formats/tlk.ts";
import { sourceOf } from "../core/bytes.ts";
import { ModscryError } from "../core/errors.ts";
import { locationOf, type Resource } from "../core/layer.ts";
import { extensionOf } from "../core/paths.ts";
import { referenceIndex } from "../core/references/reference-index.ts";
import { describePath, repeatedLabels } from "../core/schema/tree.ts";
import type { Dialect } from "../core/tables/table.ts";
import type { TalkEntry } from "../core/talk-file.ts";
import { decodeFile } from "../core/text.ts";
import type { Workspace } from "../core/workspace.ts";
import { decrypt } from "../infinity/formats/table.ts";
import { parseInfinityTalk } from "../infinity/formats/tlk.ts";
import { talkEncoding } from "../infinity/open/stack.ts";
import { type FieldContents, fieldContents } from "../infinity/records/contents.ts";
import { INFINITY_RULES } from "../infinity/schemas/index.ts";
import { scriptText } from "../infinity/schemas/scripts/print.ts";
import { resourceNamed } from "./resource-named.ts";

export interface TableContents {
  readonly kind: "table";
  readonly dialect: Dialect;
  readonly default: string | null;
  readonly columns: readonly string[];
  /** Cells as the engine reads them, one for each column. Null is Aurora's empty cell. */
  readonly rows: readonly { readonly label: string; readonly cells: readonly (string | null)[] }[];
}

export interface TalkContents {
  readonly kind: "talk";
  readonly language: number;
  /** Every entry, the empty ones too. */
  readonly entries: readonly TalkEntry[];
}

export type Contents =
  | TableContents
  | TalkContents
  | FieldContents
  /** `json` is the text that `nwn_gff -p` prints. It stays text so that 64-bit numbers stay exact. */
  | { readonly kind: "gff"; readonly json: string }
  | { readonly kind: "text"; readonly text: string };

/**
 * A resource's contents as the engine reads them.
 *
 * @example
 * const contents = cat(workspace, "rndtreas.2da");
 * if (contents.kind === "table") contents.columns.length // 19
 */
export function cat(workspace: Workspace, name: string): Contents {
  const resource = resourceNamed(workspace, name);
  const extension = extensionOf(resource.name);
  if (extension === "2da") return tableContents(workspace, resource);
  if (extension === "tlk") return talkContents(workspace, resource);
  if (workspace.engine.id === "aurora" && isGffName(resource.name)) return gffContents(workspace, resource);
  const context = workspace.engine.id === "infinity" && referenceIndex(workspace, INFINITY_RULES).schemaContext();
  const fields = context && fieldContents(workspace, resource, context);
  if (fields) return fields;
  return workspace.parse(resource, (bytes, encoding): Contents => {
    const script = context && (extension === "bcs" || extension === "bs") && scriptText(bytes, encoding, context);
    const text = script || decodeFile(extension === "ids" ? decrypt(bytes) : bytes, encoding);
    if (!text.includes("\0")) return { kind: "text", text };
    throw new ModscryError("unsupported", "This kind of file cannot be shown as text.", {
      remedy: isArchiveName(resource.name) ? "List it with modscry ls --in." : "Add --raw for its bytes.",
    });
  });
}

function tableContents(workspace: Workspace, resource: Resource): TableContents {
  const table = workspace.tableOf(resource);
  const rows = table.rows.map((row) => ({ label: row.label, cells: table.cells(row) }));
  return { kind: "table", dialect: table.dialect, default: table.default, columns: table.columns, rows };
}

function talkContents(workspace: Workspace, resource: Resource): TalkContents {
  const { engine, game, encoding } = workspace;
  return workspace.parse(resource, (bytes) => {
    const talk =
      engine.id === "aurora"
        ? parseAuroraTalk(sourceOf(bytes), encoding)
        : parseInfinityTalk(sourceOf(bytes), talkEncoding(game.id, encoding));
    const entries = Array.from({ length: talk.count }, (_, id) => talk.entry(id) ?? { id, text: "" });
    if (encoding === undefined && entries.some(({ text }) => text.includes("\ufffd"))) {
      const message = "Some of its text is not UTF-8. Name its game with --game, or its code page with --encoding.";
      workspace.notify({ kind: "misread", file: locationOf(resource), message });
    }
    return { kind: "talk", language: talk.language, entries };
  });
}

function gffContents(workspace: Workspace, resource: Resource): Contents {
  const gff = workspace.parse(resource, parseGff);
  for (const path of repeatedLabels(gff.root)) {
    const message = `The field ${describePath(path)} is there twice; the first is shown.`;
    workspace.notify({ kind: "repeated-label", file: locationOf(resource), resource: resource.name, message });
  }
  return { kind: "gff", json: writeJsonGff(gff) };
}
