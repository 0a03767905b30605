// The tokens of TP2, TPA, TPH and TRA files (WeiDU's tlexer.in).
import moo from "moo";
import { ModscryError } from "../../../core/errors.ts";
import { withinLimit } from "../../../core/limits.ts";

export interface Token {
  /** `word` is bare, and may be a keyword. `tra` is `@12`, and `number` is `#12`. */
  readonly kind: "word" | "string" | "tra" | "number" | "sound" | "inlined" | "symbol";
  /** Without quotes or marks. */
  readonly text: string;
  readonly line: number;
  /** Where `text` starts. */
  readonly start: number;
}

/** How many characters mark each kind of token, before and after its text. */
const MARKS: Readonly<Record<string, readonly [Token["kind"], number, number]>> = {
  wide: ["string", 5, 5],
  string: ["string", 1, 1],
  sound: ["sound", 1, 1],
  inlined: ["inlined", 8, 8],
  tra: ["tra", 1, 0],
  number: ["number", 1, 0],
  word: ["word", 0, 0],
  symbol: ["symbol", 0, 0],
};

const OPENED: Readonly<Record<string, string>> = { "<<<<<<<<": "inlined file", "/*": "comment" };

let lexer: moo.Lexer | undefined;

function makeLexer(): moo.Lexer {
  const lineBreaks = true;
  return moo.states({
    code: {
      skipped: [{ match: /[ \t\f\r\n]+/, lineBreaks }, { match: /\/\/.*/ }, { match: "\xef\xbb\xbf" }],
      opening: { match: "/*", push: "comment" },
      inlined: { match: /<{8}[\s\S]*?>{8}/, lineBreaks },
      wide: { match: /~{5}[\s\S]*?~{5}/, lineBreaks },
      unclosedBlock: /<{8}|~{5}/,
      string: { match: /~[^~]*~|"[^"]*"|%[^%]*%/, lineBreaks },
      unclosed: /[~"%]/,
      sound: /\[[^[\]\n]*\]/,
      tra: /@-?\d+/,
      number: /#-?\d+/,
      word: /\w[\w#.'-]*/,
      symbol: /(?:<<|>>|\^\^|[-+*/|&=!<>])=|=>|&&|\|\||<<|>>|\^\^|\*\*|\+\+|--|[^\n]/,
    },
    // Comments nest.
    comment: {
      opening: { match: "/*", push: "comment" },
      closing: { match: "*/", pop: 1 },
      skipped: { match: /[^*/]+|[*/]/, lineBreaks },
    },
  });
}

/** `text` has one character for each byte. Tokens are made as they are wanted, for one text at a time. */
export function* tokensOf(text: string, firstLine = 1): Generator<Token> {
  withinLimit("scriptBytes", text.length);
  lexer ??= makeLexer();
  const comments: number[] = [];
  for (const { type = "", text: whole, offset, line: ownLine } of lexer.reset(text)) {
    const [marks, line] = [MARKS[type], ownLine + firstLine - 1];
    if (marks)
      yield { kind: marks[0], text: whole.slice(marks[1], whole.length - marks[2]), line, start: offset + marks[1] };
    else if (type === "opening") comments.push(line);
    else if (type === "closing") comments.pop();
    else if (type !== "skipped") throw neverClosed(whole, line);
  }
  if (comments[0] !== undefined) throw neverClosed("/*", comments[0]);
}

function neverClosed(opening: string, line: number): ModscryError {
  return syntaxError(`The ${OPENED[opening] ?? "string"} that starts with ${opening} is never closed.`, line);
}

export function syntaxError(problem: string, line: number): ModscryError {
  return new ModscryError("damaged", problem, { line, remedy: "Fix it there, or just before: WeiDU stops on it too." });
}

/** Each `@12 = ~text~` of a TRA. */
export function textsIn(tra: string): { number: number; text: string; line: number }[] {
  const tokens = [...tokensOf(tra)];
  return tokens.flatMap(({ kind, text, line }, at) =>
    kind === "tra" && tokens[at + 1]?.text === "="
      ? { number: Number(text), text: tokens[at + 2]?.text ?? "", line }
      : [],
  );
}
