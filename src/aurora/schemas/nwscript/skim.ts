// A look at a script without its tokens, to tell whether it can point at a name at all. It errs only towards yes.
import { cached } from "../../../core/maps.ts";
import type { Target } from "../../../core/references/reference.ts";
import type { Glance } from "../../../core/schema/format.ts";
import type { SchemaContext } from "../../../core/schema/schema.ts";
import { storedText } from "../../../core/stored-text.ts";
import { WESTERN } from "../../../core/text.ts";
import { LONGEST_CHAIN } from "./constants.ts";
import { wordsOfCallsTaking } from "./functions.ts";

interface Skim {
  readonly includes: readonly string[];
  readonly text: string;
  globals(): readonly string[];
}

/** A statement, as the names that it sets, the words that it reads and the longest piece of the name that it spells. */
interface Statement {
  readonly names: readonly string[];
  readonly words: readonly string[];
  readonly longest: number;
}

/** By variable: the length of the longest piece of the name that it may hold. */
type Holders = ReadonlyMap<string, number>;

/** What some includes declare. */
interface Inherited {
  /** The longest piece of the name. */
  readonly inIncludes: number;
  holders(): Holders;
}

/** A shorter piece of a name makes a link only as an argument. */
const TELLING_PIECE = 3;
const STRING = String.raw`"(?:\\.|[^"\\\n])*"`;
const STRING_OR_COMMENT = new RegExp(String.raw`(${STRING})|//.*|/\*[^]*?(?:\*/|$)`, "g");
const STRING_OR_BRACE = new RegExp(`${STRING}|[{}]`, "g");
const STATEMENT = new RegExp(`(?:${STRING}|[^;{}"]+|"){1,1000}`, "g");

function withoutComments(text: string): string {
  return text.replace(STRING_OR_COMMENT, "$1 ");
}

function statementsIn(code: string): string[] {
  return code.match(STATEMENT) ?? [];
}

const isDeclaration = (statement: string): boolean => /\bstring\s+\w+\s*[=,]/.test(statement);

/** The strings that are declared outside its functions. */
function globalsIn(text: string): string[] {
  const code = withoutComments(text);
  let [outside, from, depth] = ["", 0, 0];
  for (const { 0: token, index } of code.matchAll(STRING_OR_BRACE))
    if (token === "{" && depth++ === 0) outside += `${code.slice(from, index)};`;
    else if (token === "}" && depth > 0 && --depth === 0) from = index + 1;
  return statementsIn(depth === 0 ? outside + code.slice(from) : outside).filter(isDeclaration);
}

function includesIn(text: string): string[] {
  return [...text.matchAll(/#include[^"]{0,200}"([^"\n]*)"/g)].map(([, name = ""]) => `${name.toLowerCase()}.nss`);
}

function parseSkim(bytes: Uint8Array): Skim {
  const text = storedText(bytes, WESTERN).units;
  let globals: string[] | undefined;
  return { includes: includesIn(text), text, globals: () => (globals ??= globalsIn(text)) };
}

const searches = new WeakMap<Target, Search>();

/** Whether a script has a piece of the name, or reads a constant of an include that may have one. */
export function mayBuild(target: Target, { text, context }: Glance): boolean {
  return cached(searches, target, () => new Search(target, context)).mayBuild(text);
}

class Search {
  readonly #key: string;
  readonly #context: SchemaContext;
  readonly #pieces: RegExp;
  /** The functions that take such a name. */
  readonly #calls: RegExp;
  readonly #longestIn = new Map<Skim, number>();
  readonly #globals = new Map<Skim, readonly Statement[]>();
  readonly #inherited = new Map<string, Inherited>();

  constructor(target: Target, context: SchemaContext) {
    this.#key = target.key.toLowerCase();
    this.#context = context;
    this.#pieces = new RegExp(`"[${this.#key.replace(/\W/g, "\\$&")}*]{1,64}(?=")`, "gi");
    this.#calls = new RegExp(wordsOfCallsTaking(target, context).join("|") || "$^");
  }

  mayBuild(text: string): boolean {
    const longest = this.#longestPiece(text);
    if (longest >= TELLING_PIECE) return true;
    const includes = includesIn(text);
    const { inIncludes, holders: inherited } = cached(this.#inherited, includes.join(), () => this.#inherit(includes));
    if (longest === 0 && inIncludes === 0) return false;
    const isTelling = ([name, length]: readonly [string, number]): boolean =>
      length >= TELLING_PIECE && text.includes(name);
    if (inIncludes >= TELLING_PIECE && [...inherited()].some(isTelling)) return true;
    if (!this.#calls.test(text)) return false;
    const statements = statementsIn(withoutComments(text));
    const holders = holdersAfter(this.#read(statements.filter(isDeclaration)), inherited());
    return this.#read(statements.filter((each) => this.#calls.test(each))).some((call) => heldBy(call, holders) > 0);
  }

  /** The length of the longest text between two quotes that is a part of the name. */
  #longestPiece(text: string): number {
    // An escape may stand for any of its letters.
    if (text.includes("\\x")) return Math.max(this.#key.length, TELLING_PIECE);
    let longest = 0;
    for (const string of text.match(this.#pieces) ?? [])
      for (const piece of string.slice(1).toLowerCase().split("*"))
        if (piece.length > longest && this.#key.includes(piece)) longest = piece.length;
    return longest;
  }

  #read(statements: readonly string[]): Statement[] {
    return statements.map((text) => ({
      names: text.match(/\b\w+(?=\s*=)/g) ?? [],
      words: text.match(/\w+/g) ?? [],
      longest: this.#longestPiece(text),
    }));
  }

  #inherit(includes: readonly string[]): Inherited {
    const [names, skims] = [new Set(includes), [] as Skim[]];
    for (const name of names) {
      const skim = this.#context.parse(name, parseSkim);
      if (skim) skims.push(skim);
      for (const each of skim?.includes ?? []) names.add(each);
    }
    const globalsOf = (skim: Skim): readonly Statement[] =>
      cached(this.#globals, skim, () => this.#read(skim.globals()));
    const longestIn = (skim: Skim): number =>
      this.#longestPiece(skim.text) && globalsOf(skim).reduce((most, { longest }) => Math.max(most, longest), 0);
    const inIncludes = skims.reduce(
      (most, skim) =>
        Math.max(
          most,
          cached(this.#longestIn, skim, () => longestIn(skim)),
        ),
      0,
    );
    let holders: Holders | undefined;
    return {
      inIncludes,
      holders: () => (holders ??= holdersAfter(inIncludes > 0 ? skims.flatMap(globalsOf) : [], new Map())),
    };
  }
}

function heldBy({ words, longest }: Statement, holders: Holders): number {
  return words.reduce((most, word) => Math.max(most, holders.get(word) ?? 0), longest);
}

/** One variable may be made from another, so it goes on until nothing more is learnt. */
function holdersAfter(statements: readonly Statement[], known: Holders): Holders {
  const holders = new Map(known);
  for (let hasGrown = true, round = 0; hasGrown && round <= LONGEST_CHAIN; round++) {
    hasGrown = false;
    for (const statement of statements) {
      const longest = heldBy(statement, holders);
      for (const name of statement.names) {
        if (longest <= (holders.get(name) ?? 0)) continue;
        holders.set(name, longest);
        hasGrown = true;
      }
    }
  }
  return holders;
}
