import picomatch from "picomatch/posix";
import type { StackRequest } from "../../core/engine.ts";
import { inFile } from "../../core/errors.ts";
import type { Layer, Notice } from "../../core/layer.ts";
import { fileLayer, folderName, type Naming } from "../../core/layers/file-layer.ts";
import { baseName, extensionOf, joinPath, parentOf } from "../../core/paths.ts";
import { counted } from "../../core/words.ts";
import { type NasherTarget, parseNasherConfig } from "../formats/nasher-config.ts";
import { NAMING } from "../formats/resource-types.ts";

type Request = Pick<StackRequest, "disk" | "host" | "notify">;

/**
 * The sources of a project's default target, or of the one that fits the archive they are to be packed as. Only a
 * file's name matters, not its folder.
 */
export function nasherLayer(request: Request, config: string, packedAs?: string): Layer {
  const { disk, notify } = request;
  const root = parentOf(config);
  const target = targetFor(request, config, packedAs);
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

function targetFor({ disk, host, notify }: Request, config: string, archive: string | undefined): NasherTarget {
  const targets = inFile(config, () => parseNasherConfig(disk.read(config), (name) => host?.variable(name)));
  if (archive === undefined || targets.length === 1) return targets[0];
  const namesake = targets.find(({ file }) => baseName(file).toLowerCase() === baseName(archive).toLowerCase());
  if (namesake) return namesake;
  const target = targets.find(({ file }) => extensionOf(file) === extensionOf(archive)) ?? targets[0];
  const message = `No target makes ${baseName(archive)}, so the sources of ${target.file || "the default one"} were taken.`;
  notify({ kind: "assumed", file: config, message });
  return target;
}
