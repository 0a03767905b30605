import { parts } from "../../aurora/phenotypes/parts.ts";
import { addExamples, type Define, wholeNumber } from "../command.ts";
import { partsText } from "./parts/parts-text.ts";

export const define: Define = (command, session) => {
  command
    .description("Shows the model and texture that a body part or a whole creature loads, and every name tried.")
    .argument("<name>", "a part such as pfo5_chest017, a blueprint, a .bic file, or AREA/TAG")
    .option("--phenotype <row>", "use this phenotype, as SetPhenoType would", wholeNumber)
    .option("--all", "show every name tried, for each part of a creature")
    .action((argument: string, options: { phenotype?: number; all?: boolean }) => {
      const { workspace, name } = session.openFor(argument, {
        engine: "aurora",
        name: "A body part",
        dependsOnGame: true,
      });
      session.answer(parts(workspace, name, options), (answer) => partsText(answer, options));
    });
  addExamples(
    command,
    "parts pfo5_chest017 --in mymodule.mod",
    "parts guard.utc --phenotype 3 --in mymodule.mod",
    "parts market/GUARD --all --in mymodule.mod",
    "parts hero.bic --game nwn",
  );
};
