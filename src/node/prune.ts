// Keeps the undo store within bounds, so that busy work in one place never costs another place its history.
import { attempt, ModscryError } from "../core/errors.ts";
import { groupBy } from "../core/maps.ts";
import { Entry, type WriteSummary } from "./journal.ts";

const MOST_WRITES_TO_A_PLACE = 100;
/** For each kind of write, so that no number of conversions pushes out an edit. */
const MOST_WRITES = 300;
const MOST_BYTES = 2 * 2 ** 30;

interface Kept extends WriteSummary {
  readonly entry: Entry;
}

/** The latest write always stays, as does any that was interrupted or that cannot be read. */
export function pruneJournal(): void {
  const finished = Entry.all().flatMap((entry): Kept[] => {
    const summary = attempt(() => entry.summary());
    const isUnreadable = summary instanceof ModscryError;
    if (entry.state === "dropped" || (entry.state === "preparing" && isUnreadable && !entry.seemsInProgress))
      attempt(() => entry.remove());
    return isUnreadable || (entry.state !== "done" && entry.state !== "undone") ? [] : [{ ...summary, entry }];
  });
  const byPlace = groupBy(finished, ({ kind = "edit", place, cwd }) => `${kind === "edit"} ${place ?? cwd}`);
  const aged = [...byPlace].flatMap(([place, writes]) => writes.map((write, age) => ({ ...write, place, age })));
  aged.sort((a, b) => a.age - b.age || b.entry.time - a.entry.time);
  for (const writes of groupBy(aged, ({ kind = "edit" }) => kind).values())
    for (const entry of surplus(writes)) attempt(() => entry.remove());
}

/** Room goes first to the latest write to every place, then to the one before, and so on. */
function surplus(inTurn: readonly (Kept & { readonly place: string; readonly age: number })[]): Entry[] {
  const dropped: Entry[] = [];
  const cutOff = new Set<string>();
  let [count, bytes] = [0, 0];
  for (const { entry, bytesKept, place, age } of inTurn) {
    const fits = count === 0 || (count < MOST_WRITES && bytes + bytesKept <= MOST_BYTES);
    if (!fits || age >= MOST_WRITES_TO_A_PLACE) cutOff.add(place);
    if (cutOff.has(place)) dropped.push(entry);
    else [count, bytes] = [count + 1, bytes + bytesKept];
  }
  return dropped;
}
