// The resources that patches name, which are worth checking even where the patch itself is not followed.
import { ownEntry } from "../../../core/schema/schema.ts";
import { numberOf, stringOf, textOf } from "./evaluate.ts";
import { withoutOptions } from "./expression.ts";
import { OFFSETS } from "./own-variables.ts";
import type { Run } from "./run.ts";
import type { Statement } from "./statements.ts";
import { isKnown } from "./variables.ts";

const ADDED = /^(?:ADD|REPLACE)_(?:(CRE|STORE)_ITEM|(?:KNOWN|MEMORIZED)_SPELL)$/;

/** What a creature's field names, by its offset or by WeiDU's name for that. */
export function typeAt(place: number | string | undefined): string | undefined {
  const offset = ownEntry<number>(OFFSETS, String(place)) ?? Number(place);
  if (offset === OFFSETS.DIALOG) return "dlg";
  return offset >= OFFSETS.SCRIPT_OVERRIDE && offset <= OFFSETS.SCRIPT_DEFAULT && offset % 8 === 0 ? "bcs" : undefined;
}

export function noteName(run: Run, statement: Statement): void {
  const { verb, args } = statement;
  const added = ADDED.exec(verb);
  if (!run.buffer || !(added || (verb.startsWith("WRITE_ASCII") && run.buffer.name.endsWith(".cre")))) return;
  const [first, second, size] = withoutOptions(args);
  const type = added ? (added[1] ? "itm" : "spl") : typeAt(numberOf(run, first));
  const text = added ? textOf(run, first) : (verb === "WRITE_ASCII" ? stringOf : textOf)(run, second);
  const stem = text.slice(0, added || !size ? undefined : numberOf(run, size)).toLowerCase();
  if (!type || !isKnown(text) || !/^[^%\0 ]{1,8}$/.test(stem) || stem === "none") return;
  const [name, holder, certain] = [`${stem}.${type}`, run.buffer.name, run.doubt === 0];
  run.events.push({ kind: "name", name, holder, isFollowed: !added, step: statement, certain });
}
