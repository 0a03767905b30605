// The address names factions by label, and must still find one that has been renamed, or renamed back, since.
let lastLabels: readonly string[] = [];
const renamedTo = new Map<string, string>();
const everSeen = new Set<string>();

/** A name as it is now: undefined for a faction that has gone, and unchanged for what never was one. */
export type NameNow = (name: string | undefined) => string | undefined;

export function followRenames(labels: readonly string[]): NameNow {
  for (const [id, old] of lastLabels.entries()) {
    const now = labels[id] ?? old;
    if (labels.length === lastLabels.length && !labels.includes(old) && !lastLabels.includes(now))
      renamedTo.set(old, now);
  }
  if (labels.length > 0) lastLabels = labels;
  for (const label of labels) {
    everSeen.add(label);
    renamedTo.delete(label);
  }
  const current: NameNow = (name) =>
    name === undefined || labels.includes(name) || !everSeen.has(name) ? name : current(renamedTo.get(name));
  return current;
}
