// An installer can put a name together from pieces, which only a walk through the edited mod shows.
import { describePlace, ModscryError } from "../../core/errors.ts";
import { Disk } from "../../core/files.ts";
import type { Layer } from "../../core/layer.ts";
import { baseName, extensionOf, stemOf } from "../../core/paths.ts";
import type { Change } from "../../core/plan.ts";
import { plannedFiles } from "../../core/planned-files.ts";
import { pointsAt } from "../../core/references/matching.ts";
import { describeTarget, namesOf, type Reference, type Target } from "../../core/references/reference.ts";
import { copiesIn } from "../../core/references/reference-index.ts";
import { companionTypes } from "../../core/references/rules.ts";
import { listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { installerLayer, type Mod, modOf, widestRunOf } from "../../infinity/weidu/mod-layer.ts";
import { textsNaming } from "../../infinity/weidu/names-in-texts.ts";
import { indexOfMatch } from "../../infinity/weidu/read/regexp.ts";
import type { Event, Run } from "../../infinity/weidu/read/run.ts";
import type { Statement } from "../../infinity/weidu/read/statements.ts";
import { indexOf } from "../references/rules.ts";

/** Refuses where a mod's installer would still come to the old name, or would install something else for the new. */
export function requireInstallerFollows(
  workspace: Workspace,
  changes: readonly Change[],
  old: Target,
  key: string,
): void {
  const { game, layers, hasGameIndex } = workspace;
  const disk = new Disk(plannedFiles(workspace.disk.files, changes));
  const types = companionTypes(indexOf(workspace).rules, old.scope);
  const renamed = (name: string): string =>
    stemOf(name) === old.key && types.includes(extensionOf(name)) ? `${key}.${extensionOf(name)}` : name;
  for (const [at, layer] of layers.entries()) {
    const mod = modOf(layer);
    if (!mod) continue;
    const below = { game, layers: layers.slice(at + 1), hasGameIndex };
    const after = installerLayer({ disk, components: mod.chosen, notify: () => {} }, mod.installer.tp2, below);
    const [edited, widest] = [modOf(after) as Mod, widestRunOf(mod)];
    // A walk down every way takes seconds, and a line that spells the name out has been rewritten.
    const isBuilt =
      needersOf(mod, widest, old).some(
        ({ args }) => !args.some(({ token }) => token.text.toLowerCase().includes(old.key)),
      ) ||
      [...(widest?.installation.resources.keys() ?? [])].some(
        (name) => name.includes(old.key) && renamed(name) === name,
      );
    const [{ run }, widestAfter] = [edited.followed, isBuilt ? widestRunOf(edited) : undefined];
    const steps = [
      ...[run, widestAfter].flatMap((each) => needersOf(mod, each, old)),
      ...run.events.flatMap((event) => (comesTo(event, old) ? event.step : [])),
      ...textsNaming(mod, [old.key, ...namesOf(old)]),
    ];
    const dead = deadLinksIn(workspace.withLayers(layers.with(at, after)), after, [old.key, key]);
    refuseFor(`The installer puts the name ${old.key} together, or reads it from a list or a TRA`, [
      ...steps.map(describePlace),
      ...dead.flatMap(({ from, ...link }) => (pointsAt(link, old) ? `the lines that make ${from.name}` : [])),
    ]);
    const wasThere = ({ to }: Reference): boolean =>
      to.key.includes(key) && namesOf({ ...to, key: to.key.replace(key, old.key) }).some((name) => workspace.has(name));
    refuseFor(`The installer picks files by the name ${old.key}, or makes other names of it`, [
      ...noLongerInstalled(mod.followed.run, run, renamed),
      ...noLongerInstalled(widest, widestAfter, renamed),
      ...dead
        .filter(wasThere)
        .map(({ from, to }) => `${from.name} would name ${describeTarget(to)}, which does not exist`),
    ]);
  }
}

function refuseFor(problem: string, places: readonly string[]): void {
  if (places.length > 0)
    throw new ModscryError(
      "refused",
      `${problem}, so nothing was changed: ${listed([...new Set(places)], { most: 5 })}.`,
      {
        remedy: "Spell the name out there, and rename again.",
      },
    );
}

function noLongerInstalled(
  before: Run | undefined,
  after: Run | undefined,
  renamed: (name: string) => string,
): string[] {
  if (!before || !after) return [];
  const { resources } = after.installation;
  return [...before.installation.resources].flatMap(([name, { step }]) =>
    resources.has(renamed(name)) ? [] : `${describePlace(step)} would not install ${renamed(name)}`,
  );
}

function comesTo(event: Event, target: Target): boolean {
  if (event.kind === "append")
    return event.rows
      .toLowerCase()
      .split(/\s+/)
      .some((word) => word.replace(/^(ga|ap)_/, "") === target.key);
  return (event.kind === "absent" || event.kind === "name") && namesOf(target).includes(event.name);
}

/** A warning for each patch of all the files that fit a pattern, where the new name no longer does. */
export function lostPatches({ layers }: Workspace, old: Target, key: string): string[] {
  const doubts = layers.flatMap((layer) => [...(modOf(layer)?.followed.run.installation.doubts.values() ?? [])]);
  const fits = (names: RegExp, target: Target): boolean =>
    namesOf(target).some((name) => indexOfMatch(names, name) === 0);
  return doubts
    .filter(({ names, creates }) => !creates && fits(names, old) && !fits(names, { ...old, key }))
    .map(({ why }) => `The installer patches files by a pattern that fits ${old.key}, and not ${key}. ${why}`.trim());
}

/** The statements of a run that need the resource, or one of the mod's files of that name. */
function needersOf({ installer }: Mod, run: Run | undefined, target: Target): Statement[] {
  const names = namesOf(target);
  return [...(run?.files.neededBy ?? [])].flatMap(([path, statements]) =>
    names.includes(path) || (names.includes(baseName(path)) && installer.files.find(path, "file"))
      ? [...statements]
      : [],
  );
}

/** Where the installer writes one of these names into what it installs, with nothing behind it. */
function deadLinksIn(installed: Workspace, layer: Layer, keys: readonly string[]): readonly Reference[] {
  const made = copiesIn([layer]).filter(({ built }) => built);
  return indexOf(installed).search(
    made,
    ({ certain, role, to }) =>
      certain &&
      !role &&
      to.kind === "resource" &&
      keys.some((key) => to.key.includes(key)) &&
      !namesOf(to).some((name) => installed.has(name)),
  ).references;
}
