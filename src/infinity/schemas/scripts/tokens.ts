// The tokens of BAF and D sources, as WeiDU reads them.
import moo from "moo";
import { withinLimit } from "../../../core/limits.ts";
import type { Range } from "../../../core/references/reference.ts";

export interface Token {
  /** `other` is punctuation, a point or an object in square brackets, or a `@1` of a translation. */
  readonly type: "text" | "word" | "other";
  /** Text comes without its quotes. */
  readonly value: string;
  readonly line: number;
  readonly range: Range;
}

/** Where a piece of text begins in the file that holds it. */
export interface Origin {
  readonly line: number;
  readonly offset: number;
}

const lexer = moo.states({
  main: {
    skip: [{ match: /\s+/, lineBreaks: true }, { match: /\/\/.*/ }],
    opening: { match: "/*", push: "comment" },
    wideText: { match: /~~~~~[\s\S]*?~~~~~/, lineBreaks: true },
    // Percent signs quote text too, unless they hold a variable's name.
    text: { match: /~[^~]*~|"[^"]*"|%(?![\w#!.-]+%)[^%]*%/, lineBreaks: true },
    word: /[\w#%-][\w#%!.-]*/,
    other: /\[[^[\]\n]*\]|@-?\d+|==|\S/,
  },
  // Comments nest.
  comment: {
    opening: { match: "/*", push: "comment" },
    closing: { match: "*/", pop: 1 },
    skip: { match: /[^*/]+|[*/]/, lineBreaks: true },
  },
});

const QUOTE_LENGTHS: Readonly<Record<string, number>> = { wideText: 5, text: 1, word: 0, other: 0 };

/** Any text has tokens: what is left open runs to the end, or counts as punctuation. */
export function tokensOf(source: string, origin: Origin = { line: 1, offset: 0 }): Token[] {
  withinLimit("scriptBytes", source.length);
  const tokens: Token[] = [];
  for (const { type = "", text, line, offset } of lexer.reset(source)) {
    const quote = QUOTE_LENGTHS[type];
    if (quote === undefined) continue;
    const [start, value] = [origin.offset + offset + quote, text.slice(quote, text.length - quote)];
    tokens.push({
      type: quote > 0 ? "text" : (type as Token["type"]),
      value,
      line: origin.line + line - 1,
      range: { start, end: start + value.length },
    });
  }
  return tokens;
}
