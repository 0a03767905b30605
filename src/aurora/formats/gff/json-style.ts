// How a GFF-JSON file is written, so that what is added to it looks like the rest.
import { encodeText } from "../../../core/text.ts";
import { floatText, type JsonSpelling, quoted, spellingFor } from "./json-spelling.ts";
import { parseJsonText, withRawBytes, withRawBytesDecoded } from "./json-text.ts";

/** Each is undefined where a file does not show it. */
export interface JsonStyle {
  /** Empty where the file is one line. */
  readonly newline: string | undefined;
  readonly indent: string | undefined;
  /** Older files keep a strref beside the type, and newer ones inside the value. */
  readonly strrefBesideType: boolean | undefined;
  /** Whether floats are short, as nasher leaves them, rather than exact. */
  readonly rounded: boolean | undefined;
  /** Whether floats are spelled by C's `%.16g`, as tools built with Nim before 2.2 do. */
  readonly sixteenDigits: boolean | undefined;
}

const FLOAT = /"float",\s*"value": ?(-?\d[\d.eE+-]*)/g;
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** `file` has one character for each byte. `usual` fills in what it does not show. */
export function styleOf(file: string, usual?: JsonStyle): JsonStyle {
  const [, newline = "", indent] = /(\r?\n)([ \t]*)"/.exec(file) ?? [];
  const strref = /"id": ?-?\d+(,\s*"type")?/.exec(file);
  let [rounded, sixteenDigits]: (boolean | undefined)[] = [];
  for (const [, token = ""] of file.matchAll(FLOAT)) {
    const number = Number(token);
    const isExact = Math.abs(Math.fround(number) - number) <= Math.abs(number) * 1e-15;
    if (!isExact) rounded = true;
    else if (token.length > 12) rounded ??= false;
    const meant = isExact ? Math.fround(number) : shortest(number);
    if (sixteenDigitText(meant) !== floatText(meant)) sixteenDigits ??= token !== floatText(meant);
    if (rounded !== undefined && sixteenDigits !== undefined) break;
  }
  return {
    newline,
    indent,
    strrefBesideType: strref ? strref[1] !== undefined : usual?.strrefBesideType,
    rounded: rounded ?? usual?.rounded,
    sixteenDigits: sixteenDigits ?? usual?.sixteenDigits,
  };
}

/** The spelling of a style. With a `file`, strings follow that too. */
export function spellingOf(style: JsonStyle, encoding: string, file = ""): JsonSpelling {
  let text: JsonSpelling["text"] | undefined;
  return {
    ...spellingFor(encoding),
    strrefBesideType: style.strrefBesideType ?? false,
    float(value, type) {
      const exact = type === "float" ? Math.fround(value) : value;
      const number = type === "float" && style.rounded !== false ? shortest(exact) : exact;
      const old = style.sixteenDigits && sixteenDigitText(number);
      // Sixteen digits always give a float back, but not always a double.
      return old && (type === "float" || Number(old) === value) ? old : floatText(number);
    },
    text(value) {
      if (!/[^ -~]|\//.test(value)) return quoted(value);
      text ??= stringSpelling(file, encoding);
      return text(value);
    },
  };
}

/** Text laid out as `nwn_gff -p` does, in a style's layout, for a place whose line starts with `lead`. */
export function laidOut(text: string, { newline = "\n", indent = "  " }: JsonStyle, lead = ""): string {
  if (newline === "") return text.replace(/\n *("(?:[^"\\]|\\.)*":) |\n */g, "$1");
  return text.replace(/\n( *)/g, (_, blanks: string) => newline + lead + indent.repeat(blanks.length / 2));
}

/** The shortest decimal that is the same 32-bit float. */
function shortest(value: number): number {
  for (let digits = 1; digits < 10 && value !== 0; digits++) {
    const number = Number(value.toPrecision(digits));
    if (Math.fround(number) === Math.fround(value)) return number;
  }
  return value;
}

function sixteenDigitText(value: number): string {
  if (value === 0 || !Number.isFinite(value)) return floatText(value);
  const [digits = "", exponent = ""] = value.toExponential(15).split("e");
  const trimmed = (text: string): string => (text.includes(".") ? text.replace(/\.?0*$/, "") : text);
  if (Number(exponent) < -4 || Number(exponent) >= 16)
    return `${trimmed(digits)}e${exponent[0]}${exponent.slice(1).padStart(2, "0")}`;
  const plain = trimmed(value.toPrecision(16));
  return plain.includes(".") ? plain : `${plain}.0`;
}

/** A string that the file has keeps its spelling. A new one follows the file: escapes, raw game bytes or UTF-8. */
function stringSpelling(file: string, encoding: string): (text: string) => string {
  const known = new Map<string, string>();
  let usesRawBytes = false;
  const tokens = [...file.matchAll(STRING)].flatMap(({ 0: token, index }) => {
    const isName = /"(resref|void)",\s*"value": ?$/.test(file.slice(Math.max(0, index - 200), index));
    return /[\\\x80-\xff]/.test(token) && !isName ? token : [];
  });
  for (const token of tokens) {
    const { value, text } = parseJsonText(encodeText(token, "iso-8859-1"));
    const read = withRawBytesDecoded(String(value), encoding);
    known.set(read, text);
    // Bytes that the code page leaves undefined are raw in any file.
    usesRawBytes ||= /[^\0-\x9f]/.test(withRawBytesDecoded(text.replace(/[^\udc80-\udcff]/g, ""), encoding));
  }
  const all = tokens.join("");
  const usesEscapes = !/[\x80-\xff]/.test(all) && /\\u(?!00[0-7])/.test(all);
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const usual = spellingFor(encoding).text;
  const fresh = (text: string): string => {
    // Game bytes that happen to be sound UTF-8 would be read back as other letters.
    const raw = usesRawBytes && withRawBytes(quoted(text), encoding);
    const readsBack =
      raw && withRawBytesDecoded(String(parseJsonText(encodeText(quoted(text), encoding)).value), encoding) === text;
    if (readsBack) return raw;
    return usesEscapes ? usual(text).replace(/[^\0-\x7f\udc80-\udcff]/g, escaped) : usual(text);
  };
  return (text) => known.get(text) ?? fresh(text);
}
