// Files that no other check may open, and that must still be sound.
import { sourceOf } from "../../core/bytes.ts";
import { UNREADABLE } from "../../core/checks/run-checks.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Check, Rule } from "../../core/finding.ts";
import { extensionOf } from "../../core/paths.ts";
import { describePath, repeatedLabels } from "../../core/schema/tree.ts";
import { withWideText } from "../formats/gff/json-values.ts";
import { parseGff } from "../formats/gff/read.ts";
import { writeBinaryGff } from "../formats/gff/write.ts";
import { isArchiveName, isGffName } from "../formats/resource-types.ts";
import { parseAuroraTalk } from "../formats/tlk.ts";
import { erfLayer } from "../open/archive.ts";

const REPEATED_FIELD: Rule = {
  id: "file/repeated-field",
  severity: "warning",
  summary: "One struct of a GFF holds a label twice, which some tools refuse.",
};

const WRONG_TYPE: Rule = {
  id: "file/wrong-type",
  severity: "warning",
  summary: "A GFF says that it is of another type than its name does, as when a file was only renamed.",
};

const UTF_16: Rule = {
  id: "file/utf-16",
  severity: "warning",
  summary: "A JSON source is saved as UTF-16, which nasher cannot read and modscry does not edit.",
};

const UNSTORABLE: Rule = {
  id: "file/unstorable-text",
  severity: "warning",
  summary: "A JSON source holds a letter that the game's code page lacks, so it cannot be packed.",
};

export const readable: Check = {
  rules: [UNREADABLE, REPEATED_FIELD, WRONG_TYPE, UTF_16, UNSTORABLE],
  reads: (name) => isGffName(name) || isArchiveName(name) || extensionOf(name) === "tlk",
  *inspect(resource, workspace) {
    const { name, storage, file } = resource;
    if (extensionOf(name) === "tlk") parseAuroraTalk(sourceOf(workspace.read(resource)));
    else if (isArchiveName(name)) {
      if (storage === "file") erfLayer(workspace.disk, file, "loose");
    } else {
      const gff = workspace.parse(resource, parseGff);
      const { root, type } = gff;
      const stored = withWideText.has(gff) && attempt(() => writeBinaryGff(gff, workspace.encoding));
      if (stored instanceof ModscryError) {
        const { problem, advice: hint = "Replace it.", details } = stored;
        yield {
          rule: UNSTORABLE,
          path: details.path ?? "",
          message: `${problem} So it cannot be packed.`,
          hint,
          cause: name,
        };
      }
      const [said, named] = [type.trim().toLowerCase(), extensionOf(name)];
      if (said !== named && named !== "gff" && isGffName(`any.${said}`) && said !== "gff") {
        const message = `It is named as a ${named.toUpperCase()} but holds a ${said.toUpperCase()}, so the game may refuse it.`;
        yield {
          rule: WRONG_TYPE,
          message,
          hint: `Rename it to end in .${said}, or restore the right file.`,
          cause: name,
        };
      }
      if (storage === "json" && workspace.read(resource).subarray(0, 4).includes(0))
        yield {
          rule: UTF_16,
          message: "It is saved as UTF-16, which nasher cannot read.",
          hint: "Save it as UTF-8.",
          cause: name,
        };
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
