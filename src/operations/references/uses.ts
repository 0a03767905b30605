import type { Caveats } from "../../core/caveats.ts";
import type { Resource } from "../../core/layer.ts";
import { stemOf } from "../../core/paths.ts";
import { presenceOf } from "../../core/references/presence.ts";
import { constantsReadBy, describeTarget, type Target } from "../../core/references/reference.ts";
import { copiesIn, type ReferenceIndex } from "../../core/references/reference-index.ts";
import { type ShownReference, shownReference } from "../../core/references/shown.ts";
import { didYouMean } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { namedBeside } from "./named-beside.ts";
import { GAME_LEFT_OUT, notSearchedIn } from "./not-searched.ts";
import { indexOf } from "./rules.ts";
import { resourcesMeant, targetNamed } from "./target.ts";

export interface UsesOptions {
  /** Also searches the stock files of Neverwinter Nights. Those of the Infinity Engine games are always searched. */
  readonly all?: boolean | undefined;
}

/** What points at a target. */
export interface Uses extends Pick<Caveats, "notes" | "unreadable" | "notSearched"> {
  readonly target: string;
  /** The certain ones first. */
  readonly references: readonly ShownReference[];
  /** The objects that have the tag, and the like. */
  readonly definitions: readonly ShownReference[];
}

/**
 * Everything that points at a resource, a row, a string, a tag, a faction or a quest.
 *
 * @example
 * uses(workspace, "tag:WP_INN").references.map(({ resource, path }) => `${resource} ${path}`)
 */
export function uses(workspace: Workspace, typed: string, { all = false }: UsesOptions = {}): Uses {
  const index = indexOf(workspace);
  const target = targetNamed(workspace, typed);
  const own = [...index.ownResources(), ...installerFiles(workspace)];
  const includesGame = all || workspace.engine.id === "infinity" || own.length === 0;
  const found = index.find(target, includesGame ? [...own, ...index.gameResources()] : own);
  const isRead = constantsReadBy(found.references);
  const shown = [...found.references, ...namedBeside(workspace, own, [target])].map((each) =>
    shownReference(isRead(each) ? { ...each, certain: true } : each),
  );
  const references = shown.filter(({ role }) => role !== "defines");
  const skipsGame = !includesGame && workspace.hasGameIndex;
  return {
    target: describeTarget(target),
    references: [...references.filter(({ certain }) => certain), ...references.filter(({ certain }) => !certain)],
    definitions: target.kind === "resource" ? [] : shown.filter(({ role }) => role === "defines"),
    notes: notesOn(index, target),
    unreadable: found.unreadable,
    notSearched: [
      ...notSearchedIn(workspace, found.unavailable),
      ...(skipsGame ? [GAME_LEFT_OUT] : []),
      ...(index.rules.unseenUses?.(target, workspace) ?? []),
    ],
  };
}

/** A mod is seen as it will install, but its installer names things too. */
function installerFiles({ layers }: Workspace): Resource[] {
  return copiesIn(layers.flatMap(({ shipped }) => shipped ?? [])).filter(({ name }) => /\.(tp[2ahp]|tra)$/.test(name));
}

function notesOn({ workspace, rules }: ReferenceIndex, target: Target): string[] {
  const name = describeTarget(target);
  if (target.kind !== "resource") {
    const presence = presenceOf(workspace, target);
    return presence === "missing" ? [`There is no ${name}.`] : presence === "blank" ? [`${name} is blank.`] : [];
  }
  const resources = resourcesMeant(workspace, target);
  const kin = rules.companions.find((types) => types.includes(target.scope)) ?? [];
  if (resources.length === 0 && !kin.some((type) => workspace.has(`${target.key}.${type}`))) {
    const near = didYouMean(target.key, workspace.names(target.scope || undefined).map(stemOf));
    return [`${name} is not among the open files.${near ? ` ${near}` : ""}`];
  }
  return resources.flatMap((resource) => {
    const why = resource.layer.role === "game" ? undefined : rules.loadedUnasked(resource, workspace);
    return why ? [`${resource.name} may be loaded without being named: ${why}.`] : [];
  });
}
