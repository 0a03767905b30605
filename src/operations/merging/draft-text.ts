import { diff3Merge } from "node-diff3";
import { withinLimit } from "../../core/limits.ts";
import type { Clashes } from "../../core/merging/three-way.ts";
import { linesWithEnds, storedText } from "../../core/stored-text.ts";
import { WESTERN } from "../../core/text.ts";
import { type NamedBytes, parsed } from "../files/file-kind.ts";
import type { Copies, Draft } from "./draft.ts";

/** As git tells text from other files. */
export function isText({ bytes }: Pick<NamedBytes, "bytes">): boolean {
  return !bytes.subarray(0, 8000).includes(0);
}

/** By line. Another kind of line end is no change, and the result has ours. */
export function textDraft({ base, sides: [ours, ...others] }: Copies, clashes: Clashes): Draft {
  const text = storedText(ours.bytes, WESTERN);
  const isCrlf = text.units.includes("\r\n");
  const linesOf = (file: NamedBytes): string[] =>
    parsed(file, (bytes) => {
      withinLimit("scriptBytes", bytes.length);
      const { units } = storedText(bytes, WESTERN);
      const isForeign = units.includes("\r\n") !== isCrlf;
      return linesWithEnds(isForeign ? units.replace(/\r?\n/g, isCrlf ? "\r\n" : "\n") : units).filter(Boolean);
    });
  const original = base ? linesOf(base) : [];
  const merged = others.reduce(
    (lines, theirs) =>
      diff3Merge(lines, original, linesOf(theirs)).flatMap(({ ok, conflict }) => {
        if (!conflict) return ok;
        const versions = [
          { side: ours.name, value: conflict.a.join("") },
          { side: theirs.name, value: conflict.b.join("") },
        ];
        const message = `Line ${conflict.aIndex + 1} of ${ours.name} and line ${conflict.bIndex + 1} of ${theirs.name} were changed differently.`;
        return clashes.choose([conflict.a, conflict.b], { kind: "lines", versions, message }, true) ?? [];
      }),
    linesOf(ours),
  );
  return { kind: "text", bytes: () => text.bytesOf(merged.join("")) };
}
