// Rumours that a store gives for drinks and donations.
import Fraction from "fraction.js";
import { type Exact, exact } from "../../core/distribution.ts";
import type { Check, Fault, Rule } from "../../core/finding.ts";
import type { Resource, Source } from "../../core/layer.ts";
import { stemOf } from "../../core/paths.ts";
import type { Workspace } from "../../core/workspace.ts";
import { firstText } from "../loot/items.ts";
import { isMissing, missingName } from "../references.ts";
import { parseStore, STO_FLAG, type Store } from "../schemas/sto.ts";

export interface StoreRumours {
  readonly store: string;
  readonly name: string | null;
  readonly takesDonations: boolean;
  /** Those on offer. `goldPerRumour` is a mean, and null for a drink that never brings one. */
  readonly drinks: readonly {
    readonly name: string | null;
    readonly price: number;
    readonly chance: Exact;
    readonly goldPerRumour: Exact | null;
  }[];
  readonly notes: readonly string[];
  readonly source: Source;
}

const takesDonations = ({ type, flags }: Store): boolean => type === "temple" || (flags & STO_FLAG.donate) !== 0;
/** Many stock shops keep a list of drinks that they do not offer. */
const hasBar = ({ type, flags }: Store): boolean => type === "tavern" || (flags & STO_FLAG.drinks) !== 0;

/**
 * Each drink's chance of a rumour, and what a rumour costs that way.
 *
 * @example
 * storeRumours(workspace, "anchor").drinks[1] // { name: "Ferry stout", price: 3, chance: "1/4", goldPerRumour: "12" }
 */
export function storeRumours(workspace: Workspace, name: string): StoreRumours {
  workspace.requireEngine("infinity", "A store's list of drinks");
  const resource = workspace.resolve(name, ["sto"]);
  const store = workspace.parse(resource, parseStore);
  const unoffered = !hasBar(store) && store.drinks.length > 0;
  return {
    store: stemOf(resource.name),
    name: firstText(workspace, store.name) ?? null,
    takesDonations: takesDonations(store),
    drinks: (unoffered ? [] : store.drinks).map(({ name, price, rumourPercent }) => {
      const chance = new Fraction(Math.min(rumourPercent, 100), 100);
      const goldPerRumour = rumourPercent > 0 ? exact(new Fraction(price).div(chance)) : null;
      return { name: firstText(workspace, name) ?? null, price, chance: exact(chance), goldPerRumour };
    }),
    notes: [
      ...(unoffered ? ["Its file lists drinks, but the flag that offers them is off."] : []),
      ...[...storeFaults(resource, workspace)].map(({ message }) => message),
    ],
    source: workspace.source(resource),
  };
}

const RULES = {
  rumours: {
    id: "store/no-rumours",
    severity: "warning",
    summary: "A store serves drinks or takes donations, but has no dialogue of rumours for them.",
  },
  drinks: { id: "store/no-drinks", severity: "warning", summary: "A store's flags offer drinks, but it lists none." },
} as const satisfies Record<string, Rule>;

function* storeFaults(holder: Resource, workspace: Workspace): Iterable<Fault> {
  const store = workspace.parse(holder, parseStore);
  if (store.flags & STO_FLAG.drinks && store.drinks.length === 0) {
    const message = "It offers drinks but lists none, so that page is empty.";
    yield { rule: RULES.drinks, path: "drinks", message, hint: "Add a drink, or clear the flag.", cause: holder.name };
  }
  const offers = [
    ["tavernRumours", "serves drinks", hasBar(store) && store.drinks.some(({ rumourPercent }) => rumourPercent > 0)],
    ["templeRumours", "takes donations", takesDonations(store)],
  ] as const;
  for (const [path, offer, isOffered] of offers) {
    const dialogue = store[path];
    if (!isOffered) continue;
    if (dialogue === "") {
      const message = `It ${offer} but names no dialogue of rumours, so the player hears none.`;
      yield { rule: RULES.rumours, path, message, hint: "Name a dialogue in that field.", cause: path };
      // A mod's dialogues are compiled as it installs.
    } else if (holder.layer.role !== "mod" && isMissing(workspace, `${dialogue}.dlg`)) {
      const message = `It ${offer}, but there is no ${dialogue}.dlg, so the player hears no rumours.`;
      yield { rule: RULES.rumours, path, message, ...missingName({ workspace, holder }, dialogue, "dlg") };
    }
  }
}

export const check: Check = {
  rules: Object.values(RULES),
  reads: (name) => name.endsWith(".sto"),
  inspect: storeFaults,
};
