import picomatch from "picomatch/posix";
import type { StackRequest } from "../../core/engine.ts";
import { inFile } from "../../core/errors.ts";
import type { Layer, Notice } from "../../core/layer.ts";
import { fileLayer, folderName, type Naming } from "../../core/layers/file-layer.ts";
import { extensionOf, joinPath, parentOf } from "../../core/paths.ts";
import { counted } from "../../core/words.ts";
import { parseNasherConfig } from "../formats/nasher-config.ts";
import { NAMING } from "../formats/resource-types.ts";

/** The sources of a project's default target. Only a file's name matters, not its folder. */
export function nasherLayer({ disk, host, notify }: StackRequest, config: string): Layer {
  const root = parentOf(config);
  const target = inFile(config, () => parseNasherConfig(disk.read(config), (name) => host?.variable(name)));
  const matcher = (globs: readonly string[]): ((path: string) => boolean) =>
    picomatch(globs.filter(Boolean), { nocase: true });
  const [isExcluded, isFiltered] = [matcher(target.exclude), matcher(target.filter)];

  const sources = new Set<string>();
  for (const pattern of target.include) {
    const { base, glob } = picomatch.scan(pattern);
    const start = disk.locate(/^(\/|\w:)/.test(base) ? base : joinPath(root, base || "."));
    if (start === undefined) continue;
    if (glob === "") sources.add(start);
    const isIncluded = matcher([glob]);
    for (const file of glob === "" ? [] : disk.walk(start)) {
      const below = start === "." ? file : file.slice(start.length + 1);
      if (isIncluded(below) && !isExcluded(joinPath(base || ".", below))) sources.add(file);
    }
  }

  const naming: Naming = {
    ...NAMING,
    resourceName(fileName) {
      const name = NAMING.resourceName(fileName);
      return name === undefined || isFiltered(name) ? undefined : name;
    },
  };
  const role = ({ mod: "module", nwm: "module", hak: "hak" } as const)[extensionOf(target.file)] ?? "loose";
  const layer = fileLayer(disk, { name: folderName(root), role, path: root }, sources, naming);

  const unread = [...sources].filter((file) => extensionOf(file) === "nwnt");
  if (unread.length === 0) return layer;
  const message = `${counted(unread.length, "source")} in the NWNT form cannot be read. Pack the project, and open the result.`;
  const notice: Notice = { kind: "left-out", file: config, message };
  notify(notice);
  return { ...layer, problems: () => [notice, ...layer.problems()] };
}
