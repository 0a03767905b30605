// The tokens of NWScript, as Beamdog's compiler reads them. Any text gives tokens: a script need not compile.
import { hashWith, Recurring } from "../../../core/recurring.ts";
import type { StoredText } from "../../../core/stored-text.ts";
import { encodeText } from "../../../core/text.ts";

/** A string, an integer or a word. */
export interface Token {
  readonly type: "string" | "integer" | "word";
  /** Of a string, what is between its quotes. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly line: number;
}

/** The kinds of token. A sign of one character has its own code, and the words come last. */
export const Kind = {
  open: 0x28,
  close: 0x29,
  plus: 0x2b,
  comma: 0x2c,
  dot: 0x2e,
  colon: 0x3a,
  semicolon: 0x3b,
  assign: 0x3d,
  question: 0x3f,
  openIndex: 0x5b,
  closeIndex: 0x5d,
  openBlock: 0x7b,
  closeBlock: 0x7d,
  /** `++` and `--`. */
  step: 128,
  addTo: 129,
  /** `-=` and the like. */
  change: 130,
  equality: 131,
  order: 132,
  string: 133,
  integer: 134,
  /** A float, a hashed string, or a string that is never closed. */
  otherLiteral: 135,
  name: 136,
  keyword: 137,
  include: 138,
  intType: 139,
  stringType: 140,
} as const;

const kindsOf = (texts: string, kind: number): [string, number][] => texts.split(" ").map((text) => [text, kind]);
const KINDS = new Map([
  ...kindsOf("const return else case do if while for switch", Kind.keyword),
  ...kindsOf("#include", Kind.include),
  ...kindsOf("int", Kind.intType),
  ...kindsOf("string", Kind.stringType),
  ...kindsOf("++ --", Kind.step),
  ...kindsOf("+=", Kind.addTo),
  ...kindsOf("-= *= /= %= &= |= ^=", Kind.change),
  ...kindsOf("== !=", Kind.equality),
  ...kindsOf("<= >=", Kind.order),
]);
const words = new Recurring(32, (text) => ({ text, kind: KINDS.get(text) ?? Kind.name }));

const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[rR]"[^"]*(?:""[^"]*)*"/y;
const OTHER_LITERAL = /[hH]"[^"\n]*"|"[^\n]*|\d*\.\d+f?|\d+[.f]f?/y;
const INTEGER = /0[xX][\da-fA-F]+|0[bB][01]+|0[oO][0-7]+|\d+/y;

const [NEW_LINE, SPACE, QUOTE, HASH, STAR, SLASH, EQUALS, LAST_ASCII] = [10, 32, 34, 35, 42, 47, 61, 127];
const codesOf = (pattern: RegExp): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
const [IN_WORD, STARTS_WORD, STARTS_LITERAL] = [codesOf(/\w/), codesOf(/[a-z_]/i), codesOf(/[\d."]/)];
const IS_ALONE = codesOf(/[(),:;?[\]{}]/);

/** A reader may look this far before the first token and after the last, and finds semicolons. */
export const MARGIN = 3;

let room = new Int32Array(0);
const texts: string[] = [];

/**
 * Without spaces and comments. A module has megabytes of script, so a token is a position in a few lists, and the next
 * script's tokens overwrite them.
 */
export class Tokens {
  readonly kinds: Int32Array;
  /** For each word or literal, its position in `texts`. */
  readonly #textAt: Int32Array;
  readonly #starts: Int32Array;
  readonly #lines: Int32Array;
  #textCount = 0;
  /** With the margins. */
  count = 0;
  /** The strings that their lines end in. */
  readonly unclosed: Token[] = [];
  /** Strings such as `h"gate"`, which stand for their hashes. */
  readonly hashed: Token[] = [];
  readonly #textOf: StoredText["textOf"];
  readonly #source: string;
  readonly #codes: Uint8Array;
  #line = 1;

  constructor({ units: text, textOf }: StoredText) {
    this.#textOf = textOf;
    this.#source = text.replace(/\r(?!\n)/g, "\n");
    this.#codes = encodeText(`${this.#source.replace(/[^\0-\xff]/g, "\xff")}\n\n`, "iso-8859-1");
    const most = text.length + 2 * MARGIN;
    if (room.length < most * 4) room = new Int32Array(most * 4);
    this.kinds = room.subarray(0, most);
    this.#textAt = room.subarray(most, most * 2);
    this.#starts = room.subarray(most * 2, most * 3);
    this.#lines = room.subarray(most * 3, most * 4);
    this.#addMargin();
    this.#read();
    this.#addMargin();
  }

  at(position: number): Token {
    const kind = this.kinds[position];
    const units = this.text(position);
    const start = this.#starts[position] as number;
    return {
      type: kind === Kind.string ? "string" : kind === Kind.integer ? "integer" : "word",
      text: kind === Kind.string ? this.#textOf(this.#unescaped(units, start)) : units,
      start,
      end: start + units.length,
      line: this.#lines[position] as number,
    };
  }

  /** Empty for a sign. */
  text(position: number): string {
    return (this.kinds[position] as number) < Kind.string ? "" : (texts[this.#textAt[position] as number] as string);
  }

  /** Of the escapes, only a byte's can be part of a name. A raw string has none. */
  #unescaped(units: string, start: number): string {
    if (!units.includes("\\x") || /r/i.test(this.#source.charAt(start - 2))) return units;
    return units.replace(/\\(?:x([\da-fA-F]{2})|.)/g, (whole, hex?: string) =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : whole,
    );
  }

  #addMargin(): void {
    for (let added = 0; added < MARGIN; added++) this.kinds[this.count++] = Kind.semicolon;
  }

  #add(kind: number, text: string, start: number): void {
    const at = this.count++;
    this.kinds[at] = kind;
    this.#textAt[at] = this.#textCount;
    texts[this.#textCount++] = text;
    this.#starts[at] = start;
    this.#lines[at] = this.#line;
  }

  #read(): void {
    const codes = this.#codes;
    for (let at = 0, end = this.#source.length; at < end; ) {
      const code = codes[at] as number;
      if (code <= SPACE) {
        if (code === NEW_LINE) this.#line++;
        at++;
      } else if (IS_ALONE[code]) this.kinds[this.count++] = codes[at++] as number;
      else if (STARTS_WORD[code] && codes[at + 1] !== QUOTE) at = this.#word(at);
      else at = this.#other(at, code, codes[at + 1] as number);
    }
  }

  /** These give where the next token may start. */
  #word(start: number): number {
    const codes = this.#codes;
    let hash = hashWith(0, codes[start] as number);
    let end = start + 1;
    for (; IN_WORD[codes[end] as number]; end++) hash = hashWith(hash, codes[end] as number);
    const { kind, text } = words.at(codes, start, end, hash);
    this.#add(kind, text, start);
    return end;
  }

  #other(start: number, code: number, next: number): number {
    if (code === SLASH && next === SLASH) return this.#past("\n", start) - 1;
    if (code === SLASH && next === STAR) return this.#skip(start, this.#past("*/", start + 2));
    const end = STARTS_LITERAL[code] || next === QUOTE ? this.#literal(start) : start;
    if (end > start) return end;
    if (IN_WORD[code === HASH ? next : code]) return this.#word(start);
    const pair = next === EQUALS || next === code ? KINDS.get(String.fromCharCode(code, next)) : undefined;
    if (code <= LAST_ASCII) this.kinds[this.count++] = pair ?? code;
    return start + (pair ? 2 : 1);
  }

  #literal(start: number): number {
    const source = this.#source;
    const kind = isAt(STRING, source, start)
      ? Kind.string
      : isAt(OTHER_LITERAL, source, start)
        ? Kind.otherLiteral
        : isAt(INTEGER, source, start) && Kind.integer;
    if (!kind) return start;
    const end = (kind === Kind.string ? STRING : kind === Kind.integer ? INTEGER : OTHER_LITERAL).lastIndex;
    const from = kind === Kind.string ? source.indexOf('"', start) + 1 : start;
    this.#add(kind, source.slice(from, kind === Kind.string ? end - 1 : end), from);
    if (kind === Kind.otherLiteral && this.#codes[start] === QUOTE) this.unclosed.push(this.at(this.count - 1));
    else if (kind === Kind.otherLiteral && STARTS_WORD[this.#codes[start] as number])
      this.hashed.push(this.at(this.count - 1));
    return this.#skip(start, end);
  }

  /** Just past the end of the text, where it is never closed. */
  #past(closer: string, start: number): number {
    const at = this.#source.indexOf(closer, start);
    return at < 0 ? this.#source.length + 1 : at + closer.length;
  }

  #skip(start: number, end: number): number {
    for (let at = start; at < end; at++) if (this.#codes[at] === NEW_LINE) this.#line++;
    return end;
  }
}

function isAt(pattern: RegExp, text: string, start: number): boolean {
  pattern.lastIndex = start;
  return pattern.test(text);
}
