// What holds faction ids where an edit cannot change them: absent areas, haks, and files that were not opened.
import { advice } from "../../core/advice.ts";
import { ModscryError } from "../../core/errors.ts";
import { type Layer, locationOf, type Resource } from "../../core/layer.ts";
import { fileLayer } from "../../core/layers/file-layer.ts";
import { parentOf } from "../../core/paths.ts";
import { copiesIn, referenceIndex } from "../../core/references/reference-index.ts";
import { counted, listed } from "../../core/words.ts";
import { NAMING } from "../formats/resource-types.ts";
import { isProject } from "../open/nasher-project.ts";
import { holds, otherTargets } from "../project-targets.ts";
import { AURORA_RULES } from "../schemas/index.ts";
import { type FactionEdit, type Pass, readEach } from "./faction-edit.ts";
import { type Holder, holderName, holdersOf, holdsFactions } from "./members.ts";

type Read = Pick<Pass, "unreadable">;
/** What becomes of an object that keeps its id, to follow "it"; undefined where nothing does. */
type Fate = (holder: Holder) => string | undefined;

/** How far above a source file its nasher project is looked for. */
const PROJECT_DEPTH = 4;

/** Refuses to go on without a file that may hold an id. */
export function requireAllRead({ unreadable: [first, ...others] }: Read, risk = "It may hold a faction id"): void {
  if (!first) return;
  const rest = listed(
    others.map(({ details }) => details.file ?? ""),
    { most: 5 },
  );
  const problem = `${first.problem} ${risk}, which would then be wrong, so nothing was changed.`;
  const remedy =
    first.code === "disk" ? first.advice : `Fix it or take it out of the module${rest && `, and likewise ${rest}`}.`;
  throw new ModscryError("refused", problem, { ...first.details, remedy });
}

export function passedOver({ unreadable }: Read): string[] {
  return unreadable.map(({ details, problem }) => `${details.file} was passed over. ${problem}`);
}

/** A sentence on the areas that `module.ifo` lists and no layer has. It throws if that file cannot be read. */
export function absentAreas(edit: FactionEdit): string | undefined {
  const { workspace } = edit;
  const info = edit.own("module.ifo");
  const links = info ? referenceIndex(workspace, AURORA_RULES).linksOf(info) : [];
  const absent = links.flatMap(({ role, to }) => (role === "loads" && !workspace.has(`${to.key}.git`) ? [to.key] : []));
  if (absent.length === 0) return undefined;
  return `module.ifo lists ${counted(absent.length, "area that is", "areas that are")} absent: ${listed(absent, { most: 5 })}.`;
}

/** Refuses where part of the module lies beside the edit, unopened or in a form that cannot be read. */
export function requireWholeModule(edit: FactionEdit): void {
  const { layer, file } = edit.file.resource;
  const [unread] = edit.layers.flatMap((each) => [...each.problems()]).filter(({ kind }) => kind === "left-out");
  if (unread)
    throw new ModscryError("refused", `Its faction ids cannot all be changed. ${unread.message}`, {
      file: unread.file,
    });
  // A project says itself which sources are the module's. The others are named by `outsiders`.
  const beside = isProject(edit.workspace.disk, layer.path) ? [] : unopenedFiles(edit);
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
      remedy: advice(
        "Name the whole module or project with",
        "--in",
        ". In a module folder, move what belongs to it out of sub-folders, and the rest elsewhere.",
      ),
    },
  );
}

/** Refuses where the game loads, or may load, an object that the edit cannot give its new id. */
export function requireNoneLeftBehind(edit: FactionEdit, fate: Fate): void {
  const { workspace } = edit;
  if (workspace.unopenedHaks.length > 0) throw unseenHaks(listed(workspace.unopenedHaks, { most: 8 }));
  const files = holderFilesOutside(edit);
  const { results, unreadable } = readEach(workspace, "Reading haks", files, (file) => holdersOf(workspace, file));
  if (unreadable.some(({ code }) => code === "unavailable")) throw unseenHaks("A hak that is known only by its names");
  requireAllRead({ unreadable });
  const left = sentencesOn(results, fate);
  if (left.length === 0) return;
  const more = left.length > 5 ? ` So it is with ${counted(left.length - 5, "more object")}.` : "";
  throw new ModscryError("refused", `${left.slice(0, 5).join(" ")}${more} Nothing was changed.`, {
    remedy: advice(
      "Move each into the module, or give it a standard faction with modscry set. Or leave every id as it is: empty the faction with",
      "modscry factions reassign",
    ),
  });
}

function unseenHaks(haks: string): ModscryError {
  const problem = `${haks} could not be read. A blueprint there would keep its old id, so nothing was changed.`;
  return new ModscryError("refused", problem, { remedy: advice("Name each hak, or your user folder, with", "--in") });
}

/** A warning for each object outside the module that `fate` has words for. */
export function outsiders(edit: FactionEdit, fate: Fate): string[] {
  const files = holderFilesOutside(edit);
  const lacksHaks = edit.workspace.unopenedHaks.length > 0;
  return [
    ...warningsOn(edit, files, fate),
    ...unpacked(edit, fate),
    ...(lacksHaks ? ["Some haks cannot be found, so the blueprints in them were not looked at."] : []),
  ];
}

/** The same for the files of a project that no target packs, which the game therefore never sees. */
export function unpacked(edit: FactionEdit, fate: Fate): string[] {
  const targets = otherTargets(edit.workspace, edit.layers[0] as Layer);
  const files = unopenedFiles(edit).filter((file) => !targets.some((target) => holds(target, file)));
  return warningsOn(edit, files, fate);
}

function warningsOn({ workspace }: FactionEdit, files: readonly Resource[], fate: Fate): string[] {
  return workspace.scan("Reading other files", files, (file) => sentencesOn(holdersOf(workspace, file), fate)).flat();
}

function sentencesOn(holders: readonly Holder[], fate: Fate): string[] {
  return holders.flatMap((holder) => {
    const [words, place] = [fate(holder), locationOf(holder.resource)];
    const what = holder.isPlaced ? `${holderName(holder)} in ${place}` : place;
    return words === undefined ? [] : [`${what} is not this module's alone, so it keeps id ${holder.id} and ${words}.`];
  });
}

function holderFilesOutside(edit: FactionEdit): Resource[] {
  return copiesIn([...otherLayers(edit), ...targetsWithout(edit)]).filter(({ name }) => holdsFactions(name));
}

function otherLayers({ workspace, layers }: FactionEdit): Layer[] {
  return workspace.layers.filter((layer) => layer.role !== "game" && !layers.includes(layer));
}

/** The project's targets that lack the faction file. Of another module, only the files that it shares with this one. */
function targetsWithout({ workspace, layers, file }: FactionEdit): Layer[] {
  const isShared = (copy: Resource): boolean => layers.some((layer) => holds(layer, copy));
  return otherTargets(workspace, layers[0] as Layer)
    .filter((target) => !holds(target, file.resource))
    .map((target) => {
      const isOtherModule = target.find(file.resource.name).length > 0;
      return { ...target, find: (name) => target.find(name).filter((copy) => isShared(copy) === isOtherModule) };
    });
}

/** Git sees no conflict in a blueprint that only another branch has. */
export function otherBranches({ workspace: { disk }, file }: FactionEdit): string[] {
  const { path } = file.resource.layer;
  if (!disk.folder(path, ".git") && !disk.file(path, ".git")) return [];
  return [
    "Objects on other git branches keep their old ids until they are merged. A merge renumbers them only in a clone where modscry git setup has been run.",
  ];
}

/** Blueprints and areas that are in no layer, but belong with the faction file by where they lie. */
function unopenedFiles(edit: FactionEdit): Resource[] {
  const { disk, layers } = edit.workspace;
  const info = { name: "unopened", role: "loose", path: edit.file.resource.layer.path } as const;
  const near = fileLayer(disk, info, neighbours(edit), NAMING);
  return copiesIn([near]).filter((copy) => holdsFactions(copy.name) && !layers.some((layer) => holds(layer, copy)));
}

function neighbours(edit: FactionEdit): Iterable<string> {
  const { disk } = edit.workspace;
  const { file, storage, layer } = edit.file.resource;
  if (storage === "entry") return [];
  // The game reads a flat folder, but `pack` takes its sub-folders too.
  if (isProject(disk, layer.path) || layer.role !== "loose") return disk.walk(layer.path);
  const folders = [parentOf(file)];
  while (folders.length < PROJECT_DEPTH) folders.push(parentOf(folders.at(-1) ?? "."));
  const project = folders.find((folder) => isProject(disk, folder));
  if (project !== undefined) return disk.walk(project);
  return layer.path === file ? disk.filesIn(parentOf(file)) : disk.walk(layer.path);
}
