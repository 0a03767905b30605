import type { Unreadable } from "./references/reference-index.ts";

/** The ways in which an answer can be less than the whole truth. Each answer has those that can apply to it. */
export interface Caveats {
  /** What else bears on the answer, as sentences. */
  readonly notes: readonly string[];
  /** What the answer had to assume or leave out, as sentences. */
  readonly doubts: readonly string[];
  /** Files that may hold more of the answer, but are damaged. */
  readonly unreadable: readonly Unreadable[];
  /** Places that may hold more of the answer, but were not looked in. */
  readonly notSearched: readonly string[];
}
