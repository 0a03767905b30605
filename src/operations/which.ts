import type { Caveats } from "../core/caveats.ts";
import type { GameId } from "../core/engine.ts";
import { describePlace } from "../core/errors.ts";
import { whyUnknown } from "../core/layer.ts";
import type { Workspace } from "../core/workspace.ts";
import { installersOfCopy } from "../infinity/weidu/installed/history.ts";
import type { Component } from "../infinity/weidu/installed/log.ts";
import { type ListedResource, listed } from "./list.ts";
import { resourceNamed } from "./resource-named.ts";

export interface Copy extends ListedResource {
  readonly file: string;
}

export interface Which extends Pick<Caveats, "notes"> {
  readonly game: GameId;
  readonly name: string;
  /** The copy that the engine loads. */
  readonly winner: Copy;
  /** The others, from the highest down. */
  readonly hidden: readonly Copy[];
  /** The WeiDU components that touched the copy in `override`, the oldest first. */
  readonly installedBy: readonly Component[];
}

/**
 * The copy of a resource that wins, and those that it hides.
 *
 * @example
 * which(workspace, "rndtreas.2da").winner.layer // "override"
 */
export function which(workspace: Workspace, name: string): Which {
  const winner = resourceNamed(workspace, name);
  const hidden = workspace.copies(winner.name).slice(1);
  const notes = [...(workspace.source(winner).notes ?? [])];
  if (winner.storage === "entry" && hidden.some((copy) => copy.layer === winner.layer))
    notes.splice(
      0,
      1,
      `${winner.layer.name} lists it twice. The first entry was used; that the game does so is unconfirmed.`,
    );
  if (winner.layer.name === "ovr")
    notes.push("Sources disagree on whether the game still reads ovr; it was read here.");
  const unknown = whyUnknown(workspace.layers, winner.name);
  if (unknown !== undefined) notes.push(unknown);
  else if (winner.built) notes.push(`The installer makes it (${describePlace(winner.built.placeOf(undefined))}).`);
  else if (winner.layer.role === "mod" && !winner.layer.shipped)
    notes.push("No installer was found in this folder. A mod's may rename or patch this file.");
  const installedBy = [winner, ...hidden].flatMap((copy) => installersOfCopy(workspace, copy));
  return {
    game: workspace.game.id,
    name: winner.name,
    winner: { ...listed(workspace, winner), file: winner.file },
    hidden: hidden.map((copy) => ({ ...listed(workspace, copy), file: copy.file })),
    installedBy,
    notes,
  };
}
