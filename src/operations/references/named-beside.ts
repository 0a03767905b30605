// Files that are no resources can hold names too: a server's settings, or a list that an installer reads.
import { isGffName, NAMING } from "../../aurora/formats/resource-types.ts";
import { isProject } from "../../aurora/open/nasher-project.ts";
import { attempt } from "../../core/errors.ts";
import type { Disk } from "../../core/files.ts";
import type { Layer, Resource } from "../../core/layer.ts";
import { groupBy } from "../../core/maps.ts";
import { baseName } from "../../core/paths.ts";
import { pointsAt } from "../../core/references/matching.ts";
import type { Link, Reference, Target } from "../../core/references/reference.ts";
import { linesWithEnds, storedText } from "../../core/stored-text.ts";
import { WESTERN } from "../../core/text.ts";
import type { Workspace } from "../../core/workspace.ts";
import { linksInWords } from "../../infinity/schemas/words.ts";
import { modOf, widestRunOf } from "../../infinity/weidu/mod-layer.ts";

const SETTINGS =
  /(\.(bat|cfg|cmd|conf|env|ini|service|sh|tml|toml|ya?ml)|[./]dockerfile|(^|\/)(dockerfile|\.env\.\w+))$/i;
/** In a hidden folder, these are a build's copies. */
const DATA = /\.(2da|cs|json|lua|nss|ps1|py|rb|sql|txt)$/i;
const LISTS = /\.(bat|cmd|command|csv|dat|lst|ps1|sh|tbl|tsv|txt)$/i;
/** Where an installer is too long to follow, it is taken to read every list but these. */
const FOR_PEOPLE = /read[ _-]?me|(^|\/)(docs?|documentation)\//i;
const LARGEST = 2 ** 21;

/** The text files that lie with a layer's resources. */
interface Beside {
  readonly files: readonly string[];
  linksIn(text: string, file: string): Link[];
  /** It may be slow, and is asked only of a file that holds a name. */
  isRead(file: string): boolean;
}

/** Doubtful references from the text files of a nasher project or a mod that are not among `sources`. */
export function namedBeside(
  workspace: Workspace,
  sources: readonly Resource[],
  targets: readonly Target[],
): Reference[] {
  const { disk, layers } = workspace;
  const named = targets.filter(({ kind }) => kind === "resource" || kind === "tag");
  const byKey = groupBy(named, ({ key }) => key.toLowerCase());
  const isWanted = (link: Link): boolean =>
    byKey.get(link.to.key.toLowerCase())?.some((target) => pointsAt(link, target)) ?? false;
  const roots = new Map(
    layers.filter(({ role }) => named.length > 0 && role !== "game").map((layer) => [layer.path, layer]),
  );
  const known = new Set([
    ...sources.map(({ file }) => file),
    ...layers.flatMap(({ removedFiles = [] }) => removedFiles),
  ]);
  return [...roots.values()].flatMap((layer) => {
    const beside = besideMod(layer) ?? besideProject(disk, layer);
    return (beside?.files ?? []).flatMap((file) => {
      if (!beside || known.has(file) || (disk.files.size(file) ?? 0) > LARGEST) return [];
      const text = attempt(() => storedText(disk.read(file), WESTERN).units);
      const links = typeof text === "string" ? beside.linksIn(text, file).filter(isWanted) : [];
      const from = resourceOf(disk, layer, file);
      return links.length > 0 && beside.isRead(file) ? links.map((link) => ({ ...link, from, certain: false })) : [];
    });
  });
}

function besideMod(layer: Layer): Beside | undefined {
  const mod = modOf(layer);
  return (
    mod && {
      files: [...mod.installer.files.all().values()].filter((file) => LISTS.test(file)),
      linksIn: (text) => linksInWords(text, { line: 1, start: 0 }),
      isRead: (file) => widestRunOf(mod)?.files.used.has(file) ?? !FOR_PEOPLE.test(file.slice(layer.path.length)),
    }
  );
}

function besideProject(disk: Disk, layer: Layer): Beside | undefined {
  const { path } = layer;
  if (!isProject(disk, path)) return undefined;
  // A record with a source's name is a copy of that, as in an unpacked module.
  const isOtherRecord = (name: string): boolean => isGffName(name) && layer.find(name).length === 0;
  const mayName = (file: string): boolean =>
    SETTINGS.test(file) ||
    ((DATA.test(file) || isOtherRecord(baseName(file).toLowerCase())) &&
      !/(^|\/)\./.test(path === "." ? file : file.slice(path.length)));
  // The game cuts a longer name short.
  const wordsIn = (line: string): Set<string> =>
    new Set(line.match(/[\w-]+/g)?.flatMap((word) => [word, word.slice(0, NAMING.longestName)]));
  return {
    files: [...disk.walk(path, (folder) => !/(node_modules|\.git|\.nasher)$/.test(folder), true)].filter(mayName),
    linksIn: (text, file) =>
      linesWithEnds(text).flatMap((line, at) =>
        [...wordsIn(line)].map(
          (key) =>
            ({
              to: { kind: "name", scope: "", key },
              certain: false,
              line: isGffName(file.toLowerCase()) ? undefined : at + 1,
            }) as const,
        ),
      ),
    isRead: () => true,
  };
}

function resourceOf(disk: Disk, layer: Layer, file: string): Resource {
  return {
    name: baseName(file),
    layer,
    file,
    storage: "file",
    size: () => disk.open(file).size,
    read: () => disk.read(file),
  };
}
