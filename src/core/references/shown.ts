// References as plain data, for answers.
import { layerNameOf, locationOf } from "../layer.ts";
import { describePath } from "../schema/tree.ts";
import { describeTarget, type Link, type Range, type Reference, type Role } from "./reference.ts";

/** One place that points at something. */
export interface ShownReference {
  /** As people type it. `*` is the part of a name that is built as the game runs. */
  readonly target: string;
  readonly resource: string;
  readonly file: string;
  readonly layer: string;
  /** A field, or in a table the row and column. */
  readonly path?: string;
  readonly line?: number;
  readonly range?: Range;
  /** The placed object's tag, or the script's function. */
  readonly owner?: string;
  /** False where a string merely equals the name, or a script builds names. */
  readonly certain: boolean;
  /** Absent for a use. */
  readonly role?: Role;
}

export function shownReference(reference: Reference): ShownReference {
  const { to, from, line, range, owner, certain, role } = reference;
  const path = pathOf(reference);
  return {
    target: describeTarget(to),
    resource: from.name,
    file: from.file,
    layer: layerNameOf(from),
    ...(path !== undefined && { path }),
    ...(line !== undefined && { line }),
    ...(range && !reference.path && { range }),
    ...(owner && { owner }),
    certain,
    ...(role && { role }),
  };
}

export function placeOf(reference: Reference): { file: string; line: number | undefined; path: string | undefined } {
  return { file: locationOf(reference.from), line: reference.line, path: pathOf(reference) };
}

/** The row and column of a link in a table. */
export function cellOf({ path }: Link): { readonly row: number; readonly column: string } | undefined {
  return typeof path?.[0] === "number" ? { row: path[0], column: String(path[1]) } : undefined;
}

function pathOf(link: Link): string | undefined {
  const cell = cellOf(link);
  return cell ? `row ${cell.row}, ${cell.column}` : link.path && describePath(link.path);
}
