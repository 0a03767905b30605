// A compiled script. It is text: each part lies between two equal markers, such as TR … TR for a trigger (IESDP).
import moo from "moo";
import { damaged } from "../../../core/errors.ts";
import { withinLimit } from "../../../core/limits.ts";
import { latin1 } from "../../../core/text.ts";

export interface StoredString {
  readonly value: string;
  readonly line: number;
  /** Of its first character in the file. */
  readonly offset: number;
}

/** What a trigger, an action or an object holds, each kind in stored order. */
export interface Values {
  readonly line: number;
  readonly numbers: number[];
  readonly strings: StoredString[];
  /** Planescape's points and rectangles, and Icewind Dale's rectangles. */
  readonly brackets: string[];
  readonly objects: Values[];
}

export interface Block {
  readonly triggers: readonly Values[];
  readonly responses: readonly { readonly weight: number; readonly actions: readonly Values[] }[];
}

const lexer = moo.compile({
  space: { match: /\s+/, lineBreaks: true },
  numbers: /-?\d[-\d ]*/,
  marker: /[A-Z][A-Z]/,
  string: /"[^"\n]*"/,
  bracket: /\[[-\d., ]*\]/,
  other: /\S/,
});

export function parseScript(bytes: Uint8Array): Block[] {
  withinLimit("scriptBytes", bytes.length);
  lexer.reset(latin1(bytes));
  let token: moo.Token | undefined;
  function advance(): void {
    do token = lexer.next();
    while (token?.type === "space");
  }
  function take(marker: string): boolean {
    const isNext = token?.text === marker;
    if (isNext) advance();
    return isNext;
  }
  function expect(marker: string): void {
    if (take(marker)) return;
    if (!token) throw damaged("The script is cut short.");
    if (marker === "SC" && token.line === 1)
      throw damaged("This is not a compiled script.", { remedy: "If it is a source, name it .baf and compile it." });
    throw damaged(`The compiled script is damaged: ${marker} should come here.`, { line: token.line });
  }
  function each<Part>(marker: string, read: () => Part): Part[] {
    const parts: Part[] = [];
    while (take(marker)) {
      parts.push(read());
      expect(marker);
    }
    return parts;
  }
  function within<Part>(marker: string, read: () => Part): Part {
    expect(marker);
    const part = read();
    expect(marker);
    return part;
  }
  function values(hasObjects: boolean): Values {
    const own: Values = { line: token?.line ?? 1, numbers: [], strings: [], brackets: [], objects: [] };
    while (token) {
      const { type, text, line, offset } = token;
      if (hasObjects && text === "OB") {
        own.objects.push(within("OB", () => values(false)));
        continue;
      }
      if (type === "numbers") for (const digits of text.match(/-?\d+/g) ?? []) own.numbers.push(Number(digits));
      else if (type === "string") own.strings.push({ value: text.slice(1, -1), line, offset: offset + 1 });
      else if (type === "bracket") own.brackets.push(text);
      else break;
      advance();
    }
    return own;
  }
  const response = () => ({ weight: values(false).numbers[0] ?? 0, actions: each("AC", () => values(true)) });
  const block = (): Block => ({
    triggers: within("CO", () => each("TR", () => values(true))),
    responses: within("RS", () => each("RE", response)),
  });

  advance();
  // An empty file is a script that does nothing.
  return token ? within("SC", () => each("CR", block)) : [];
}

/** A call's own number, and those that it takes as arguments. Between them lie a trigger's flags or an action's point. */
export function numbersOf(type: "action" | "trigger", { numbers }: Values): { id: number; integers: number[] } {
  const [id = 0, first = 0] = numbers;
  return { id, integers: [first, ...numbers.slice(type === "action" ? 4 : 3)] };
}

const SCOPE_LENGTH = 6;

/**
 * A call's strings, one for each that it takes. There is room for two, so most calls store a variable's name and its
 * scope as one: `"GLOBALchapter"`. `isScope` tells, for each, whether it is the scope of the one before.
 */
export function stringsOf({ strings }: Values, isScope: readonly boolean[]): StoredString[] {
  const isJoined = isScope.length > 2 || strings[1]?.value === "";
  const split: StoredString[] = [];
  for (const stored of strings) {
    const { value, line, offset } = stored;
    if (!isJoined || !isScope[split.length + 1]) split.push(stored);
    else
      split.push(
        { value: value.slice(SCOPE_LENGTH), line, offset: offset + SCOPE_LENGTH },
        { value: value.slice(0, SCOPE_LENGTH), line, offset },
      );
  }
  return split;
}
