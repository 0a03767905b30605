// What creatures and containers hold, before any roll.
import type { GameId } from "../../core/engine.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import type { Workspace } from "../../core/workspace.ts";
import { type Area, parseArea } from "../schemas/are.ts";
import type { Actor, Container } from "../schemas/are-objects.ts";
import { type Creature, parseCreature } from "../schemas/cre.ts";
import { ITEM_RECORD_FLAG } from "../schemas/parts.ts";
import type { Holder, LossReason } from "./answers.ts";
import { type HolderName, holderNames } from "./holder-names.ts";
import { COINS, creatureName, itemFacts, named } from "./items.ts";
import type { Ending } from "./treasure.ts";

export interface ItemStack {
  readonly item: string;
  readonly quantity: number;
  /** The first two are kept back by the creature, whatever the item turns out to be. */
  readonly place: "no-slot" | "undroppable" | "slot" | "container";
}

export interface Holding {
  readonly holder: Holder;
  readonly stacks: readonly ItemStack[];
}

/** Classic Icewind Dale and its sequel use that flag of an item record for "magical" instead (GemRB). */
export function marksUndroppable(game: GameId): boolean {
  return game !== "iwd" && game !== "iwd2";
}

/** One for each of a creature's item records, in their order. */
export function recordStacks({ game }: Workspace, { items, slots }: Creature): ItemStack[] {
  const keptBack = marksUndroppable(game.id) ? ITEM_RECORD_FLAG.undroppable : 0;
  return items.map(({ item, quantity, flags }, at) => ({
    item,
    quantity,
    place: !slots.includes(at) ? "no-slot" : flags & keptBack ? "undroppable" : "slot",
  }));
}

export function creatureStacks(workspace: Workspace, creature: Creature): ItemStack[] {
  const stacks = recordStacks(workspace, creature).filter(({ item }) => item !== "");
  return creature.gold > 0 ? [...stacks, { item: COINS, quantity: creature.gold, place: "slot" }] : stacks;
}

export function containerStacks(container: Container): ItemStack[] {
  return container.items.flatMap(({ item, quantity }) => (item ? { item, quantity, place: "container" } : []));
}

/** A placeholder that is asked about by itself is taken to be on a creature. */
export function placeholderStack(item: string): ItemStack {
  return { item, quantity: 1, place: "slot" };
}

export function isKeptBack({ place }: ItemStack): boolean {
  return place === "no-slot" || place === "undroppable";
}

/** The gold pieces in an ending. Without a count of its own, it takes the stack's quantity (GemRB). */
export function goldIn(ending: Ending, { quantity }: ItemStack): number {
  if (ending.kind === "gold") return ending.amount;
  return ending.kind === "item" && ending.item === COINS ? Math.max(ending.count ?? quantity, 1) : 0;
}

/** Why the player does not get an item that a stack turned out to be. */
export function lossOf(workspace: Workspace, item: string, { place }: ItemStack): LossReason | undefined {
  if (place === "no-slot" || place === "undroppable") return place;
  if (item === COINS) return undefined;
  const { missing, file } = itemFacts(workspace, item);
  if (missing) return "missing";
  return place === "slot" && file?.droppable === false ? "undroppable" : undefined;
}

function containerHolder(area: Area, container: Container, name: HolderName): Holder {
  const { x, y, type, firstItem, itemCount } = container;
  const traits = [type, ...(["locked", "trapped", "disabled"] as const).filter((trait) => container[trait])];
  const isWhole = itemCount === 0 || firstItem + itemCount <= area.items.length;
  return {
    kind: "container",
    ...name,
    x,
    y,
    traits,
    ...(!isWhole && { problem: "Its items run past the end of the area's list." }),
  };
}

function actorHolding(workspace: Workspace, actor: Actor, name: HolderName): Holding {
  const { x, y, own } = actor;
  const traits = own ? ["embedded"] : [];
  const holder: Holder = { kind: "actor", ...name, x, y, ...(actor.creature && { creature: actor.creature }), traits };
  const creature = own ?? creatureFile(workspace, actor.creature);
  if (creature instanceof ModscryError) return { holder: { ...holder, problem: creature.problem }, stacks: [] };
  return {
    holder: {
      ...holder,
      ...named(creatureName(workspace, creature)),
      traits: creature.dead ? [...traits, "dead"] : traits,
    },
    stacks: creatureStacks(workspace, creature),
  };
}

function creatureFile(workspace: Workspace, name: string): Creature | ModscryError {
  const resource = workspace.find(`${name}.cre`);
  if (!resource) return new ModscryError("not-found", name ? `There is no ${name}.cre.` : "It names no creature.");
  const creature = attempt(() => workspace.parse(resource, parseCreature));
  if (creature instanceof ModscryError) workspace.leaveOut(resource, creature);
  return creature;
}

export function areaHoldings(workspace: Workspace, resource: Resource): Holding[] {
  const area = workspace.parse(resource, parseArea);
  const names = holderNames(workspace, resource, area);
  return [
    ...area.containers.map((each) => ({
      holder: containerHolder(area, each, names.get(each)),
      stacks: containerStacks(each),
    })),
    ...area.actors.map((actor) => actorHolding(workspace, actor, names.get(actor))),
  ];
}

/** A creature drops its things as it dies, so one that is dead already has nothing more to give. */
export function isDead({ traits }: Holder): boolean {
  return traits.includes("dead");
}
