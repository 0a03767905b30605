// Why the engine may load a file that nothing names. `unused` rests on this, so any doubt is a reason.
import type { Resource } from "../core/layer.ts";
import { extensionOf, stemOf } from "../core/paths.ts";
import { latin1 } from "../core/text.ts";
import type { Workspace } from "../core/workspace.ts";
import { isNumberedSpell } from "./schemas/scripts/arguments.ts";
import { filesUsedBy, modOf } from "./weidu/mod-layer.ts";

/** The engine asks for a file of any other type by a name that it knows, builds or looks up by number. */
const ONLY_WHEN_NAMED = ["are", "bcs", "cre", "dlg", "eff", "itm", "spl", "sto", "vvc"];
/** Types that can name files, and whose names are not followed. */
const NOT_FOLLOWED = ["chr", "gam", "ids", "ini", "lua", "menu", "vef"];

export function loadedUnasked({ name, file, layer }: Resource, workspace: Workspace): string | undefined {
  const [stem, type] = [stemOf(name), extensionOf(name)];
  const has = (other: string, ...types: string[]): boolean => types.some((each) => workspace.has(`${other}.${each}`));
  if (layer.role === "save") return "it belongs to a saved game";
  if (!workspace.hasGameIndex) return "it may replace one of the game's own files, which are not loaded";
  if (workspace.copies(name).some((copy) => copy.layer.role === "game"))
    return "it replaces one of the game's own files";
  if (!ONLY_WHEN_NAMED.includes(type))
    return `the engine builds the names of ${type.toUpperCase()} files, or has them built in`;
  if (type === "spl" && isNumberedSpell(stem)) return "the engine finds such a spell by its number";
  if (type === "spl" && (has(stem, "itm") || has(stem.slice(0, -1), "spl", "itm")))
    return "some effects cast the spell that is named after their own item or spell";
  if (type === "sto" && has(stem, "itm")) return "a bag keeps its contents in the store of its own name";
  if (type === "bcs" && has(stem, "are")) return "an area may run the script of its own name";
  if (layer.role === "mod") {
    const mod = modOf(layer);
    const used = mod && filesUsedBy(mod);
    if (!used) return "the mod's installer may copy or read it";
    if (used.has(file)) return "the mod's installer copies or reads it";
  }
  const holder = workspace.remember(filesNotFollowed).find(({ text }) => text.includes(stem));
  return holder && `${holder.name} holds its name`;
}

function filesNotFollowed(workspace: Workspace): { name: string; text: string }[] {
  const files = NOT_FOLLOWED.flatMap((type) => workspace.names(type)).map((name) => workspace.require(name));
  return workspace.scan(
    "Reading other files",
    files.filter(({ layer }) => layer.role !== "game"),
    (file) => ({ name: file.name, text: latin1(workspace.read(file)).toLowerCase() }),
  );
}
