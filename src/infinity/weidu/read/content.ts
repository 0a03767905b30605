import { attempt } from "../../../core/errors.ts";
import { type Resource, readAsData } from "../../../core/layer.ts";
import { latin1 } from "../../../core/text.ts";
import { decrypt } from "../../formats/table.ts";

/** A place in an installer. */
export interface PatchStep {
  readonly file: string;
  readonly line: number;
}

/** What a file holds at one point of an install. */
export interface Content {
  /** One character for each byte. Undefined where it cannot be had, as for a compiled script or in an absent BIF. */
  text(): string | undefined;
  /** The mod's file that it began as. */
  readonly shipped?: string | undefined;
  /** Or the game's resource. */
  readonly base?: Resource | undefined;
  /** Or the inlined file, with the line of its first line. */
  readonly inlined?: PatchStep | undefined;
  /** The last patch that was followed, with what it patched. */
  readonly patched?: { readonly step: PatchStep; readonly before: Content } | undefined;
  /** Why the result may differ from `text`, as a sentence. */
  readonly unknown?: string | undefined;
}

export const NO_CONTENT: Content = { text: () => undefined };

export function contentOfText(text: string): Content {
  return { text: () => text };
}

/** Reads once, when first asked. */
export function lazyText(read: () => Uint8Array): Content["text"] {
  let text: string | Error | undefined;
  return () => {
    text ??= attempt(() => latin1(read()));
    return typeof text === "string" ? text : undefined;
  };
}

/** WeiDU decrypts a table as it loads it. */
export function contentOfResource(base: Resource, unknown: string | undefined): Content {
  const isText = /\.(2da|ids)$/.test(base.name);
  return { base, unknown, text: lazyText(() => (isText ? decrypt(readAsData(base)) : readAsData(base))) };
}

/** Undefined also where a patch before was not followed. */
export function knownText(content: Content | undefined): string | undefined {
  return content?.unknown === undefined ? content?.text() : undefined;
}

export function patchedTo(before: Content, text: string, step: PatchStep): Content {
  return text === before.text() ? before : { ...before, text: () => text, patched: { step, before } };
}

/** Where a line of a patched text, or that word of it, was written: in the mod's own file, or by a patch. */
export function originOfLine(content: Content, line: number, word = ""): PatchStep | undefined {
  const linesOf = ({ text }: Content): string[] =>
    (text() ?? "").split("\n").map((each) => each.trim().replace(/\s+/g, " "));
  const wanted = linesOf(content)[line - 1] ?? "";
  const hasWord = (text: string): boolean => word !== "" && text.toLowerCase().split(" ").includes(word.toLowerCase());
  const label = wanted.split(" ")[0];
  const isAlike = hasWord(wanted)
    ? (text = ""): boolean => text.split(" ")[0] === label && hasWord(text)
    : (text = ""): boolean => text === wanted;
  let [oldest, at] = [content, line];
  while (oldest.patched) {
    const earlier = linesOf(oldest.patched.before);
    at = at <= earlier.length && isAlike(earlier[at - 1]) ? at : earlier.findIndex((text) => isAlike(text)) + 1;
    if (at === 0) return oldest.patched.step;
    oldest = oldest.patched.before;
  }
  if (oldest.shipped) return { file: oldest.shipped, line: at };
  return oldest.inlined && { file: oldest.inlined.file, line: oldest.inlined.line + at - 1 };
}
