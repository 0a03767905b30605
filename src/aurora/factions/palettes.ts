// The toolset's creature palettes, which show each blueprint's faction by name.
import { extensionOf } from "../../core/paths.ts";
import { type FieldPath, listIn, type Struct, textIn } from "../../core/schema/tree.ts";
import type { Gff } from "../formats/gff/gff.ts";

export interface PaletteEntry {
  /** Of its `FACTION` field. */
  readonly path: FieldPath;
  /** With its extension. */
  readonly blueprint: string;
  readonly faction: string;
}

export function isPalette(name: string): boolean {
  return extensionOf(name) === "itp";
}

export function paletteEntries({ root }: Gff): PaletteEntry[] {
  return entriesUnder(root, "MAIN", []);
}

function entriesUnder(branch: Struct, list: string, above: FieldPath): PaletteEntry[] {
  return listIn(branch, list).flatMap((node, at) => {
    const [resref, faction, path] = [textIn(node, "RESREF"), textIn(node, "FACTION"), [...above, list, at]];
    if (resref === undefined || faction === undefined) return entriesUnder(node, "LIST", path);
    return [{ path: [...path, "FACTION"], blueprint: `${resref.toLowerCase()}.utc`, faction }];
  });
}
