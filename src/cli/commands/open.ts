import { packageFile } from "../../node/package-files.ts";
import { openInBrowser } from "../../node/serve/browser.ts";
import { serve } from "../../node/serve/server.ts";
import { addExamples, type Define, wholeNumber } from "../command.ts";
import { bold, dim } from "../text.ts";

export const define: Define = (command, session) => {
  command
    .description(
      "Shows --in in your browser as pictures, and follows changes on disk until you press Ctrl+C. " +
        "Only this computer can reach the page.",
    )
    .option("--port <number>", "the port to use; any free one without it", wholeNumber)
    .option("--no-browser", "only print the address")
    .action(async ({ port, browser }: { port?: number; browser: boolean }) => {
      const { in: paths = [], game, language, encoding } = session.options;
      const { url } = await serve(paths, { game, language, encoding }, port);
      session.answer({ url, page: packageFile("dist", "modscry.html") }, (shown) => [
        `The workbench is at ${bold(shown.url)}`,
        "Press Ctrl+C to stop it.",
        dim(`The same page works without modscry, double-clicked: ${shown.page}`),
      ]);
      const message = "No browser could be started. Paste the address into one.";
      if (browser) openInBrowser(url, () => session.notice({ kind: "found", message }));
    });
  addExamples(command, "open", "open --in mymodule.mod", 'open --in "C:\\Games\\Baldur\'s Gate II" --in mymod');
};
