// As much of a script's grammar as its links need: what is joined with `+`, and where the result goes.
import { withinLimit } from "../../../core/limits.ts";
import { sourceText } from "../../../core/source-text.ts";
import { argumentOf, resultOf, takesNames } from "./functions.ts";
import { Kind, MARGIN, type Token, Tokens } from "./tokens.ts";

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
  /** Only of a function that takes names. */
  readonly call: Call | undefined;
  readonly position: number;
  readonly variable: Variable | undefined;
  readonly comparedWith: string | undefined;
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
  readonly unclosedStrings: readonly Token[];
  readonly hashedStrings: readonly Token[];
  /** Whether it ends inside braces. */
  readonly isCutShort: boolean;
}

/** The inside of a pair of brackets, or of none. */
interface Level {
  readonly outer: Level | undefined;
  readonly depth: number;
  readonly call: Call | undefined;
  /** Where its sum starts among the reader's parts. */
  readonly start: number;
  position: number;
  /** The position of the token before the sum. */
  from: number;
  /** The function that the sum starts with, and the one that the sum before it started with. */
  called: string | undefined;
  calledBefore: string | undefined;
}

const ENTRY_POINTS = new Set(["main", "StartingConditional"]);
/** Words for people, with no name in quotes among them. */
const SENTENCE = /^[\w-]* [^"']*$/;
/** In place of a token's position. */
const WORKED_OUT = -1;

const isWord = (kind: number): boolean => kind >= Kind.name;
const isType = (kind: number): boolean => kind >= Kind.intType;
const changes = (kind: number): boolean => kind === Kind.assign || (kind >= Kind.step && kind <= Kind.change);

/** With only the sums that can name something. */
export function parseScript(bytes: Uint8Array, encoding: string): Outline {
  return outlineOf(bytes, encoding, false);
}

export function parseWholeScript(bytes: Uint8Array, encoding: string): Outline {
  return outlineOf(bytes, encoding, true);
}

function outlineOf(bytes: Uint8Array, encoding: string, keepsAll: boolean): Outline {
  withinLimit("scriptBytes", bytes.length);
  const tokens = new Tokens(sourceText(bytes, encoding));
  const { includes, globals, changedGlobals, declared, uses, hasEntryPoint, isCutShort } = new Reader(
    tokens,
    keepsAll,
  ).read();
  return {
    includes,
    globals,
    changedGlobals,
    declared,
    uses,
    hasEntryPoint,
    isCutShort,
    unclosedStrings: tokens.unclosed,
    hashedStrings: tokens.hashed,
  };
}

class Reader {
  readonly includes: Token[] = [];
  readonly globals: Scope = { name: undefined, variables: new Map() };
  readonly changedGlobals = new Set<string>();
  readonly declared = new Set<number>();
  readonly uses: Use[] = [];
  hasEntryPoint = false;
  readonly #keepsAll: boolean;
  readonly #tokens: Tokens;
  /** The names that were declared as strings. */
  readonly #strings = new Set<string>();
  /** The sums of all open levels, as positions of tokens. Few sums are kept, so the others are never made. */
  readonly #parts: number[] = [];
  #partCount = 0;
  #level = newLevel(undefined, undefined, 0, MARGIN - 1);
  #scope = this.globals;
  #braces = 0;

  constructor(tokens: Tokens, keepsAll: boolean) {
    this.#keepsAll = keepsAll;
    this.#tokens = tokens;
  }

  read(): this {
    const { kinds, count } = this.#tokens;
    const end = count - MARGIN;
    for (let at = MARGIN; at < end; at++) {
      const kind = kinds[at] as number;
      if (kind === Kind.name) this.#name(at);
      else if (kind === Kind.open || kind === Kind.openIndex) this.#open(at);
      else if (kind === Kind.string && kinds[at - 1] === Kind.include) this.#include(at);
      else if (kind === Kind.string || kind === Kind.integer) this.#add(at);
      else if (kind === Kind.otherLiteral || kind === Kind.dot) this.#add(WORKED_OUT);
      else if (isWord(kind)) this.#endSum(at);
      else if (kind !== Kind.plus) this.#punctuation(kind, at);
    }
    this.#endSum(end);
    return this;
  }

  get isCutShort(): boolean {
    return this.#braces > 0;
  }

  #kind(at: number): number {
    return this.#tokens.kinds[at] as number;
  }

  #text(at: number): string {
    return this.#tokens.text(at);
  }

  #add(part: number): void {
    this.#parts[this.#partCount++] = part;
  }

  #include(at: number): void {
    this.includes.push(this.#tokens.at(at));
    this.#endSum(at);
  }

  #variable(at: number): Variable {
    const { variables } = this.#scope;
    let variable = variables.get(this.#text(at));
    if (!variable) {
      variable = { value: undefined, isDeclared: false, writes: 0, isExtended: false };
      variables.set(this.#text(at), variable);
    }
    return variable;
  }

  #name(at: number): void {
    const before = this.#kind(at - 1);
    const after = this.#kind(at + 1);
    if (after === Kind.open || before === Kind.dot) return;
    const isWritten = isType(before) || changes(after) || before === Kind.step;
    if (isWritten) this.#write(at, before, after);
    else if (after === Kind.plus) this.#variable(at).isExtended = true;
    this.#add(isWritten || after === Kind.dot ? WORKED_OUT : at);
  }

  #write(at: number, before: number, after: number): void {
    const variable = this.#variable(at);
    variable.writes++;
    variable.isDeclared ||= isType(before);
    variable.isExtended ||= after === Kind.addTo;
    if (before === Kind.stringType) this.#strings.add(this.#text(at));
    if (!variable.isDeclared) this.changedGlobals.add(this.#text(at));
  }

  #open(at: number): void {
    const outer = this.#level;
    const name = this.#kind(at - 1) === Kind.name ? this.#text(at - 1) : undefined;
    const isHeading = this.#braces === 0 && outer.depth === 0 && isWord(this.#kind(at - 2));
    if (isHeading && name !== undefined) this.#scope = { name, variables: new Map() };
    if (this.#partCount === outer.start) outer.called = name;
    this.#add(WORKED_OUT);
    withinLimit("scriptDepth", outer.depth + 1);
    const call = name === undefined || isHeading || !takesNames(name) ? undefined : { name, args: [] };
    this.#level = newLevel(outer, call, this.#partCount, at);
  }

  #punctuation(kind: number, at: number): void {
    this.#endSum(at);
    if (kind === Kind.comma) this.#level.position++;
    else if (kind === Kind.close || kind === Kind.closeIndex) this.#level = this.#level.outer ?? this.#level;
    else if (kind === Kind.openBlock || kind === Kind.closeBlock) this.#brace(kind, at);
    if (this.#braces === 0 && (kind === Kind.semicolon || kind === Kind.closeBlock)) this.#scope = this.globals;
  }

  #brace(kind: number, at: number): void {
    // A bracket that was never closed spoils only its own block.
    while (this.#level.outer) this.#punctuation(Kind.close, at);
    this.#partCount = 0;
    this.#level = newLevel(undefined, undefined, 0, at);
    this.hasEntryPoint ||= ENTRY_POINTS.has(this.#scope.name ?? "");
    // The members of a struct are no variables.
    if (this.#scope === this.globals) this.#scope = { name: undefined, variables: new Map() };
    this.#braces = Math.max(0, this.#braces + (kind === Kind.openBlock ? 1 : -1));
  }

  #endSum(at: number): void {
    const level = this.#level;
    const count = this.#partCount - level.start;
    if (count > 1 || (count === 1 && this.#parts[level.start] !== WORKED_OUT)) this.#use(level, at);
    level.calledBefore = count === 1 ? level.called : undefined;
    level.called = undefined;
    level.from = at;
    this.#partCount = level.start;
  }

  #use(level: Level, to: number): void {
    const { from, position } = level;
    const before = this.#kind(from);
    const after = this.#kind(to);
    const isChoice = before === Kind.question || before === Kind.colon;
    const isArgument =
      (isChoice || before === Kind.open || before === Kind.comma) &&
      (after === Kind.close || after === Kind.comma || after === Kind.colon);
    const call = isArgument ? level.call : undefined;
    const isCompared = after === Kind.equality && this.#kind(to + 2) === Kind.open;
    const comparedWith = before === Kind.equality ? level.calledBefore : isCompared ? this.#text(to + 1) : undefined;
    const isFree = before !== Kind.equality && !isCompared;
    const isAdded = isFree && before === Kind.addTo;
    const isAssigned = isFree && before === Kind.assign && isWord(this.#kind(from - 1));
    // Inside brackets it is a parameter's default, or a loop's start.
    const isDeclared =
      isAssigned &&
      isType(this.#kind(from - 2)) &&
      level.depth === 0 &&
      (after === Kind.semicolon || after === Kind.comma);
    const isMeant = call ? argumentOf(call.name, position) : comparedWith && resultOf(comparedWith);
    const isKept =
      this.#keepsAll || ((isMeant || this.#mayName(level.start, isAdded)) && this.#mayBeKnown(level.start));
    const sum = isKept || isDeclared || call ? this.#sumFrom(level.start) : undefined;
    if (!sum) return;
    const variable = isAssigned ? this.#variable(from - 1) : undefined;
    if (isAdded) sum.unshift(null);
    if (call && !isChoice) call.args[position] = sum;
    if (variable && isDeclared) variable.value = sum;
    if (isDeclared && sum[0]) this.declared.add(sum[0].start);
    if (isKept) this.uses.push({ sum, scope: this.#scope, call, position, variable, comparedWith });
  }

  /** Most sums are arithmetic. A lone name from an include is a link there, unless a function gives it a meaning. */
  #mayName(start: number, isAdded: boolean): boolean {
    for (let at = start; at < this.#partCount; at++) {
      const part = this.#parts[at] as number;
      if (part !== WORKED_OUT && this.#kind(part) === Kind.integer) return false;
    }
    if (isAdded || this.#partCount > start + 1) return true;
    const only = this.#parts[start] as number;
    return this.#kind(only) === Kind.string ? !SENTENCE.test(this.#text(only)) : this.#strings.has(this.#text(only));
  }

  /** Most names in a sum are parameters, or variables that are set as the game runs. */
  #mayBeKnown(start: number): boolean {
    for (let at = start; at < this.#partCount; at++) {
      const part = this.#parts[at] as number;
      if (part === WORKED_OUT) continue;
      const isLocal = this.#kind(part) === Kind.name && this.#scope.name !== undefined;
      const local = isLocal ? this.#scope.variables.get(this.#text(part)) : undefined;
      if (!local || local.writes === 0 || (local.writes === 1 && local.value)) return true;
    }
    return false;
  }

  /** Undefined where all of it is worked out as the game runs. */
  #sumFrom(start: number): (Token | null)[] | undefined {
    const sum = new Array<Token | null>(this.#partCount - start);
    for (let at = 0; at < sum.length; at++) {
      const part = this.#parts[start + at] as number;
      sum[at] = part === WORKED_OUT ? null : this.#tokens.at(part);
    }
    return sum.some(Boolean) ? sum : undefined;
  }
}

function newLevel(outer: Level | undefined, call: Call | undefined, start: number, from: number): Level {
  const depth = outer ? outer.depth + 1 : 0;
  return { outer, depth, call, start, position: 0, from, called: undefined, calledBefore: undefined };
}
