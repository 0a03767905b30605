// What a script's variables are known to hold. One that is set only where it is declared counts as a constant.
import { cached } from "../../../core/maps.ts";
import type { SchemaContext } from "../../../core/schema/schema.ts";
import { type Outline, parseScript, type Scope, type Sum, type Variable } from "./outline.ts";
import type { Token } from "./tokens.ts";

/** A string or an integer, and the include that spells it, if the script itself does not. */
export interface Literal {
  readonly token: Token;
  readonly include: string | undefined;
}

/** A sum with its constants replaced by their values. */
export type Value = readonly (Literal | null)[];

const UNKNOWN: Value = [null];
/** No name has more parts, and constants that double each other would otherwise fill the memory. */
const MOST_PARTS = 64;
export const LONGEST_CHAIN = 32;

/** The files that a script includes at any depth, by name. */
export function includesOf(script: Outline, context: Pick<SchemaContext, "parse">): Map<string, Outline> {
  const found = new Map<string, Outline>();
  const names = new Set(script.includes.map(includeName));
  for (const name of names) {
    const include = context.parse(name, parseScript);
    if (!include) continue;
    found.set(name, include);
    for (const token of include.includes) names.add(includeName(token));
  }
  return found;
}

const includeName = ({ text }: Token): string => `${text.toLowerCase()}.nss`;

export class Constants {
  /** The script's own variables whose value was asked for. */
  readonly read = new Set<Variable>();
  readonly #script: Outline;
  readonly #context: SchemaContext;
  #opened: readonly (readonly [include: string | undefined, Outline])[] | undefined;
  readonly #globals = new Map<string, Value>();
  readonly #values = new Map<Variable, Value>();
  #depth = 0;

  constructor(script: Outline, context: SchemaContext) {
    this.#script = script;
    this.#context = context;
  }

  /** Most scripts never need their includes read. */
  get #files(): readonly (readonly [include: string | undefined, Outline])[] {
    this.#opened ??= [[undefined, this.#script], ...includesOf(this.#script, this.#context)];
    return this.#opened;
  }

  valueOf(sum: Sum, scope: Scope, include?: string): Value {
    const value: (Literal | null)[] = [];
    for (const token of sum)
      if (token?.type !== "word") value.push(token && { token, include });
      else for (const part of this.#named(token.text, scope, include)) value.push(part);
    return value.length > MOST_PARTS ? UNKNOWN : value;
  }

  #named(name: string, scope: Scope, include: string | undefined): Value {
    const local = scope.name === undefined ? undefined : scope.variables.get(name);
    return local?.isDeclared ? this.#held(local, scope, include) : this.#global(name);
  }

  #global(name: string): Value {
    return cached(this.#globals, name, () => {
      // What the script itself sets is no constant, whatever its includes say.
      if (this.#script.changedGlobals.has(name)) return UNKNOWN;
      const file = this.#files.find(([, { globals }]) => globals.variables.get(name)?.isDeclared);
      if (!file || this.#files.some(([, { changedGlobals }]) => changedGlobals.has(name))) return UNKNOWN;
      const [include, { globals }] = file;
      return this.#held(globals.variables.get(name) as Variable, globals, include);
    });
  }

  #held(variable: Variable, scope: Scope, include: string | undefined): Value {
    const { value, writes } = variable;
    if (!value || writes > 1 || this.#depth > LONGEST_CHAIN) return UNKNOWN;
    this.read.add(variable);
    return cached(this.#values, variable, () => {
      this.#values.set(variable, UNKNOWN);
      this.#depth++;
      const held = this.valueOf(value, scope, include);
      this.#depth--;
      return held;
    });
  }
}
