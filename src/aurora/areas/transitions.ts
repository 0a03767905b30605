// The ways between a module's areas. A door or trigger names the tag of where it leads.

import { detached } from "../../core/detached.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import { cached, groupBy } from "../../core/maps.ts";
import { type Link, newLink, type Reference, referenceFrom } from "../../core/references/reference.ts";
import { referenceIndex } from "../../core/references/reference-index.ts";
import type { Workspace } from "../../core/workspace.ts";
import { AURORA_RULES } from "../schemas/index.ts";
import { SCRIPT } from "../schemas/tables/kinds.ts";
import { moduleAreas } from "./module-areas.ts";

export interface Transition {
  /** Its `owner` is the tag of the door or trigger, and its `scope` the kind of object that it is set to lead to. */
  readonly link: Reference;
  /** Whether a script of its own runs on a click, which may take the player anywhere. */
  readonly isScripted: boolean;
  /** The placed objects with that tag. Each one's `scope` is its kind. */
  readonly holders: readonly Reference[];
}

interface AreaTags {
  readonly tagged: readonly Reference[];
  readonly exits: readonly Omit<Transition, "holders">[];
}

/** How deep a placed object's own field lies: list, position, label. */
const OWN_FIELD = 3;
const read = new WeakMap<Resource, AreaTags>();

/** Undefined where no module is open, or one of its areas cannot be read. */
export function transitionsOf(workspace: Workspace): readonly Transition[] | undefined {
  return workspace.remember(findTransitions);
}

export function tagsIn(workspace: Workspace, from: Resource): AreaTags {
  return cached(read, from, () => {
    const index = referenceIndex(workspace, AURORA_RULES);
    const links = index.linksOf(from).filter(({ path, certain }) => certain && path?.length === OWN_FIELD);
    const kept = (link: Link): Reference => {
      const place = { path: link.path, owner: link.owner && detached(link.owner) };
      return referenceFrom(from, newLink(index.mentionOf(link).to, link, place));
    };
    const objectOf = ({ path = [] }: Link): string => `${path[0]} ${path[1]}`;
    const clicked = new Set(
      links.filter(({ to, path }) => to.scope === SCRIPT && path?.[2] === "OnClick").map(objectOf),
    );
    const tags = links.filter(({ to }) => to.kind === "tag");
    return {
      tagged: tags.filter(({ role }) => role === "defines").map(kept),
      exits: tags
        .filter(({ role, to }) => role === undefined && /door|waypoint/.test(to.scope))
        .map((link) => ({ link: kept(link), isScripted: clicked.has(objectOf(link)) })),
    };
  });
}

function findTransitions(workspace: Workspace): Transition[] | undefined {
  const areas = attempt(() => {
    const loaded = moduleAreas(workspace)?.loaded;
    return (
      loaded && [...loaded].flatMap((name) => workspace.find(`${name}.git`) ?? []).map((git) => tagsIn(workspace, git))
    );
  });
  if (!areas || areas instanceof ModscryError) return undefined;
  const byTag = groupBy(
    areas.flatMap(({ tagged }) => tagged),
    ({ to }) => to.key,
  );
  return areas.flatMap(({ exits }) => exits.map((exit) => ({ ...exit, holders: byTag.get(exit.link.to.key) ?? [] })));
}
