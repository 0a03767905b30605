import type { Resource } from "../../core/layer.ts";
import { extensionOf } from "../../core/paths.ts";
import { SIGNATURE_SIZE } from "../../core/schema/binary-layout.ts";
import { readFile } from "../../core/schema/binary-read.ts";
import { viewOf } from "../../core/schema/binary-view.ts";
import type { SchemaContext } from "../../core/schema/schema.ts";
import type { Workspace } from "../../core/workspace.ts";
import { layoutsOf } from "../schemas/records.ts";
import { type Fields, recordFields } from "./fields.ts";
import { summaryOf } from "./summary.ts";
import type { SummaryLine } from "./summary-lines.ts";

export interface FieldContents {
  readonly kind: "fields";
  /** The extension. */
  readonly format: string;
  readonly summary: readonly SummaryLine[];
  readonly fields: Fields;
}

/** Undefined for a resource that is no record. */
export function fieldContents(
  workspace: Workspace,
  resource: Resource,
  context: SchemaContext,
): FieldContents | undefined {
  const [file, format] = [layoutsOf(resource.name), extensionOf(resource.name)];
  if (!file) return undefined;
  const fields = workspace.parse(resource, (bytes) => {
    const { tree, header } = readFile(file, bytes);
    const own = recordFields({ workspace, context }, format, tree.root, header.layout.schema, viewOf(file, bytes));
    return { version: tree.type.slice(4, SIGNATURE_SIZE).trim(), ...own };
  });
  return { kind: "fields", format, summary: summaryOf(format, fields, workspace.game.id), fields };
}
