import type { Outcome } from "../../../infinity/loot/answers.ts";

export function outcomeLabel({ kind, amount, name, item, count }: Outcome): string {
  if (kind === "gold") return `${amount} gold`;
  return kind === "nothing" ? "Nothing" : `${name ?? item}${count === undefined ? "" : ` × ${count}`}`;
}

/** Whether the answer marks it as something that the player does not get. */
export function isLost({ kind, missing, undroppable }: Outcome): boolean {
  return kind === "broken" || kind === "unrolled" || missing === true || undroppable === true;
}
