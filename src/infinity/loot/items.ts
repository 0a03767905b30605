import { attempt, ModscryError } from "../../core/errors.ts";
import { cached } from "../../core/maps.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isMissing } from "../references.ts";
import type { Creature } from "../schemas/cre.ts";
import { type Item, parseItem } from "../schemas/itm.ts";

/** The item whose quantity is gold pieces. */
export const COINS = "misc07";

export interface ItemFacts {
  /** True only where the game's index is loaded. */
  readonly missing: boolean;
  /** Undefined where it cannot be read. */
  readonly file?: Item;
}

const byItem = (): Map<string, ItemFacts> => new Map();

/** For a name in lower case, without `.itm`. */
export function itemFacts(workspace: Workspace, item: string): ItemFacts {
  return cached(workspace.remember(byItem), item, () => {
    const resource = workspace.find(`${item}.itm`);
    if (!resource) return { missing: isMissing(workspace, `${item}.itm`) };
    const file = attempt(() => workspace.parse(resource, parseItem));
    if (!(file instanceof ModscryError)) return { missing: false, file };
    if (file.code !== "unavailable") {
      const message = `${file.problem} Its name and price are unknown.`;
      workspace.notify({
        kind: "unreadable",
        file: file.details.file ?? resource.file,
        resource: resource.name,
        message,
      });
    }
    return { missing: false };
  });
}

/** A placeholder's dummy file is told from a real item by its name, or by having no price. */
export function isRealItem(workspace: Workspace, item: string): boolean {
  return !item.startsWith("rnd") && (itemFacts(workspace, item).file?.price ?? 0) > 0;
}

/** What the player reads, once it is identified. Undefined without the item's file or a talk table. */
export function itemName(workspace: Workspace, item: string): string | undefined {
  const { file } = itemFacts(workspace, item.toLowerCase());
  return file && firstText(workspace, file.name, file.unidentifiedName);
}

export function creatureName(workspace: Workspace, creature: Creature): string | undefined {
  return firstText(workspace, creature.name, creature.tooltip);
}

/** Entry 0 is the games' own "no text". */
export function firstText({ talk }: Workspace, ...strrefs: readonly (number | null)[]): string | undefined {
  return strrefs.map((strref) => (strref ? talk.text(strref)?.trim() : undefined)).find(Boolean);
}

/** For spreading into an answer, which leaves an unknown name out. */
export function named(name: string | undefined): { name?: string } {
  return name === undefined ? {} : { name };
}

/** On an item that does not stack, the quantity is charges. */
export function pieces({ file }: ItemFacts, quantity: number): number {
  return file && file.stackSize <= 1 ? 1 : Math.max(quantity, 1);
}
