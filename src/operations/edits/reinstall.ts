// An installer can put a name together from pieces, which only a walk through the edited mod shows.
import { describePlace, ModscryError } from "../../core/errors.ts";
import { Disk } from "../../core/files.ts";
import type { Layer } from "../../core/layer.ts";
import { baseName } from "../../core/paths.ts";
import type { Change } from "../../core/plan.ts";
import { plannedFiles } from "../../core/planned-files.ts";
import { namesOf, type Target } from "../../core/references/reference.ts";
import { copiesIn } from "../../core/references/reference-index.ts";
import { listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { installerLayer, type Mod, modOf, widestRunOf } from "../../infinity/weidu/mod-layer.ts";
import { textsNaming } from "../../infinity/weidu/names-in-texts.ts";
import { indexOfMatch } from "../../infinity/weidu/read/regexp.ts";
import type { Event, Run } from "../../infinity/weidu/read/run.ts";
import type { Statement } from "../../infinity/weidu/read/statements.ts";
import { indexOf } from "../references/rules.ts";

/** Refuses where a mod's installer would still come to a name that these changes take away. */
export function requireInstallerFollows(workspace: Workspace, changes: readonly Change[], old: Target): void {
  const { game, layers, hasGameIndex } = workspace;
  const disk = new Disk(plannedFiles(workspace.disk.files, changes));
  for (const [at, layer] of layers.entries()) {
    const mod = modOf(layer);
    if (!mod) continue;
    const below = { game, layers: layers.slice(at + 1), hasGameIndex };
    const after = installerLayer({ disk, components: mod.chosen, notify: () => {} }, mod.installer.tp2, below);
    const edited = modOf(after) as Mod;
    // A walk down every way takes seconds, and a line that spells the name out has been rewritten.
    const isBuilt = needersOf(mod, widestRunOf(mod), old).some(
      ({ args }) => !args.some(({ token }) => token.text.toLowerCase().includes(old.key)),
    );
    const { run } = edited.followed;
    const steps = [
      ...[run, isBuilt ? widestRunOf(edited) : undefined].flatMap((each) => needersOf(mod, each, old)),
      ...run.events.flatMap((event) => (comesTo(event, old) ? event.step : [])),
    ];
    const places = [
      ...[...steps, ...textsNaming(mod, [old.key, ...namesOf(old)])].map(({ file, line }) =>
        describePlace({ file, line }),
      ),
      ...deadLinksTo(workspace.withLayers(layers.with(at, after)), after, old),
    ];
    if (places.length > 0)
      throw new ModscryError(
        "refused",
        `The installer puts the name ${old.key} together, or reads it from a list or a TRA, so nothing was changed: ${listed([...new Set(places)], { most: 5 })}.`,
        { remedy: "Spell the name out there, and rename again." },
      );
  }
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

/** The statements of a run that need one of the mod's files of that name. */
function needersOf({ installer }: Mod, run: Run | undefined, target: Target): Statement[] {
  const names = namesOf(target);
  return [...(run?.files.neededBy ?? [])].flatMap(([path, statements]) =>
    names.includes(baseName(path)) && installer.files.find(path, "file") ? [...statements] : [],
  );
}

/** Where the installer writes the name into what it installs, with nothing behind it. */
function deadLinksTo(installed: Workspace, layer: Layer, target: Target): string[] {
  const made = copiesIn([layer]).filter(({ built }) => built);
  return indexOf(installed)
    .find(target, made)
    .references.filter(({ certain, role, to }) => certain && !role && !namesOf(to).some((name) => installed.has(name)))
    .map(({ from }) => `the lines that make ${from.name}`);
}
