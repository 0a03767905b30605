import { withinLimit } from "../../../core/limits.ts";
import { ACTIONS, CLAUSES, COMPONENT_FLAGS, OPTIONS, OTHER_PATCHES, WRITERS } from "./keywords.ts";
import { syntaxError, type Token } from "./tokens.ts";

/** An argument: a string, an option such as `GLOB`, a `@12`, or an operator with its operands. */
export interface Expression {
  /** `text`, `option`, `tra`, `sound`, or the operator. */
  readonly operator: string;
  readonly token: Token;
  readonly operands: readonly Expression[];
}

/** From the loosest to the tightest. */
const BINARY = new Map(
  [
    "OR ||",
    "AND &&",
    "BOR |",
    "BXOR ^^",
    "BAND &",
    "= == !=",
    "> >= < <=",
    "BLSL << BLSR >> BASR",
    "+ -",
    "* / MODULO REM",
    "**",
  ].flatMap((level, at) => level.split(" ").map((operator) => [operator, at + 1] as const)),
);

/** These take only strings, so they bind more tightly than `NOT`. */
const COMPARISON = /^(STRING_(COMPARE|EQUAL)(_CASE)?|STRING_(MATCHES|CONTAINS|COMPARE)_REGEXP|STR_CMP|STR_EQ|\^)$/;

/** Operators that come first, by the number of their operands. Brackets count as one. */
const PREFIX = new Map(
  [
    "BUFFER_LENGTH IS_SILENT NEXT_STRREF",
    `EVAL EVALUATE_BUFFER STRING_LENGTH FILE_EXISTS DIRECTORY_EXISTS FILE_EXISTS_IN_GAME SIZE_OF_FILE GAME_IS ENGINE_IS
     GAME_INCLUDES VARIABLE_IS_SET VARIABLE_IS_IN_ARRAY IS_AN_INT INDEX RINDEX INDEX_BUFFER RINDEX_BUFFER RANDOM
     FILE_CONTAINS_EVALUATED IDS_OF_SYMBOL TRA_ENTRY_EXISTS RESOLVE_STR_REF BIFF_IS_COMPRESSED VALID_SCRIPT_ACTIONS
     FILE_IS_IN_COMPRESSED_BIF FILE_IS_IN_COMPRESSED_BIFF VALID_SCRIPT_TRIGGERS DEFINED_AS_FUNCTION DEFINED_AS_INLINED
     BYTE_AT SBYTE_AT SHORT_AT SSHORT_AT LONG_AT SLONG_AT`,
    "$ MOD_IS_INSTALLED ID_OF_LABEL FILE_CONTAINS RESOURCE_CONTAINS FILE_MD5 FILE_SIZE",
    "STATE_WHICH_SAYS",
    "",
    "INSTALL_ORDER",
  ].flatMap((operators, count) => operators.split(/\s+/).map((operator) => [operator, count] as const)),
);

const UNARY = new Set(["NOT", "!", "BNOT", "`", "ABS"]);
const ENDINGS = new Set(["BEGIN", "END", "WITH", "DEFAULT", ")", ";"]);

export function isKeyword(word: string): boolean {
  return [ACTIONS, WRITERS, OTHER_PATCHES, CLAUSES, COMPONENT_FLAGS].some((keywords) => keywords.has(word));
}

/** Reads tokens as arguments. */
export class ExpressionReader {
  readonly #tokens: readonly Token[];
  #at = 0;
  #depth = 0;

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  peek(ahead = 0): Token | undefined {
    return this.#tokens[this.#at + ahead];
  }

  /** A bare word or a symbol that is coming; otherwise empty. */
  word(ahead = 0): string {
    const token = this.peek(ahead);
    return token?.kind === "word" || token?.kind === "symbol" ? token.text : "";
  }

  next(): Token {
    const token = this.#tokens[this.#at++];
    if (token) return token;
    throw syntaxError("The file ends in the middle of a statement.", this.#tokens.at(-1)?.line ?? 1);
  }

  accept(word: string): boolean {
    if (this.word() !== word) return false;
    this.#at++;
    return true;
  }

  expect(word: string, opener: Token): void {
    if (!this.accept(word))
      throw syntaxError(`The ${opener.text} of line ${opener.line} lacks its ${word}.`, (this.peek() ?? opener).line);
  }

  /** Counts the levels of brackets and blocks, which would otherwise overflow the stack. */
  nested<Value>(read: () => Value): Value {
    withinLimit("scriptDepth", 2 * ++this.#depth);
    const value = read();
    this.#depth--;
    return value;
  }

  hasArgument(ahead = 0): boolean {
    const [token, word] = [this.peek(ahead), this.word(ahead)];
    if (!token || token.kind === "inlined" || ENDINGS.has(word)) return false;
    // Before a string it evaluates that, and otherwise it is a patch.
    if (word === "EVAL" || word === "EVALUATE_BUFFER") return ahead < 4 && this.hasArgument(ahead + 1);
    return !isKeyword(word);
  }

  expression(): Expression {
    return this.nested(() => {
      const test = this.#binary(1);
      if (this.word() !== "?") return test;
      const [token, then] = [this.next(), this.expression()];
      this.expect(":", token);
      return { operator: "?", token, operands: [test, then, this.expression()] };
    });
  }

  #binary(loosest: number): Expression {
    let left = this.#unary();
    for (let length = 0, level = BINARY.get(this.word()) ?? 0; level >= loosest; level = BINARY.get(this.word()) ?? 0) {
      withinLimit("scriptDepth", ++length);
      const token = this.next();
      left = { operator: token.text, token, operands: [left, this.#binary(level + 1)] };
    }
    return left;
  }

  #unary(): Expression {
    if (UNARY.has(this.word())) {
      const token = this.next();
      return { operator: token.text, token, operands: [this.nested(() => this.#unary())] };
    }
    const left = this.operand();
    if (!COMPARISON.test(this.word())) return left;
    const token = this.next();
    return { operator: token.text, token, operands: [left, this.nested(() => this.#unary())] };
  }

  operand(): Expression {
    const [word, token] = [this.word(), this.next()];
    const operands: Expression[] = [];
    if (word === "(") {
      while (this.hasArgument()) operands.push(this.expression());
      this.expect(")", token);
      return { operator: "(", token, operands };
    }
    const count = word === "" ? undefined : PREFIX.get(word);
    if (count === undefined) {
      const isOption = token.kind === "symbol" || OPTIONS.has(word);
      const operator = isOption ? "option" : token.kind === "tra" || token.kind === "sound" ? token.kind : "text";
      return { operator, token, operands };
    }
    if (/^(GAME|ENGINE)_I/.test(word) && !this.accept("CACHE")) this.accept("CLEAR");
    while (operands.length < count) operands.push(this.nested(() => this.operand()));
    return { operator: word === "EVALUATE_BUFFER" ? "EVAL" : word, token, operands };
  }
}

/** An expression and all inside it. */
export function partsOf(expression: Expression): Expression[] {
  return [expression, ...expression.operands.flatMap(partsOf)];
}

export function hasOption(args: readonly Expression[], option: string): boolean {
  return args.some(({ operator, token }) => operator === "option" && token.text === option);
}

export function withoutOptions(args: readonly Expression[]): Expression[] {
  return args.filter(({ operator }) => operator !== "option");
}
