import type { Command } from "commander";
import { importFactionsCsv } from "../../../aurora/factions/csv.ts";
import {
  type AddFactionOptions,
  type AreaOptions,
  addFaction,
  renameFaction,
  setFactionGlobal,
  setStandings,
} from "../../../aurora/factions/edits.ts";
import { type RemoveFactionOptions, reassignFaction, removeFaction } from "../../../aurora/factions/renumber.ts";
import { repairFactions } from "../../../aurora/factions/repair.ts";
import { ModscryError } from "../../../core/errors.ts";
import { Disk } from "../../../core/files.ts";
import type { Plan } from "../../../core/plan.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { diskFiles, libraryPath } from "../../../node/disk-files.ts";
import { find } from "../../../operations/edits/find.ts";
import type { Selection } from "../../../operations/edits/select.ts";
import { addExamples, type Define, wholeNumber } from "../../command.ts";
import { addWriteOption, type EditOptions, finishEdit } from "../../edit.ts";
import type { Session } from "../../session.ts";
import { WHERE } from "../references/selection.ts";
import { FACTIONS } from "./words.ts";

const A_FACTION = "a faction's name or id";
const MISSING_AREAS = ["--allow-missing-areas", "go on although module.ifo lists areas that are absent"] as const;

/** Makes a command an edit. `plan` gets the workspace, then the command's arguments and options. */
function planning<Given extends unknown[]>(
  command: Command,
  session: Session,
  plan: (workspace: Workspace, ...given: Given) => Plan,
): void {
  addWriteOption(command).action((...given: unknown[]) => {
    finishEdit(session, plan(session.open(FACTIONS), ...(given.slice(0, -1) as Given)), command.opts<EditOptions>());
  });
}

const add: Define = (command, session) => {
  command
    .description("Adds a faction that starts with its parent's feelings, exactly as the toolset does.")
    .argument("<name>", "the new faction's name")
    .requiredOption("--parent <faction>", "the faction to copy the feelings of")
    .option("--no-global", "what is done to one member leaves the others unmoved")
    .option(...MISSING_AREAS);
  planning<[string, AddFactionOptions]>(command, session, addFaction);
  addExamples(command, "factions add Gulls --parent Hostile --in mymodule.mod --write");
};

const rename: Define = (command, session) => {
  command
    .description("Renames a faction, in the palettes too.")
    .argument("<old>", A_FACTION)
    .argument("<new>", "its new name");
  planning<[string, string]>(command, session, renameFaction);
  addExamples(command, 'factions rename Rats "Bilge Rats" --in mymodule.mod --write');
};

interface SetOptions {
  readonly mutual?: boolean;
  readonly global?: boolean;
}

const set: Define = (command, session) => {
  command
    .description("Sets how one faction feels about another, or whether a faction is global.")
    .argument("<perceiver>", "the faction that has the feeling")
    .argument("[subject]", "the faction that it is about")
    .argument("[value]", "0 to 10 is hostile, 90 to 100 friendly", wholeNumber)
    .option("--mutual", "set both directions")
    .option("--global", "what is done to one member moves the whole faction")
    .option("--no-global", "what is done to one member leaves the others unmoved");
  planning(
    command,
    session,
    (workspace, perceiver: string, subject?: string, value?: number, { mutual, global }: SetOptions = {}) => {
      if (global !== undefined && subject === undefined && !mutual)
        return setFactionGlobal(workspace, perceiver, global);
      if (global === undefined && subject !== undefined && value !== undefined)
        return setStandings(workspace, [{ perceiver, subject, value, mutual }]);
      throw new ModscryError(
        "usage",
        "Give either two factions and a value, or one faction and --global or --no-global.",
      );
    },
  );
  addExamples(
    command,
    "factions set Cats Rats 0 --mutual --write",
    "factions set Smugglers PC 50 --write",
    "factions set Cats --global --write",
  );
};

const reassign: Define = (command, session) => {
  command
    .description("Moves every blueprint and placed object of one faction, or of a dangling id, to another faction.")
    .argument("<from>", `${A_FACTION}, or a dangling id`)
    .argument("<to>", A_FACTION)
    .option(...WHERE)
    .option(...MISSING_AREAS);
  planning<[string, string, AreaOptions & Selection]>(command, session, (workspace, from, to, options) => {
    const only = options.where && find(workspace, "*.ut[cdept]", { where: options.where, placed: true }).matches;
    return reassignFaction(workspace, from, to, { ...options, only });
  });
  addExamples(command, "factions reassign 83 Commoner --in mymodule.mod --write");
};

const remove: Define = (command, session) => {
  command
    .description("Removes a faction, and renumbers the later ones in every blueprint and area.")
    .argument("<name>", A_FACTION)
    .option("--into <faction>", "the faction that its members join")
    .option(...MISSING_AREAS);
  planning<[string, RemoveFactionOptions]>(command, session, removeFaction);
  addExamples(command, "factions remove Rats --into Hostile --in mymodule.mod --write");
};

const repair: Define = (command, session) => {
  command.description("Completes a damaged faction file, and drops its repeated and stray entries.");
  planning(command, session, repairFactions);
  addExamples(command, "factions repair --in mymodule.mod --write");
};

const importCsv: Define = (command, session) => {
  command
    .description("Sets the feelings in a CSV, in which each row is how one faction feels about each column.")
    .argument("<file>", "a CSV such as factions --csv prints; - for stdin");
  planning(command, session, (workspace, file: string) => {
    if (file === "-") return importFactionsCsv(workspace, session.terminal.readInput());
    const [disk, path] = [new Disk(diskFiles), libraryPath(file)];
    return importFactionsCsv(workspace, disk.read(disk.locate(path) ?? path), path);
  });
  addExamples(command, "factions --csv > factions.csv", "factions import factions.csv --write");
};

export const EDITS = { add, rename, set, reassign, remove, repair, import: importCsv };
