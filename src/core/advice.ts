/** What to do next, in the command line's words. */
export interface Advice {
  readonly text: string;
  /** The command or option in `text`, such as `modscry loot rndtre01` or `--in`. The page shows its own control there. */
  readonly action?: string | undefined;
}

/**
 * @example
 * advice("See the list with", "modscry factions").text // "See the list with modscry factions."
 */
export function advice(before: string, action: string, after = "."): Advice {
  return { text: `${before} ${action}${after}`.trimStart(), action };
}

/** Plain text is advice without an action. */
export function asAdvice(given: string | Advice): Advice {
  return typeof given === "string" ? { text: given } : given;
}
