import { keepInspections } from "../core/checks/run-checks.ts";
import type { Resource } from "../core/layer.ts";
import { renewResource } from "../core/layers/file-layer.ts";
import { extensionOf } from "../core/paths.ts";
import { ownEntry } from "../core/schema/schema.ts";
import type { Workspace } from "../core/workspace.ts";
import { indexOf } from "./references/rules.ts";

const PALETTES = ["itp"];

/**
 * For the types that builders save all day: the other types whose checks look inside them. The index knows which scripts
 * include which. A file of any other type, such as a table or `module.ifo`, may change every answer.
 */
// biome-ignore format: a table
const READ_BY_CHECKS_OF: Readonly<Record<string, readonly string[]>> = {
  are: [], git: [], gic: [], dlg: [], itp: [], nss: [], ncs: [], utm: [], uts: [], utw: [],
  utc: PALETTES, utd: PALETTES, ute: PALETTES, utp: PALETTES, utt: PALETTES,
  uti: ["utc", "bic", "git"],
};

/**
 * The workspace after these files, and no others, were saved, with all that it had worked out from the rest.
 * Undefined where it must be opened again. Either way, the earlier one is of no more use.
 */
export function afterSaving(earlier: Workspace, saved: readonly Resource[]): Workspace | undefined {
  const readers = saved.map(({ name }) => ownEntry(READ_BY_CHECKS_OF, extensionOf(name)));
  if (earlier.engine.id !== "aurora" || readers.includes(undefined)) return undefined;
  const names = new Set(saved.map(({ name }) => name));
  // A warning cannot be taken back.
  const isWarnedOf = ({ file, name }: Resource): boolean =>
    earlier.notices.some((notice) => notice.resource === name || notice.file === file);
  if (saved.some(isWarnedOf)) return undefined;

  const [index, types] = [indexOf(earlier), new Set(readers.flat())];
  const later = earlier.withLayers(earlier.layers);
  keepInspections(
    earlier,
    later,
    (resource) =>
      !names.has(resource.name) &&
      !types.has(extensionOf(resource.name)) &&
      !index.askedBy(resource).some((name) => names.has(name)),
  );
  return saved.every(renewResource) ? later : undefined;
}
