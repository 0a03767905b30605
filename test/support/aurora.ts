import { installFiles, writeTalkTable } from "../../scripts/examples/aurora/install.ts";
import { writeErf } from "../../src/aurora/formats/erf/write.ts";
import { ROOT_ID } from "../../src/aurora/formats/gff/gff.ts";
import { writeBinaryGff } from "../../src/aurora/formats/gff/write.ts";
import { assemble } from "../../src/core/output.ts";
import { bytesOf } from "./files.ts";

/** A table whose one cell says where it came from. */
export const marked = (mark) => `2DA V2.0\n\n From\n0 ${mark}\n`;

export const erf = (entries, name = "x.hak") =>
  assemble(
    writeErf(
      name,
      Object.entries(entries).map(([name, content]) => ({ name, read: () => bytesOf(content) })),
    ),
  );

export function moduleIfo({ haks = [], talk = "", oldHak = "" } = {}) {
  const text = (label, value) => ({ label, type: "cexostring", value });
  const list = {
    label: "Mod_HakList",
    type: "list",
    value: haks.map((hak) => ({ id: 8, fields: [text("Mod_Hak", hak)] })),
  };
  return writeBinaryGff({
    type: "IFO ",
    root: { id: ROOT_ID, fields: [text("Mod_CustomTlk", talk), text("Mod_Hak", oldHak), list] },
  });
}

/** A KEY under any name, and its one BIF, by path under `root`. */
export function keyAndBif(root, keyPath, bifName, resources) {
  const { "data/nwn_base.key": key, [`data/${bifName}.bif`]: bif } = installFiles({ [bifName]: resources });
  return { [`${root}/${keyPath}`]: key, [`${root}/data/${bifName}.bif`]: bif };
}

export const eeInstall = (resources) => keyAndBif("game", "data/nwn_base.key", "base", resources);

export function talkTable(strings, language = 0) {
  const talk = writeTalkTable(strings);
  talk[8] = language;
  return talk;
}
