// The tokens of NWScript, as Beamdog's compiler reads them. Any text gives tokens: a script need not compile.

export interface Token {
  /** `string`, `integer`, `word` or `other`; for punctuation, the text itself. */
  readonly type: string;
  /** Of a string, what is between its quotes. */
  readonly text: string;
  /** Not kept for punctuation. */
  readonly start: number;
  readonly line: number;
}

const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[rR]"[^"]*(?:""[^"]*)*"/y;
/** A hashed string is a number. One that is never closed ends with its line. */
const OTHER = /[hH]"[^"\n]*"|"[^\n]*|\d*\.\d+f?|\d+[.f]f?/y;
const INTEGER = /0[xX][\da-fA-F]+|0[bB][01]+|0[oO][0-7]+|\d+/y;
const TWO_SIGNS = /\+\+|--|[-+*/%&|^=!<>]=/y;
const LITERALS = [
  ["string", STRING],
  ["other", OTHER],
  ["integer", INTEGER],
] as const;

const [NEW_LINE, SPACE, QUOTE, HASH, STAR, DOT, SLASH] = [0x0a, 0x20, 0x22, 0x23, 0x2a, 0x2e, 0x2f];
const IS_IN_WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));
const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;
const signs = new Map<string, Token>();

/** Without spaces and comments. It goes by character, since a module has megabytes of script and a lexer took most of `check`. */
export function tokensOf(text: string): Token[] {
  const source = text.replace(/\r(?!\n)/g, "\n");
  const tokens: Token[] = [];
  let [at, line] = [0, 1];
  const skipTo = (end: number): void => {
    for (; at < end; at++) if (source.charCodeAt(at) === NEW_LINE) line++;
  };
  const endOf = (pattern: RegExp): number => {
    pattern.lastIndex = at;
    return pattern.test(source) ? pattern.lastIndex : -1;
  };
  const takeLiteral = (): boolean =>
    LITERALS.some(([type, pattern]) => {
      const end = endOf(pattern);
      if (end < 0) return false;
      const start = type === "string" ? source.indexOf('"', at) + 1 : at;
      tokens.push({ type, text: source.slice(start, type === "string" ? end - 1 : end), start, line });
      skipTo(end);
      return true;
    });

  while (at < source.length) {
    const code = source.charCodeAt(at);
    if (code <= SPACE) {
      if (code === NEW_LINE) line++;
      at++;
      continue;
    }
    const next = source.charCodeAt(at + 1) | 0;
    if (code === SLASH && next === SLASH) at = source.indexOf("\n", at) >>> 0;
    else if (code === SLASH && next === STAR) skipTo(Math.min((source.indexOf("*/", at + 2) >>> 0) + 2, source.length));
    else if ((code === QUOTE || code === DOT || next === QUOTE || isDigit(code)) && takeLiteral()) continue;
    else if (IS_IN_WORD[code === HASH ? next : code]) {
      const start = at++;
      while (at < source.length && IS_IN_WORD[source.charCodeAt(at)]) at++;
      tokens.push({ type: "word", text: source.slice(start, at), start, line });
    } else {
      const sign = source.slice(at, Math.max(at + 1, next > SPACE && !IS_IN_WORD[next] ? endOf(TWO_SIGNS) : 0));
      at += sign.length;
      if (code < 0x80) tokens.push(signs.get(sign) ?? signOf(sign));
    }
  }
  return tokens;
}

function signOf(text: string): Token {
  const token = { type: text, text, start: 0, line: 0 };
  signs.set(text, token);
  return token;
}
