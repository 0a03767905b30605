import { attempt, ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import { cached } from "../../core/maps.ts";
import { approximate } from "../../core/numbers.ts";
import { stemOf } from "../../core/paths.ts";
import type { Area } from "../schemas/are.ts";
import type { Creature } from "../schemas/cre.ts";
import { encountersOf, entriesInUse } from "../spawns/entries.ts";
import { calledGroup, groupsByName } from "../spawns/groups.ts";
import type { ItemOdds, LossReason } from "./answers.ts";
import { resourcesOf } from "./given.ts";
import { type HolderName, holderNames } from "./holder-names.ts";
import { containerStacks, creatureStacks, type ItemStack, lossOf } from "./holdings.ts";
import { COINS, creatureName, named } from "./items.ts";
import { oddsOfName } from "./odds.ts";
import { isRolled, keyOf, oddsOfItem } from "./totals.ts";
import type { Ending, Treasure } from "./treasure.ts";

/** A creature or container that can give an item. */
export interface Find extends ItemOdds {
  /** An `actor` is a creature of which an area holds its own copy, as saves do. */
  readonly kind: "creature" | "actor" | "container";
  /** What to ask `loot` about: `kobold.cre`, `ar0100.are/Chest 1`. */
  readonly subject: string;
  /** A creature's name from the talk table, or the label in the area. */
  readonly name?: string;
  /** It is dead already, or a container that is switched off. Such finds come last. */
  readonly dead?: true;
  readonly disabled?: true;
  /** Where it stands, and how many of it; 0 where it only spawns. */
  readonly areas: readonly { readonly area: string; readonly placed: number; readonly spawns: boolean }[];
  /** The kills after which at least one has dropped half the time, and nine times in ten. */
  readonly killsForEvenOdds: number;
  readonly killsFor90: number;
}

/** One that lists the item, and never gives it. */
export interface Withheld {
  readonly subject: string;
  readonly name?: string;
  readonly reason: LossReason;
}

type Holder = Pick<Find, "kind" | "subject" | "name" | "dead" | "disabled" | "areas">;

export class Search {
  readonly finds = new Map<string, Find>();
  readonly withheld: Withheld[] = [];
  /** By creature, then by area. */
  readonly whereabouts = new Map<string, Map<string, { area: string; placed: number; spawns: boolean }>>();
  readonly doubts = new Set<string>();
  unread = 0;
  readonly #treasure: Treasure;
  readonly #item: string;
  readonly #hasGroups: boolean;
  readonly #canGive = new Map<string, boolean>();
  readonly #odds = new Map<string, Omit<Find, keyof Holder> | undefined>();

  constructor(treasure: Treasure, item: string) {
    this.#treasure = treasure;
    this.#item = item;
    const groups = attempt(() => treasure.workspace.remember(groupsByName));
    this.#hasGroups = !(groups instanceof ModscryError);
    if (groups instanceof ModscryError)
      this.doubts.add(`Areas that spawn a creature in a group are not listed. ${groups.message}`);
  }

  each(extension: string, task: string, read: (resource: Resource) => void): void {
    const { workspace } = this.#treasure;
    const resources = resourcesOf(workspace, [extension]);
    // Passing over absent BIFs by their size is far quicker than an error for each of their files.
    const present = resources.filter((resource) => resource.size() !== null);
    const done = workspace.scan(task, present, read);
    this.unread += resources.length - done.length;
  }

  inArea(resource: Resource, area: Area): void {
    const name = stemOf(resource.name);
    const { workspace } = this.#treasure;
    const areas = [{ area: name, placed: 1, spawns: false }];
    const sightingOf = (creature: string) =>
      cached(
        cached(this.whereabouts, creature, () => new Map()),
        name,
        () => ({ area: name, placed: 0, spawns: false }),
      );
    let names: ReturnType<typeof holderNames> | undefined;
    const nameOf = (holder: object): HolderName => {
      names ??= holderNames(workspace, resource, area);
      return names.get(holder);
    };
    for (const container of area.containers)
      this.#consider(containerStacks(container), () => {
        const { label, subject } = nameOf(container);
        return { kind: "container", subject, name: label, ...(container.disabled && { disabled: true }), areas };
      });
    for (const actor of area.actors) {
      const { own } = actor;
      if (own === null) sightingOf(actor.creature).placed++;
      else if (own instanceof ModscryError) this.unread++;
      else
        this.inCreature(own, () => {
          const { label, subject } = nameOf(actor);
          const name = creatureName(workspace, own) ?? label;
          return { kind: "actor", subject, name, ...(own.dead && { dead: true }), areas };
        });
    }
    for (const entry of encountersOf(area).flatMap(({ encounter }) => entriesInUse(encounter))) {
      const group = this.#hasGroups ? calledGroup(workspace, entry) : undefined;
      for (const creature of group?.members.map((member) => member.creature) ?? [entry])
        sightingOf(creature).spawns = true;
    }
  }

  inCreature(creature: Creature, describe: () => Holder): void {
    // Most hold nothing of interest, and their slots need not be read.
    if (this.#item === COINS || creature.items.some(({ item }) => this.#mayGive(item)))
      this.#consider(creatureStacks(this.#treasure.workspace, creature), describe);
  }

  #consider(stacks: readonly ItemStack[], describe: () => Holder): void {
    const relevant = stacks.filter((stack) => this.#mayGive(stack.item));
    if (relevant.length === 0) return;
    const key = relevant.map(keyOf).join();
    const odds = cached(this.#odds, key, () => {
      const found = this.#oddsFrom(relevant);
      return (
        found && {
          ...found,
          killsForEvenOdds: killsFor(found.atLeastOne, 0.5),
          killsFor90: killsFor(found.atLeastOne, 0.9),
        }
      );
    });
    const holder = describe();
    if (!odds) {
      const reason = relevant.map((stack) => lossOf(this.#treasure.workspace, this.#item, stack)).find(Boolean);
      if (reason) this.withheld.push({ subject: holder.subject, ...named(holder.name), reason });
      return;
    }
    // Like actors of one area are one find.
    const { kind, subject, name, dead, disabled } = holder;
    const likeness =
      kind === "creature" ? subject : `${subject.replace(/#\d+$/, "")} ${name} ${dead} ${disabled} ${key}`;
    const twin = this.finds.get(likeness);
    const areas = twin?.areas.map(({ area, placed }) => ({ area, placed: placed + 1, spawns: false })) ?? holder.areas;
    this.finds.set(likeness, Object.assign(twin ?? holder, odds, { areas }));
  }

  #oddsFrom(stacks: readonly ItemStack[]): ItemOdds | undefined {
    const rolled = stacks.filter((stack) => stack.item === this.#item && isRolled(this.#treasure, stack));
    if (rolled.length > 0) return { atLeastOne: "1", meanCount: String(rolled.length), path: [], otherPaths: false };
    return oddsOfItem(this.#treasure, stacks, this.#item);
  }

  #mayGive(name: string): boolean {
    return cached(this.#canGive, name, () => {
      const { results } = oddsOfName(this.#treasure, name);
      for (const { ending } of results)
        if (ending.kind === "unknown") this.doubts.add(`There may be more. ${ending.problem}`);
      return name === this.#item || results.some(({ ending }) => isItem(ending, this.#item));
    });
  }
}

export function isItem(ending: Ending, item: string): boolean {
  return ending.kind === "item" ? ending.item === item : ending.kind === "gold" && ending.amount > 0 && item === COINS;
}

/** The least n with 1 - (1 - chance)^n >= goal. Past n = 1 neither goal is ever met exactly, so floats are safe. */
function killsFor(chance: string, goal: 0.5 | 0.9): number {
  const each = approximate(chance);
  return each >= goal ? 1 : Math.ceil(Math.log1p(-goal) / Math.log1p(-each));
}
