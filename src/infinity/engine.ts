import { signatureOf } from "../core/bytes.ts";
import type { Engine } from "../core/engine.ts";
import { extensionOf } from "../core/paths.ts";
import { decodeFile, WESTERN } from "../core/text.ts";
import { isInfinityKey } from "./formats/key.ts";
import { isInfinitySav } from "./formats/sav.ts";
import { isEncrypted, parseInfinityTable } from "./formats/table.ts";
import { stackInfinity } from "./open/stack.ts";

const OWN_EXTENSIONS = new Set(["cre", "itm", "spl", "sto", "eff", "bcs", "wed", "gam", "chr", "cbf", "tp2"]);

/** For extensions that Aurora uses too. */
const OWN_SIGNATURES = new Map(
  Object.entries({
    are: /^AREAV/,
    dlg: /^DLG V1/,
    tlk: /^TLK V1/,
    bif: /^BIF[ C]V1\.0/,
    zip: /^PK/,
    mod: /^PK/,
  }),
);

export const infinity: Engine = {
  id: "infinity",
  title: "the Infinity Engine",
  ownsFile(name, open) {
    const extension = extensionOf(name);
    if (extension === "key") return isInfinityKey(open());
    if (extension === "2da") {
      const start = open().read(0, 512);
      return isEncrypted(start) || /2DA[\s,;"]*V1/i.test(decodeFile(start, WESTERN));
    }
    if (extension === "sav") return isInfinitySav(open());
    return OWN_EXTENSIONS.has(extension) || (OWN_SIGNATURES.get(extension)?.test(signatureOf(open())) ?? false);
  },
  ownsFolder(disk, folder) {
    const key = disk.file(folder, "chitin.key");
    return key !== undefined && isInfinityKey(disk.open(key));
  },
  stack: stackInfinity,
  parseTable: parseInfinityTable,
};
