// What the containers and actors of an area are called, and how each is asked about alone.
import type { Resource } from "../../core/layer.ts";
import type { Workspace } from "../../core/workspace.ts";
import type { Area } from "../schemas/are.ts";

export interface HolderName {
  readonly label: string;
  /** `ar0100.are/Chest 1`, or `ar0100.are/pile#2` for the second of several with one label. */
  readonly subject: string;
}

/** Names any container or actor of the area. */
export function holderNames(
  { game }: Workspace,
  { name, layer }: Resource,
  area: Area,
): { get(holder: object): HolderName } {
  // The first game never names the piles that it adds, so its saves hold scraps of memory there, some of them legible.
  const hasScraps = layer.role === "save" && !(game.id.endsWith("ee") && game.basis !== "assumed");
  const labels = new Map<object, string>();
  for (const container of area.containers) {
    const { name, type } = container;
    labels.set(container, name === "" || (type === "pile" && (hasScraps || /[^ -~]/.test(name))) ? type : name);
  }
  // Many actors are labelled `None`.
  for (const actor of area.actors)
    labels.set(actor, /^(none)?$/i.test(actor.name) ? actor.creature || "actor" : actor.name);

  const counts = new Map<string, number>();
  const numbers = new Map<object, number>();
  for (const [holder, label] of labels) {
    const number = (counts.get(label.toLowerCase()) ?? 0) + 1;
    counts.set(label.toLowerCase(), number);
    numbers.set(holder, number);
  }
  function get(holder: object): HolderName {
    const label = labels.get(holder) ?? "";
    return {
      label,
      subject: `${name}/${label}${counts.get(label.toLowerCase()) === 1 ? "" : `#${numbers.get(holder)}`}`,
    };
  }
  return { get };
}
