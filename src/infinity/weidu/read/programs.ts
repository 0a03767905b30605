// The mod's files that a shell command may use.
import { namesFitting } from "../../../core/references/matching.ts";
import { knownText } from "./content.ts";
import { plainPath } from "./mod-files.ts";
import type { Run } from "./run.ts";
import { HOLE, patternOf, withStars } from "./variables.ts";

const SHELL_SCRIPT = /\.(bat|cmd|command|ps1|sh)$/;
const VARIABLE = /%%~?\w+|%~?\w*\d|%\w+%|\$\{?\w+\}?/g;

/** Any word may name a file or a folder, from whichever folder the command has gone to. Its scripts are read too. */
export function readFilesOf({ files }: Run, command: string): void {
  const fitting = namesFitting([...files.shipped.all().keys(), ...files.written.keys()]);
  const words = new Set(wordsIn(command));
  for (const word of words) {
    const pattern = new RegExp(`(?:^|/)${patternOf(word).source.slice(1, -1)}(?:/|$)`, "is");
    for (const path of fitting(`*${withStars(word)}*`).filter((each) => pattern.test(each))) {
      const content = files.read(path);
      if (SHELL_SCRIPT.test(path)) for (const each of wordsIn(knownText(content) ?? "")) words.add(each);
    }
  }
}

/** With holes for wildcards. A word that is only a variable stands for another word, as in a loop. */
function wordsIn(text: string): string[] {
  const words = text
    .replace(/^\s*(@?rem\b|#|::).*/gim, "")
    .replace(VARIABLE, HOLE)
    .split(/[\s"'()=,;<>|&]+/);
  return words
    .map((word) => plainPath(word).replace(/^(\.\.\/)+/, ""))
    .filter((word) => word.replaceAll(HOLE, "") !== "")
    .map((word) => word.replace(/[*?]/g, HOLE));
}
