import { are, install, numbered, twoDa } from "../scripts/examples/infinity/write.ts";
import { folderOf } from "./generate.ts";

const [MODS, COMPONENTS_EACH, FILES_EACH] = [200, 5, 40];
const LISTS = ["args", "readln", "tlkpath", "move", "other"];

/** A game as WeiDU leaves it after 1,000 components. Each writes 40 files, and every tenth sets a cell of `rndtreas`. */
export function moddedInstall(): string {
  const cells = Array.from({ length: 9 }, () => Array<string>(19).fill("001"));
  const table = (): string =>
    twoDa(
      numbered(2, 20),
      cells.map((row, at) => `ROW${at} ${row.join(" ")}`),
    );
  const files: Record<string, Uint8Array | string> = install({ "oh6000.are": are(), "rndtreas.2da": table() });
  const log: string[] = [];
  for (let at = 0; at < MODS * COMPONENTS_EACH; at++) {
    const [mod, number] = [`mod${Math.floor(at / COMPONENTS_EACH)}`, (at % COMPONENTS_EACH) * 10];
    const folder = `${mod}/backup/${number}`;
    const written = Array.from({ length: FILES_EACH }, (_, each) => `f${(at * 7 + each * 131) % 20_000}.itm`);
    if (at % 10 === 0) {
      files[`${folder}/rndtreas.2da`] = table();
      cells[(at / 10) % 9]?.splice((at / 10) % 19, 1, `ITEM${at}`);
      written.push("rndtreas.2da");
    }
    log.push(`~${mod}/setup-${mod}.tp2~ #0 #${number} // Component ${at}: 1.0`.toUpperCase());
    files[`${mod}/setup-${mod}.tp2`] =
      `BACKUP ~${mod}/backup~\nAUTHOR ~~\n${"PRINT ~A line of a long installer.~\n".repeat(1000)}`;
    files[`${folder}/UNINSTALL.${number}`] = written.map((name) => `override/${name}\n`).join("");
    files[`${folder}/MAPPINGS.${number}`] = written
      .map((name) => `override/${name}TB#"SPACE"${folder}/${name}\n`)
      .join("");
    for (const list of LISTS) files[`${folder}/${list.toUpperCase()}.${number}`] = "";
    for (const name of written) files[`override/${name}`] = "";
  }
  return folderOf({ ...files, "override/rndtreas.2da": table(), "WeiDU.log": log.join("\n") });
}
