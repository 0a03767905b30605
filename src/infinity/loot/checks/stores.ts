// A store's stock and cures. Its drinks and donations are checked with the rumour table.
import type { Check, Rule } from "../../../core/finding.ts";
import { extensionOf } from "../../../core/paths.ts";
import { parseStore } from "../../formats/sto.ts";
import { missingFault } from "./names.ts";

const MISSING_ITEM: Rule = {
  id: "store/missing-item",
  severity: "error",
  summary: "A store stocks an item that does not exist.",
  needsGameIndex: true,
};
const MISSING_SPELL: Rule = {
  id: "store/missing-spell",
  severity: "error",
  summary: "A store offers a cure whose spell does not exist.",
  needsGameIndex: true,
};

export const storeGoods: Check = {
  rules: [MISSING_ITEM, MISSING_SPELL],
  reads: (name) => extensionOf(name) === "sto",
  *inspect(resource, workspace) {
    const { stock, cures } = workspace.parse(resource, parseStore);
    for (const [at, { item }] of stock.entries()) {
      const fault = missingFault(workspace, resource, MISSING_ITEM, `${item}.itm`, "the store cannot offer it");
      if (fault) yield { ...fault, path: `stock[${at}]` };
    }
    for (const [at, { spell }] of cures.entries()) {
      const fault = missingFault(workspace, resource, MISSING_SPELL, `${spell}.spl`, "this cure does nothing");
      if (fault) yield { ...fault, path: `cures[${at}]` };
    }
  },
};
