import { attempt, ModscryError } from "../../../core/errors.ts";
import type { Resource, Source } from "../../../core/layer.ts";
import { extensionOf } from "../../../core/paths.ts";
import type { FieldPath } from "../../../core/schema/tree.ts";
import { storedText } from "../../../core/stored-text.ts";
import { decodeFile } from "../../../core/text.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { decrypt } from "../../../infinity/formats/table.ts";
import { type FieldContents, fieldContents } from "../../../infinity/records/contents.ts";
import { scriptText } from "../../../infinity/schemas/scripts/print.ts";
import { linksInSource } from "../../../infinity/schemas/scripts/source.ts";
import { cat } from "../../cat.ts";
import { indexOf } from "../../references/rules.ts";
import { copyIn } from "../copy.ts";
import { conversation, type SpokenLine } from "./conversation.ts";
import { pathIn } from "./fields.ts";
import { openRecord } from "./open-record.ts";
import type { Span } from "./shown-link.ts";
import { linkedLines } from "./source-text.ts";

type SummaryLine = FieldContents["summary"][number];

export type Body =
  /** `at` is as much of the path that was asked for as exists. The fields come from `fields`. */
  | {
      readonly kind: "record";
      readonly at: FieldPath;
      readonly summary: readonly SummaryLine[];
      readonly conversation?: readonly SpokenLine[];
    }
  /** `isPrinted` where the lines are made from a compiled script, and are not the file's own. */
  | { readonly kind: "text"; readonly lines: readonly (readonly Span[])[]; readonly isPrinted?: true }
  | { readonly kind: "binary" };

export interface ShownResource {
  readonly source: Source;
  /** A sentence where it cannot be read. */
  readonly body: Body | string;
}

/** One copy of a resource, for reading. */
export function contents(workspace: Workspace, name: string, file?: string, path = ""): ShownResource {
  const copy = copyIn(workspace, workspace.require(name), file);
  const body = attempt(() => bodyOf(workspace, copy, path));
  return {
    source: workspace.source(copy),
    body: body instanceof ModscryError ? body.message : body,
  };
}

function summaryOf(workspace: Workspace, resource: Resource): readonly SummaryLine[] {
  const context = { ...indexOf(workspace).schemaContext(), name: resource.name };
  return (workspace.engine.id === "infinity" && fieldContents(workspace, resource, context)?.summary) || [];
}

function bodyOf(workspace: Workspace, resource: Resource, path: string): Body {
  const [record, type] = [openRecord(workspace, resource), extensionOf(resource.name)];
  if (record)
    return {
      kind: "record",
      at: pathIn(record.root, path),
      summary: summaryOf(workspace, resource),
      ...(type === "dlg" && { conversation: conversation(record) }),
    };
  const talk = type === "tlk" ? cat(workspace, resource.name) : undefined;
  if (talk?.kind === "talk")
    return {
      kind: "text",
      isPrinted: true,
      lines: talk.entries.flatMap(({ id, text }) => (text ? [[{ text: `${id}\t${text}` }]] : [])),
    };
  return workspace.parse(resource, (bytes, encoding): Body => {
    const index = indexOf(workspace);
    const script = type === "bcs" || type === "bs" ? scriptText(bytes, encoding, index.schemaContext()) : undefined;
    if (script !== undefined)
      return {
        kind: "text",
        isPrinted: true,
        lines: linkedLines(workspace, script, linksInSource(script, "baf", index.schemaContext())),
      };
    const text = decodeFile(type === "ids" ? decrypt(bytes) : bytes, encoding);
    if (text.includes("\0")) return { kind: "binary" };
    return {
      kind: "text",
      lines: linkedLines(workspace, text, index.linksOf(resource), storedText(bytes, encoding).units),
    };
  });
}
