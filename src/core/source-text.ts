// What is wrong with a script's source before a word of it is read.
import { damaged } from "./errors.ts";
import { type StoredText, storedText } from "./stored-text.ts";

/** Any text gives tokens, so other bytes would pass for a script that names nothing. */
export function sourceText(bytes: Uint8Array, encoding: string): StoredText {
  const text = storedText(bytes, encoding);
  const { units } = text;
  // Some tools end a text with one.
  const zero = units.indexOf("\0");
  if (zero < 0 || (zero > 0 && zero === units.length - 1)) return text;
  throw damaged("This is not text: it holds zero bytes.", {
    remedy: "If it was saved as Unicode, save it again as ANSI text. Otherwise restore it from a backup.",
  });
}

/** Where the first of git's conflicts starts. */
export function conflictLine(text: string): number | undefined {
  const start = text.includes("<<< ") ? text.search(/^<{3,} \S/m) : -1;
  // A row of arrows also decorates many a comment.
  const isConflict = start >= 0 && /^={3,}\r?$/m.test(text.slice(start)) && /^>{3,} \S/m.test(text.slice(start));
  return isConflict ? text.slice(0, start).split("\n").length : undefined;
}
