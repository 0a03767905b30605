// An installer can take a name from a TRA. Its walk leaves such a value open, since each language may have another.
import { baseName, extensionOf } from "../../core/paths.ts";
import { type Mod, widestRunOf } from "./mod-layer.ts";
import type { PatchStep } from "./read/content.ts";
import { plainPath } from "./read/mod-files.ts";
import { tokensOf } from "./read/tokens.ts";

const SETS_VARIABLE = /^(SPRINTF?|DEFINE_(ASSOCIATIVE_)?ARRAY)$/;

/** The TRA entries that the installer puts in a variable, and whose whole text is one of these names or a path to it. */
export function textsNaming(mod: Mod, names: readonly string[]): PatchStep[] {
  const { events } = widestRunOf(mod) ?? mod.followed.run;
  const kept = new Set(
    events.flatMap((event) =>
      event.kind === "text" && SETS_VARIABLE.test(event.step.verb) ? Number(event.number) : [],
    ),
  );
  const { files } = mod.installer;
  const sources = [...files.all()].filter(([path]) => kept.size > 0 && extensionOf(path) === "tra");
  return sources.flatMap(([, file]) => {
    const text = files.content(file).text()?.toLowerCase() ?? "";
    // One that cannot be read has stopped the edit already.
    const tokens = names.some((name) => text.includes(name)) ? [...tokensOf(text)] : [];
    return tokens.flatMap(({ kind, text: number, line }, at) => {
      const isKept = kind === "tra" && tokens[at + 1]?.text === "=" && kept.has(Number(number));
      return isKept && names.includes(baseName(plainPath(tokens[at + 2]?.text ?? ""))) ? { file, line } : [];
    });
  });
}
