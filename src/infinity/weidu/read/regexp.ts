import { type Expression, hasOption } from "./expression.ts";
import { isKnown } from "./variables.ts";

/** OCaml's `Str` groups with `\(` and `\|`, and its `.`, `^` and `$` know no line end but LF. */
const SPELLINGS: Readonly<Record<string, string>> = {
  "\\(": "(",
  "\\)": ")",
  "\\|": "|",
  "\\b": "\\b",
  ".": "[^\\n]",
  "^": "(?<![^\\n])",
  $: "(?![^\\n])",
};

export function escapedForWeidu(text: string): string {
  return text.replace(/[[\]*.\\?+^$]/g, "\\$&");
}

/** One of WeiDU's regular expressions, with the flag `g`. Undefined where it is not known or makes no sense. */
export function regexpOf(pattern: string, options: readonly Expression[] = []): RegExp | undefined {
  if (!isKnown(pattern)) return undefined;
  const source = (hasOption(options, "EXACT_MATCH") ? escapedForWeidu(pattern) : pattern).replace(
    /\[\^?\]?[^\]]*\]|\\[\s\S]|[*+?]+|[^\w]/g,
    (piece, at: number) => {
      if (piece.length > 2 && piece.startsWith("[")) return `${piece.slice(0, -1).replace(/[\\\]]/g, "\\$&")}]`;
      if (/^\\[1-9]/.test(piece)) return piece;
      // Where JavaScript would take `+?` for a lazy repeat, OCaml repeats the repeat.
      if (/^[*+?]/.test(piece) && at > 0) return /^(\++|\?+)$/.test(piece) ? piece.slice(0, 1) : "*";
      return SPELLINGS[piece] ?? piece.replace(/^\\(?=[\s\S])/, "").replace(/[^\w]/g, (each) => `\\${each}`);
    },
  );
  try {
    return new RegExp(source, hasOption(options, "CASE_SENSITIVE") ? "g" : "gi");
  } catch {
    return undefined;
  }
}

/** Where the first match at or after `from` starts, or -1. */
export function indexOfMatch(regexp: RegExp, text: string, from = 0): number {
  regexp.lastIndex = from;
  return regexp.exec(text)?.index ?? -1;
}
