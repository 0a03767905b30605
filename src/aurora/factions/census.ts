// Which ids each blueprint and area holds. Counting members needs no more, and this is read several times faster.
import type { Resource } from "../../core/layer.ts";
import { extensionOf } from "../../core/paths.ts";
import type { Workspace } from "../../core/workspace.ts";
import { type GffIndex, lookUp, ROOT_STRUCT } from "../formats/gff/look-up.ts";
import { AREA, type Holder, holdersOf, loadedHolderFiles, PLACES, TRAP_FIELD } from "./holders.ts";

type Held = Pick<Holder, "id" | "kind" | "isPlaced">;

export function census(workspace: Workspace): readonly { readonly file: Resource; readonly held: readonly Held[] }[] {
  return workspace.remember(takeCensus);
}

/** The loaded objects that hold such an id. */
export function holdersWith(workspace: Workspace, isWanted: (id: number) => boolean): Holder[] {
  const files = census(workspace).flatMap(({ file, held }) => (held.some(({ id }) => isWanted(id)) ? [file] : []));
  return workspace
    .scan("Reading members", files, (file) => holdersOf(workspace, file).filter(({ id }) => isWanted(id)))
    .flat();
}

function takeCensus(workspace: Workspace): ReturnType<typeof census> {
  return workspace.scan("Reading factions", loadedHolderFiles(workspace), (file) => {
    const held = file.storage === "json" ? undefined : heldIn(file.read(), extensionOf(file.name));
    return { file, held: held ?? holdersOf(workspace, file) };
  });
}

/** Undefined for any file that is not as the toolset writes it. */
function heldIn(bytes: Uint8Array, extension: string): Held[] | undefined {
  if (String.fromCharCode(...bytes.subarray(0, extension.length)).toLowerCase() !== extension) return undefined;
  return lookUp(bytes, (index) => {
    const [held, isPlaced] = [[] as Held[], extension === AREA];
    for (const place of PLACES)
      for (const struct of isPlaced ? placed(index, place.list) : extension === place.blueprint ? [ROOT_STRUCT] : []) {
        const [own, trap] = [index.find(struct, place.field), index.find(struct, TRAP_FIELD)];
        const type = place.kind === "creature" ? "word" : "dword";
        if (own !== undefined) held.push({ id: index.value(own, type), kind: place.kind, isPlaced });
        if (trap !== undefined) held.push({ id: index.value(trap, "dword"), kind: "trap", isPlaced });
      }
    return held;
  });
}

function placed(index: GffIndex, label: string): number[] {
  const list = index.find(ROOT_STRUCT, label);
  return list === undefined ? [] : index.items(list);
}
