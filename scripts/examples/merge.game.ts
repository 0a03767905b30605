// Two content packs that grew from one table of placeables. Both claim row 2.

import { ROOT_ID } from "../../src/aurora/formats/gff/gff.ts";
import { writeJsonGff } from "../../src/aurora/formats/gff/json-write.ts";

const table = (...rows: readonly (readonly string[])[]): string => {
  const line = (label: string, cells: readonly string[]): string =>
    (label.padEnd(4) + cells.map((cell) => cell.padEnd(17)).join("")).trimEnd();
  const lines = rows.map((cells, at) => line(String(at), cells));
  return ["2DA V2.0", "", line("", ["Label", "ModelName", "Static"]), ...lines, ""].join("\r\n");
};

const BARREL = ["Barrel", "plc_barrel", "1"];
const CRATE = ["Crate", "plc_crate", "1"];
const PADDING = ["****", "****", "****"];

const lobsterPot = writeJsonGff({
  type: "UTP ",
  root: {
    id: ROOT_ID,
    fields: [
      { label: "Tag", type: "cexostring", value: "lobster_pot" },
      { label: "TemplateResRef", type: "resref", value: "lobster_pot" },
      { label: "Appearance", type: "dword", value: 2 },
    ],
  },
});

export const files = {
  "merge/base/placeables.2da": table(BARREL, CRATE, PADDING, PADDING),
  "merge/docks/placeables.2da": table(
    ["Barrel", "plc_barrel", "0"],
    CRATE,
    ['"Mooring post"', "dk_post", "1"],
    PADDING,
  ),
  "merge/fishery/placeables.2da": table(BARREL, ["Crate", "fs_crate", "1"], ['"Lobster pot"', "fs_pot", "0"], PADDING, [
    '"Drying net"',
    "fs_net",
    "1",
  ]),
  "merge/fishery/lobster_pot.utp.json": lobsterPot,
};
