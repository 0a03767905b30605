import { advice } from "../../../core/advice.ts";
import { UNREADABLE } from "../../../core/checks/run-checks.ts";
import type { Check, Rule } from "../../../core/finding.ts";
import type { Layer } from "../../../core/layer.ts";
import { groupBy } from "../../../core/maps.ts";
import { baseName } from "../../../core/paths.ts";
import { counted, grouped } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { type Mod, modOf } from "../mod-layer.ts";
import { follow, type Refusal } from "../read/follow.ts";
import { ANY_LANGUAGE } from "../read/variables.ts";
import { LONG_NAME, longNames, missingFiles, NEVER_INSTALLED, NOT_SHIPPED, spareFiles } from "./files.ts";
import { BAD_PATCH, badPatches, MISSING_RESOURCE } from "./patches.ts";
import { type PlacedFault, placeOf } from "./place.ts";
import { BAD_ROW, badRows } from "./rows.ts";
import { byteOrderMark, unreadable } from "./syntax.ts";
import { MISSING_TEXT, missingTexts } from "./translations.ts";

const REFUSED: Rule = {
  id: "weidu/will-not-install",
  severity: "warning",
  summary: "A mod needs another game, such as BGT or EET, or another mod, so nothing of it was checked.",
};

export const installerCheck: Check = {
  rules: [
    REFUSED,
    NOT_SHIPPED,
    NEVER_INSTALLED,
    LONG_NAME,
    MISSING_TEXT,
    BAD_ROW,
    MISSING_RESOURCE,
    BAD_PATCH,
    UNREADABLE,
  ],
  *survey(workspace) {
    for (const layer of workspace.layers) {
      const mod = layer.shipped && modOf(layer);
      // A statement in a loop or under ALWAYS is met many times.
      const alike = groupBy(mod ? faultsOf(workspace, layer, mod) : [], (fault) =>
        [fault.rule.id, fault.resource.file, fault.line, fault.cause].join(),
      );
      for (const [first] of alike.values()) yield first;
    }
  },
};

function* faultsOf(workspace: Workspace, layer: Layer, mod: Mod): Generator<PlacedFault> {
  const { installer, surroundings, chosen, followed } = mod;
  if (installer.failure) return yield unreadable(layer, installer.tp2, installer.failure);
  if (!followed.isComplete) return yield* missingFiles(layer, followed.run);
  const [refusal] = followed.refused;
  if (refusal && followed.installed.length === 0) return yield refused(workspace, layer, mod, refusal);

  noteUnknown(workspace, layer, installer.tp2);
  const { run } = follow(installer, surroundings, chosen ?? "all", ANY_LANGUAGE);
  for (const event of run.events)
    if (event.kind === "unreadable") yield unreadable(layer, event.step.file, event.error);
  for (const file of installer.codeFiles())
    yield* byteOrderMark(layer, file, installer.files.content(file).text() ?? "");
  yield* missingFiles(layer, followed.run);
  yield* missingFiles(layer, run);
  yield* longNames(layer, run);
  yield* badRows(workspace, layer, followed.run);
  yield* badPatches(workspace, layer, followed.run);
  yield* missingTexts(layer, installer, run);
  yield* spareFiles(layer, mod);
}

/** A clean report must not pass for a word on what was not followed. */
function noteUnknown(workspace: Workspace, layer: Layer, file: string): void {
  const names = [...layer.names()];
  const unknown = names.filter((name) => layer.whyUnknown?.(name) !== undefined).length;
  const message = `${grouped(unknown)} of its ${counted(names.length, "resource")} ${unknown === 1 ? "is" : "are"} patched in ways that were not followed. Findings there are notes, which --notes shows.`;
  if (unknown > 0) workspace.notify({ kind: "assumed", file, message });
}

function refused({ game }: Workspace, layer: Layer, { installer, chosen }: Mod, { step }: Refusal): PlacedFault {
  const line = installer.files.content(step.file).text()?.split("\n")[step.line - 1] ?? "";
  const demand = line
    .replace(/\/[/*].*/, "")
    .replace(/[^ -~]+| +/g, " ")
    .trim()
    .slice(0, 200);
  return {
    rule: REFUSED,
    ...placeOf(layer, step),
    message: `WeiDU would install ${chosen ? "none of those components" : "none of this mod"} on ${game.title} as it is here, so it was not checked. It stops at: ${demand}`,
    hint: advice("Name a game that it is made for with", "--in", ", or leave the game out."),
    cause: baseName(installer.tp2).toLowerCase(),
  };
}
