// An installer as nested statements. Each runs to the next keyword, so few need a grammar of their own.
import { type Expression, ExpressionReader, isKeyword } from "./expression.ts";
import { ACTIONS, COMPONENT_FLAGS, keywordsNear, OPENS_BLOCK, TAKES_BLOCK, TAKES_LIST, verbOf } from "./keywords.ts";
import { syntaxError, type Token, tokensOf } from "./tokens.ts";

export interface Statement {
  /** As it is written. */
  readonly keyword: string;
  /** See `verbOf`. Also `COMPONENT` for its `BEGIN`, `INLINED`, and `CASE` for one branch of a `MATCH`. */
  readonly verb: string;
  readonly isAction: boolean;
  readonly file: string;
  readonly line: number;
  readonly args: Expression[];
  readonly blocks: Statement[][];
  /** The patches, clauses or component flags that follow an action. */
  readonly patches: Statement[];
}

const ASSIGNMENT = /^(<<|>>|\^\^|[-+*/|&])?=$/;
const BLOCK_ENDS = new Set(["END", "WITH", "DEFAULT", ";", ")"]);

/** `text` has one character for each byte. It starts at `firstLine` of `file`, where it is an inlined file. */
export function parseInstaller(text: string, file: string, firstLine = 1): Statement[] {
  const reader = new StatementReader([...tokensOf(text, firstLine)], file);
  const [statements, stray] = [reader.statements(), reader.peek()];
  // In an included file, WeiDU just stops reading there.
  if (stray && statements[0]?.verb === "BACKUP") throw syntaxError(`This ${stray.text} closes nothing.`, stray.line);
  return statements;
}

/** Statements with all that they hold, at any depth. */
export function allStatements(statements: readonly Statement[]): Statement[] {
  return statements.flatMap((each) => [each, ...allStatements(each.blocks.flat()), ...allStatements(each.patches)]);
}

class StatementReader extends ExpressionReader {
  readonly #file: string;

  constructor(tokens: readonly Token[], file: string) {
    super(tokens);
    this.#file = file;
  }

  statements(): Statement[] {
    const statements: Statement[] = [];
    while (this.peek() && !BLOCK_ENDS.has(this.word())) {
      const [last, statement] = [statements.at(-1), this.nested(() => this.#statement())];
      (last?.isAction && !statement.isAction ? last.patches : statements).push(statement);
    }
    return statements;
  }

  #start({ text: keyword, line }: Token, verb: string, isAction: boolean): Statement {
    return { keyword, verb, isAction, file: this.#file, line, args: [], blocks: [], patches: [] };
  }

  #statement(): Statement {
    const [word, token] = [this.word(), this.peek() as Token];
    if (token.kind === "inlined") {
      const args = [{ operator: "text", token: this.next(), operands: [] }];
      return { ...this.#start(token, "INLINED", true), keyword: "<<<<<<<<", args };
    }
    if (word !== "BEGIN" && !isKeyword(word)) {
      const verb = this.#startsAssignment() ? "SET" : "UNKNOWN";
      return { ...this.#start(token, verb, false), args: [verb === "SET" ? this.#assignment() : this.operand()] };
    }
    const verb = word === "BEGIN" ? "COMPONENT" : verbOf(word);
    const statement = this.#start(this.next(), verb, word === "BEGIN" || ACTIONS.has(word));
    this.#rest(statement, token);
    return statement;
  }

  #rest(statement: Statement, token: Token): void {
    const { verb, args, blocks } = statement;
    if (verb === "SET") args.push(...(this.word() === "GLOBAL" ? [this.operand()] : []), this.#assignment());
    else if (verb === "CALL" || verb === "DEFINE_FUNCTION") {
      while (this.hasArgument()) args.push(this.#assignment());
      if (verb === "CALL") this.expect("END", token);
    } else if (verb === "QUICK_MENU") this.#skipMenu();
    else if (verb === "FOR") this.#loopHeader(statement, token);
    else if (verb === "TRY" || OPENS_BLOCK.has(verb)) blocks.push(this.statements());
    else this.#arguments(statement);

    if (OPENS_BLOCK.has(verb)) this.expect("END", token);
    if (verb === "TRY" || verb === "MATCH") blocks.push(this.#cases(token));
    if (TAKES_LIST.has(verb)) {
      this.expect("BEGIN", token);
      this.#arguments(statement);
      this.expect("END", token);
    }
    if (TAKES_BLOCK.has(verb)) blocks.push(this.#block(token));
    if (verb === "REPLACE_EVALUATE") args.push(this.operand());
    if (verb === "IF" && this.accept("ELSE"))
      blocks.push(this.word() === "BEGIN" ? this.#block(token) : this.#single());
  }

  #arguments({ verb, keyword, args }: Statement): void {
    const takesTest = TAKES_BLOCK.has(verb) || COMPONENT_FLAGS.has(keyword) || /^(MATCH|CASE|IF_EVAL)$/.test(verb);
    if (verb === "CREATE") {
      args.push(this.operand());
      if (this.accept("VERSION")) this.next();
    }
    while (this.hasArgument() && (takesTest || !(this.#startsAssignment() || this.#isMisspelt(args))))
      // A leading + or - is an option, and nothing is computed from an option.
      args.push(this.peek()?.kind === "symbol" && /^[-+]$/.test(this.word()) ? this.operand() : this.expression());
  }

  /** What follows an `ELSE` that has no `BEGIN`: one statement, with its patches. */
  #single(): Statement[] {
    const statement = this.nested(() => this.#statement());
    const isPatch = (): boolean => this.peek()?.kind !== "inlined" && !ACTIONS.has(this.word());
    while (statement.isAction && this.peek() && isPatch() && !BLOCK_ENDS.has(this.word()) && this.word() !== "BEGIN")
      statement.patches.push(this.#statement());
    return [statement];
  }

  /** Such a word at the start of a line begins a statement, and is no argument of the one before. */
  #isMisspelt(args: readonly Expression[]): boolean {
    return this.peek()?.line !== this.peek(-1)?.line && args.length > 0 && keywordsNear(this.word()).length > 0;
  }

  #startsAssignment(): boolean {
    return /^(\+\+|--)$/.test(this.word()) || ASSIGNMENT.test(this.word(1));
  }

  /** `a = 1`, `++a`, or a lone `a`. */
  #assignment(): Expression {
    const target = this.operand();
    if (/^(\+\+|--)$/.test(target.token.text) && target.operator === "option")
      return { operator: target.token.text, token: target.token, operands: [this.operand()] };
    if (!ASSIGNMENT.test(this.word())) return target;
    const token = this.next();
    return { operator: token.text, token, operands: [target, this.expression()] };
  }

  #block(opener: Token): Statement[] {
    this.expect("BEGIN", opener);
    const statements = this.statements();
    this.expect("END", opener);
    return statements;
  }

  #loopHeader({ args, blocks }: Statement, opener: Token): void {
    this.expect("(", opener);
    blocks.push(this.statements());
    this.expect(";", opener);
    args.push(this.expression());
    this.expect(";", opener);
    blocks.push(this.statements());
    this.expect(")", opener);
  }

  /** The last is the `DEFAULT`, which has no arguments. */
  #cases(opener: Token): Statement[] {
    const cases: Statement[] = [];
    this.expect("WITH", opener);
    while (this.hasArgument()) {
      const branch = this.#start(this.peek() as Token, "CASE", false);
      this.#arguments(branch);
      cases.push({ ...branch, blocks: [this.#block(opener)] });
    }
    this.expect("DEFAULT", opener);
    cases.push({ ...this.#start(opener, "CASE", false), blocks: [this.statements()] });
    this.expect("END", opener);
    return cases;
  }

  /** `QUICK_MENU` and its `ALWAYS_ASK` each have an `END`. */
  #skipMenu(): void {
    for (let open = 2; open > 0; this.next()) open += Number(this.word() === "BEGIN") - Number(this.word() === "END");
  }
}
