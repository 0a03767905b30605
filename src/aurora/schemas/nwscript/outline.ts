// As much of a script's grammar as its links need: what is joined with `+`, and where the result goes.
import { withinLimit } from "../../../core/limits.ts";
import { cached } from "../../../core/maps.ts";
import { storedText } from "../../../core/stored-text.ts";
import { argumentOf, resultOf } from "./functions.ts";
import { type Token, tokensOf } from "./tokens.ts";

/** Strings, integers and variables joined with `+`. Null stands for anything that is worked out as the game runs. */
export type Sum = readonly (Token | null)[];

export interface Call {
  readonly name: string;
  /** By position. Absent where an argument is more than a sum. */
  readonly args: Sum[];
}

export interface Variable {
  /** What its declaration gives it. */
  value: Sum | undefined;
  isDeclared: boolean;
  /** How often it is declared or set. */
  writes: number;
  /** Whether the script adds to its end, so that its value may be only the start of a name. */
  isExtended: boolean;
}

/** A function, or all that lies outside them. */
export interface Scope {
  readonly name: string | undefined;
  readonly variables: Map<string, Variable>;
}

/** A sum, and where it goes: into a call, into a variable, or beside a call's result in a comparison. */
export interface Use {
  readonly sum: Sum;
  readonly scope: Scope;
  readonly call?: Call;
  readonly position?: number;
  readonly variable?: Variable;
  readonly comparedWith?: string | undefined;
}

export interface Outline {
  readonly includes: readonly Token[];
  readonly globals: Scope;
  /** The variables that its functions set without declaring them. */
  readonly changedGlobals: ReadonlySet<string>;
  /** Where each literal starts that a declaration gives to a variable. */
  readonly declared: ReadonlySet<number>;
  readonly uses: readonly Use[];
  readonly hasEntryPoint: boolean;
}

/** The inside of a pair of brackets, or of none. */
interface Level {
  readonly call: Call | undefined;
  position: number;
  sum: (Token | null)[];
  /** The position of the token before the sum. */
  from: number;
  /** The function that the sum starts with, and the one that the sum before it started with. */
  called: string | undefined;
  calledBefore: string | undefined;
}

const TYPES = new Set(["string", "int"]);
const KEYWORDS = new Set([...TYPES, "const", "return", "else", "case", "do", "if", "while", "for", "switch"]);
const ENTRY_POINTS = new Set(["main", "StartingConditional"]);
const CHANGES = new Set(["++", "--", "=", ...[..."-+*/%&|^"].map((sign) => `${sign}=`)]);
const [BEFORE_ARGUMENT, AFTER_ARGUMENT] = [new Set("(,?:"), new Set("),:")];
const COMPARISONS = new Set(["==", "!="]);

/** With only the sums that can name something. */
export function parseScript(bytes: Uint8Array, encoding: string): Outline {
  return outlineOf(bytes, encoding, false);
}

export function parseWholeScript(bytes: Uint8Array, encoding: string): Outline {
  return outlineOf(bytes, encoding, true);
}

function outlineOf(bytes: Uint8Array, encoding: string, keepsAll: boolean): Outline {
  withinLimit("scriptBytes", bytes.length);
  const reader = new Reader(tokensOf(storedText(bytes, encoding).units), keepsAll);
  const { includes, globals, changedGlobals, declared, uses, hasEntryPoint } = reader.read();
  return { includes, globals, changedGlobals, declared, uses, hasEntryPoint };
}

class Reader {
  readonly includes: Token[] = [];
  readonly globals: Scope = { name: undefined, variables: new Map() };
  readonly changedGlobals = new Set<string>();
  readonly declared = new Set<number>();
  readonly uses: Use[] = [];
  hasEntryPoint = false;
  readonly #keepsAll: boolean;
  readonly #tokens: readonly Token[];
  /** The names that were declared as strings. */
  readonly #strings = new Set<string>();
  readonly #outer: Level[] = [];
  #level = newLevel(undefined, -1);
  #scope = this.globals;
  #braces = 0;

  constructor(tokens: readonly Token[], keepsAll: boolean) {
    this.#keepsAll = keepsAll;
    this.#tokens = tokens;
  }

  read(): this {
    for (let at = 0; at < this.#tokens.length; at++) {
      const token = this.#tokens[at] as Token;
      const { type } = token;
      if (type === "string" && this.#tokens[at - 1]?.text === "#include") {
        this.includes.push(token);
        this.#endSum(at);
      } else if (type === "word") this.#word(token, at);
      else if (type === "string" || type === "integer") this.#level.sum.push(token);
      else if (type === "other" || type === ".") this.#level.sum.push(null);
      else if (type === "(" || type === "[") this.#open(at);
      else if (type !== "+") this.#punctuation(type, at);
    }
    this.#endSum(this.#tokens.length);
    return this;
  }

  #type(at: number): string {
    return this.#tokens[at]?.type ?? ";";
  }

  #followsType(at: number): boolean {
    return this.#type(at - 1) === "word" && TYPES.has(this.#tokens[at - 1]?.text ?? "");
  }

  #variable(name: string): Variable {
    const unknown = (): Variable => ({ value: undefined, isDeclared: false, writes: 0, isExtended: false });
    return cached(this.#scope.variables, name, unknown);
  }

  #word(token: Token, at: number): void {
    const [before, after] = [this.#type(at - 1), this.#type(at + 1)];
    if (KEYWORDS.has(token.text) || token.text === "#include") this.#endSum(at);
    else if (after === "(" || before === ".") return;
    else if (this.#followsType(at) || CHANGES.has(after) || before === "++" || before === "--") {
      const variable = this.#variable(token.text);
      variable.writes++;
      variable.isDeclared ||= this.#followsType(at);
      if (this.#tokens[at - 1]?.text === "string") this.#strings.add(token.text);
      if (!variable.isDeclared) this.changedGlobals.add(token.text);
      variable.isExtended ||= after === "+=";
      this.#level.sum.push(null);
    } else {
      if (after === "+") this.#variable(token.text).isExtended = true;
      this.#level.sum.push(after === "." ? null : token);
    }
  }

  #open(at: number): void {
    const before = this.#tokens[at - 1];
    const name = before?.type === "word" && !KEYWORDS.has(before.text) ? before.text : undefined;
    const isHeading = this.#braces === 0 && this.#outer.length === 0 && this.#type(at - 2) === "word";
    if (isHeading && name !== undefined) this.#scope = { name, variables: new Map() };
    if (this.#level.sum.push(null) === 1) this.#level.called = name;
    withinLimit("scriptDepth", this.#outer.push(this.#level));
    this.#level = newLevel(name === undefined || isHeading ? undefined : { name, args: [] }, at);
  }

  #punctuation(type: string, at: number): void {
    this.#endSum(at);
    if (type === ",") this.#level.position++;
    else if (type === ")" || type === "]") this.#level = this.#outer.pop() ?? this.#level;
    else if (type === "{" || type === "}") {
      // A bracket that was never closed spoils only its own block.
      while (this.#outer.length > 0) this.#punctuation(")", at);
      this.#level = newLevel(undefined, at);
      this.hasEntryPoint ||= ENTRY_POINTS.has(this.#scope.name ?? "");
      // The members of a struct are no variables.
      if (this.#scope === this.globals) this.#scope = { name: undefined, variables: new Map() };
      this.#braces = Math.max(0, this.#braces + (type === "{" ? 1 : -1));
    }
    if (this.#braces === 0 && (type === ";" || type === "}")) this.#scope = this.globals;
  }

  #endSum(at: number): void {
    const level = this.#level;
    if (level.sum.length > 0 && level.sum.some(Boolean)) {
      const use = this.#useOf(level, at);
      if (this.#keepsAll || this.#mayName(use)) this.uses.push(use);
    }
    level.calledBefore = level.sum.length === 1 ? level.called : undefined;
    if (level.sum.length > 0) level.sum = [];
    level.called = undefined;
    level.from = at;
  }

  /** Most sums are arithmetic. A lone name from an include is a link there, unless a function gives it a meaning. */
  #mayName({ sum, call, position = 0, comparedWith }: Use): boolean {
    if (call ? argumentOf(call.name, position) : comparedWith && resultOf(comparedWith)) return true;
    if (sum.some((token) => token?.type === "integer")) return false;
    return sum.length > 1 || sum[0]?.type === "string" || this.#strings.has(sum[0]?.text ?? "");
  }

  #useOf({ sum, from, call, position, calledBefore }: Level, to: number): Use {
    const [scope, before, after] = [this.#scope, this.#type(from), this.#type(to)];
    if (call && BEFORE_ARGUMENT.has(before) && AFTER_ARGUMENT.has(after)) {
      if (before !== "?" && before !== ":") call.args[position] = sum;
      return { sum, scope, call, position };
    }
    if (COMPARISONS.has(before)) return { sum, scope, comparedWith: calledBefore };
    if (COMPARISONS.has(after) && this.#type(to + 2) === "(")
      return { sum, scope, comparedWith: this.#tokens[to + 1]?.text };
    if (before === "+=") return { sum: [null, ...sum], scope };
    if (before !== "=" || this.#type(from - 1) !== "word") return { sum, scope };
    const variable = this.#variable(this.#tokens[from - 1]?.text ?? "");
    // Inside brackets it is a parameter's default, or a loop's start.
    if (this.#followsType(from - 1) && this.#outer.length === 0 && (after === ";" || after === ",")) {
      variable.value = sum;
      if (sum[0]) this.declared.add(sum[0].start);
    }
    return { sum, scope, variable };
  }
}

function newLevel(call: Call | undefined, from: number): Level {
  return { call, position: 0, sum: [], from, called: undefined, calledBefore: undefined };
}
