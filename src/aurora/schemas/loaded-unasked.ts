// What the engine loads by its own naming rules, though no file names it.
import type { Resource } from "../../core/layer.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import type { Workspace } from "../../core/workspace.ts";
import { rebuildsAreaList } from "../project-targets.ts";
import { SCRIPT, SOUND, TEXTURE } from "./tables/kinds.ts";

/** The types whose every use we can see. Anything else is taken to be loaded. */
const FOLLOWED = /^(ut[cdeimpstw]|dlg|are|git|gic|nss|ncs|ndb|mdl|wok|pwk|dwk|tga|dds|plt|ktx|txi|mtr|wav|ssf)$/;
const ART = /^(mdl|wok|pwk|dwk|tga|dds|plt|ktx|txi|mtr)$/;

const KIN = [SCRIPT, TEXTURE, SOUND].map((scope) => scope.split("/"));

const ART_NAMES: readonly (readonly [RegExp, string])[] = [
  [/^i?p[mf][a-z0-9]\d+(_|$)/, "it is named as a body part"],
  [/^i?(helm|cloak)_|^idef_/, "it is named as a helmet or a cloak"],
  [/^i?w[a-z]{4}_[bmt]_\d+$|^i?(it_\w+|ash[a-z]{2})_\d+$/, "it is named as a part of an item"],
  [/^po_/, "it is named as a portrait, which players may pick"],
  [/^(gui|pnl|ctl|edit|fnt|pal|mi)_/, "it is named as a part of the game's interface"],
];

/** Scripts that the engine, or a stock script, runs if they exist. */
const HOOKS = /^(nw_|x[0-3]_|default$|nwscript$)/;

/** How the game's own blueprints, scripts and dialogues start, by the index of version 8193.36. */
const STOCK_START = new RegExp(
  "^((nw|nwn|x[0-3]|x2l|xp[12]|m[1-3]|q2|act|am|c|con|db|dd|inc|ir|it|ks|os|pdag|plc|pus|s|tm|tmi|tn|tr)_|" +
    "cheat|designinclude|hezrou|i?nathyrra|lizardfolkscaven|m2q6a|mcloth|newgeneric|newtransition|nwscript|orcus|" +
    "renderprop|tanarukk|test\\.|tilepathfind|tracks|walkingcrow|wandoforcus|x2djinn|default\\.)",
);

/** Whether a name may be one of the game's own, for when the game is not open to tell. */
export function looksStock(name: string): boolean {
  return !/^(ut[cdeimptw]|dlg|are|git|gic|nss|ncs|ndb)$/.test(extensionOf(name)) || STOCK_START.test(name);
}

/** The reasons that hang on the name come first, since a rename must not lose one. */
export function loadedUnasked({ name, layer }: Resource, workspace: Workspace): string | undefined {
  const [stem, type] = [stemOf(name), extensionOf(name)];
  const kin = KIN.find((types) => types.includes(type));
  const isStock = (each: string): boolean =>
    workspace.copies(`${stem}.${each}`).some((copy) => copy.layer.role === "game");
  if ((kin ?? [type]).some(isStock)) return "it takes the place of one of the game's own";
  if (/^(ifo|fac|jrl|itp)$/.test(type) || (type === "2da" && !workspace.hasGameIndex))
    return `the game or the toolset may look for a ${name}`;
  if (/^n(ss|cs)$/.test(type) && HOOKS.test(stem)) return "it is named as the game's own scripts are";
  const art = ART.test(type) && ART_NAMES.find(([pattern]) => pattern.test(stem));
  if (art) return art[1];
  if (!FOLLOWED.test(type)) return `the game or the toolset loads a .${type} by its own rules`;
  if (type === "are" && rebuildsAreaList(workspace.disk, layer.path))
    return "packing puts every area in the module's list";
  if (!workspace.has("module.ifo")) return "no module is open, and any module may use it";
  return layer.role === "override" || layer.role === "save" ? "other modules load it too" : undefined;
}
