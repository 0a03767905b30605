// The sources and doubts that go with a loot answer.
import { ModscryError } from "../../core/errors.ts";
import { type Resource, whyUnknown } from "../../core/layer.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isUnreadMod } from "../references.ts";
import { installersOfCopy } from "../weidu/installed/history.ts";
import { describeComponent } from "../weidu/installed/log.ts";
import type { Provenance } from "./answers.ts";
import type { ItemStack } from "./holdings.ts";
import { oddsOfName } from "./odds.ts";
import { LAST_LABEL, NAMED_ROWS } from "./steps.ts";
import { isRolled } from "./totals.ts";
import type { Treasure, TreasureTable } from "./treasure.ts";

/** The tables that some stacks are rolled on. */
export function tablesBehind(treasure: Treasure, stacks: readonly ItemStack[]): TreasureTable[] {
  const names = new Set(stacks.filter((stack) => isRolled(treasure, stack)).map(({ item }) => item));
  const steps = new Set(
    [...names].flatMap((name) => [...oddsOfName(treasure, name).visits.keys()].map(({ step }) => step)),
  );
  return treasure.steps.flatMap((step) => {
    const table = steps.has(step) ? treasure.table(step) : undefined;
    return table instanceof ModscryError ? [] : (table ?? []);
  });
}

/** `alsoRestsOn` names files that are not listed as sources, and need not exist. */
export function provenanceOf(
  treasure: Treasure,
  tables: readonly TreasureTable[],
  resources: readonly Resource[],
  doubts: readonly (string | false | undefined)[],
  alsoRestsOn: Iterable<string> = [],
): Provenance {
  const { workspace, reading } = treasure;
  const used = [...resources, ...tables.map(({ resource }) => resource)];
  const sources = used.map((resource) => workspace.source(resource));
  const named = treasure.table(NAMED_ROWS);
  const evenRows = "every filled cell of a rndtres row is as likely as the next";
  const dice = [
    treasure.steps.length > 1 && reading.summary,
    (treasure.steps.length === 1 || tables[0]?.step === NAMED_ROWS) && evenRows,
  ];
  const all = [
    ...doubts,
    ...tables.map(tooWide),
    ...sources.flatMap(({ notes }) => notes ?? []),
    named instanceof ModscryError &&
      `rndtres cannot be read, so any placeholders that it adds are not rolled. ${named.message}`,
    used.some(({ layer }) => isUnreadMod(layer)) && MOD_DOUBT,
  ];
  const names = workspace.layers.some((layer) => layer.whyUnknown)
    ? [...used.map(({ name }) => name), ...alsoRestsOn]
    : [];
  return {
    game: workspace.game.id,
    reading: reading.id,
    dice: dice.filter(Boolean).join("; "),
    sources,
    mods: used.flatMap((resource) => {
      const components = installersOfCopy(workspace, resource).map(describeComponent);
      return components.length > 0 ? { resource: resource.name, components } : [];
    }),
    doubts: [...new Set(all.filter((doubt) => typeof doubt === "string"))],
    unknown: [...new Set(names.flatMap((name) => whyUnknown(workspace.layers, name) ?? []))],
  };
}

/** For `alsoRestsOn`. The names are listed only if they are asked for. */
export function* namesOfTypes(workspace: Workspace, types: readonly string[]): Generator<string> {
  for (const type of types) yield* workspace.names(type);
}

export const MOD_DOUBT = "The mod's installer was not read, so what it renames, patches or appends is not seen.";

function tooWide({ step, table }: TreasureTable): string | false {
  const isWide = step !== NAMED_ROWS && table.columns.length > LAST_LABEL - step.firstLabel + 1;
  return isWide && `${step.table} has more columns than the stock table. IESDP says that such a table fails outright.`;
}
