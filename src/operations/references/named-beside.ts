// A server or a build tool may read a name from a file of the project that is never packed.
import { NAMING } from "../../aurora/formats/resource-types.ts";
import { isProject } from "../../aurora/open/nasher-project.ts";
import { attempt } from "../../core/errors.ts";
import type { Layer, Resource } from "../../core/layer.ts";
import { groupBy } from "../../core/maps.ts";
import { baseName } from "../../core/paths.ts";
import { pointsAt } from "../../core/references/matching.ts";
import type { Reference, Target } from "../../core/references/reference.ts";
import { linesWithEnds, storedText } from "../../core/stored-text.ts";
import { WESTERN } from "../../core/text.ts";
import type { Workspace } from "../../core/workspace.ts";

const SETTINGS = /\.(2da|bat|cfg|cmd|cs|env|ini|json|lua|nss|ps1|py|rb|sh|sql|tml|toml|txt|ya?ml)$/i;
const LARGEST_SETTINGS = 2 ** 21;

/** Doubtful references from the text files of a nasher project that are not among `sources`, such as its server's settings. */
export function namedBeside(
  workspace: Workspace,
  sources: readonly Resource[],
  targets: readonly Target[],
): Reference[] {
  const byKey = groupBy(
    targets.filter(({ kind }) => kind === "resource" || kind === "tag"),
    ({ key }) => key.toLowerCase(),
  );
  return (byKey.size > 0 ? filesBeside(workspace, sources) : []).flatMap((from) => {
    const text = attempt(() => storedText(from.read(), WESTERN).units);
    const found: Reference[] = [];
    for (const [at, line] of (typeof text === "string" ? linesWithEnds(text) : []).entries())
      for (const key of wordsIn(line)) {
        const alike = byKey.get(key.toLowerCase());
        const link = alike && ({ from, to: { kind: "name", scope: "", key }, certain: false, line: at + 1 } as const);
        if (link && alike.some((target) => pointsAt(link, target))) found.push(link);
      }
    return found;
  });
}

/** The game cuts a longer name short. */
function wordsIn(line: string): Set<string> {
  return new Set(line.match(/[\w-]+/g)?.flatMap((word) => [word, word.slice(0, NAMING.longestName)]));
}

function filesBeside({ disk, layers }: Workspace, sources: readonly Resource[]): Resource[] {
  const projects = new Map(layers.filter(({ path }) => isProject(disk, path)).map((layer) => [layer.path, layer]));
  if (projects.size === 0) return [];
  const packed = new Set([
    ...sources.map(({ file }) => file),
    ...layers.flatMap(({ removedFiles = [] }) => removedFiles),
  ]);
  const isSettings = (file: string): boolean =>
    !packed.has(file) && SETTINGS.test(file) && (disk.files.size(file) ?? 0) <= LARGEST_SETTINGS;
  const resourceOf = (file: string, layer: Layer): Resource => ({
    name: baseName(file),
    layer,
    file,
    storage: "file",
    size: () => disk.open(file).size,
    read: () => disk.read(file),
  });
  return [...projects].flatMap(([root, layer]) =>
    [...disk.walk(root, (folder) => !folder.endsWith("node_modules"))]
      .filter(isSettings)
      .map((file) => resourceOf(file, layer)),
  );
}
