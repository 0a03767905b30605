// How every command that changes or creates files behaves.

import type { Command } from "commander";
import type { Output } from "../core/output.ts";
import { assemble } from "../core/output.ts";
import { baseName } from "../core/paths.ts";
import { type Change, type Plan, placeOf } from "../core/plan.ts";
import { counted } from "../core/words.ts";
import { apply } from "../node/apply.ts";
import { unfinishedWrite } from "../node/commit.ts";
import type { PastWrite } from "../node/history.ts";
import { toolsetWarnings } from "../node/toolset.ts";
import { writeFiles } from "../node/write-files.ts";
import { moreLine } from "./answer-text.ts";
import type { Session } from "./session.ts";
import { bold, dim, green, type Lines, wrapped, yellow } from "./text.ts";

export interface EditOptions {
  readonly write?: boolean;
  readonly all?: boolean;
}

/** Every change to something that exists is shown. New files, which can run to thousands, fold after this many. */
const NEW_FILES_SHOWN = 20;

export function addWriteOption(command: Command): Command {
  return command.option("--write", "make the changes; without it they are only shown");
}

/** Shows a plan, and applies it if `--write` was given. `extra` adds fields to the JSON. */
export function finishEdit(
  session: Session,
  plan: Plan,
  { write = false, all = false }: EditOptions,
  extra: object = {},
): void {
  const warnings = [...plan.warnings, ...toolsetWarnings(plan)];
  if (write && session.readsInterruptedWrite) throw unfinishedWrite();
  if (write) apply(plan, { onProgress: session.terminal.progress });
  const changes = plan.changes.map(({ resource, layer, file, inArchive, before, removed, renamedFrom, details }) => ({
    ...{ resource, layer, file, inArchive },
    isNew: before === null,
    isRemoved: removed === true,
    ...(renamedFrom && { renamedFrom }),
    details,
  }));
  const answer = { description: plan.description, written: write && changes.length > 0, changes, warnings, ...extra };
  session.answer(answer, (shown): Lines => {
    const files = counted(new Set(changes.map((change) => change.file)).size, "file");
    const added = shown.changes.filter(({ isNew, renamedFrom }) => isNew && !renamedFrom);
    const folded = new Set(all ? [] : added.slice(NEW_FILES_SHOWN));
    const formerNames = new Set(shown.changes.map(({ renamedFrom }) => renamedFrom && placeOf(renamedFrom)));
    return [
      bold(shown.description),
      "",
      shown.changes
        .filter((change) => !folded.has(change) && !(change.isRemoved && formerNames.has(placeOf(change))))
        .map((change) => [headingOf(change), change.details.map((detail) => `  ${detail}`)]),
      moreLine(folded.size),
      shown.warnings.length > 0 && ["", shown.warnings.map((warning) => wrapped(`${yellow("Warning:")} ${warning}`))],
      changes.length + warnings.length > 0 && "",
      changes.length === 0
        ? "There is nothing to change."
        : write
          ? green(`Wrote ${files}. modscry undo reverses it.`)
          : `Nothing was written. Add --write to change ${files}.`,
    ];
  });
}

interface ShownChange extends Pick<Change, "file" | "resource" | "inArchive" | "renamedFrom"> {
  readonly isNew: boolean;
  readonly isRemoved: boolean;
}

function headingOf({ file, resource, inArchive, isNew, isRemoved, renamedFrom }: ShownChange): string {
  const formerName = renamedFrom && (inArchive ? renamedFrom.resource : baseName(renamedFrom.file));
  const note = formerName ? `was ${formerName}` : isRemoved ? "removed" : isNew && "new";
  return `${inArchive ? `${file}(${resource})` : file}${note ? dim(`  ${note}`) : ""}`;
}

export interface CreateOptions {
  readonly force?: boolean | undefined;
}

export function addForceOption(command: Command): Command {
  return command.option("--force", "replace files that exist; undo reverses it");
}

/** Writes a command's results, all or none. The file `-` is stdout. */
export function createFiles(
  session: Session,
  description: string,
  outputs: readonly Output[],
  { force }: CreateOptions,
): PastWrite | undefined {
  if (session.readsInterruptedWrite) throw unfinishedWrite();
  const onDisk = outputs.filter(({ file }) => file !== "-");
  const write = writeFiles(description, onDisk, { replace: force, onProgress: session.terminal.progress });
  for (const output of outputs) if (output.file === "-") session.terminal.out(assemble(output.pieces()));
  return write;
}
