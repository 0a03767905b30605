import { UNREADABLE } from "../../../core/checks/run-checks.ts";
import type { Check } from "../../../core/finding.ts";
import { extensionOf } from "../../../core/paths.ts";
import { parseItem } from "../../schemas/itm.ts";
import { parseSpell } from "../../schemas/spl.ts";

/** Items and spells have no rules of their own, but one that cannot be read is a finding. */
export const readableItemsAndSpells: Check = {
  rules: [UNREADABLE],
  reads: (name) => ["itm", "spl"].includes(extensionOf(name)),
  inspect(resource, workspace) {
    workspace.parse<unknown>(resource, extensionOf(resource.name) === "itm" ? parseItem : parseSpell);
    return [];
  },
};
