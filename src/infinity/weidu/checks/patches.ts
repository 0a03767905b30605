import { attempt, ModscryError } from "../../../core/errors.ts";
import type { Rule } from "../../../core/finding.ts";
import type { Layer } from "../../../core/layer.ts";
import { extensionOf, stemOf } from "../../../core/paths.ts";
import { didYouMean, grouped } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { keywordsNear } from "../read/keywords.ts";
import type { Event, Run } from "../read/run.ts";
import { withStars } from "../read/variables.ts";
import { type PlacedFault, placeOf } from "./place.ts";

export const MISSING_RESOURCE: Rule = {
  id: "weidu/missing-resource",
  severity: "error",
  summary:
    "An installer patches a resource that the game does not have, or gives a record an item or script that is not there.",
  needsGameIndex: true,
};

export const BAD_PATCH: Rule = {
  id: "weidu/bad-patch",
  severity: "error",
  summary:
    "A patch writes past the end of its file or to a cell that is not there, or its keyword is misspelt, so the install fails.",
};

/** Only what surely happens is reported: a condition that was not worked out may be the very guard against it. */
export function* badPatches(workspace: Workspace, layer: Layer, run: Run): Generator<PlacedFault> {
  for (const event of run.events) {
    const fault = event.certain || event.kind === "misspelt" ? faultOf(workspace, run, event) : undefined;
    if (fault) yield { ...fault, ...placeOf(layer, event.step) };
  }
}

function faultOf(workspace: Workspace, { installation }: Run, event: Event): Omit<PlacedFault, "resource"> | undefined {
  const missing = (name: string, message: string, otherwise: string) => {
    const hint = didYouMean(name, workspace.names(extensionOf(name))) ?? otherwise;
    return { rule: MISSING_RESOURCE, message, hint, cause: name };
  };
  switch (event.kind) {
    case "absent":
      return missing(
        event.name,
        `COPY_EXISTING needs ${event.name}, which the game does not have by then, so the install fails.`,
        "Correct the name, or add IF_EXISTS.",
      );
    case "name": {
      const { name, holder, isFollowed } = event;
      // In a record that was followed to the end, the record's own checks find it.
      if (installation.has(name) !== false || (isFollowed && installation.whyUnknown(holder) === undefined))
        return undefined;
      if (isPlaceholder(workspace, stemOf(name))) return undefined;
      const fault = missing(
        name,
        `It gives ${withStars(holder)} ${name}, which does not exist.`,
        "Correct the name, or install the file.",
      );
      return { ...fault, severity: isFollowed ? "warning" : "error" };
    }
    case "outside": {
      const { holder, offset, size } = event;
      const message = `It writes at 0x${offset.toString(16)}, but ${holder} has only ${grouped(size)} bytes, so the install fails.`;
      return { rule: BAD_PATCH, message, hint: "Correct the offset.", cause: `${holder} ${offset}` };
    }
    case "no-cell": {
      const { table, row, column, width } = event;
      const message = `SET_2DA_ENTRY finds no row ${row}, column ${column} among the lines of ${table} that have ${width} words or more, so the install fails.`;
      const hint = "Both count from 0, and a row's label is its column 0.";
      return { rule: BAD_PATCH, message, hint, cause: `${table} ${row} ${column}` };
    }
    case "misspelt": {
      const hint = didYouMean(event.word, keywordsNear(event.word)) ?? "Correct it.";
      return { rule: BAD_PATCH, message: `WeiDU has no ${event.word}, so the install fails.`, hint, cause: event.word };
    }
    default:
      return undefined;
  }
}

/** A treasure placeholder needs no file. */
function isPlaceholder(workspace: Workspace, stem: string): boolean {
  const named = attempt(() => workspace.findTable("rndtres")?.findRow(stem));
  return stem.startsWith("rnd") || named instanceof ModscryError || named !== undefined;
}
