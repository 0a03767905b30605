import { exact, sum } from "../../core/distribution.ts";
import { cached } from "../../core/maps.ts";
import { counted } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import type { Flow, Loot, LootOptions, LootTotals, Outcome } from "./answers.ts";
import type { ItemStack } from "./holdings.ts";
import { itemFacts, itemName, named } from "./items.ts";
import { columnChances, type Odds, oddsOfName, pathNames, type Result } from "./odds.ts";
import { provenanceOf, tablesBehind } from "./provenance.ts";
import { dieName } from "./readings.ts";
import { NAMED_ROWS, stepCalledBy } from "./steps.ts";
import { doubtAboutName, type Subject, subjectNamed } from "./subject.ts";
import { isRolled, keyOf, totalsOf } from "./totals.ts";
import { placeOf, type Treasure, treasureOf } from "./treasure.ts";

export const INCOMPLETE = "The odds are incomplete.";

/**
 * What a treasure placeholder, a creature or a whole area drops, with exact odds. `AREA/LABEL` is one container or actor.
 *
 * @example
 * const answer = loot(workspace, "rndtre02");
 * answer.meanGold // "83/20"
 * answer.drops[0] // { item: "scrl75", atLeastOne: "907/12500", path: ["rndtre02"], … }
 */
export function loot(workspace: Workspace, name: string, { reading }: LootOptions = {}): Loot {
  const treasure = treasureOf(workspace, reading);
  return lootOf(treasure, subjectNamed(treasure, name));
}

export function lootOf(treasure: Treasure, asked: Subject): Loot {
  const { subject, stacks } = asked;
  const totals = totalsOf(treasure, stacks);
  const provenance = (...doubts: (string | false)[]) =>
    provenanceOf(
      treasure,
      tablesBehind(treasure, stacks),
      asked.kind === "placeholder" ? [] : [asked.resource],
      [...doubts, ...doubtsAbout(totals), ...wrappedNumbers(treasure, stacks)],
      filesBehind(asked, totals),
    );

  if (asked.kind === "creature")
    return {
      kind: "creature",
      subject,
      ...named(asked.name),
      ...(asked.dead && { dead: true }),
      ...totals,
      ...provenance(),
    };
  if (asked.kind === "placeholder") {
    const odds = oddsOfName(treasure, subject);
    return {
      kind: "placeholder",
      subject,
      goldChance: exact(sum(odds.results.flatMap(({ ending, chance }) => (ending.kind === "gold" ? chance : [])))),
      outcomes: outcomesOf(treasure.workspace, odds),
      ...totals,
      flow: flowOf(odds),
      ...provenance(doubtAboutName(treasure, subject) ?? false),
    };
  }
  const known = new Map<string, LootTotals>();
  const holders = asked.holdings.map(({ holder, stacks }) => ({
    ...holder,
    ...cached(known, stacks.map(keyOf).join(), () => totalsOf(treasure, stacks)),
  }));
  const actors = holders.filter(({ kind }) => kind === "actor");
  const unknown = actors.filter(({ problem }) => problem).length;
  return {
    kind: "area",
    subject,
    ...totals,
    containers: holders.filter(({ kind }) => kind === "container"),
    actors,
    ...provenance(
      unknown > 0 && `The totals leave out ${counted(unknown, "actor")} whose creature cannot be read.`,
      asked.resource.layer.role === "save" &&
        "This area comes from a save, where treasure has mostly been rolled already.",
      actors.length > 0 && "Every living actor counts, friend or foe. What spawn points and scripts bring does not.",
    ),
  };
}

function doubtsAbout({ drops, lost }: LootTotals): (string | false)[] {
  const unread = drops.filter(({ price }) => price === null).length;
  return [
    ...lost.flatMap(({ reason, problem }) => (reason === "unknown" ? `${INCOMPLETE} ${problem}` : [])),
    unread > 0 &&
      `${counted(unread, "item")} cannot be read. Such items are taken to drop, add nothing to the worth, and have their charges counted as pieces.`,
  ];
}

/** The creatures that an area places, and the items that seem to be missing: an installer may yet make them. */
function filesBehind(asked: Subject, { lost }: LootTotals): string[] {
  const holdings = asked.kind === "area" ? asked.holdings : [];
  return [
    ...holdings.flatMap(({ holder: { creature, traits } }) =>
      creature && !traits.includes("embedded") ? `${creature}.cre` : [],
    ),
    ...lost.flatMap(({ item, reason }) => {
      if (reason !== "broken") return `${item}.itm`;
      return [stepCalledBy(item), NAMED_ROWS].map((step) => `${step?.table}.2da`);
    }),
  ];
}

function wrappedNumbers(treasure: Treasure, stacks: readonly ItemStack[]): string[] {
  const names = new Set(stacks.filter((stack) => isRolled(treasure, stack)).map(({ item }) => item));
  return [...names]
    .flatMap((name) => oddsOfName(treasure, name).results)
    .flatMap(({ ending }) => (ending.kind === "gold" || ending.kind === "item" ? (ending.problem ?? []) : []));
}

function outcomesOf(workspace: Workspace, { results }: Odds): Outcome[] {
  const inOrder = (a: Result, b: Result): number =>
    b.chance.compare(a.chance) ||
    (a.ending.kind === "gold" && b.ending.kind === "gold" ? a.ending.amount - b.ending.amount : a.id < b.id ? -1 : 1);
  return results.toSorted(inOrder).map(({ id, ending, chance, path, otherPaths }): Outcome => {
    const common = { chance: exact(chance), id, path: pathNames(path), otherPaths };
    const last = path.at(-1);
    const place = last && { place: placeOf(last) };
    if (ending.kind === "gold" || ending.kind === "nothing") return { ...ending, ...common };
    if (ending.kind !== "item")
      return { ...ending, kind: ending.kind === "broken" ? "broken" : "unrolled", ...common, ...place };
    const { missing, file } = itemFacts(workspace, ending.item);
    return {
      ...ending,
      ...named(itemName(workspace, ending.item)),
      ...common,
      ...(missing && { missing, ...place }),
      ...(file?.droppable === false && { undroppable: true }),
    };
  });
}

function flowOf({ visits }: Odds): Flow {
  return {
    nodes: [...visits].map(([row, { depth, leadsTo }]) => ({
      id: row.id,
      name: row.name ?? row.id,
      table: row.step.table,
      label: row.row.label,
      die: dieName(row.die),
      depth,
      chance: exact(sum(leadsTo.values())),
      chances: columnChances(row).map(exact),
      ...placeOf(row),
    })),
    edges: [...visits].flatMap(([{ id }, { leadsTo }]) =>
      [...leadsTo].map(([to, chance]) => ({ from: id, to, chance: exact(chance) })),
    ),
  };
}
