import { Store } from "../store.ts";

/** Whether there are edits that have been neither saved nor downloaded. */
export const editsAtRisk = new Store(false);

addEventListener("beforeunload", (event) => {
  if (editsAtRisk.value) event.preventDefault();
});

export function mayLoseEdits(): boolean {
  if (editsAtRisk.value && !confirm("Your unsaved edits will be lost. Go on?")) return false;
  editsAtRisk.value = false;
  return true;
}
