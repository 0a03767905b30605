import { INSTALLING } from "./actions.ts";
import { CALLS } from "./calls.ts";
import { pathOf } from "./evaluate.ts";
import { FLOW } from "./flow.ts";
import { keywordsNear, WRITERS } from "./keywords.ts";
import { noteName } from "./naming.ts";
import { leaveUnfollowed, PATCHES } from "./patches.ts";
import { type Handler, perhaps, type Run } from "./run.ts";
import { forgetTargets, SETTING } from "./setting.ts";
import type { Statement } from "./statements.ts";
import { noteTexts, TRANSLATING } from "./translating.ts";
import { isKnown } from "./variables.ts";

/** Statements in one walk. Most large mods take under 200,000; one that generates its own code takes far more. */
const MOST_STEPS = 1_000_000;
/** Taking every way takes this many times as long. */
const EVERY_WAY = 5;

/** Thrown where an installer would take too long to follow. */
export class TooLong {}

const notFollowed: Handler = (run, statement) => {
  const { verb, keyword, args, blocks } = statement;
  forgetTargets(run, statement);
  if (verb === "UNKNOWN" && keywordsNear(keyword).length > 0)
    run.events.push({ kind: "misspelt", word: keyword, step: statement, certain: true });
  if (WRITERS.has(keyword) || verb === "UNKNOWN" || verb === "DECOMPILE_AND_PATCH") leaveUnfollowed(run);
  for (const block of blocks) perhaps(run, statement, () => run.walk(block));
  // It may read a file that it names.
  if (run.takesEveryWay)
    for (const path of args.map((each) => pathOf(run, each)).filter((each) => /\w\/./.test(each)))
      for (const each of isKnown(path) ? [path] : run.files.matching(path)) run.files.read(each);
};

let handlers: ReadonlyMap<string, Handler> | undefined;

export function walk(run: Run, statements: readonly Statement[]): void {
  handlers ??= new Map(Object.entries({ ...FLOW, ...SETTING, ...CALLS, ...TRANSLATING, ...PATCHES, ...INSTALLING }));
  for (const statement of statements) {
    if (++run.steps > MOST_STEPS * (run.takesEveryWay ? EVERY_WAY : 1)) throw new TooLong();
    noteTexts(run, statement);
    noteName(run, statement);
    (handlers.get(statement.verb) ?? notFollowed)(run, statement);
  }
}
