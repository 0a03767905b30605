// What nasher changes in `module.ifo` as it packs.
import { ModscryError } from "../../core/errors.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import { type Field, listIn, type Struct, textIn } from "../../core/schema/tree.ts";
import { NO_STRREF } from "../../core/talk-file.ts";
import { didYouMean, listed } from "../../core/words.ts";
import type { Gff } from "../formats/gff/gff.ts";
import { isYes, type NasherTarget, type TargetKey } from "../formats/nasher-config.ts";
import type { NasherProject } from "./nasher-project.ts";

const AREA_STRUCT_ID = 6;

/** `names` are all the module's resources. Areas that stay keep their order. `changes` are sentences. */
export function packedModuleInfo(
  project: NasherProject,
  target: NasherTarget,
  info: Gff,
  names: readonly string[],
): { readonly info: Gff; readonly changes: string[] } {
  const areas = names.filter((name) => extensionOf(name) === "are").map(stemOf);
  const entry = textIn(info.root, "Mod_Entry_Area") ?? "";
  if (!areas.includes(entry.toLowerCase()))
    throw new ModscryError("refused", `The entry area "${entry}" is not among the sources, so no game could start.`, {
      path: "Mod_Entry_Area",
      remedy: didYouMean(entry, areas) ?? "Add its .are to the project, or set another start location.",
    });

  let fields = info.root.fields;
  const put = (field: Field): void => {
    const at = fields.findIndex(({ label }) => label === field.label);
    fields = at < 0 ? [...fields, field] : fields.with(at, field);
  };
  const changes: string[] = [];
  if (isYes(project.option("removeUnusedAreas") ?? "true"))
    put({ label: "Mod_Area_list", type: "list", value: areaList(listIn(info.root, "Mod_Area_list"), areas, changes) });

  const setting = (key: TargetKey): string | undefined => project.option(key) ?? target.values(key).at(-1);
  for (const [label, text] of Object.entries({
    Mod_Name: setting("modName"),
    Mod_Description: setting("modDescription"),
  })) {
    if (!text) continue;
    const old = fields.find((field) => field.label === label);
    const { strref, strings } = old?.type === "cexolocstring" ? old.value : { strref: NO_STRREF, strings: [] };
    const value = { strref, strings: [{ id: 0, text }, ...strings.filter(({ id }) => id !== 0)] };
    put({ label, type: "cexolocstring", value });
  }
  const version = setting("modMinGameVersion");
  if (version && /^\d+(\.\d+){1,3}$/.test(version))
    put({ label: "Mod_MinGameVer", type: "cexostring", value: version });
  else if (version) changes.push(`modMinGameVersion "${version}" is no version such as 1.88, so it was not applied.`);
  return { info: { ...info, root: { ...info.root, fields } }, changes };
}

function areaList(old: readonly Struct[], areas: readonly string[], changes: string[]): Struct[] {
  const nameOf = (item: Struct): string => textIn(item, "Area_Name")?.toLowerCase() ?? "";
  const [present, unlisted] = [new Set(areas), new Set(areas)];
  const kept = old.filter((item) => unlisted.delete(nameOf(item)));
  const [gone, added] = [old.map(nameOf).filter((name) => !present.has(name)), [...unlisted]];
  if (gone.length > 0) changes.push(`The packed area list leaves out what has no .are: ${listed(gone, { most: 5 })}.`);
  if (added.length > 0) changes.push(`The packed area list gains ${listed(added, { most: 5 })}.`);
  const itemOf = (value: string): Struct => ({
    id: AREA_STRUCT_ID,
    fields: [{ label: "Area_Name", type: "resref", value }],
  });
  return [...kept, ...added.map(itemOf)];
}
