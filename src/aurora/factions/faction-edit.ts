// Which files an edit of the factions may change, and changing them.
import { advice } from "../../core/advice.ts";
import { attempt, inFile, ModscryError } from "../../core/errors.ts";
import { type Layer, locationOf, type Resource, readAsData } from "../../core/layer.ts";
import { withinLimit } from "../../core/limits.ts";
import { type Change, changeOf } from "../../core/plan.ts";
import { copiesIn } from "../../core/references/reference-index.ts";
import { withValues } from "../../core/schema/tree-edit.ts";
import { WESTERN } from "../../core/text.ts";
import type { Workspace } from "../../core/workspace.ts";
import { editGff } from "../formats/gff/edit.ts";
import type { Gff } from "../formats/gff/gff.ts";
import { parseGff } from "../formats/gff/read.ts";
import { isArchiveName } from "../formats/resource-types.ts";
import { holds, otherTargets } from "../project-targets.ts";
import { Factions, factionFileOf, noFactionFile } from "./loaded.ts";
import { type Holder, holdersOf, holdsFactions } from "./members.ts";
import { isPalette, type PaletteEntry, paletteEntries } from "./palettes.ts";
import type { FactionTable } from "./table.ts";
import { readFactionTable, writeFactionTable } from "./table-gff.ts";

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

/** The objects in the files that an edit may change. */
export interface Members {
  readonly holders: readonly Holder[];
  readonly unreadable: readonly ModscryError[];
}

export class FactionEdit {
  readonly workspace: Workspace;
  readonly factions: Factions;
  readonly file: Opened;
  /** The module with every target of its project that shares its factions, or the loose files that were named.
   * Haks and overrides serve other modules too, so they are left alone. */
  readonly layers: readonly Layer[];

  constructor(workspace: Workspace) {
    workspace.requireEngine("aurora", "A faction");
    const resource = editableFactionFile(workspace);
    const isLoose = (layer: Layer): boolean => layer.role === "loose" && !isArchiveName(layer.path);
    const joins = (layer: Layer): boolean => isLoose(layer) && layer.find(resource.name).length === 0;
    this.workspace = workspace;
    const home = layerOf(workspace, resource);
    const targets = otherTargets(workspace, home).filter((target) => holds(target, resource));
    this.layers = [home, ...(isLoose(home) ? workspace.layers.filter(joins) : []), ...targets];
    this.file = this.#open(resource);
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

  members(): Members {
    const { results, unreadable } = this.#each("Reading factions", holdsFactions, (file) =>
      holdersOf(this.workspace, file),
    );
    return { holders: results, unreadable };
  }

  relabelPalettes(nameFor: (entry: PaletteEntry) => string | undefined): Pass {
    const { results, unreadable } = this.#each("Reading palettes", isPalette, (resource) => {
      const file = this.#open(resource);
      const edits = paletteEntries(file.gff)
        .map((entry) => ({ ...entry, value: nameFor(entry) ?? entry.faction }))
        .filter(({ faction, value }) => value !== faction);
      const details = edits.map(({ blueprint, faction, value }) => `${blueprint}: "${faction}" → "${value}"`);
      return edits.length > 0 ? [this.#change(file, withValues(file.gff, edits), details)] : [];
    });
    return { changes: results, unreadable };
  }

  #each<Result>(
    task: string,
    wants: (name: string) => boolean,
    read: (resource: Resource) => readonly Result[],
  ): { results: Result[]; unreadable: ModscryError[] } {
    const copies = copiesIn(this.layers).filter(({ name }) => wants(name));
    return readEach(this.workspace, task, copies, read);
  }

  #open(resource: Resource): Opened {
    return inFile(locationOf(resource), () => {
      const bytes = readAsData(resource);
      return { resource, bytes, gff: parseGff(bytes, this.workspace.encoding ?? WESTERN) };
    });
  }

  #change({ resource, bytes, gff }: Opened, after: Gff, details: readonly string[]): Change {
    const edited = inFile(locationOf(resource), () => editGff(bytes, gff, after, this.workspace.encoding ?? WESTERN));
    return changeOf(resource, bytes, edited, details);
  }
}

/** As `Workspace.scan`, for a caller that must know which files could not be read. */
export function readEach<Result>(
  workspace: Workspace,
  task: string,
  files: readonly Resource[],
  read: (resource: Resource) => readonly Result[],
): { results: Result[]; unreadable: ModscryError[] } {
  const unreadable: ModscryError[] = [];
  const results = workspace.scan(task, files, (file) => {
    const outcome = attempt(() => inFile(locationOf(file), () => read(file)));
    if (!(outcome instanceof ModscryError)) return outcome;
    unreadable.push(outcome);
    return [];
  });
  return { results: results.flat(), unreadable };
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
        remedy: advice("Move it into the module or out of the way, or name it alone with", "--in"),
      },
    );
  return resource;
}
