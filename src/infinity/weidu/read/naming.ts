// The resources that patches name, which are worth checking even where the patch itself is not followed.
import { numberOf, stringOf, textOf } from "./evaluate.ts";
import { withoutOptions } from "./expression.ts";
import type { Run } from "./run.ts";
import type { Statement } from "./statements.ts";
import { isKnown } from "./variables.ts";

const ADDED = /^(?:ADD|REPLACE)_(?:(CRE|STORE)_ITEM|(?:KNOWN|MEMORIZED)_SPELL)$/;

/** What a creature's field at this offset names. */
function typeAt(offset: number | undefined): string | undefined {
  return offset === 0x2cc ? "dlg" : [0x248, 0x250, 0x258, 0x260, 0x268].includes(offset ?? 0) ? "bcs" : undefined;
}

export function noteName(run: Run, statement: Statement): void {
  const { verb, args } = statement;
  const added = ADDED.exec(verb);
  if (!run.buffer || !(added || (verb.startsWith("WRITE_ASCII") && run.buffer.name.endsWith(".cre")))) return;
  const [first, second] = withoutOptions(args);
  const type = added ? (added[1] ? "itm" : "spl") : typeAt(numberOf(run, first));
  const stem = (added ? textOf(run, first) : (verb === "WRITE_ASCII" ? stringOf : textOf)(run, second)).toLowerCase();
  if (!type || !isKnown(stem) || !/^[^%\0 ]{1,8}$/.test(stem) || stem === "none") return;
  const [name, holder, certain] = [`${stem}.${type}`, run.buffer.name, run.doubt === 0];
  run.events.push({ kind: "name", name, holder, isFollowed: !added, step: statement, certain });
}
