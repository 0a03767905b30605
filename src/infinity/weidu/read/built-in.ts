// The functions that come with WeiDU, as far as they install something or leave the open file alone.
import { baseName, stemOf } from "../../../core/paths.ts";
import { NO_CONTENT } from "./content.ts";
import { install } from "./install.ts";
import { plainPath } from "./mod-files.ts";
import { describeStep, type Run } from "./run.ts";
import type { Statement } from "./statements.ts";
import { HOLE, isKnown, withStars } from "./variables.ts";

type BuiltIn = (run: Run, statement: Statement, argument: (name: string) => string | undefined) => void;

/** Unpacks each file of one type in a folder into another type. */
function unpacking(argumentName: string, usualFolder: string, packed: string, unpacked: string): BuiltIn {
  return (run, statement, argument) => {
    const folder = plainPath(argument(argumentName) || run.variables.filledIn(`%MOD_FOLDER%/${usualFolder}`));
    for (const path of run.files.matching(`${folder}/${HOLE}.${packed}`))
      install(run, statement, `${stemOf(baseName(path))}.${unpacked}`, { ...run.files.read(path), ...NO_CONTENT });
  };
}

/** Converted translations keep their numbers, so they count as copies. */
const convertTranslations: BuiltIn = (run, _, argument) => {
  const [from, to] = [plainPath(argument("tra_path") ?? ""), plainPath(argument("out_path") ?? "")];
  if (to === "" || to === from) return;
  if (!isKnown(from + to)) return run.files.write(`${to}/${HOLE}`, NO_CONTENT, false);
  for (const path of run.files.matching(`${from}/${HOLE}`))
    run.files.write(to + path.slice(from.length), run.files.read(path) ?? NO_CONTENT, true);
};

export function changing(...names: string[]): (run: Run, statement: Statement) => void {
  return (run, statement) => {
    for (const name of names)
      run.installation.markPatched(name, `The installer changes ${withStars(name)} (${describeStep(statement)}).`);
  };
}

export const BUILT_IN: readonly (readonly [RegExp, BuiltIn])[] = [
  [/^HANDLE_AUDIO$/, unpacking("audio_path", "audio", "ogg", "wav")],
  [/^HANDLE_TILESETS$/, unpacking("tiz_path", "tiz", "tiz", "tis")],
  [/^HANDLE_CHARSETS$/, convertTranslations],
  [/^INSTALL_PVRZ$/, (run, statement) => install(run, statement, `mos${HOLE}.pvrz`, NO_CONTENT)],
  [/^(sc#addWmpAre|ADD_WORLDMAP|.*WORLDMAP_LINKS?)/i, changing("worldmap.wmp", "worldm25.wmp", "mastarea.2da")],
  [/^(SUBSTRING|GET_UNIQUE_FILE_NAME|FIND_FREE_PVRZ_INDEX|READ_SOUNDSET|tb#.*|\w+_OF_(FILESPEC|SPELL_\w+))$/, () => {}],
];
