// From the names in a simulation's events to the creatures that they mean.
import { ModscryError } from "../../core/errors.ts";
import { extensionOf } from "../../core/paths.ts";
import { didYouMean, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import type { DoubtName } from "./doubts.ts";
import { type FactionName, type Factions, typedId } from "./loaded.ts";
import { type Holder, holderName, holdersOf, holdsFactions } from "./members.ts";
import { HOSTILE, PC } from "./table.ts";

/** Someone in an event, with more said than a name. */
export interface Participant {
  /** A faction, a blueprint such as `guard.utc`, or a placed object as `AREA/TAG`. PC is a player. */
  readonly who: FactionName;
  /** A name of your own, to tell like creatures apart from event to event. */
  readonly as?: string | undefined;
  readonly plot?: boolean | undefined;
  readonly dm?: boolean | undefined;
  /** Makes it someone's associate. */
  readonly bond?: "henchman" | "summoned" | "charmed" | "dominated" | undefined;
  /** Whose associate it is: the player, unless given. */
  readonly master?: FactionName | Participant | undefined;
}

/** A participant as the rules see it. Its label is its identity. */
export interface Actor {
  readonly label: string;
  readonly faction: number;
  readonly isCreature: boolean;
  readonly isPlot: boolean;
  readonly isDm: boolean;
  readonly isDominated: boolean;
  readonly master: Actor | undefined;
  readonly doubts: readonly DoubtName[];
}

const BOND_DOUBTS = {
  henchman: "associate",
  summoned: "associate",
  charmed: "charmed",
  dominated: "dominated",
} as const;

export function isPlayer({ faction, master, isCreature }: Actor): boolean {
  return faction === PC && !master && isCreature;
}

/** The actors of one event. A name that comes twice means two creatures. */
export function actorsOf(
  workspace: Workspace,
  factions: Factions,
  names: readonly (FactionName | Participant)[],
): Actor[] {
  const uses = new Map<string, number>();
  return names.map((name) => {
    const actor = actorOf(workspace, factions, name);
    const use = (uses.get(actor.label) ?? 0) + 1;
    uses.set(actor.label, use);
    return use === 1 || (typeof name === "object" && name.as) ? actor : { ...actor, label: `${actor.label} #${use}` };
  });
}

function actorOf(workspace: Workspace, factions: Factions, name: FactionName | Participant): Actor {
  const {
    who,
    as,
    plot,
    dm,
    bond,
    master: masterName = PC,
  } = typeof name === "object" ? name : ({ who: name } as Participant);
  if (bond !== undefined && !Object.hasOwn(BOND_DOUBTS, bond))
    throw new ModscryError("usage", `"${bond}" is no kind of associate.`, {
      remedy: "Use henchman, summoned, charmed or dominated.",
    });
  const holder = holderNamed(workspace, factions, String(who));
  const stored = holder?.id ?? factions.find(who);
  const isLost = stored >= factions.count;
  // The game moves a creature of faction 0 to Hostile.
  const own = holder && (isLost || stored === PC) ? HOSTILE : stored;
  const master = bond && bond !== "charmed" ? actorOf(workspace, factions, masterName) : undefined;
  const plain = holder ? holderName(holder) : own === PC ? "the player" : factions.label(own);
  const isCreature = !holder || holder.kind === "creature";
  return {
    label: as ?? (bond ? `${plain} (${bond})` : plain),
    faction: master && bond !== "dominated" ? master.faction : own,
    isCreature,
    isPlot: plot || !!holder?.isPlot,
    isDm: !!dm,
    isDominated: bond === "dominated",
    master,
    doubts: [...(bond ? [BOND_DOUBTS[bond]] : []), ...(isLost && isCreature ? (["lostFaction"] as const) : [])],
  };
}

/** Undefined where the name is meant as a faction's. */
function holderNamed(workspace: Workspace, factions: Factions, typed: string): Holder | undefined {
  if (typedId(typed) !== undefined || factions.idsMeant(typed).length > 0) return undefined;
  const [, area, tag] = /^(.+)[\\/](.+)$/.exec(typed) ?? [];
  if (area && tag) return placedNamed(workspace, factions, area, tag);
  const isBlueprint = holdsFactions(typed) && extensionOf(typed) !== "git";
  const blueprint = isBlueprint ? workspace.require(typed) : workspace.find(`${typed}.utc`);
  const [holder] = blueprint ? holdersOf(workspace, blueprint) : [];
  if (blueprint && !holder) throw new ModscryError("damaged", "It has no faction.", { file: blueprint.file });
  return holder;
}

/** Tags repeat freely. A creature goes before a door of its tag, and any will do where the rules see them alike. */
function placedNamed(workspace: Workspace, factions: Factions, area: string, tag: string): Holder {
  const placed = holdersOf(workspace, workspace.resolve(area, ["git"]));
  const tagged = placed.filter((holder) => holder.tag.toLowerCase() === tag.toLowerCase());
  const creatures = tagged.filter(({ kind }) => kind === "creature");
  const sorts = new Set(creatures.map(({ id, isPlot }) => `${factions.label(id)}${isPlot ? " (plot)" : ""}`));
  if (sorts.size > 1)
    throw new ModscryError("usage", `The creatures tagged ${tag} in ${area} differ: ${listed([...sorts])}.`, {
      remedy: "Name the faction or the blueprint instead.",
    });
  const found = creatures[0] ?? tagged[0];
  if (found) return found;
  const tags = placed.map((holder) => holder.tag);
  throw new ModscryError("not-found", `Nothing with a faction in ${area} has the tag ${tag}.`, {
    remedy: didYouMean(tag, tags),
  });
}
