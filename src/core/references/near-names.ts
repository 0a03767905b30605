import { cached } from "../maps.ts";
import { stemOf } from "../paths.ts";
import { didYouMean } from "../words.ts";
import type { Workspace } from "../workspace.ts";
import { describeTarget, type Target, typesOf } from "./reference.ts";

interface Names {
  readonly stems: readonly string[];
  readonly letters: Int32Array;
}

/** `Did you mean …?` among the resources of a missing one's types. */
export function nearNames(workspace: Workspace, target: Target): string | undefined {
  const { byScope, hints } = workspace.remember(kept);
  return cached(hints, describeTarget(target), () => {
    const { stems, letters } = cached(byScope, target.scope, () => namesIn(workspace, target.scope));
    // Hundreds of names may be missing among tens of thousands, so most are ruled out by their letters alone.
    const own = lettersOf(target.key);
    const candidates: string[] = [];
    for (let at = 0; at < letters.length; at++) {
      const other = letters[at] as number;
      if (hasFewBits(own & ~other) && hasFewBits(other & ~own)) candidates.push(stems[at] as string);
    }
    return didYouMean(target.key, new Set(candidates.sort()));
  });
}

function kept(): { byScope: Map<string, Names>; hints: Map<string, string | undefined> } {
  return { byScope: new Map(), hints: new Map() };
}

function namesIn(workspace: Workspace, scope: string): Names {
  const stems: string[] = [];
  for (const type of typesOf(scope))
    for (const layer of workspace.layers) for (const name of layer.names(type)) stems.push(stemOf(name));
  return { stems, letters: Int32Array.from(stems, lettersOf) };
}

function lettersOf(name: string): number {
  let bits = 0;
  for (let at = 0; at < name.length; at++) bits |= 1 << (name.charCodeAt(at) % 31);
  return bits;
}

/** At most two, since two typos can add two characters and take two away. */
function hasFewBits(bits: number): boolean {
  const rest = bits & (bits - 1);
  return (rest & (rest - 1)) === 0;
}
