import { extensionOf } from "../../core/paths.ts";
import type { Reference, Target } from "../../core/references/reference.ts";
import { linesWithEnds, storedText } from "../../core/stored-text.ts";
import { WESTERN } from "../../core/text.ts";
import type { EditScope } from "./scope.ts";

const TAKES_APART = /GetString(Left|Right|LowerCase|UpperCase)|GetSubString|FindSubString|TestStringAgainstPattern/;

/** The lines of scripts that compare a piece of a tag or a name with a piece of this one, as doubtful references. */
export function partialTests({ index: { workspace }, editable }: EditScope, { kind, scope, key }: Target): Reference[] {
  const getter = kind === "tag" ? "GetTag" : "GetResRef";
  const isGiven = kind === "tag" || (kind === "resource" && /\b(ut.|are)\b/.test(scope));
  const scripts = isGiven ? editable.filter(({ name }) => extensionOf(name) === "nss") : [];
  return scripts.flatMap((from) => {
    const text = storedText(workspace.read(from), WESTERN).units;
    return (text.includes(getter) && TAKES_APART.test(text) ? linesWithEnds(text) : []).flatMap((whole, at) => {
      const [line = ""] = whole.split("//");
      const pieces = line.includes(getter) && TAKES_APART.test(line) ? line.match(/(?<="\**)\w{2,}(?=\**")/g) : null;
      const piece = pieces?.find((each) => key.toLowerCase().includes(each.toLowerCase()));
      return piece
        ? [{ from, to: { kind: "name", scope: "", key: piece }, certain: false, line: at + 1 } as const]
        : [];
    });
  });
}
