import type { Rule } from "../../../core/finding.ts";
import type { Layer } from "../../../core/layer.ts";
import { baseName, extensionOf, parentOf, stemOf } from "../../../core/paths.ts";
import { didYouMean } from "../../../core/words.ts";
import { NAMING } from "../../formats/resource-types.ts";
import { filesUsedBy, type Mod } from "../mod-layer.ts";
import type { Run } from "../read/run.ts";
import { type PlacedFault, placeOf } from "./place.ts";

export const NOT_SHIPPED: Rule = {
  id: "weidu/not-shipped",
  severity: "error",
  summary: "An installer copies, compiles or includes a file that its mod does not have, so the install fails.",
};

export const NEVER_INSTALLED: Rule = {
  id: "weidu/never-installed",
  severity: "warning",
  summary: "A mod ships a game file or a script that no component installs or reads, in any game.",
};

export const LONG_NAME: Rule = {
  id: "weidu/long-name",
  severity: "error",
  summary: "An installer gives a resource a name of over 8 characters, which nothing can point at.",
};

export function* missingFiles(layer: Layer, { events, files }: Run): Generator<PlacedFault> {
  for (const event of events) {
    if (event.kind !== "missing") continue;
    const { path, keyword, step, certain } = event;
    const elsewhere = layer.shipped?.find(baseName(path))[0]?.file;
    const near = didYouMean(baseName(path), files.filesIn(parentOf(path)).map(baseName));
    yield {
      rule: NOT_SHIPPED,
      ...placeOf(layer, step),
      severity: certain ? "error" : "warning",
      message: `${keyword} needs ${path}, which the mod does not have, so the install fails${certain ? "" : " if it gets here"}.`,
      hint: elsewhere ? `Did you mean ${elsewhere}?` : (near ?? "Add the file, or correct its path."),
      cause: path,
    };
  }
}

/** Pictures, sounds and lists are also shipped for a manual or for other programs. */
const ONLY_FOR_THE_GAME = /\.(are|baf|bam|bcs|cre|d|dlg|eff|itm|pro|spl|sto|vef|vvc|wed)$/;

export function* spareFiles(layer: Layer, mod: Mod): Generator<PlacedFault> {
  const used = filesUsedBy(mod);
  for (const [path, file] of used ? mod.installer.files.all() : []) {
    if (used?.has(file) || !ONLY_FOR_THE_GAME.test(path)) continue;
    const message = "No component installs or reads it, so the game never gets it.";
    const hint = "Have the installer copy or compile it, or delete it if it is left over.";
    yield {
      rule: NEVER_INSTALLED,
      resource: { name: baseName(path), file, layer },
      message,
      hint,
      cause: parentOf(path),
    };
  }
}

/** Installers keep lists and marks of their own in `override`, under any name. */
const KEPT_BY_INSTALLERS = /^(2da|ids|ini|lua|menu|ttf|png|sql|glsl)$/;

export function* longNames(layer: Layer, { installation }: Run): Generator<PlacedFault> {
  for (const [name, { step, content }] of installation.resources) {
    const { length } = stemOf(name);
    if (length <= NAMING.longestName || installation.game.find(name)) continue;
    const isOwnUse = KEPT_BY_INSTALLERS.test(extensionOf(name)) || (content.text()?.length ?? Infinity) < 8;
    yield {
      rule: LONG_NAME,
      ...placeOf(layer, step, name),
      severity: isOwnUse ? "note" : "error",
      message: `It installs ${name}, whose name has ${length} characters. No field holds more than ${NAMING.longestName}, so the game never loads it.`,
      hint: "Install it under a shorter name.",
      cause: name,
    };
  }
}
