import { signatureOf } from "../core/bytes.ts";
import type { Engine } from "../core/engine.ts";
import { extensionOf } from "../core/paths.ts";
import { decodeFile, WESTERN } from "../core/text.ts";
import { isErf } from "./formats/erf/erf.ts";
import { isAuroraKey } from "./formats/key.ts";
import { isGffName } from "./formats/resource-types.ts";
import { parseAuroraOutline, parseAuroraTable } from "./formats/table.ts";
import { isModuleFolder, isUserFolder } from "./open/inputs.ts";
import { isProject, isProjectConfig } from "./open/nasher-project.ts";
import { stackAurora } from "./open/stack.ts";

const OWN_EXTENSIONS = new Set(["hak", "erf", "nwm", "mdl", "nss", "ncs", "dds", "mtr"]);

/** For extensions that the Infinity Engine uses too. */
const OWN_SIGNATURES = new Map(
  Object.entries({
    are: /^ARE V3/,
    dlg: /^DLG V3/,
    gui: /^GUI V3/,
    tlk: /^TLK V3/,
  }),
);

export const aurora: Engine = {
  id: "aurora",
  title: "Neverwinter Nights",
  ownsFile(name, open) {
    const extension = extensionOf(name);
    if (extension === "key") return isAuroraKey(open());
    if (extension === "2da") return /2DA[\s,;"]*V2/i.test(decodeFile(open().read(0, 512), WESTERN));
    if (extension === "mod") return !signatureOf(open()).startsWith("PK");
    // The other engine's save has a name where an archive has the size of its description.
    if (extension === "sav") return isErf(open()) && open().read(12, 4).includes(0);
    if (/\.tlk\.json$/i.test(name)) return !decodeFile(open().read(0, 200), WESTERN).includes('"version"');
    const signature = OWN_SIGNATURES.get(extension);
    if (signature) return signature.test(signatureOf(open()));
    return OWN_EXTENSIONS.has(extension) || isGffName(name.replace(/\.json$/i, "")) || isProjectConfig(name);
  },
  ownsFolder(disk, folder) {
    const key = disk.file(folder, "chitin.key");
    if (key) return isAuroraKey(disk.open(key));
    if (disk.file(folder, "data/nwn_base.key")) return true;
    return isProject(disk, folder) || isModuleFolder(disk, folder) || isUserFolder(disk, folder);
  },
  stack: stackAurora,
  parseTable: parseAuroraTable,
  parseOutline: parseAuroraOutline,
};
