import { storedText } from "../stored-text.ts";
import { type LinkEdit, spelledAs } from "./format.ts";

/** `Format.rewrite` for text, whose links have ranges in the units of `storedText`. */
export function rewriteText(bytes: Uint8Array, edits: readonly LinkEdit[], encoding: string): Uint8Array {
  const { units, unitsOf, bytesOf } = storedText(bytes, encoding);
  return bytesOf(
    withKeys(
      units,
      edits.map(({ link, key }) => ({ link, key: unitsOf(key) })),
    ),
  );
}

/** Several links may share one range, as when a string is a tag and a blueprint. */
export function withKeys(text: string, edits: readonly LinkEdit[]): string {
  const splices = edits.flatMap((edit) => (edit.link.range ? [{ ...edit.link.range, edit }] : []));
  let [result, from] = ["", 0];
  for (const { start, end, edit } of splices.sort((a, b) => a.start - b.start)) {
    if (start < from) continue;
    result += text.slice(from, start) + spelledAs(text.slice(start, end), edit);
    from = end;
  }
  return result + text.slice(from);
}
