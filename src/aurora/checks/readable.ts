// Files that no other check may open, and that must still be sound.
import { sourceOf } from "../../core/bytes.ts";
import { UNREADABLE } from "../../core/checks/run-checks.ts";
import type { Check, Rule } from "../../core/finding.ts";
import { extensionOf } from "../../core/paths.ts";
import { parseFactionGff } from "../factions/table-gff.ts";
import { describePath, repeatedLabels } from "../formats/gff/gff.ts";
import { parseGff } from "../formats/gff/read.ts";
import { isArchiveName, isGffName } from "../formats/resource-types.ts";
import { parseAuroraTalk } from "../formats/tlk.ts";
import { erfLayer } from "../open/archive.ts";

const REPEATED_FIELD: Rule = {
  id: "file/repeated-field",
  severity: "warning",
  summary: "One struct of a GFF holds a label twice, which some tools refuse.",
};

export const readable: Check = {
  rules: [UNREADABLE, REPEATED_FIELD],
  reads: (name) => isGffName(name) || isArchiveName(name) || extensionOf(name) === "tlk",
  *inspect(resource, workspace) {
    const { name, storage, file } = resource;
    if (extensionOf(name) === "tlk") parseAuroraTalk(sourceOf(workspace.read(resource)));
    else if (isArchiveName(name)) {
      if (storage === "file") erfLayer(workspace.disk, file, "loose");
    } else {
      const { root } = workspace.parse(resource, extensionOf(name) === "fac" ? parseFactionGff : parseGff);
      for (const path of storage === "json" ? [] : repeatedLabels(root)) {
        const message =
          "This field is there twice. The first is taken to count; which one the game reads is unconfirmed.";
        yield {
          rule: REPEATED_FIELD,
          path: describePath(path),
          message,
          hint: "Remove one.",
          cause: String(path.at(-1)),
        };
      }
    }
  },
};
