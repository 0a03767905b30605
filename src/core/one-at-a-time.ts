import type { Notice } from "./layer.ts";
import { listed } from "./words.ts";

/** The warning for a stack that no game would load. The first path is the one that wins. */
export function oneAtATime(what: "install" | "module" | "save", paths: readonly string[]): Notice {
  const message = `The game loads one ${what} at a time, but ${listed(paths)} are open. Where they differ, ${paths[0]} wins.`;
  return { kind: "left-out", message };
}
