import { sameBytes } from "../../core/bytes.ts";
import { inFile, ModscryError } from "../../core/errors.ts";
import { locationOf, type Resource } from "../../core/layer.ts";
import { changeOf, type Plan } from "../../core/plan.ts";
import type { RecordFormat } from "../../core/schema/format.ts";
import type { Tree } from "../../core/schema/tree.ts";
import { WESTERN } from "../../core/text.ts";
import type { Workspace } from "../../core/workspace.ts";
import { withIndicesKept } from "../../infinity/records/editing.ts";
import { indexOf } from "../references/rules.ts";
import { resourceNamed } from "../resource-named.ts";
import { RecordEditor } from "./record-editor.ts";

/**
 * A GFF in either form, or an Infinity Engine record, as a tree of fields.
 *
 * @example
 * readRecord(workspace, "guard.utc").root.fields.map(({ label }) => label)
 */
export function readRecord(workspace: Workspace, name: string): Tree {
  const resource = resourceNamed(workspace, name);
  return workspace.parse(resource, formatOf(workspace, resource).parse);
}

/**
 * A plan that changes a GFF or an Infinity Engine record in place. What the edit does not touch keeps its bytes.
 *
 * @example
 * apply(editRecord(workspace, "guard.utc", (guard) => guard.set("Tag", "SENTRY")));
 */
export function editRecord(workspace: Workspace, name: string, edit: (record: RecordEditor) => void): Plan {
  const resource = resourceNamed(workspace, name);
  const [format, encoding] = [formatOf(workspace, resource), workspace.encoding ?? WESTERN];
  const before = workspace.read(resource);
  return inFile(locationOf(resource), () => {
    const tree = format.parse(before, encoding);
    const context = { ...indexOf(workspace).schemaContext(), name: resource.name };
    const editor = new RecordEditor(
      tree,
      (shifted, path, by) => withIndicesKept(shifted, path, by, format.schemaOf(tree), context),
      indexOf(workspace).rules.longestName,
    );
    edit(editor);
    const bytes = format.write(before, tree, editor.tree, encoding);
    const changes = sameBytes(before, bytes) ? [] : [changeOf(resource, before, bytes, editor.details)];
    return { description: `Edit ${resource.name}.`, changes, warnings: [] };
  });
}

function formatOf(workspace: Workspace, resource: Resource): RecordFormat {
  const format = indexOf(workspace).formatOf(resource.name)?.record;
  if (format) return format;
  throw new ModscryError("unsupported", "This kind of file has no fields.", {
    file: locationOf(resource),
    remedy: "For a table, use editTable.",
  });
}
