import { factionOverview } from "../../aurora/factions/overview.ts";
import { parts } from "../../aurora/phenotypes/parts.ts";
import { loot } from "../../infinity/loot/loot.ts";
import { libraryPath } from "../../node/disk-files.ts";
import { open } from "../../node/open.ts";
import { packageFile } from "../../node/package-files.ts";
import { addExamples, type Define } from "../command.ts";
import { bold, cyan, dim, type Lines } from "../text.ts";
import { overviewText } from "./factions/overview-text.ts";
import { lootText } from "./loot/loot-text.ts";
import { partsText } from "./parts/parts-text.ts";

const [PLACEHOLDER, PART] = ["rndtre02", "pfo5_chest002"];
const HOW_TO_INSTALL = "To get the modscry command, run: npm install --global --install-links .";

export const define: Define = (command, session) => {
  command.description("Answers three questions about the tiny example games that come with modscry.").action(() => {
    const folder = libraryPath(packageFile("examples"));
    // Without a host, so that the games on this computer play no part.
    const example = (...names: readonly string[]) =>
      open(
        names.map((name) => `${folder}/${name}`),
        { host: undefined },
      );
    const nwn = example("aurora/game", "aurora/module");
    const answers = {
      folder,
      loot: loot(example("infinity"), PLACEHOLDER),
      factions: factionOverview(nwn),
      parts: parts(nwn, PART),
    };
    session.answer(answers, (shown) => {
      const within = (name: string): string =>
        /[^\w./:-]/.test(shown.folder) ? `--in "${shown.folder}/${name}"` : `--in ${shown.folder}/${name}`;
      return [
        step("What does this treasure roll give?", `loot ${PLACEHOLDER} ${within("infinity")}`, lootText(shown.loot)),
        step("Who attacks whom?", `factions ${within("aurora/module")}`, overviewText(shown.factions)),
        step(
          "Which model and texture does this body load?",
          `parts ${PART} ${within("aurora/game")}`,
          partsText(shown.parts),
        ),
        bold(cyan("━━ What next?")),
        `See it as pictures:  modscry open ${within("infinity")}`,
        "Try your own files:  modscry check --in PATH",
        "List the commands:   modscry --help",
        process.env.npm_lifecycle_event === "start" ? ["", HOW_TO_INSTALL] : [],
      ];
    });
  });
  addExamples(command, "demo");
};

function step(question: string, commandLine: string, answer: Lines): Lines {
  return [bold(cyan(`━━ ${question}`)), dim(`modscry ${commandLine}`), "", answer, "", ""];
}
