// A mod as the game will see it once WeiDU has installed it.
import type { Game, LayersRequest } from "../../core/engine.ts";
import { ModscryError } from "../../core/errors.ts";
import type { Built, Layer, Resource } from "../../core/layer.ts";
import { fileLayer, folderName, type Naming } from "../../core/layers/file-layer.ts";
import { append, cached } from "../../core/maps.ts";
import { extensionOf } from "../../core/paths.ts";
import { encodeText } from "../../core/text.ts";
import { counted, listed } from "../../core/words.ts";
import { NAMING, RESOURCE_TYPES } from "../formats/resource-types.ts";
import { type Content, originOfLine, type PatchStep } from "./read/content.ts";
import { type Followed, follow, type Surroundings } from "./read/follow.ts";
import { Installer } from "./read/installer.ts";
import { describeStep, type Run } from "./read/run.ts";
import { HOLE } from "./read/variables.ts";
import { gameFolderOf, type StackBelow, surroundingsOf } from "./surroundings.ts";

export interface Mod {
  readonly installer: Installer;
  readonly surroundings: Surroundings;
  /** The components that the user named. */
  readonly chosen: readonly number[] | undefined;
  readonly followed: Followed;
}

/** By `Layer.shipped`, which a planned copy of the layer shares. */
const mods = new WeakMap<Layer, Mod>();

/** The mod that a layer shows, as it will install or as it is shipped. */
export function modOf(layer: Layer): Mod | undefined {
  return mods.get(layer.shipped ?? layer);
}

const widestRuns = new WeakMap<Mod, Run | undefined>();

/** All that its installer may do, in any game and with any choice. Undefined where it is too long to follow. */
export function widestRunOf(mod: Mod): Run | undefined {
  return cached(widestRuns, mod, () => {
    if (!mod.followed.isComplete) return undefined;
    const game = { isComplete: false, find: () => undefined, whyUnknown: () => undefined };
    return follow(mod.installer, { game, gameIs: () => undefined, log: undefined }, "any", HOLE).run;
  });
}

/** The mod's files that its installer may read. Undefined where it may read any. */
export function filesUsedBy(mod: Mod): ReadonlySet<string> | undefined {
  const run = widestRunOf(mod);
  return run?.isBlind ? undefined : run?.files.used;
}

/** Whether it is a table that a mod's installer reads, and does not install as it is. */
export function isInstallersTable({ name, file, layer }: Resource): boolean {
  const mod = extensionOf(name) === "2da" ? modOf(layer) : undefined;
  const run = mod && widestRunOf(mod);
  return (
    !!run?.files.used.has(file) &&
    ![...run.installation.resources.values()].some(({ content }) => content.shipped === file)
  );
}

const SHIPPED_NAMING: Naming = {
  ...NAMING,
  resourceName: (name) => (/\.(tp[2ahp]|tra|baf|d)$/i.test(name) ? name.toLowerCase() : NAMING.resourceName(name)),
};

export function installerLayer(
  request: Pick<LayersRequest, "disk" | "components" | "notify">,
  tp2: string,
  below: StackBelow,
): Layer {
  const { disk, components } = request;
  const installer = new Installer(disk, tp2, gameFolderOf(below.layers));
  const surroundings = surroundingsOf(disk, below, tp2);
  const chosen = components?.length ? components : undefined;
  const followed = follow(installer, surroundings, chosen ?? "usual");
  const { installation } = followed.run;

  const path = [...installer.files.mounts.values()][0] ?? tp2;
  const info = { name: path === tp2 ? installer.name : folderName(path), role: "mod", path } as const;
  const shipped = fileLayer(disk, info, new Set([tp2, ...installer.files.all().values()]), SHIPPED_NAMING);
  // Without the game, nearly every condition is open, and what is wrong in a file is wrong whatever they come to.
  const unsure = below.hasGameIndex ? installation.unsure() : new Map<string, string>();
  const byName = new Map<string, Resource[]>();
  const layer: Layer = {
    ...info,
    shipped,
    names: (extension) =>
      [...byName.keys()].filter((name) => extension === undefined || extensionOf(name) === extension),
    find: (name) => byName.get(name) ?? [],
    problems: () => shipped.problems(),
    whyUnknown: (name) =>
      (RESOURCE_TYPES.has(extensionOf(name)) ? installation.whyUnknown(name) : undefined) ?? unsure.get(name),
  };
  for (const [name, { content, step }] of installation.resources)
    append(byName, name, resourceOf(request, layer, name, content, step));
  for (const [script, { name, step }] of installation.scripts)
    append(byName, name, resourceOf(request, layer, name, script, script.inlined ?? step));
  if (installer.failure)
    for (const name of [...shipped.names()].filter(NAMING.resourceName))
      byName.set(
        name,
        shipped.find(name).map((file) => ({ ...file, layer })),
      );
  const mod = { installer, surroundings, chosen, followed };
  mods.set(shipped, mod);
  for (const message of remarksOn(mod, below.game)) request.notify({ kind: "assumed", file: tp2, message });
  return layer;
}

/** A typo in a number must not pass for a component that changes nothing. */
export function refuseUnknownComponents(chosen: readonly number[], layers: readonly Layer[]): void {
  const installers = layers.flatMap((layer) => modOf(layer)?.installer ?? []);
  const numbers = installers.flatMap(({ components }) => components.map(({ number }) => number));
  const unknown = chosen.find((number) => !numbers.includes(number));
  if (unknown === undefined || installers.length === 0 || installers.some(({ failure }) => failure)) return;
  throw new ModscryError("not-found", `There is no component ${unknown}.`, {
    file: listed(installers.map(({ tp2 }) => tp2)),
    remedy: `Choose from ${listed(numbers.map(String), { most: 30 })}.`,
  });
}

function resourceOf(
  { disk }: Pick<LayersRequest, "disk">,
  layer: Layer,
  name: string,
  content: Content,
  step: PatchStep,
): Resource {
  const { shipped, base, patched } = content;
  const isFile = shipped !== undefined && extensionOf(shipped) === extensionOf(name);
  const read = (): Uint8Array => {
    const text = content.text();
    if (text !== undefined) return encodeText(text, "iso-8859-1");
    if (base && !patched) return base.read();
    throw new ModscryError("unavailable", `WeiDU makes ${name} as it installs (${describeStep(step)}).`, {
      remedy: "Look at its source, or at a game in which the mod is installed.",
    });
  };
  if (isFile && !patched)
    return {
      name,
      layer,
      file: shipped,
      storage: "file",
      size: () => disk.open(shipped).size,
      read: () => disk.read(shipped),
    };
  const built: Built = {
    base,
    placeOf: (line, word) =>
      (line === undefined ? undefined : originOfLine(content, line, word)) ??
      (isFile ? { file: shipped } : { file: step.file, line: step.line }),
  };
  const size = (): number | null => content.text()?.length ?? null;
  return { name, layer, file: shipped ?? step.file, storage: isFile ? "file" : "entry", built, size, read };
}

/** Which components an answer is about, where that is not simply all of them. */
function remarksOn({ installer, chosen, followed }: Mod, game: Game): string[] {
  const { installed, refused, alternatives } = followed;
  if (installer.failure)
    return [`It could not be read, so what the mod installs is not known. ${installer.failure.problem}`];
  if (!followed.isComplete)
    return ["It is too long to follow, so what the mod installs is not known. Try fewer components, with --component."];
  const numbers = (all: readonly number[]): string => listed(all.map(String), { most: 8 });
  const [first] = refused;
  if (first && (installed.length === 0 || chosen))
    return [
      `WeiDU would not install ${chosen ? `component ${numbers(refused.map(({ component }) => component))}` : "any of it"} on ${game.title} as it is here (${describeStep(first.step)}).`,
    ];
  const leftOut = [
    refused.length > 0 &&
      `${refused.length} that WeiDU would refuse here (${numbers(refused.map(({ component }) => component))})`,
    alternatives.length > 0 && `${counted(alternatives.length, "alternative")} (${numbers(alternatives)})`,
  ].filter((part) => part !== false);
  if (leftOut.length === 0) return [];
  return [`Read with ${counted(installed.length, "component")}, without ${listed(leftOut)}. Choose with --component.`];
}
