import { addPhenotype, type NewPhenotype } from "../../../aurora/phenotypes/add.ts";
import { readScale } from "../../../aurora/phenotypes/scaling.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { libraryPath } from "../../../node/disk-files.ts";
import { type EditOptions, finishEdit } from "../../edit.ts";
import type { Session } from "../../session.ts";

export interface AddOptions extends Omit<NewPhenotype, "label" | "scale">, EditOptions {
  readonly scale?: readonly string[];
}

export function runAdd(session: Session, workspace: Workspace, label: string, options: AddOptions): void {
  const output = libraryPath(options.output);
  const plan = addPhenotype(workspace, { ...options, label, output, scale: options.scale?.map(readScale) });
  const { description, changes, warnings, ...facts } = plan;
  // A new folder or hak puts nothing at risk, so it is made at once.
  const write = options.write || workspace.disk.locate(output) === undefined;
  finishEdit(session, { description, changes, warnings }, { ...options, write }, facts);
}
