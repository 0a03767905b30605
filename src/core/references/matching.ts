import type { Link, Target } from "./reference.ts";

type Pointing = Pick<Link, "to" | "certain">;

/** Whether a link's name is built as the game runs. */
export function isBuilt({ to, certain }: Pointing): boolean {
  return !certain && to.key.includes("*");
}

/** Whether a built name such as `loot_*` can come to this one. */
export function fitsPattern(pattern: string, name: string): boolean {
  return patternTest(pattern)(name);
}

/** The same, for one pattern and many names. */
function patternTest(pattern: string): (name: string) => boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop() ?? "";
  return (name) => {
    if (!name.startsWith(first) || !name.endsWith(last)) return false;
    let from = first.length;
    for (const part of middle) {
      const at = name.indexOf(part, from);
      if (at < 0) return false;
      from = at + part.length;
    }
    return name.length - last.length >= from;
  };
}

/** For many patterns and many names, in their order. Only those are tried that hold a pattern's longest piece. */
export function namesFitting(names: readonly string[]): (pattern: string) => string[] {
  const all = `\0${names.join("\0")}\0`;
  return (pattern) => {
    const piece = pattern.split("*").reduce((longest, each) => (each.length > longest.length ? each : longest));
    if (piece === "") return [...names];
    const holders: string[] = [];
    for (let at = all.indexOf(piece); at >= 0; at = all.indexOf(piece, at)) {
      const start = all.lastIndexOf("\0", at) + 1;
      at = all.indexOf("\0", at + 1) >>> 0;
      holders.push(all.slice(start, at));
    }
    return holders.filter(patternTest(pattern));
  };
}

/** Whether a link points, or may point, at a target. An empty scope on either side fits any. */
export function pointsAt(link: Pointing, target: Target): boolean {
  const { kind, scope, key } = link.to;
  const isName = kind === "name" && (target.kind === "resource" || target.kind === "tag");
  // A name of which nothing is known would point at everything.
  if ((kind !== target.kind && !isName) || key === "*") return false;
  if (kind === "journal")
    return scope.toLowerCase() === target.scope.toLowerCase() && (target.key === "" || key === target.key);
  const spelled = isName && target.kind === "resource" ? key.toLowerCase() : key;
  if (isBuilt(link) ? !fitsPattern(spelled, target.key) : spelled !== target.key) return false;
  return scope === "" || target.scope === "" || scope.split("/").some((type) => target.scope.split("/").includes(type));
}
