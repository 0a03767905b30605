// An installer can take a name from a TRA. Its walk leaves such a value open, since each language may have another.
import { baseName, extensionOf } from "../../core/paths.ts";
import { type Mod, widestRunOf } from "./mod-layer.ts";
import type { PatchStep } from "./read/content.ts";
import { plainPath } from "./read/mod-files.ts";
import { textsIn } from "./read/tokens.ts";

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
    return (names.some((name) => text.includes(name)) ? textsIn(text) : [])
      .filter((each) => kept.has(each.number) && names.includes(baseName(plainPath(each.text))))
      .map(({ line }) => ({ file, line }));
  });
}
