import { factionOverview } from "../../aurora/factions/overview.ts";
import { ModscryError } from "../../core/errors.ts";
import { didYouMean } from "../../core/words.ts";
import { addExamples, type Define } from "../command.ts";
import { overviewText } from "./factions/overview-text.ts";
import { FACTIONS } from "./factions/words.ts";

interface Options {
  readonly all?: boolean;
  readonly csv?: boolean;
}

const SUBCOMMANDS = {
  show: "one faction: its feelings both ways, and its members",
  simulate: "what an attack, a theft, a killing or help does to reputation",
  add: "a new faction, as the toolset makes it",
  rename: "a new name, in the palettes too",
  set: "a feeling, or whether a faction is global",
  reassign: "move the members of a faction, or of a dangling id",
  remove: "delete a faction, and renumber the whole module",
  repair: "complete and clean a damaged faction file",
  import: "read back the matrix that --csv printed",
} as const;

type Subcommand = keyof typeof SUBCOMMANDS;

async function load(name: Subcommand): Promise<Define> {
  if (name === "show") return (await import("./factions/show.ts")).define;
  if (name === "simulate") return (await import("./factions/simulate.ts")).define;
  return (await import("./factions/edits.ts")).EDITS[name];
}

export const define: Define = (command, session) => {
  for (const [name, summary] of Object.entries(SUBCOMMANDS)) command.command(name).summary(summary);
  command
    .description("Shows who is hostile to whom in a module, what is in each faction, and the ids that name none.")
    .option("--all", "fold nothing away")
    .option("--csv", "print the matrix for a spreadsheet")
    .allowExcessArguments()
    .hook("preSubcommand", async (_, sub) => {
      for (const option of command.options) option.hideHelp();
      (await load(sub.name() as Subcommand))(sub, session);
    })
    .action(async ({ all = false, csv }: Options) => {
      const [stray] = command.args;
      if (stray !== undefined)
        throw new ModscryError("usage", `factions has no command "${stray}".`, {
          remedy:
            didYouMean(stray, Object.keys(SUBCOMMANDS)) ?? "Name a module with --in, or a faction after factions show.",
        });
      if (csv && session.options.json) throw new ModscryError("usage", "Give --csv or --json, not both.");
      const workspace = session.open(FACTIONS);
      if (csv) session.terminal.out((await import("../../aurora/factions/csv.ts")).factionsCsv(workspace));
      else session.answer(factionOverview(workspace), (answer) => overviewText(answer, { all }));
    });
  addExamples(
    command,
    "factions --in mymodule.mod",
    "factions show Smugglers --in mymodule.mod",
    "factions --csv --in mymodule.mod > factions.csv",
  );
};
