import { moduleNeeds } from "../../aurora/open/module-needs.ts";
import { FIRST_CUSTOM_STRREF } from "../../aurora/open/stack.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import { foldNames, type IndexedDetails, type IndexedLayer, writeIndexFile } from "../../core/index-file/format.ts";
import type { Layer, Resource } from "../../core/layer.ts";
import { groupBy } from "../../core/maps.ts";
import { baseName, extensionOf, stemOf } from "../../core/paths.ts";
import { outlineOfCopy } from "../../core/references/presence.ts";
import { ownEntry } from "../../core/schema/schema.ts";
import { decodeText, encodeText } from "../../core/text.ts";
import { anyOfPaths } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { parseIds } from "../../infinity/schemas/ids.ts";
import { faultsToInherit } from "../check.ts";
import { TABLE_FORMS } from "./file-kind.ts";

export interface MadeIndex {
  readonly bytes: Uint8Array;
  readonly layers: readonly { readonly name: string; readonly resources: number }[];
}

/** What schemas read of other files: some columns of a table, or all of a list of names. */
const EXCERPTS: Readonly<Record<string, readonly string[] | "header" | "all">> = {
  "itempropdef.2da": ["SubTypeResRef"],
  "iprp_costtable.2da": ["Name"],
  "iprp_paramtable.2da": ["TableResRef"],
  "baseitems.2da": ["ItemClass", "ModelType"],
  "spawngrp.2da": "header",
  "spell.ids": "all",
};

/**
 * A small file that stands in for the game and the haks of a workspace, where those are absent. It holds their names,
 * the shapes of their tables and the lengths of their talk tables, and no path.
 *
 * @example
 * writeFiles("Index.", [{ file: "game.index", pieces: () => [makeIndex(open("mymodule")).bytes] }]);
 */
export function makeIndex(workspace: Workspace): MadeIndex {
  const withRole = (role: Layer["role"]): Layer[] => workspace.layers.filter((layer) => layer.role === role);
  // A builder's own override reaches no player of a module. An Infinity game keeps many of its own files there.
  const groups = [
    ...withRole("hak")
      .filter(({ path }) => !workspace.disk.isFolder(path))
      .map((hak) => [hak.name.toLowerCase(), "hak", [hak]] as const),
    ["override", "override", workspace.engine.id === "infinity" ? withRole("override") : []] as const,
    ["the game", "game", withRole("game")] as const,
  ].filter(([, , layers]) => layers.length > 0);
  if (groups.length === 0)
    throw new ModscryError("not-found", `There is no game and no hak in ${anyOfPaths(workspace.inputs)}.`, {
      remedy: "Add the game's folder with --in.",
    });
  if (!workspace.hasGameIndex)
    workspace.notify({
      kind: "left-out",
      message: "No game is open, so with this index nothing can be called missing.",
    });

  const made = groups.map(([name, role, layers]) => {
    const names = [...new Set(layers.flatMap((layer) => [...layer.names()]))].sort();
    return { resources: names.length, layer: { name, role, ...contentsOf(workspace, layers, names) } };
  });
  const { game, hasGameIndex } = workspace;
  const index = {
    game: game.id,
    hasGameIndex,
    talkTables: talkLengths(workspace),
    layers: made.map(({ layer }) => layer),
  };
  return {
    bytes: encodeText(writeIndexFile(index), "utf-8"),
    layers: made.map(({ layer: { name }, resources }) => ({ name, resources })),
  };
}

function contentsOf(
  workspace: Workspace,
  layers: readonly Layer[],
  names: readonly string[],
): Pick<IndexedLayer, "names" | "details"> {
  const isHidden = (name: string): boolean => layers[0]?.role === "game" && workspace.find(name)?.layer.role !== "game";
  const detailed = names
    .filter((name) => extensionOf(name) === "2da" || ownEntry(EXCERPTS, name) || isHidden(name))
    .flatMap((name) => layers.flatMap((layer) => layer.find(name)).slice(0, 1));
  const details = workspace.scan(
    "Reading tables",
    detailed,
    (each) => [each.name, detailsOf(workspace, each)] as const,
  );
  const types = [...groupBy(names, extensionOf)].sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    names: Object.fromEntries(types.map(([type, alike]) => [type, foldNames(alike.map(stemOf))])),
    details: Object.fromEntries(details.filter(([, each]) => Object.keys(each).length > 0)),
  };
}

function detailsOf(workspace: Workspace, resource: Resource): IndexedDetails {
  const outline = extensionOf(resource.name) === "2da" ? outlineOfCopy(workspace, resource) : undefined;
  const blank = outline ? [...new Array(outline.rowCount).keys()].filter(outline.isBlank) : [];
  const lasts = blank.filter((row) => !outline?.isBlank(row + 1));
  const runs = blank
    .filter((row) => !outline?.isBlank(row - 1))
    .map((first, at) => [first, lasts[at] ?? first] as const);
  const excerpt = attempt(() => excerptOf(workspace, resource));
  const faults = resource.layer.role === "game" ? faultsToInherit(workspace, resource) : [];
  return {
    ...(outline && { columns: outline.columns, rows: outline.rowCount }),
    ...(runs.length > 0 && { blankRows: runs }),
    ...(Array.isArray(excerpt) && { excerpt }),
    ...(faults.length > 0 && { faults: [...new Set(faults)].sort() }),
  };
}

function excerptOf(workspace: Workspace, resource: Resource): string[] | undefined {
  const wanted = ownEntry(EXCERPTS, resource.name);
  if (!wanted) return undefined;
  if (resource.excerpt) return decodeText(resource.excerpt, "utf-8").split("\n");
  if (wanted === "all") return workspace.parse(resource, parseIds).entries.map(({ value, name }) => `${value} ${name}`);
  const [table, form] = [workspace.tableOf(resource), TABLE_FORMS[workspace.engine.id]];
  const top = [form.signature, form.defaultLine(table.default)];
  if (wanted === "header") return [...top, table.columns.join(" ")];
  const spelled = (cell: string | null): string => (cell ? form.spell(cell) : form.blank(table.default));
  const rows = table.rows.map((row) => [row.index, ...wanted.map((column) => spelled(table.cell(row, column)))]);
  return [...top, ...[wanted, ...rows].map((cells) => cells.join(" "))];
}

function talkLengths({ talk, layers, inputs, encoding }: Workspace): Record<string, number> {
  /** The first strref from `start` on that is past its table's end. */
  const lengthAt = (name: string | undefined, start: number): [string, number][] => {
    let [low, high] = [0, FIRST_CUSTOM_STRREF - 1];
    if (!name || !talk.isPastEnd(start + high)) return [];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = talk.isPastEnd(start + middle) ? [low, middle] : [middle + 1, high];
    }
    return [[name.toLowerCase(), low]];
  };
  const module = layers.find(({ role }) => role === "module");
  const listed = module && moduleNeeds(module, encoding, () => {})?.talkTable;
  const named = inputs.map(baseName).findLast((name) => /(?<!^dialog)\.tlk$/i.test(name));
  return Object.fromEntries([
    ...lengthAt("dialog.tlk", 0),
    ...lengthAt(listed ? `${listed}.tlk` : named, FIRST_CUSTOM_STRREF),
  ]);
}
