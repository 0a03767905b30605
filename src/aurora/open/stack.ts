import { advice } from "../../core/advice.ts";
import { gameOf, type LayersRequest, type OpenedLayers, type Talk } from "../../core/engine.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Layer, LayerRole, Notice } from "../../core/layer.ts";
import { oneAtATime } from "../../core/one-at-a-time.ts";
import { baseName, stemOf } from "../../core/paths.ts";
import { NO_STRREF, optionalTalkFile } from "../../core/talk-file.ts";
import { counted, listed } from "../../core/words.ts";
import { isArchiveName, NAMING } from "../formats/resource-types.ts";
import { parseAuroraTalk } from "../formats/tlk.ts";
import { erfLayer } from "./archive.ts";
import { type Inputs, sortInputs } from "./inputs.ts";
import { dataFolders, installLayers, PRIORITY, type Ranked, workshopFolders } from "./install.ts";
import { type ModuleNeeds, moduleNeeds } from "./module-needs.ts";
import { findSurroundings, type Surroundings } from "./surroundings.ts";

const NAMED_PRIORITIES: Partial<Record<LayerRole, number>> = {
  hak: PRIORITY.userHak,
  save: PRIORITY.save,
  module: PRIORITY.module,
};

/** Strrefs from here up are in the module's own talk table. */
export const FIRST_CUSTOM_STRREF = 0x01000000;

export function stackAurora(request: LayersRequest): OpenedLayers {
  const inputs = sortInputs(request);
  const module = ["save", "module"].map((role) => inputs.layers.find((layer) => layer.role === role)).find(Boolean);
  const modules = inputs.layers.filter(({ role }) => role === "module").map(({ path }) => path);
  if (modules.length > 1) request.notify(oneAtATime("module", modules));
  const roots = [...new Set(inputs.installs.map(({ root }) => root))];
  if (roots.length > 1) request.notify(oneAtATime("install", roots));
  if (!module) reportUnopened(request, inputs);
  const needs = module && moduleNeeds(module, request.encoding, request.notify);
  const around = findSurroundings(request, inputs, module);
  const { install, user } = around;
  const rules = request.game === "nwn" || request.game === "nwnee" ? request.game : (install?.game ?? "nwnee");

  const { haks, unopenedHaks } = needs ? moduleHaks(request, needs, inputs, around) : { haks: [], unopenedHaks: [] };
  const { index } = request;
  // A module asks for its haks itself. Those that it no longer lists are not loaded.
  const indexed = (index?.layers ?? []).filter(({ role }) => (role === "hak" ? !module : !install));
  const named = inputs.layers.filter((layer) => !haks.some((hak) => hak.layer === layer));
  const ranked = [
    ...named.map((layer) => ({ layer, priority: NAMED_PRIORITIES[layer.role] ?? PRIORITY.named })),
    ...haks,
    ...patchHaks(request, around, rules),
    ...(user?.layers(rules) ?? []),
    ...(install ? [install, ...inputs.installs.slice(1)] : []).flatMap((each) => installLayers(request, each)),
    ...indexed.map((layer) => ({ layer, priority: layer.role === "hak" ? PRIORITY.gameHak : PRIORITY.key })),
  ];
  return {
    game: gameOf(rules, rules === (install?.game ?? index?.game.id) ? "detected" : request.game ? "given" : "assumed"),
    layers: ranked.sort((a, b) => b.priority - a.priority).map(({ layer }) => layer),
    talk: talkOf(request, inputs, needs, around),
    hasGameIndex: install !== undefined || index?.hasGameIndex === true,
    unopenedHaks,
  };
}

/** With no module to ask for them, the archives in a plain folder stay shut. */
function reportUnopened({ disk, notify }: LayersRequest, { folders, layers }: Inputs): void {
  for (const file of folders) {
    const shut = disk.filesIn(file).filter((each) => isArchiveName(each) && !layers.some(({ path }) => path === each));
    if (shut.length === 0) continue;
    const message = `The contents of ${listed(shut.map(baseName), { most: 3 })} were not opened. Name an archive itself with --in.`;
    notify({ kind: "left-out", file, message });
  }
}

function moduleHaks(
  request: LayersRequest,
  needs: ModuleNeeds,
  inputs: Inputs,
  { install, user }: Surroundings,
): { haks: Ranked[]; unopenedHaks: string[] } {
  const { disk } = request;
  const places = [
    ...inputs.folders.map((folder) => [folder, PRIORITY.userHak] as const),
    [user?.folder("hak"), PRIORITY.userHak],
    ...workshopFolders(disk, install, "hak").map((folder) => [folder, PRIORITY.userHak] as const),
    [install && disk.folder(install.root, "data/hk"), PRIORITY.gameHak],
  ] as const;
  const missing: string[] = [];
  const found = needs.haks.map((name): Ranked[] => {
    const isIt = (layer: Layer): boolean =>
      layer.role === "hak" && stemOf(layer.name).toLowerCase() === name.toLowerCase();
    const named = inputs.layers.find(isIt);
    if (named) return [{ layer: named, priority: PRIORITY.userHak }];
    for (const [folder, priority] of places) {
      const file = folder && disk.file(folder, `${name}.hak`);
      if (file) return optionalArchive(request, file, "hak", priority);
    }
    const standIn = unbuilt(request, inputs, `${name}.hak`) ?? request.index?.layers.find(isIt);
    if (standIn) return [{ layer: standIn, priority: PRIORITY.userHak }];
    missing.push(`${name}.hak`);
    return [];
  });
  reportMissing(request, needs.file, missing);
  const unopenedHaks = needs.haks.filter((_, at) => found[at]?.length === 0).map((name) => `${name}.hak`);
  return { haks: found.flat(), unopenedHaks };
}

/** The sources of a hak or talk table that one of the open projects makes. */
function unbuilt({ notify }: LayersRequest, { projects }: Inputs, made: string): Layer | undefined {
  for (const project of projects) {
    const target = project.targets.slice(1).find(({ file }) => baseName(file).toLowerCase() === made.toLowerCase());
    const layer = target && attempt(() => project.layer(target, notify));
    if (layer && !(layer instanceof ModscryError)) return layer;
  }
  return undefined;
}

function patchHaks(request: LayersRequest, { user }: Surroundings, game: "nwn" | "nwnee"): Ranked[] {
  const folder = user?.folder("patch");
  const missing: string[] = [];
  const haks = (user?.patchHaks(game) ?? []).flatMap((name) => {
    const file = folder && request.disk.file(folder, `${name}.hak`);
    if (file) return optionalArchive(request, file, "override", PRIORITY.patchHak);
    missing.push(`${name}.hak`);
    return [];
  });
  if (user) reportMissing(request, user.path, missing);
  return haks;
}

function reportMissing({ notify, index }: LayersRequest, file: string, haks: readonly string[]): void {
  if (haks.length === 0) return;
  const remedy = index
    ? { text: "Make the index again, where they are." }
    : advice("Name each, or your user folder, with", "--in");
  const message = `${counted(haks.length, "hak")} cannot be found: ${listed(haks, { most: 8 })}. ${remedy.text}`;
  notify({ kind: "missing-hak", file, message, ...("action" in remedy && { action: remedy.action }) });
}

function optionalArchive({ disk, notify }: LayersRequest, file: string, role: LayerRole, priority: number): Ranked[] {
  const layer = attempt(() => erfLayer(disk, file, role));
  if (!(layer instanceof ModscryError)) return [{ layer, priority }];
  notify({ kind: "unreadable", file, message: `${layer.problem} It was left out.` });
  return [];
}

function talkOf(request: LayersRequest, inputs: Inputs, needs: ModuleNeeds | undefined, around: Surroundings): Talk {
  const { disk, encoding, notify } = request;
  const { install, user } = around;
  const named = (name: string): string | undefined =>
    inputs.talkFiles.find((file) => NAMING.resourceName(baseName(file)) === name.toLowerCase());
  const within = (folders: readonly (string | undefined)[], name: string): string | undefined =>
    named(name) ?? [...inputs.folders, ...folders].map((folder) => folder && disk.file(folder, name)).find(Boolean);
  const open = (file: string | undefined, whenAbsent?: Notice): Talk =>
    optionalTalkFile(
      file ? { disk, file } : undefined,
      (source) => parseAuroraTalk(source, encoding),
      whenAbsent,
      notify,
    );

  const baseFile = within(install ? dataFolders(request, install) : [], "dialog.tlk");
  const base =
    (baseFile ? undefined : request.index?.talk("dialog.tlk")) ??
    open(baseFile, {
      kind: "missing-talk-table",
      message: "There is no dialog.tlk, so the game's own names are left out.",
    });
  const wanted = needs?.talkTable && `${needs.talkTable}.tlk`;
  const customFile = wanted
    ? (within(
        [
          user?.folder("tlk"),
          ...workshopFolders(disk, install, "tlk"),
          install && disk.folder(install.root, "data/tlk"),
        ],
        wanted,
      ) ?? unbuilt(request, inputs, wanted)?.find(wanted.toLowerCase())[0]?.file)
    : inputs.talkFiles.find((file) => file !== named("dialog.tlk"));
  const indexed = wanted && !customFile ? request.index?.talk(wanted) : undefined;
  if (wanted && !customFile && !indexed)
    notify({
      kind: "missing-custom-talk-table",
      file: needs.file,
      message: `Its talk table ${wanted} cannot be found.`,
    });
  const custom = indexed ?? open(customFile);

  const isCustom = (strref: number): boolean => strref !== NO_STRREF && (strref & FIRST_CUSTOM_STRREF) !== 0;
  return {
    places: [base, custom].flatMap(({ places = [] }) => places),
    text: (strref) => (isCustom(strref) ? custom.text(strref % FIRST_CUSTOM_STRREF) : base.text(strref)),
    isPastEnd: (strref) => (isCustom(strref) ? custom.isPastEnd(strref % FIRST_CUSTOM_STRREF) : base.isPastEnd(strref)),
  };
}
