import type { Finding } from "../core/finding.ts";
import { groupBy } from "../core/maps.ts";

/** The findings of each cause together: one deleted script may be named hundreds of times. */
export function foldFindings<Found extends Finding>(findings: readonly Found[]): [Found, ...Found[]][] {
  return [...groupBy(findings, ({ rule, severity, cause }) => `${rule} ${severity} ${cause}`).values()];
}
