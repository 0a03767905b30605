// Which files an edit of the factions may change, and changing them.
import { attempt, inFile, ModscryError } from "../../core/errors.ts";
import { type Layer, locationOf, type Resource, readAsData } from "../../core/layer.ts";
import { withinLimit } from "../../core/limits.ts";
import { type Change, changeOf } from "../../core/plan.ts";
import { describePath } from "../../core/schema/tree.ts";
import { type ValueEdit, withValues } from "../../core/schema/tree-edit.ts";
import { WESTERN } from "../../core/text.ts";
import type { Workspace } from "../../core/workspace.ts";
import { editGff } from "../formats/gff/edit.ts";
import type { Gff } from "../formats/gff/gff.ts";
import { parseGff } from "../formats/gff/read.ts";
import { isArchiveName } from "../formats/resource-types.ts";
import { type Holder, holderName, holdersIn, holdsFactions } from "./holders.ts";
import { Factions, factionFileOf, noFactionFile } from "./loaded.ts";
import { isPalette, type PaletteEntry, paletteEntries } from "./palettes.ts";
import type { FactionTable } from "./table.ts";
import { parseFactionGff, readFactionTable, writeFactionTable } from "./table-gff.ts";

/** A file with the very bytes that its tree was read from. */
interface Opened {
  readonly resource: Resource;
  readonly bytes: Uint8Array;
  readonly gff: Gff;
}

/** What a pass over some files came to. */
export interface Pass {
  readonly changes: readonly Change[];
  readonly unreadable: readonly ModscryError[];
}

/** The id that an object is to hold, and the reason in a few words. */
export type Move = (holder: Holder) => { readonly id: number; readonly why: string } | undefined;

export class ModuleEdit {
  readonly workspace: Workspace;
  readonly factions: Factions;
  readonly file: Opened;
  /** The module, or the loose files that were named. Haks and overrides serve other modules too, so they are left alone. */
  readonly layers: readonly Layer[];

  constructor(workspace: Workspace) {
    workspace.requireEngine("aurora", "A faction");
    const resource = editableFactionFile(workspace);
    const isLoose = (layer: Layer): boolean => layer.role === "loose" && !isArchiveName(layer.path);
    const joins = (layer: Layer): boolean => isLoose(layer) && layer.find(resource.name).length === 0;
    this.workspace = workspace;
    const home = layerOf(workspace, resource);
    this.layers = [home, ...(isLoose(home) ? workspace.layers.filter(joins) : [])];
    this.file = this.#open(resource, parseFactionGff);
    this.factions = new Factions(inFile(locationOf(resource), () => readFactionTable(this.file.gff)));
  }

  /** The copy that the module itself has. */
  own(name: string): Resource | undefined {
    return this.layers.flatMap((layer) => layer.find(name))[0];
  }

  /** No change where there are no details. */
  changeTable(table: FactionTable, details: readonly string[]): Change[] {
    if (details.length === 0) return [];
    // A file that we could not read again must not be written.
    withinLimit("factions", table.factions.length);
    withinLimit("gffFields", 3 * (table.factions.length + table.reputations.length) + 2);
    const change = this.#change(this.file, writeFactionTable(table, this.file.gff), details);
    withinLimit("parsedBytes", change.bytes.length);
    return [change];
  }

  /** Reads every blueprint and area once, and gives the objects that `move` picks their new ids. */
  moveHolders(move: Move): Pass {
    return this.#pass("Reading factions", holdsFactions, ({ gff, resource }) =>
      holdersIn(gff, resource, this.workspace.encoding).flatMap((holder) => {
        const { path, kind, id, isPlaced } = holder;
        const to = move(holder);
        const what = `${kind}${isPlaced ? ` ${holderName(holder)}` : ""}, ${describePath(path)}`;
        return to && to.id !== id ? [{ path, value: to.id, detail: `${what}: ${id} → ${to.id} (${to.why})` }] : [];
      }),
    );
  }

  relabelPalettes(nameFor: (entry: PaletteEntry) => string | undefined): Pass {
    return this.#pass("Reading palettes", isPalette, ({ gff }) =>
      paletteEntries(gff).flatMap((entry) => {
        const { path, blueprint, faction } = entry;
        const value = nameFor(entry) ?? faction;
        return value === faction ? [] : [{ path, value, detail: `${blueprint}: "${faction}" → "${value}"` }];
      }),
    );
  }

  #pass(
    task: string,
    wants: (name: string) => boolean,
    editsOf: (file: Opened) => readonly (ValueEdit & { readonly detail: string })[],
  ): Pass {
    const unreadable: ModscryError[] = [];
    const changes = this.workspace.scan(task, this.copies(wants), (resource) => {
      const change = attempt(() => {
        const file = this.#open(resource);
        const edits = inFile(locationOf(resource), () => editsOf(file));
        const details = edits.map(({ detail }) => detail);
        return edits.length > 0 ? [this.#change(file, withValues(file.gff, edits), details)] : [];
      });
      if (!(change instanceof ModscryError)) return change;
      unreadable.push(change);
      return [];
    });
    return { changes: changes.flat(), unreadable };
  }

  /** Hidden twins too, as they may be used one day; but an archive's repeated entry never is. */
  copies(wants: (name: string) => boolean): Resource[] {
    return this.layers.flatMap((layer) =>
      [...layer.names()]
        .filter(wants)
        .sort()
        .flatMap((name) => layer.find(name).filter((copy, at) => at === 0 || copy.storage !== "entry")),
    );
  }

  #open(resource: Resource, parse: typeof parseFactionGff = parseGff): Opened {
    return inFile(locationOf(resource), () => {
      const bytes = readAsData(resource);
      return { resource, bytes, gff: parse(bytes, this.workspace.encoding ?? WESTERN) };
    });
  }

  #change({ resource, bytes, gff }: Opened, after: Gff, details: readonly string[]): Change {
    const edited = inFile(locationOf(resource), () => editGff(bytes, gff, after, this.workspace.encoding ?? WESTERN));
    return changeOf(resource, bytes, edited, details);
  }
}

/** Not `resource.layer`: after a plan, the workspace holds a wrapper round that. */
function layerOf({ layers }: Workspace, resource: Resource): Layer {
  return layers.find((layer) => layer.find(resource.name).includes(resource)) ?? resource.layer;
}

function editableFactionFile(workspace: Workspace): Resource {
  const resource = factionFileOf(workspace);
  if (!resource) throw noFactionFile(workspace);
  const file = locationOf(resource);
  if (resource.layer.role === "save")
    throw new ModscryError(
      "refused",
      "A saved game also keeps each player's standing by position, so it is not edited.",
      {
        file,
        remedy: "Edit the module instead.",
      },
    );
  const module = workspace.layers.find((layer) => layer.role === "module");
  if (module && module !== layerOf(workspace, resource))
    throw new ModscryError(
      "refused",
      `The game loads this copy, not one in ${module.name}, so it is unclear which to edit.`,
      {
        file,
        remedy: "Move it into the module or out of the way, or name it alone with --in.",
      },
    );
  return resource;
}
