// Loot backwards: from an item to everything that can give it.

import { exact, sum } from "../../core/distribution.ts";
import { readAsData, whyUnknown } from "../../core/layer.ts";
import { cached } from "../../core/maps.ts";
import { approximate } from "../../core/numbers.ts";
import { stemOf } from "../../core/paths.ts";
import { counted, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { parseArea } from "../schemas/are.ts";
import { parseCreature } from "../schemas/cre.ts";
import { parseStore } from "../schemas/sto.ts";
import type { LootOptions, Provenance, TableLine } from "./answers.ts";
import { type Gift, giftsIn, giversIn, linksToItem, resourcesOf } from "./given.ts";
import { creatureName, firstText, itemFacts, itemName, named } from "./items.ts";
import { oddsOf } from "./odds.ts";
import { namesOfTypes, provenanceOf } from "./provenance.ts";
import { type Find, isItem, Search, type Withheld } from "./search.ts";
import { placeOf, type Treasure, treasureOf } from "./treasure.ts";
import { unknownItem } from "./unknown-name.ts";

export interface ItemSources extends Provenance {
  readonly item: string;
  readonly name?: string;
  readonly price: number | null;
  readonly missing: boolean;
  /** Best chance first, and the dead last. */
  readonly finds: readonly Find[];
  /** The rows that can end in it, best chance first. `name` is null where no placeholder calls the row. */
  readonly rows: readonly (TableLine & {
    readonly name: string | null;
    readonly table: string;
    readonly label: string;
    readonly chance: string;
  })[];
  /** `price` is before reputation and charisma; `amount` is null for an endless supply. */
  readonly stores: readonly {
    readonly store: string;
    readonly name?: string;
    readonly type: string;
    readonly amount: number | null;
    readonly price: number | null;
  }[];
  /** By scripts, dialogues, spells and installers. Whether the game ever comes to such an action is not worked out. */
  readonly given: readonly Gift[];
  readonly withheld: readonly Withheld[];
}

/**
 * Every creature, container, table row, store, script and dialogue that can give an item. Of a placeholder, those that roll for it.
 *
 * @example
 * itemSources(workspace, "pearl").finds[0] // { subject: "captain.cre", killsForEvenOdds: 3, … }
 */
export function itemSources(workspace: Workspace, typed: string, { reading }: LootOptions = {}): ItemSources {
  const answer = searchFor(treasureOf(workspace, reading), typed);
  if (isKnown(workspace, answer)) return answer;
  throw unknownItem(workspace, typed);
}

/** A name that is no item and that nothing mentions is taken for a typo. */
export function isKnown(workspace: Workspace, { item, finds, rows, stores, given, withheld }: ItemSources): boolean {
  return (
    workspace.has(`${item}.itm`) ||
    treasureOf(workspace).held(item).kind === "row" ||
    [finds, rows, stores, given, withheld].some(({ length }) => length > 0)
  );
}

export function searchFor(treasure: Treasure, typed: string): ItemSources {
  const { workspace } = treasure;
  const item = typed.toLowerCase().replace(/\.itm$/, "");
  const rows = rowsGiving(treasure, item);
  const search = new Search(treasure, item);
  const { missing, file } = itemFacts(workspace, item);
  const price = file?.price ?? null;

  // Each is read once, so keeping them would only slow the search.
  search.each("are", "Reading areas", (resource) => search.inArea(resource, parseArea(readAsData(resource))));
  search.each("cre", "Reading creatures", (resource) => {
    const creature = parseCreature(readAsData(resource));
    search.inCreature(creature, () => ({
      kind: "creature",
      subject: resource.name,
      ...(creature.dead && { dead: true }),
      ...named(creatureName(workspace, creature)),
      areas: [...(search.whereabouts.get(stemOf(resource.name))?.values() ?? [])],
    }));
  });
  const [inStores, inScripts] = [
    linksToItem(workspace, item, resourcesOf(workspace, ["sto"])),
    linksToItem(workspace, item, giversIn(workspace)),
  ];
  const stores = [...new Set(inStores.references.map(({ from }) => from))].flatMap((resource) => {
    const { name, type, sellsAt, stock } = workspace.parse(resource, parseStore);
    const offers = stock.filter((offer) => offer.item === item);
    if (offers.length === 0) return [];
    const amount = offers.some(({ endless }) => endless) ? null : offers.reduce((all, offer) => all + offer.amount, 0);
    const asked = price === null || type === "bag" ? null : Math.floor((price * sellsAt) / 100);
    return { store: stemOf(resource.name), ...named(firstText(workspace, name)), type, amount, price: asked };
  });

  const unread = [inStores, inScripts].reduce(
    (all, each) => all + each.unreadable.length + each.unavailable,
    search.unread,
  );
  const finds = [...search.finds.values()];
  const patched = workspace.layers.some((layer) => layer.whyUnknown)
    ? [...namesOfTypes(workspace, ["cre", "are", "sto"])].filter((name) => whyUnknown(workspace.layers, name))
    : [];
  return {
    item,
    ...named(itemName(workspace, item)),
    price,
    missing: missing && treasure.held(item).kind === "item",
    finds: bestFirst(finds, ({ atLeastOne }) => atLeastOne).sort(
      (a, b) => Number(isOutOfReach(a)) - Number(isOutOfReach(b)),
    ),
    rows,
    stores,
    given: giftsIn(workspace, inScripts),
    withheld: search.withheld,
    ...provenanceOf(
      treasure,
      treasure.tables(),
      [],
      [
        unread > 0 && `${counted(unread, "file")} that may give it cannot be read, so there may be more.`,
        patched.length > 0 && `An installer's patches may add it to ${listed(patched, { most: 3 })}.`,
        ...search.doubts,
        `For the items that make it, the tables that list it and all else, run modscry uses ${item}.itm.`,
        !workspace.hasGameIndex && "The game's own files are not searched. Add its folder.",
      ],
      [...finds.map(({ subject }) => subject.replace(/\/.*/s, "")), ...stores.map(({ store }) => `${store}.sto`)],
    ),
  };
}

export function isOutOfReach({ dead, disabled }: Find): boolean {
  return Boolean(dead || disabled);
}

function rowsGiving(treasure: Treasure, item: string): ItemSources["rows"] {
  const rows = treasure.tables().flatMap((table) => table.rows);
  const found = rows.flatMap((row) => {
    const chances = oddsOf(treasure, row).results.flatMap(({ ending, chance }) => (isItem(ending, item) ? chance : []));
    const about = { name: treasure.nameFor(row) ?? null, table: row.step.table, label: row.row.label };
    return chances.length > 0 ? { ...about, chance: exact(sum(chances)), ...placeOf(row) } : [];
  });
  return bestFirst(found, ({ chance }) => chance);
}

function bestFirst<Value>(values: readonly Value[], chanceOf: (value: Value) => string): Value[] {
  const ranks = new Map<string, number>();
  const ranked = values.map((value) => ({
    value,
    rank: cached(ranks, chanceOf(value), () => approximate(chanceOf(value))),
  }));
  return ranked.sort((a, b) => b.rank - a.rank).map(({ value }) => value);
}
