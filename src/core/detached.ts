/** A slice of a string keeps the whole file's text in memory, so what outlives a scan is copied. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}
