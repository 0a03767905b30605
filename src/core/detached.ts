/** V8 copies a slice that is shorter. */
const SHORTEST_SLICE = 13;

/** A slice of a string keeps the whole file's text in memory, so what outlives a scan is copied. */
export function detached(text: string): string {
  return text.length < SHORTEST_SLICE ? text : ` ${text}`.slice(1);
}
