// What a person means by the name that they ask about.

import { advice } from "../../core/advice.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import { didYouMean, listed } from "../../core/words.ts";
import { parseCreature } from "../schemas/cre.ts";
import { calledGroup } from "../spawns/groups.ts";
import { areaHoldings, creatureStacks, type Holding, type ItemStack, isDead, placeholderStack } from "./holdings.ts";
import { creatureName } from "./items.ts";
import { NAMED_ROWS, stepCalledBy, stepOfTable } from "./steps.ts";
import type { Treasure } from "./treasure.ts";
import { offerShownNames, otherKind } from "./unknown-name.ts";

export type Subject = { readonly subject: string; readonly stacks: readonly ItemStack[] } & (
  | { readonly kind: "placeholder" }
  | {
      readonly kind: "creature";
      readonly resource: Resource;
      readonly name: string | undefined;
      readonly dead: boolean;
    }
  | { readonly kind: "area"; readonly resource: Resource; readonly holdings: readonly Holding[] }
);

export function subjectNamed(treasure: Treasure, typed: string): Subject {
  const { workspace } = treasure;
  const [name = "", label] = typed.toLowerCase().split(/[/\\](.*)/s);
  const extensions = label === undefined ? ["cre", "are"] : ["are"];
  const [file, other] = [name, ...extensions.map((each) => `${name}.${each}`)].filter(
    (each) => extensions.includes(extensionOf(each)) && workspace.has(each),
  );
  if (file && other)
    throw new ModscryError("usage", `Both a creature and an area are called ${name}.`, {
      remedy: `Choose ${file} or ${other}.`,
    });
  if (!file) return placeholderNamed(treasure, typed);

  const resource = workspace.require(file);
  if (extensionOf(file) === "cre") {
    const creature = workspace.parse(resource, parseCreature);
    return {
      kind: "creature",
      subject: file,
      resource,
      name: creatureName(workspace, creature),
      dead: creature.dead,
      stacks: creatureStacks(workspace, creature),
    };
  }
  const all = areaHoldings(workspace, resource);
  const subject = label === undefined ? file : `${file}/${label}`;
  const holdings = all.filter(
    ({ holder }) =>
      label === undefined || holder.label.toLowerCase() === label || holder.subject.toLowerCase() === subject,
  );
  if (label !== undefined && holdings.length === 0)
    throw new ModscryError("not-found", `${file} has no container or actor labelled "${label}".`, {
      remedy:
        didYouMean(
          label,
          all.map(({ holder }) => holder.label),
        ) ?? `See them with modscry loot ${file} --all.`,
    });
  const living = holdings.filter(({ holder }) => !isDead(holder));
  const counted = label !== undefined && living.length === 0 ? holdings : living;
  return { kind: "area", subject, resource, holdings, stacks: counted.flatMap(({ stacks }) => stacks) };
}

/** For a placeholder that may not be the one that was meant: it calls no row, or one that goes by another name. */
export function doubtAboutName(treasure: Treasure, name: string): string | undefined {
  const target = treasure.held(name);
  if (target.kind === "broken") return didYouMean(name, treasure.placeholders());
  if (target.kind !== "row" || target.name === undefined || target.name === name) return undefined;
  return `${name} calls row ${target.row.index + 1} of ${target.step.table}, just as ${target.name} does.`;
}

function placeholderNamed(treasure: Treasure, typed: string): Subject {
  const name = typed.toLowerCase().replace(/\.itm$/, "");
  refuseTable(treasure, name);
  const target = /[./\\]/.test(name) ? undefined : treasure.held(name);
  if (!target || target.kind === "item") throw unknownSubject(treasure, typed, name);
  if (target.kind !== "unknown") return { kind: "placeholder", subject: name, stacks: [placeholderStack(name)] };
  const failure = treasure.table(stepCalledBy(name) ?? NAMED_ROWS);
  throw failure instanceof ModscryError ? failure : new ModscryError("not-found", target.problem);
}

function refuseTable(treasure: Treasure, name: string): void {
  const step = stepOfTable(name);
  if (!step) return;
  const table = treasure.table(step);
  if (table instanceof ModscryError) throw table;
  const rows = table?.rows.flatMap((row) => row.name ?? []) ?? [];
  throw new ModscryError("usage", `${step.table} is a whole table, and loot is rolled on one row.`, {
    remedy:
      rows.length > 0 ? `Choose ${listed(rows, { most: 6, joiner: "or" })}.` : "No row of it is loaded in this game.",
  });
}

function unknownSubject(treasure: Treasure, typed: string, name: string): ModscryError {
  const { workspace } = treasure;
  if (workspace.has(`${name}.itm`))
    return new ModscryError("usage", `${name} is an item, and no treasure table rolls for it.`, {
      remedy: advice("See where it comes from with", `modscry loot --item ${name}`),
    });
  const store = `${name.replace(/\.sto$/, "")}.sto`;
  if (workspace.has(store))
    return new ModscryError("usage", `${stemOf(store)} is a store, which sells and does not drop.`, {
      remedy: advice("See its stock with", `modscry cat ${store}`),
    });
  if (attempt(() => calledGroup(workspace, name) !== undefined) === true)
    return new ModscryError("usage", `${name} is a spawn group.`, {
      remedy: advice("See its members and their loot with", `modscry spawns ${name}`),
    });
  const other = otherKind(workspace, name, "a creature, an area or a placeholder");
  if (other) return other;
  const named = treasure.table(NAMED_ROWS);
  // Any name at all may be a row of rndtres.
  if (named instanceof ModscryError && extensionOf(name) === "") return named;
  const error = workspace.unknownName(typed, ["cre", "are"]);
  return new ModscryError(error.code, error.problem, {
    remedy:
      didYouMean(stemOf(name), treasure.placeholders()) ?? offerShownNames(workspace, typed, "cre") ?? error.advice,
  });
}
