// What a mod does to loot: the same question, asked without it and with it.

import type { Exact } from "../../core/distribution.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import { locationOf, type Resource } from "../../core/layer.ts";
import { approximate } from "../../core/numbers.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isUnreadMod } from "../references.ts";
import { modOf } from "../weidu/mod-layer.ts";
import type { Loot, LootOptions, Loss, Outcome, Provenance } from "./answers.ts";
import { type ItemSources, isKnown, isOutOfReach, searchFor } from "./item-sources.ts";
import { named } from "./items.ts";
import { INCOMPLETE, lootOf } from "./loot.ts";
import { MOD_DOUBT, namesOfTypes, provenanceOf } from "./provenance.ts";
import { doubtAboutName, subjectNamed } from "./subject.ts";
import { type Treasure, treasureOf } from "./treasure.ts";
import { unknownItem } from "./unknown-name.ts";

export interface ChangeOptions extends LootOptions {
  /** A placeholder, creature or area. Without it or `item`: every table row, and the mod's own creatures and areas. */
  readonly name?: string | undefined;
  /** Compare where this item comes from instead. */
  readonly item?: string | undefined;
}

/** `before` is null where there was nothing to compare with, and `after` where there no longer is. */
export interface BeforeAndAfter {
  readonly before: Exact | null;
  readonly after: Exact | null;
}

/** What a line of odds is about: an outcome, an item, or with `item` asked about, one of its sources. */
export interface OddsLine extends Pick<Outcome, "amount" | "item" | "name" | "count"> {
  readonly kind: Outcome["kind"] | "source";
  /** For a source: a creature, a container or a placeholder. */
  readonly subject?: string;
  /** Why the player does not get it. */
  readonly reason?: Loss["reason"];
}

export interface OddsChange extends OddsLine {
  /** Of at least one. */
  readonly chance: BeforeAndAfter;
  readonly meanCount?: BeforeAndAfter;
  /** For a script, a dialogue or a patch that may give the item. Its chance is not known, so both sides of that are null. */
  readonly gift?: "added" | "removed";
}

/** In the order shown, so that a mod's many new creatures do not bury what it does to the game's. */
const STATUSES = ["changed", "removed", "replaced", "added"] as const;

const HOLDERS = ["cre", "are"];

export interface LootChange {
  readonly subject: string;
  readonly name?: string;
  /** `replaced` is where the game's own copy cannot be read. */
  readonly status: (typeof STATUSES)[number];
  /** Absent for an item's sources. */
  readonly meanGold?: BeforeAndAfter;
  readonly meanWorth?: BeforeAndAfter;
  /** Some items cannot be read, so the worth leaves them out. */
  readonly unpriced?: true;
  /** Those that differ, the largest change first. */
  readonly odds: readonly OddsChange[];
}

export interface LootChanges extends Provenance {
  /** How many placeholders, creatures and areas were compared. */
  readonly compared: number;
  readonly changes: readonly LootChange[];
}

interface Line {
  readonly about: OddsLine;
  readonly chance: Exact;
  readonly meanCount?: Exact;
}

/**
 * How loot differs between two workspaces, as a rule a game without a mod and with it.
 *
 * @example
 * lootChanges(open(["game"]), open(["game", "mod"])).changes[0]?.meanGold // { before: "83/20", after: "6" }
 */
export function lootChanges(
  before: Workspace,
  after: Workspace,
  { name, item, reading }: ChangeOptions = {},
): LootChanges {
  refuseUninstallable(before, after);
  const [old, now] = [treasureOf(before, reading), treasureOf(after, reading)];
  if (item !== undefined) return sourceChanges(old, now, item);

  const files = name === undefined ? replacedFiles(before, after) : [];
  const rows = name === undefined ? [...new Set([...old.placeholders(), ...now.placeholders()])] : [name];
  const compared = [
    ...rows.map((row) => compare(old, now, row)),
    ...after.scan("Comparing", files, (file) => compare(old, now, file.name)),
  ];
  const asked = name === undefined ? undefined : compared[0]?.loot;
  const placeholder = asked?.kind === "placeholder" ? asked.subject : undefined;
  if (placeholder !== undefined) refuseBroken(old, now, placeholder);
  const changes = compared
    .flatMap(({ change }) => change ?? [])
    .sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
  const incomplete = compared.flatMap(({ loot }) => loot.doubts.filter((doubt) => doubt.startsWith(INCOMPLETE)));
  const tables = now
    .tables()
    .filter(
      ({ resource }) =>
        name === undefined || compared[0]?.loot.sources.some((source) => source.resource === resource.name),
    );
  const provenance = provenanceOf(
    now,
    tables,
    [],
    [
      ...incomplete,
      placeholder !== undefined && (doubtAboutName(now, placeholder) ?? false),
      changes.some(({ unpriced }) => unpriced) &&
        "Items that cannot be read are taken to drop, and add nothing to the worth.",
      after.layers.some(isUnreadMod) && MOD_DOUBT,
      name === undefined &&
        "A changed row also changes every creature and container that rolls on it. Name one to see how.",
    ],
    name === undefined ? namesOfTypes(after, HOLDERS) : [],
  );
  const unknown = [...new Set([...provenance.unknown, ...compared.flatMap(({ loot }) => loot.unknown)])];
  return { compared: compared.length, changes, ...provenance, unknown };
}

/** A mod that WeiDU would refuse changes nothing here, which must not pass for "no change". */
function refuseUninstallable(before: Workspace, after: Workspace): void {
  for (const layer of after.layers) {
    const mod = before.layers.some(({ path }) => path === layer.path) ? undefined : modOf(layer);
    if (mod?.followed.installed.length === 0 && mod.followed.refused.length > 0)
      throw new ModscryError("usage", `WeiDU would not install this mod on ${after.game.title} as it is here.`, {
        file: mod.installer.tp2,
        remedy: "Name the game that it is for with --in, and first any mod that it needs.",
      });
  }
}

/** A mistyped placeholder gives nothing on either side, which must not pass for "no change". */
function refuseBroken(old: Treasure, now: Treasure, placeholder: string): void {
  const target = now.held(placeholder);
  if (target.kind === "broken" && old.held(placeholder).kind === "broken")
    throw new ModscryError("not-found", target.problem, { remedy: doubtAboutName(now, placeholder) });
}

function replacedFiles(before: Workspace, after: Workspace): Resource[] {
  return [...namesOfTypes(after, HOLDERS)].flatMap((name) => {
    const [old, now] = [before.find(name), after.require(name)];
    return old && locationOf(old) === locationOf(now) ? [] : now;
  });
}

function compare(old: Treasure, now: Treasure, name: string): { loot: Loot; change?: LootChange } {
  const [was, is] = [old, now].map((treasure) => attempt(() => lootOf(treasure, subjectNamed(treasure, name))));
  const [before, after] = [was, is].map((each) => (each instanceof ModscryError ? undefined : each));
  const loot = after ?? before;
  const isGone =
    is instanceof ModscryError && before?.kind === "placeholder" && is.code !== "damaged" && is.code !== "limit";
  if (!loot || (is instanceof ModscryError && !isGone)) throw is;

  const odds = differences(before && linesOf(before), after && linesOf(after));
  const pair = (field: "meanGold" | "meanWorth"): BeforeAndAfter => ({
    before: before?.[field] ?? null,
    after: after?.[field] ?? null,
  });
  const [meanGold, meanWorth] = [pair("meanGold"), pair("meanWorth")];
  if (odds.length === 0 && [meanGold, meanWorth].every((mean) => (mean.before ?? "0") === (mean.after ?? "0")))
    return { loot };
  const wasThere = was instanceof ModscryError && (was.code === "unavailable" || was.code === "damaged");
  const status = !after ? "removed" : wasThere ? "replaced" : before ? "changed" : "added";
  const title = named(loot.kind === "creature" ? loot.name : undefined);
  const unpriced = [before, after].some((each) => each?.drops.some(({ price }) => price === null));
  const means = { meanGold, meanWorth, ...(unpriced && { unpriced }) };
  return { loot, change: { subject: loot.subject, ...title, status, ...means, odds } };
}

function linesOf(loot: Loot): Line[] {
  if (loot.kind === "placeholder")
    return loot.outcomes.map(({ kind, amount, item, name, count, missing, undroppable, chance }) => {
      const reason = missing ? "missing" : undroppable && "undroppable";
      const about = {
        kind,
        ...(amount !== undefined && { amount }),
        ...(item && { item }),
        ...named(name),
        ...(count !== undefined && { count }),
      };
      return { about: { ...about, ...(reason && { reason }) }, chance };
    });
  return [...loot.drops, ...loot.lost].map((each) => ({
    about: { kind: "item", item: each.item, ...named(each.name), ...("reason" in each && { reason: each.reason }) },
    chance: each.atLeastOne,
    meanCount: each.meanCount,
  }));
}

function sourceChanges(old: Treasure, now: Treasure, item: string): LootChanges {
  const [before, after] = [searchFor(old, item), searchFor(now, item)];
  if (!isKnown(old.workspace, before) && !isKnown(now.workspace, after)) throw unknownItem(now.workspace, item);
  const lines = ({ finds, rows, stores }: ItemSources): Line[] => [
    ...finds
      .filter((find) => !isOutOfReach(find))
      .map(
        ({ subject, name, atLeastOne, meanCount }): Line => ({
          about: { kind: "source", subject, ...named(name) },
          chance: atLeastOne,
          meanCount,
        }),
      ),
    ...rows.flatMap(({ name, chance }): Line[] => (name ? [{ about: { kind: "source", subject: name }, chance }] : [])),
    ...stores.map(
      ({ store, name }): Line => ({ about: { kind: "source", subject: `${store}.sto`, ...named(name) }, chance: "1" }),
    ),
  ];
  const gifts = ({ given }: ItemSources): Line[] =>
    given.map(({ resource, action }) => ({ about: { kind: "source", subject: resource, name: action }, chance: "1" }));
  const odds = [
    ...differences(lines(before), lines(after)),
    ...differences(gifts(before), gifts(after)).map(
      (change): OddsChange => ({
        ...change,
        chance: { before: null, after: null },
        gift: change.chance.after === "1" ? "added" : "removed",
      }),
    ),
  ];
  const changes: LootChange[] =
    odds.length > 0 ? [{ subject: `${after.item}.itm`, ...named(after.name), status: "changed", odds }] : [];
  const provenance = provenanceOf(
    now,
    now.tables(),
    [],
    [...after.doubts, now.workspace.layers.some(isUnreadMod) && MOD_DOUBT],
  );
  return { compared: 1, changes, ...provenance, unknown: after.unknown };
}

function differences(before: readonly Line[] | undefined, after: readonly Line[] | undefined): OddsChange[] {
  const [old, now] = [byAbout(before), byAbout(after)];
  const size = ({ chance }: OddsChange): number =>
    Math.abs(approximate(chance.after ?? "0") - approximate(chance.before ?? "0"));
  const changes = [...new Map([...old, ...now])].flatMap(([key, { about, meanCount }]): OddsChange[] => {
    const pair = (field: "chance" | "meanCount"): BeforeAndAfter => ({
      before: before ? (old.get(key)?.[field] ?? "0") : null,
      after: after ? (now.get(key)?.[field] ?? "0") : null,
    });
    const [chance, count] = [pair("chance"), pair("meanCount")];
    return chance.before === chance.after && count.before === count.after
      ? []
      : [{ ...about, chance, ...(meanCount && { meanCount: count }) }];
  });
  return changes.sort((a, b) => size(b) - size(a));
}

/** A mod may rename a thing without changing its odds. Lines that read alike are told apart by their order. */
function byAbout(lines: readonly Line[] = []): Map<string, Line> {
  const seen = new Map<string, number>();
  return new Map(
    lines.map((line) => {
      const key = JSON.stringify({ ...line.about, name: undefined });
      seen.set(key, (seen.get(key) ?? 0) + 1);
      return [`${key}${seen.get(key)}`, line];
    }),
  );
}
