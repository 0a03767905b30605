import { attempt, inFile, ModscryError } from "../../core/errors.ts";
import { type Layer, locationOf, type Notify, readAsData } from "../../core/layer.ts";
import { listIn, textIn } from "../../core/schema/tree.ts";
import { parseGff } from "../formats/gff/read.ts";

/** What `module.ifo` asks the game to load with it. Names have no extension. */
export interface ModuleNeeds {
  readonly file: string;
  /** The first wins. */
  readonly haks: readonly string[];
  readonly talkTable: string | undefined;
}

export function moduleNeeds(module: Layer, encoding: string | undefined, notify: Notify): ModuleNeeds | undefined {
  const [ifo] = module.find("module.ifo");
  if (!ifo) return undefined;
  const file = locationOf(ifo);
  const gff = attempt(() => inFile(file, () => parseGff(readAsData(ifo), encoding)));
  if (gff instanceof ModscryError) {
    notify({ kind: "unreadable", file, resource: ifo.name, message: `${gff.problem} The module's haks are unknown.` });
    return undefined;
  }
  const listed = listIn(gff.root, "Mod_HakList");
  // Old modules name their one hak at the top level.
  const haks = (listed.length > 0 ? listed : [gff.root]).flatMap((hak) => textIn(hak, "Mod_Hak") || []);
  return { file, haks: [...new Set(haks)], talkTable: textIn(gff.root, "Mod_CustomTlk") || undefined };
}
