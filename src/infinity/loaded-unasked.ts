// Why the engine may load a file that nothing names. `unused` rests on this, so any doubt is a reason.
import type { Resource } from "../core/layer.ts";
import { extensionOf, stemOf } from "../core/paths.ts";
import { namesOf, typesOf } from "../core/references/reference.ts";
import { latin1 } from "../core/text.ts";
import type { Workspace } from "../core/workspace.ts";
import { isNumberedSpell } from "./schemas/scripts/arguments.ts";
import { filesUsedBy, modOf } from "./weidu/mod-layer.ts";

/** The engine asks for a file of any other type by a name that it knows, builds or looks up by number. */
const ONLY_WHEN_NAMED = ["are", "bcs", "cre", "dlg", "eff", "itm", "spl", "sto", "vvc"];
/** Nothing that is read names files of these types, or the engine also builds other names from theirs. */
const NEVER_LINKED = ["chr", "chu", "gam", "ids", "ini", "lua", "menu", "pro", "pvrz", "tis", "wed"];
/** Types that can name files, and whose names are not followed. */
const NOT_FOLLOWED = ["chr", "gam", "ids", "ini", "lua", "menu", "vef"];

export const isOnlyLoadedWhenNamed = (scope: string): boolean =>
  typesOf(scope).some((type) => ONLY_WHEN_NAMED.includes(type));

/** A reason that holds only under this very name has the name in it, so that a rename sees what it would lose. */
export function loadedUnasked({ name, file, layer }: Resource, workspace: Workspace): string | undefined {
  if (layer.role === "save") return "it belongs to a saved game";
  const byName = loadedByName(name, workspace);
  if (byName) return byName;
  if (!workspace.hasGameIndex) return "it may replace one of the game's own files, which are not loaded";
  const type = extensionOf(name);
  if (!ONLY_WHEN_NAMED.includes(type)) return `the engine builds some names of ${type.toUpperCase()} files`;
  if (layer.role !== "mod") return undefined;
  const mod = modOf(layer);
  const used = mod && filesUsedBy(mod);
  if (!used) return "the mod's installer may copy or read it";
  return used.has(file) ? "the mod's installer copies or reads it" : undefined;
}

function loadedByName(name: string, workspace: Workspace): string | undefined {
  const [stem, type] = [stemOf(name), extensionOf(name)];
  const has = (other: string, ...types: string[]): boolean => types.some((each) => workspace.has(`${other}.${each}`));
  if (workspace.copies(name).some((copy) => copy.layer.role === "game")) return `it replaces the game's own ${name}`;
  if (NEVER_LINKED.includes(type) || (type === "2da" && !workspace.hasGameIndex))
    return `the engine may ask for ${name} by that name`;
  if (type === "spl" && isNumberedSpell(stem)) return `the engine finds ${stem} by its number`;
  // IESDP knows of the endings B, D and P.
  const parent =
    type === "spl" &&
    [
      `${stem}.itm`,
      ...(/[a-z]$/.test(stem) ? namesOf({ kind: "resource", scope: "spl/itm", key: stem.slice(0, -1) }) : []),
    ].find((each) => workspace.has(each));
  if (parent)
    return `some effects cast the spell that is named after their own item or spell, as ${stem} is after ${parent}`;
  if (type === "sto" && has(stem, "itm")) return `the bag ${stem}.itm keeps its contents in the store of its own name`;
  if (type === "bcs" && has(stem, "are")) return `${stem}.are may run the script of its own name`;
  if (/^(bmp|mos)$/.test(type) && has(stem.replace(/(ht|lm|ln|sr)$/, ""), "wed"))
    return `an area's maps are named after its WED, as ${stem} is`;
  const holder = workspace.remember(filesNotFollowed).find((each) => each.name !== name && each.text.includes(stem));
  return holder && `${holder.name} holds the name ${stem}`;
}

function filesNotFollowed(workspace: Workspace): { name: string; text: string }[] {
  const files = NOT_FOLLOWED.flatMap((type) => workspace.names(type)).map((name) => workspace.require(name));
  return workspace.scan(
    "Reading other files",
    files.filter(({ layer }) => layer.role !== "game"),
    (file) => ({ name: file.name, text: latin1(workspace.read(file)).toLowerCase() }),
  );
}
