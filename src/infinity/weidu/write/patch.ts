import { ModscryError } from "../../../core/errors.ts";
import { quoted } from "./quote.ts";
import { tableFunctionsFor } from "./table-functions.ts";

/** Changes to one resource, in WeiDU's language. */
export interface Patch {
  readonly resource: string;
  /** What follows `COPY_EXISTING`, a line each. */
  readonly lines: readonly string[];
  /** The functions that it calls, other than those for tables. */
  readonly definitions?: readonly string[];
}

/** Patches as actions that can stand in any component, after the functions that they need. */
export function patchText(patches: readonly Patch[]): string {
  const actions = patches
    .filter(({ lines }) => lines.length > 0)
    .map(({ resource, lines }) => {
      if (/%.+%/.test(resource)) throw notPatchable(resource, "WeiDU would take part of its name for a variable");
      return [`COPY_EXISTING ${quoted(resource)} ~override~`, ...lines.map((line) => `  ${line}`), "BUT_ONLY"].join(
        "\n",
      );
    });
  const definitions = new Set(patches.flatMap((patch) => patch.definitions ?? []));
  return [...tableFunctionsFor(actions.join("\n")), ...definitions, ...actions].map((part) => `${part}\n`).join("\n");
}

export function notPatchable(resource: string, why: string): ModscryError {
  return new ModscryError("unsupported", `This change cannot be written as a patch: ${why}.`, {
    file: resource,
    remedy: "Leave that part out, and write it by hand.",
  });
}
