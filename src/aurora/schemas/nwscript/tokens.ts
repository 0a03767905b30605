// The tokens of NWScript, as Beamdog's compiler reads them. Any text gives tokens: a script need not compile.
import moo from "moo";

export interface Token {
  /** `string`, `integer`, `word` or `other`; for punctuation, the text itself. */
  readonly type: string;
  /** Of a string, what is between its quotes. */
  readonly text: string;
  readonly start: number;
  readonly line: number;
}

const lexer = moo.compile({
  skipped: { match: /\s+|\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|(?![\s\S]))/, lineBreaks: true },
  string: { match: /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[rR]"[^"]*(?:""[^"]*)*"/, lineBreaks: true },
  // A hashed string is a number. One that is never closed ends with its line.
  other: /[hH]"[^"\n]*"|"[^\n]*|\d*\.\d+f?|\d+[.f]f?/,
  integer: /0[xX][\da-fA-F]+|0[bB][01]+|0[oO][0-7]+|\d+/,
  word: /#?[a-zA-Z_]\w*/,
  punctuation: /\+\+|--|[-+*/%&|^=!<>]=|\S/,
});

/** Without spaces and comments. */
export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  lexer.reset(source.replace(/\r(?!\n)/g, "\n"));
  for (let token = lexer.next(); token; token = lexer.next()) {
    const { type = "other", text, offset, line } = token;
    if (type === "skipped") continue;
    const opening = type === "string" ? text.indexOf('"') + 1 : 0;
    tokens.push({
      type: type === "punctuation" ? text : type,
      text: opening > 0 ? text.slice(opening, -1) : text,
      start: offset + opening,
      line,
    });
  }
  lexer.reset();
  return tokens;
}
