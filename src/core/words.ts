import { decodeText, encodeText, WESTERN } from "./text.ts";

/** `1 row`, `1,200 rows`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

/** `1,200`. Done by hand because the first use of `Intl` costs more than most commands do. */
export function grouped(count: number): string {
  return String(count).replace(/(?<!\.\d*)\B(?=(\d{3})+(?!\d))/g, ",");
}

/** `a, b and c`; past `most`, `a, b and 7 more`. */
export function listed(items: readonly string[], { most = Infinity, joiner = "and" } = {}): string {
  const shown = items.length > most ? [...items.slice(0, most), `${grouped(items.length - most)} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${joiner} ${shown.at(-1)}`;
}

/** `Did you mean …?` for the names closest to a mistyped one, or undefined where none is close. */
export function didYouMean(typed: string, names: Iterable<string>): string | undefined {
  const all = [...names];
  const asUtf8 = decodeText(encodeText(typed.toWellFormed(), "utf-8"), WESTERN);
  if (asUtf8 !== typed && all.some((name) => name.toLowerCase() === asUtf8.toLowerCase()))
    return `The file is saved as UTF-8, so the game reads that name as ${asUtf8}. Save it as ANSI text.`;
  const near = nearMatches(typed, all.filter(Boolean));
  return near.length > 0 ? `Did you mean ${listed(near, { joiner: "or" })}?` : undefined;
}

/** Up to three names that are the fewest typos away, whatever their case. */
export function nearMatches(typed: string, names: Iterable<string>): string[] {
  const wanted = typed.toLowerCase();
  let [best, nearest]: [number, string[]] = [wanted.length < 5 ? 1 : 2, []];
  for (const name of names) {
    if (Math.abs(name.length - wanted.length) > best) continue;
    const typos = editDistance(wanted, name.toLowerCase(), best);
    if (typos < best) [best, nearest] = [typos, []];
    if (typos === best && nearest.length < 3 && !nearest.includes(name)) nearest.push(name);
  }
  return nearest;
}

/** Insertions, deletions, changes and swaps from `a[i..]` to `b[j..]`; anything above `most` counts as `most + 1`. */
function editDistance(a: string, b: string, most: number, i = 0, j = 0): number {
  for (; i < a.length && a[i] === b[j]; i++) j++;
  const surplus = Math.abs(a.length - i - (b.length - j));
  if (surplus > most) return most + 1;
  if (i >= a.length || j >= b.length) return surplus;
  if (most === 0) return 1;
  const rest = most - 1;
  const swapped = a[i] === b[j + 1] && a[i + 1] === b[j] ? editDistance(a, b, rest, i + 2, j + 2) : most;
  const changed = editDistance(a, b, rest, i + 1, j + 1);
  return 1 + Math.min(editDistance(a, b, rest, i + 1, j), editDistance(a, b, rest, i, j + 1), changed, swapped);
}

/** The paths that were searched in vain: `a.mod or b.hak`. A lone dot would vanish into the sentence. */
export function anyOfPaths(paths: readonly string[]): string {
  return listed(
    paths.map((path) => (path === "." ? "the current folder" : path)),
    { joiner: "or" },
  );
}
