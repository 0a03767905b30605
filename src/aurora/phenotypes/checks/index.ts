import type { Check } from "../../../core/finding.ts";
import { chargenCheck } from "./chargen.ts";
import { creatureCheck } from "./creatures.ts";
import { misnamedCheck } from "./misnamed.ts";
import { modelCheck } from "./models.ts";
import { offeredCheck } from "./offered.ts";
import { rowCheck } from "./rows.ts";
import { textureCheck } from "./textures.ts";

export const PHENOTYPE_CHECKS: readonly Check[] = [
  rowCheck,
  chargenCheck,
  creatureCheck,
  modelCheck,
  misnamedCheck,
  textureCheck,
  offeredCheck,
];
