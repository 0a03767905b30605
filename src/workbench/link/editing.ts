// Edits and taking them back. Windows on one server share their edits, and none may drop one that it has not seen.
import type { SessionState } from "../../operations/requests/edit-session.ts";
import type { Edit } from "../../operations/requests/edits.ts";
import { act } from "./request.ts";

let newestSeen = 0;
let latestEdit: Promise<unknown> = Promise.resolve();

export function noteShown({ edits }: SessionState): void {
  newestSeen = Math.max(newestSeen, edits.at(-1)?.number ?? 0);
}

/** False where it would change nothing. */
export function makeEdit(edit: Edit): Promise<boolean> {
  const made = act("edit", edit).then((number) => {
    newestSeen = Math.max(newestSeen, number ?? 0);
    return number !== null;
  });
  latestEdit = made.catch(() => undefined);
  return made;
}

export function dropEdits(which: "takeBack" | "discard"): Promise<void> {
  return latestEdit.then(() => act(which, newestSeen));
}
