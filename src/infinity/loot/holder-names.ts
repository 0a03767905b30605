// What the containers and actors of an area are called, and how each is asked about alone.
import type { Resource } from "../../core/layer.ts";
import { groupBy } from "../../core/maps.ts";
import type { Workspace } from "../../core/workspace.ts";
import type { Area } from "../schemas/are.ts";

export interface HolderName {
  readonly label: string;
  /** `ar0100.are/Chest 1`, or `ar0100.are/pile#2` for the second of several with one label. */
  readonly subject: string;
}

/** For each container and actor. */
export function holderNames({ game }: Workspace, { name, layer }: Resource, area: Area): Map<object, HolderName> {
  // The first game never names the piles that it adds, so its saves hold scraps of memory there, some of them legible.
  const hasScraps = layer.role === "save" && !(game.id.endsWith("ee") && game.basis !== "assumed");
  const labelled = [
    ...area.containers.map((holder) => {
      const isScrap = holder.type === "pile" && (hasScraps || /[^ -~]/.test(holder.name));
      return { holder, label: (!isScrap && holder.name) || holder.type };
    }),
    // Many actors are labelled `None`.
    ...area.actors.map((holder) => ({
      holder,
      label: /^(none)?$/i.test(holder.name) ? holder.creature || "actor" : holder.name,
    })),
  ];
  const names = new Map<object, HolderName>();
  for (const alike of groupBy(labelled, ({ label }) => label.toLowerCase()).values())
    for (const [at, { holder, label }] of alike.entries())
      names.set(holder, { label, subject: `${name}/${label}${alike.length > 1 ? `#${at + 1}` : ""}` });
  return names;
}
