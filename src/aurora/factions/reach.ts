// What holds faction ids beyond the reach of an edit: absent areas, haks, and files that were not opened.
import { ModscryError } from "../../core/errors.ts";
import { locationOf, type Resource } from "../../core/layer.ts";
import { fileLayer } from "../../core/layers/file-layer.ts";
import { parentOf } from "../../core/paths.ts";
import { listIn, textIn } from "../../core/schema/tree.ts";
import { counted, listed } from "../../core/words.ts";
import { parseGff } from "../formats/gff/read.ts";
import { NAMING } from "../formats/resource-types.ts";
import { type Holder, holderName, holdersOf, holdsFactions } from "./holders.ts";
import type { ModuleEdit, Pass } from "./module-edit.ts";

/** How far above a source file its nasher project is looked for. */
const PROJECT_DEPTH = 4;

/** Refuses to go on without a file that may hold an id. */
export function requireAllRead({ unreadable: [first, ...others] }: Pass): void {
  if (!first) return;
  const rest = listed(
    others.map(({ details }) => details.file ?? ""),
    { most: 5 },
  );
  const problem = `${first.problem} It may hold a faction id, which would then be wrong, so nothing was changed.`;
  const remedy = `Mend it or take it out of the module${rest && `, and likewise ${rest}`}.`;
  throw new ModscryError("refused", problem, { ...first.details, remedy });
}

export function passedOver({ unreadable }: Pass): string[] {
  return unreadable.map(({ details, problem }) => `${details.file} was passed over. ${problem}`);
}

/** A sentence on the areas that `module.ifo` lists and no layer has. It throws if that file cannot be read. */
export function absentAreas(edit: ModuleEdit): string | undefined {
  const { workspace } = edit;
  const info = edit.own("module.ifo");
  const areas = info ? listIn(workspace.parse(info, parseGff).root, "Mod_Area_list") : [];
  const absent = areas
    .flatMap((area) => textIn(area, "Area_Name") || [])
    .filter((name) => !workspace.has(`${name}.git`));
  if (absent.length === 0) return undefined;
  return `module.ifo lists ${counted(absent.length, "area that is", "areas that are")} absent: ${listed(absent, { most: 5 })}.`;
}

/** Refuses where part of the module lies beside the edit, unopened or in a form that cannot be read. */
export function requireWholeModule(edit: ModuleEdit): void {
  const { layer, file } = edit.file.resource;
  const [unread] = edit.layers.flatMap((each) => [...each.problems()]).filter(({ kind }) => kind === "left-out");
  if (unread)
    throw new ModscryError("refused", `Its faction ids cannot all be changed. ${unread.message}`, {
      file: unread.file,
    });
  // A project says itself which sources are the module's. The others are named by `outsiders`.
  const beside = isProject(edit, layer.path) ? [] : unopenedFiles(edit);
  if (beside.length === 0) return;
  const names = listed(
    beside.map((each) => each.file),
    { most: 3 },
  );
  throw new ModscryError(
    "refused",
    `Files near it hold faction ids too, and would be left with the old ones: ${names}.`,
    {
      file,
      remedy:
        "Name the whole module or project with --in. In a module folder, move what belongs to it out of sub-folders, and the rest elsewhere.",
    },
  );
}

/** A warning for each object outside the module that `fate` has words for. */
export function outsiders(edit: ModuleEdit, fate: (holder: Holder) => string | undefined): string[] {
  const { workspace, layers } = edit;
  const others = workspace.layers.filter((layer) => layer.role !== "game" && !layers.includes(layer));
  const files = others.flatMap((layer) => [...layer.names()].filter(holdsFactions).flatMap((name) => layer.find(name)));
  const holders = workspace.scan("Reading haks", [...files, ...unopenedFiles(edit)], (file) =>
    holdersOf(workspace, file),
  );
  const named = holders.flat().flatMap((holder) => {
    const [words, place] = [fate(holder), locationOf(holder.resource)];
    const what = holder.isPlaced ? `${holderName(holder)} in ${place}` : place;
    return words === undefined ? [] : [`${what} is outside the module, so it keeps id ${holder.id} and ${words}.`];
  });
  const lacksHaks = workspace.notices.some(({ kind }) => kind === "missing-hak");
  return [...named, ...(lacksHaks ? ["Some haks cannot be found, so the blueprints in them were not looked at."] : [])];
}

/** Git sees no conflict in a blueprint that only another branch has. */
export function otherBranches({ workspace: { disk }, file }: ModuleEdit): string[] {
  const { path } = file.resource.layer;
  if (!disk.folder(path, ".git") && !disk.file(path, ".git")) return [];
  return ["Objects on other git branches keep their old ids, and would merge without a conflict. Merge those first."];
}

function isProject({ workspace: { disk } }: ModuleEdit, folder: string): boolean {
  return disk.file(folder, "nasher.cfg") !== undefined;
}

/** Blueprints and areas that are in no layer, but belong with the faction file by where they lie. */
function unopenedFiles(edit: ModuleEdit): Resource[] {
  const { disk, layers } = edit.workspace;
  const info = { name: "unopened", role: "loose", path: edit.file.resource.layer.path } as const;
  const near = fileLayer(disk, info, neighbours(edit), NAMING);
  const isOpen = ({ name, file }: Resource): boolean =>
    layers.some((layer) => layer.find(name).some((copy) => copy.file === file));
  return [...near.names()]
    .filter(holdsFactions)
    .flatMap((name) => near.find(name))
    .filter((copy) => !isOpen(copy));
}

function neighbours(edit: ModuleEdit): Iterable<string> {
  const { disk } = edit.workspace;
  const { file, storage, layer } = edit.file.resource;
  if (storage === "entry") return [];
  // The game reads a flat folder, but `pack` takes its sub-folders too.
  if (isProject(edit, layer.path) || layer.role !== "loose") return disk.walk(layer.path);
  const folders = [parentOf(file)];
  while (folders.length < PROJECT_DEPTH) folders.push(parentOf(folders.at(-1) ?? "."));
  const project = folders.find((folder) => isProject(edit, folder));
  if (project !== undefined) return disk.walk(project);
  return layer.path === file ? disk.filesIn(parentOf(file)) : disk.walk(layer.path);
}
