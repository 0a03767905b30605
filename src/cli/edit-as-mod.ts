// An edit of a Baldur's Gate game is best made as a mod, which WeiDU can put in order with the others and take out again.
import type { Command } from "commander";
import { attempt, ModscryError } from "../core/errors.ts";
import type { Plan } from "../core/plan.ts";
import { listed } from "../core/words.ts";
import type { Workspace } from "../core/workspace.ts";
import { weiduMod } from "../infinity/weidu/write/mod.ts";
import { bypassesWeidu, planPatches } from "../infinity/weidu/write/plan-patches.ts";
import { libraryPath } from "../node/disk-files.ts";
import { addForceOption, type CreateOptions, createFiles, type EditOptions, finishEdit } from "./edit.ts";
import type { Session } from "./session.ts";
import { bold, green, wrapped, yellow } from "./text.ts";

export interface ModOptions extends EditOptions, CreateOptions {
  readonly output?: string;
}

export function addModOption(command: Command): Command {
  return addForceOption(
    command.option("-o, --output <folder>", "write the changes as a WeiDU mod, and leave the game alone"),
  );
}

/** As `finishEdit`, but with `-o` the plan becomes a mod. */
export function finishEditOrMod(
  session: Session,
  edit: (workspace: Workspace, asPatch: boolean) => Plan,
  options: ModOptions,
): void {
  const opened = session.open();
  const { output, write } = options;
  if (output === undefined) {
    const plan = edit(opened, false);
    const fits = bypassesWeidu(opened, plan) && !(attempt(() => planPatches(opened, plan)) instanceof ModscryError);
    const offer = write
      ? "WeiDU manages this game, and its next reinstall may undo this. To keep it, undo it and use -o FOLDER, which writes it as a mod."
      : "WeiDU manages this game, so the better way is -o FOLDER, which writes this as a mod. A reinstall may undo --write.";
    finishEdit(session, fits ? { ...plan, warnings: [offer, ...plan.warnings] } : plan, options);
    return;
  }
  opened.requireEngine("infinity", "WeiDU");
  if (write)
    throw new ModscryError("usage", "-o writes a mod, and --write changes the files themselves.", {
      remedy: "Give one of them.",
    });
  const plan = edit(opened, true);
  const notes = plan.changes.flatMap(({ resource, details }) => details.map((detail) => `${resource}: ${detail}`));
  const content = {
    title: plan.description,
    notes,
    patches: planPatches(opened, plan),
    encoding: opened.encoding,
  };
  const outputs = plan.changes.length > 0 ? weiduMod(libraryPath(output).replace(/\/+$/, ""), content) : [];
  if (outputs.length > 0) createFiles(session, `Write the mod ${output}.`, outputs, options);
  const answer = {
    description: plan.description,
    changes: notes,
    warnings: plan.warnings,
    files: outputs.map(({ file }) => file),
  };
  session.answer(answer, ({ description, changes, warnings, files }) => [
    bold(description),
    "",
    changes.map((line) => `  ${line}`),
    warnings.map((warning) => ["", wrapped(`${yellow("Warning:")} ${warning}`)]),
    files.length > 0
      ? ["", wrapped(`Wrote ${listed(files)}. Put its folder in the game's, and install it with WeiDU.`).map(green)]
      : "There is nothing to change.",
  ]);
}
