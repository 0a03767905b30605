import type { Resource } from "../layer.ts";
import type { Format } from "../schema/format.ts";
import type { Workspace } from "../workspace.ts";
import type { Target } from "./reference.ts";

/** What one engine says of the ways in which its files point at each other. */
export interface ReferenceRules {
  /** The first that lists an extension reads it. */
  readonly formats: readonly Format[];
  /** Characters in a resource's name, without its type. */
  readonly longestName: number;
  /** Types that share a name and belong together: `["are", "git", "gic"]`. */
  readonly companions: readonly (readonly string[])[];
  /** By type, those that are not looked for where a name could mean either and one of this type exists. */
  readonly takenBefore?: Readonly<Record<string, readonly string[]>>;
  /** The ways of pointing at a target that no link shows, as sentences. */
  unseenUses?(target: Target, workspace: Workspace): readonly string[];
  /** Why the engine may load this resource though no file names it, or undefined where it has no such reason. */
  loadedUnasked(resource: Resource, workspace: Workspace): string | undefined;
}

/** Types such as `nss/ncs`, with those that belong to them. */
export function companionTypes({ companions }: ReferenceRules, scope: string): string[] {
  const types = scope.split("/");
  return [...new Set([...types, ...companions.filter((group) => group.some((type) => types.includes(type))).flat()])];
}
