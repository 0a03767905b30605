import type { Advice } from "./advice.ts";
import type { Resource, ResourcePlace } from "./layer.ts";
import type { Range } from "./references/reference.ts";
import type { Workspace } from "./workspace.ts";

export type Severity = "error" | "warning" | "note";

/** One kind of fault. */
export interface Rule {
  /** Stable, for baselines and `--ignore`: `loot/bad-row`. */
  readonly id: string;
  readonly severity: Severity;
  /** What it finds and why that matters, for the list of rules. */
  readonly summary: string;
  /** True where it calls a resource missing. Such a rule is skipped unless the game's index is loaded. */
  readonly needsGameIndex?: boolean;
  /** True where what it misses may lie in a hak. Such a rule is skipped while a listed hak is not open. */
  readonly needsHaks?: boolean;
}

/** One fault, as a check reports it. */
export interface Fault {
  readonly rule: Rule;
  /** Where this case is milder than the rule. */
  readonly severity?: Severity;
  /** For a severity that only the whole workspace shows. It is asked once every file is read; undefined drops the fault. */
  rank?(workspace: Workspace): Severity | undefined;
  readonly line?: number;
  readonly path?: string;
  readonly column?: string;
  readonly range?: Range;
  readonly target?: string;
  /** What is wrong, and what the player will see. */
  readonly message: string;
  /** What to do, with the command where modscry can fix it. */
  readonly hint: string | Advice;
  /**
   * What is at fault, free of line numbers and positions: the missing item's name, the dangling id. Faults of one
   * rule and cause fold into one entry, and are matched against the game's own copy and against a baseline.
   */
  readonly cause: string;
}

/** A group of rules that share their reading. */
export interface Check {
  readonly rules: readonly Rule[];
  /** Whether `inspect` wants a resource of this name. */
  reads?(name: string): boolean;
  /**
   * The faults of one copy, which need not be the one that wins. It may throw where that copy is unreadable.
   * Read it with `workspace.parse`, so that all checks share one parse.
   */
  inspect?(resource: Resource, workspace: Workspace): Iterable<Fault>;
  /** Faults that no single resource shows. Runs last. */
  survey?(
    workspace: Workspace,
    scope: { readonly includesGame: boolean },
  ): Iterable<Fault & { readonly resource: ResourcePlace }>;
}

/** A fault with its place. */
export interface Finding {
  readonly rule: string;
  readonly severity: Severity;
  readonly resource: string;
  readonly file: string;
  readonly layer: string;
  readonly line?: number;
  readonly path?: string;
  /** In a table. */
  readonly column?: string;
  /** In text, the bytes at fault. */
  readonly range?: Range;
  /** What is pointed at, as `uses` takes it. */
  readonly target?: string;
  /** In a game that WeiDU manages, the mod behind it, as a sentence. */
  readonly mod?: string;
  readonly message: string;
  readonly hint: string;
  /** The command that `hint` names. */
  readonly action?: string;
  readonly cause: string;
}
