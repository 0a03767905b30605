// Where the members of a JSON object or array lie in its text. The text must be valid JSON.
// Only what is asked for is taken apart, since an area of some megabytes mostly changes in one place.

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A member of an object starts at its key. */
export interface Member extends Span {
  /** With its quotes. Empty in an array. */
  readonly key: string;
  readonly value: Span;
}

const [QUOTE, BACKSLASH, OPENER, CLOSER] = [0x22, 0x5c, 0x7b, 0x7d];
const BETWEEN = /[\s,:]*/y;
const BARE_VALUE = /[^\s,\]}]*/y;

export function membersOf(text: string, { start }: Span): Member[] {
  const members: Member[] = [];
  for (let at = past(BETWEEN, text, start + 1); !"]}".includes(text.charAt(at)); ) {
    const keyEnd = text[start] === "{" ? valueEnd(text, at) : at;
    const valueStart = past(BETWEEN, text, keyEnd);
    const end = valueEnd(text, valueStart);
    members.push({ start: at, end, key: text.slice(at, keyEnd), value: { start: valueStart, end } });
    at = past(BETWEEN, text, end);
  }
  return members;
}

function past(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  pattern.test(text);
  return pattern.lastIndex;
}

function valueEnd(text: string, start: number): number {
  if (!'"[{'.includes(text.charAt(start))) return past(BARE_VALUE, text, start);
  let [at, depth] = [start, 0];
  do {
    const code = text.charCodeAt(at++);
    if (code === QUOTE) {
      while (at < text.length && text.charCodeAt(at) !== QUOTE) at += text.charCodeAt(at) === BACKSLASH ? 2 : 1;
      at++;
    }
    // Square brackets differ from curly ones in one bit.
    else if ((code | 0x20) === OPENER) depth++;
    else if ((code | 0x20) === CLOSER) depth--;
  } while (depth > 0 && at < text.length);
  return at;
}

/** The blanks that the line of an offset starts with. */
export function indentAt(text: string, offset: number): string {
  const start = text.lastIndexOf("\n", offset) + 1;
  return text.slice(start, past(/[ \t]*/y, text, start));
}
