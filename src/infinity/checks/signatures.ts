// Files that modscry does not read further must at least start as their type does (IESDP).
import { UNREADABLE } from "../../core/checks/run-checks.ts";
import type { Check } from "../../core/finding.ts";
import { extensionOf } from "../../core/paths.ts";
import { latin1 } from "../../core/text.ts";

const SIGNATURES: Readonly<Record<string, string>> = {
  bam: "BAM",
  chu: "CHU",
  mos: "MOS",
  tlk: "TLK",
  wed: "WED",
};

export const signatures: Check = {
  rules: [UNREADABLE],
  *survey({ layers, disk }) {
    for (const layer of layers.filter(({ role }) => role !== "game"))
      for (const name of layer.names()) {
        const type = extensionOf(name);
        const signature = SIGNATURES[type];
        for (const resource of signature ? layer.find(name).filter(({ storage }) => storage === "file") : []) {
          const start = latin1(disk.open(resource.file).read(0, 3));
          if (start === signature) continue;
          yield {
            rule: UNREADABLE,
            // An installer may yet fill in or unpack a mod's file.
            severity: layer.role === "mod" ? "warning" : "error",
            resource,
            message: start === "" ? "The file is empty." : `It does not start as a ${type.toUpperCase()} file does.`,
            hint: "Restore it from a backup or its download.",
            cause: name,
          };
        }
      }
  },
};
