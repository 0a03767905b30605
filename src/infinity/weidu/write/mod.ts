import { attempt, ModscryError } from "../../../core/errors.ts";
import { type Output, outputOf } from "../../../core/output.ts";
import { baseName, joinPath } from "../../../core/paths.ts";
import { encodeText, WESTERN } from "../../../core/text.ts";
import { type Patch, patchText } from "./patch.ts";
import { comment, quoted, quotedTitle } from "./quote.ts";

export interface ModContent {
  /** The name of its one component, as WeiDU shows it. */
  readonly title: string;
  /** Comments for the top of the TP2, a line each. */
  readonly notes?: readonly string[] | undefined;
  readonly patches: readonly Patch[];
  /** The code page that the patched files were read in. */
  readonly encoding?: string | undefined;
}

/** A complete mod, named after its folder. WeiDU installs it once that folder lies in the game's. */
export function weiduMod(folder: string, { title, notes = [], patches, encoding = WESTERN }: ModContent): Output[] {
  const name = baseName(folder).toLowerCase();
  if (!/^[\w#!][\w#!.-]*$/.test(name) || name === "override")
    throw new ModscryError("usage", `"${baseName(folder)}" cannot be the name of a mod.`, {
      remedy: "Name a new folder, with letters, digits, - and _ only.",
    });
  const header = [
    ...notes.map((note) => comment(shown(note.replaceAll("→", "->"), encoding))),
    `BACKUP ${quoted(`weidu_external/backup/${name}`)}`,
    "AUTHOR ~written with modscry~",
    "",
    `BEGIN ${quotedTitle(shown(title, encoding))}`,
  ];
  const text = `${header.join("\n")}\n\n${patchText(patches)}`.replaceAll("\n", "\r\n");
  return [outputOf(joinPath(folder, `setup-${name}.tp2`), encodeText(text, encoding))];
}

/** Words for people, such as an item's name, must not stop the mod where the code page lacks one of their letters. */
function shown(text: string, encoding: string): string {
  return text.replace(/[^\0-~]/gu, (letter) =>
    attempt(() => encodeText(letter, encoding)) instanceof Error ? "?" : letter,
  );
}
