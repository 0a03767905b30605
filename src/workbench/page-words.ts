// The library's advice names commands and options. Someone who double-clicked the page has only its views and buttons.
type Rewording = readonly [RegExp, string];

export const REPAIR = "Repair the file";
export const DESPITE_MISSING_AREAS = "Go on even if areas of the module are missing";

/** A command with its arguments, which end where the sentence goes on or stops. */
const command = (names: string): RegExp =>
  new RegExp(String.raw`modscry (?:${names})\b.*?(?= shows| lists|\.?$|\. )`, "g");

const COMMANDS: readonly Rewording[] = [
  [/add --allow-missing-areas/g, `tick "${DESPITE_MISSING_AREAS}"`],
  [/,? or try modscry demo/g, ""],
  [/\bRun (?=modscry (?!undo|open))/g, "Use "],
  [/\brun (?=modscry (?!undo|open))/g, "use "],
  [/modscry factions repair/g, `"${REPAIR}" under Factions`],
  [/modscry factions reassign (\d+) FACTION/g, '"Move id $1" under Factions'],
  [command("factions"), "the Factions view"],
  [command("parts|phenotypes gaps"), "the Bodies view"],
  [/this lists: (the \w+ view)$/g, "$1 lists."],
  [command("loot"), "the Loot view"],
  [command("spawns"), "the Spawns view"],
  [command("explain|which|phenotypes(?! add)"), "the Tables view"],
  [command("ls(?! --in)"), "the search box"],
];

const OPTIONS: readonly Rewording[] = [
  [/with --(?:in|game|encoding)\b(?:, such as --game \w+ or --game \w+)?/g, "under Files"],
  [/\bName(?= (?:a|each|the whole|the right)\b[^.]* under Files)/g, "Add"],
];

/** Under `modscry open` the options stay, as only its command line can name files. */
export function inPageWords(advice: string, isServed: boolean): string {
  const rewordings = isServed ? COMMANDS : [...COMMANDS, ...OPTIONS];
  return rewordings.reduce((text, [pattern, words]) => text.replace(pattern, words), advice);
}
