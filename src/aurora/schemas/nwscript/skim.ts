// A look at a script without its tokens, to tell whether it can point at a name at all. It errs only towards yes.
import { cached } from "../../../core/maps.ts";
import type { Target } from "../../../core/references/reference.ts";
import type { Glance } from "../../../core/schema/format.ts";
import type { SchemaContext } from "../../../core/schema/schema.ts";
import { storedText } from "../../../core/stored-text.ts";
import { WESTERN } from "../../../core/text.ts";
import { LONGEST_CHAIN } from "./constants.ts";
import { functionsTaking } from "./functions.ts";

interface Skim {
  readonly includes: readonly string[];
  readonly text: string;
  globals?: readonly string[];
}

/** By variable: the length of the longest piece of the name that it may hold. */
type Holders = ReadonlyMap<string, number>;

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
function globalsOf(skim: Skim): readonly string[] {
  if (skim.globals) return skim.globals;
  const code = withoutComments(skim.text);
  let [outside, from, depth] = ["", 0, 0];
  for (const { 0: token, index } of code.matchAll(STRING_OR_BRACE))
    if (token === "{" && depth++ === 0) outside += `${code.slice(from, index)};`;
    else if (token === "}" && depth > 0 && --depth === 0) from = index + 1;
  skim.globals = statementsIn(depth === 0 ? outside + code.slice(from) : outside).filter(isDeclaration);
  return skim.globals;
}

function includesIn(text: string): string[] {
  return [...text.matchAll(/#include[^"]{0,200}"([^"\n]*)"/g)].map(([, name = ""]) => `${name.toLowerCase()}.nss`);
}

function parseSkim(bytes: Uint8Array): Skim {
  const text = storedText(bytes, WESTERN).units;
  return { includes: includesIn(text), text };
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
  readonly #hasPiece = new Map<Skim, boolean>();
  readonly #inherited = new Map<string, Holders>();

  constructor(target: Target, context: SchemaContext) {
    this.#key = target.key.toLowerCase();
    this.#context = context;
    this.#pieces = new RegExp(`"[${this.#key.replace(/\W/g, "\\$&")}*]{1,64}(?=")`, "gi");
    this.#calls = new RegExp(functionsTaking(target, context).join("|") || "$^");
  }

  mayBuild(text: string): boolean {
    const longest = this.#longestPiece(text);
    if (longest >= TELLING_PIECE) return true;
    const includes = includesIn(text);
    const inherited = cached(this.#inherited, includes.join(), () => this.#holdersIn(includes));
    if (longest === 0 && inherited.size === 0) return false;
    const telling = [...inherited].flatMap(([name, length]) => (length >= TELLING_PIECE ? name : []));
    if (telling.some((name) => text.includes(name))) return true;
    const statements = this.#calls.test(text) ? statementsIn(withoutComments(text)) : [];
    const holders = this.#holders(statements.filter(isDeclaration), inherited);
    return statements.some((statement) => this.#calls.test(statement) && this.#longestHeld(statement, holders) > 0);
  }

  /** The length of the longest text between two quotes that is a part of the name. */
  #longestPiece(text: string): number {
    let longest = 0;
    for (const string of text.match(this.#pieces) ?? [])
      for (const piece of string.slice(1).toLowerCase().split("*"))
        if (piece.length > longest && this.#key.includes(piece)) longest = piece.length;
    return longest;
  }

  #longestHeld(text: string, holders: Holders): number {
    const words = text.match(/\w+/g) ?? [];
    return words.reduce((longest, word) => Math.max(longest, holders.get(word) ?? 0), this.#longestPiece(text));
  }

  #holdersIn(includes: readonly string[]): Holders {
    const [names, skims] = [new Set(includes), [] as Skim[]];
    for (const name of names) {
      const skim = this.#context.parse(name, parseSkim);
      if (skim) skims.push(skim);
      for (const each of skim?.includes ?? []) names.add(each);
    }
    const hasPiece = (skim: Skim): boolean =>
      cached(
        this.#hasPiece,
        skim,
        () => this.#longestPiece(skim.text) > 0 && this.#longestPiece(globalsOf(skim).join()) > 0,
      );
    return this.#holders(skims.some(hasPiece) ? skims.flatMap(globalsOf) : [], new Map());
  }

  /** One variable may be made from another, so it goes on until nothing more is learnt. */
  #holders(statements: readonly string[], known: Holders): Holders {
    const holders = new Map(known);
    for (let hasGrown = true, round = 0; hasGrown && round <= LONGEST_CHAIN; round++) {
      hasGrown = false;
      for (const statement of statements) {
        const longest = this.#longestHeld(statement, holders);
        for (const name of (longest > 0 && statement.match(/\w+(?=\s*=)/g)) || []) {
          hasGrown ||= longest > (holders.get(name) ?? 0);
          holders.set(name, Math.max(longest, holders.get(name) ?? 0));
        }
      }
    }
    return holders;
  }
}
