// Scripts, models and textures that modscry does not read further must at least hold something.
import { UNREADABLE } from "../../core/checks/run-checks.ts";
import { damaged } from "../../core/errors.ts";
import type { Check } from "../../core/finding.ts";
import { extensionOf } from "../../core/paths.ts";

export const empty: Check = {
  rules: [UNREADABLE],
  reads: (name) => /^(dds|mdl|ncs|tga)$/.test(extensionOf(name)),
  inspect(resource) {
    // Archives made for a server may list art and store it empty, since a server draws nothing.
    const isNeeded = resource.storage === "file" || extensionOf(resource.name) === "ncs";
    if (isNeeded && resource.size() === 0) throw damaged("The file is empty.");
    return [];
  },
};
