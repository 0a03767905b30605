import type { Exact } from "../../core/distribution.ts";
import { approximate, percent } from "../../core/numbers.ts";
import "./chance.css";

interface ChanceProps {
  readonly of: Exact;
  /** The share that fills the bar. */
  readonly full?: number;
  readonly tone?: "muted" | "wrong" | undefined;
}

/** A chance as a bar and a percentage. Any chance at all shows a sliver. */
export function Chance({ of, full = 1, tone }: ChanceProps) {
  return (
    <span class="chance" title={`Exactly ${of}`}>
      <span class={`bar ${tone ?? ""}`}>
        <span style={{ width: of === "0" ? 0 : `max(2px, ${Math.min(1, approximate(of) / full) * 100}%)` }} />
      </span>
      {percent(of)}
    </span>
  );
}

export function highest(chances: readonly Exact[]): number {
  return chances.reduce((most, chance) => Math.max(most, approximate(chance)), Number.MIN_VALUE);
}
