import { factionOverview } from "../../aurora/factions/overview.ts";
import { addExamples, type Define } from "../command.ts";
import { overviewText } from "./factions/overview-text.ts";
import { FACTIONS } from "./factions/words.ts";

export const define: Define = (command, session) => {
  command
    .description("Shows who is hostile to whom in a module, what is in each faction, and the ids that name none.")
    .option("--all", "fold nothing away")
    .action(({ all = false }: { all?: boolean }) => {
      session.answer(factionOverview(session.open(FACTIONS)), (answer) => overviewText(answer, { all }));
    });
  addExamples(command, "factions --in mymodule.mod");
};
