import { expect, test } from "vitest";
import { inPageWords } from "../../src/workbench/page-words.ts";

test.for([
  ["Name a game, mod or module with --in, or try modscry demo.", "Add a game, mod or module under Files."],
  ["Say which you mean with --game, such as --game bg2ee or --game nwnee.", "Say which you mean under Files."],
  ["Run modscry factions reassign 14 FACTION.", 'Use "Move id 14" under Factions.'],
  ["Run modscry factions repair first.", 'Use "Repair the file" under Factions first.'],
  ["Add it; modscry which feat.2da --diff shows the rest.", "Add it; the Tables view shows the rest."],
  ["Supply the file. See modscry parts guard.utc", "Supply the file. See the Bodies view"],
  ["Supply the copies that this lists: modscry phenotypes gaps", "Supply the copies that the Bodies view lists."],
  ["For the odds, run modscry loot rndtre01. It has 3 rows.", "For the odds, use the Loot view. It has 3 rows."],
])("advice is given in the page's own words: %s", ([advice, reworded]) => {
  expect(inPageWords(advice, false)).toBe(reworded);
});

test("advice that only the command line can follow is left as it is", () => {
  for (const advice of ["Run modscry undo.", "Make it with modscry phenotypes add.", "Add its folder with --in."])
    expect(inPageWords(advice, true)).toBe(advice);
});
