import { aurora } from "../aurora/engine.ts";
import { advice } from "../core/advice.ts";
import type { Engine, EngineId } from "../core/engine.ts";
import { attempt, damaged, ModscryError } from "../core/errors.ts";
import type { Disk } from "../core/files.ts";
import { baseName, extensionOf, parentOf } from "../core/paths.ts";
import { anyOfPaths } from "../core/words.ts";
import { infinity } from "../infinity/engine.ts";

export const ENGINES: Readonly<Record<EngineId, Engine>> = { infinity, aurora };

/** How many of a folder's files are looked at to tell its engine. */
const SAMPLE = 300;

/** For each engine that has a claim on a path, one file that shows it. */
export function evidenceIn(disk: Disk, path: string): Map<Engine, string> {
  if (!disk.isFolder(path)) return evidenceAmong(disk, [path]);
  const owner = Object.values(ENGINES).find((engine) => engine.ownsFolder(disk, path));
  if (owner) return new Map([[owner, path]]);
  const atTop = evidenceAmong(disk, disk.filesIn(path));
  return atTop.size > 0 ? atTop : evidenceAmong(disk, disk.walk(path));
}

function evidenceAmong(disk: Disk, files: Iterable<string>): Map<Engine, string> {
  const [tables, others] = [new Map<Engine, string>(), new Map<Engine, string>()];
  let seen = 0;
  for (const file of files) {
    for (const engine of Object.values(ENGINES)) {
      const evidence = extensionOf(file) === "2da" ? tables : others;
      if (!evidence.has(engine) && attempt(() => engine.ownsFile(baseName(file), () => disk.open(file))) === true)
        evidence.set(engine, file);
    }
    if (++seen >= (tables.size + others.size > 0 ? SAMPLE : SAMPLE * 20)) break;
  }
  // A table's signature is often mistyped, so it counts only where nothing else speaks.
  return others.size > 0 ? others : tables;
}

/** `likely` settles it where the files themselves do not tell. */
export function chooseEngine(disk: Disk, inputs: readonly string[], likely: EngineId | undefined): Engine {
  const evidence = new Map(inputs.flatMap((path) => [...evidenceIn(disk, path)]));
  if (evidence.size > 1) {
    const sides = [...evidence].map(([engine, path]) => `${engine.title} (${path})`);
    throw new ModscryError("usage", `There are files of both ${sides.join(" and ")}.`, {
      remedy: advice("Say which you mean, such as bg2ee or nwnee, with", "--game"),
    });
  }
  const [engine = likely ? ENGINES[likely] : engineOfNeighbours(disk, inputs)] = evidence.keys();
  if (engine) return engine;

  const [path = "."] = inputs;
  const remedy = advice("Name a game, mod or module with", "--in", ", or try modscry demo.");
  if (disk.isFolder(path))
    throw new ModscryError("not-found", `There are no game files in ${anyOfPaths(inputs)}.`, { remedy });
  if (disk.open(path).size === 0) throw damaged("The file is empty.", { file: path });
  if (extensionOf(path) === "json")
    throw new ModscryError("unsupported", "Only a Neverwinter Nights GFF or talk table is read as JSON.", {
      file: path,
      remedy: "If modscry convert made it, convert it back first.",
    });
  if (extensionOf(path) === "bif")
    throw new ModscryError("unsupported", "A BIF does not hold the names of its resources.", {
      file: path,
      remedy: "Name the game's folder.",
    });
  if (extensionOf(path) === "2da" && !disk.open(path).read(0, 512).includes(0))
    throw damaged("It does not start with 2DA V1.0 or 2DA V2.0, so its dialect is unknown.", {
      file: path,
      remedy: advice("Add that line, or say which game it is from with", "--game"),
    });
  throw damaged("It does not start as a file of any of these games does: it is cut short, or of another kind.", {
    file: path,
    remedy: advice("If it is sound, say which game it is from with", "--game"),
  });
}

/** A file that has lost its signature most likely belongs with those beside it. */
function engineOfNeighbours(disk: Disk, inputs: readonly string[]): Engine | undefined {
  const neighbours = inputs.flatMap((path) => (disk.isFolder(path) ? [] : disk.filesIn(parentOf(path))));
  const [engine, rival] = evidenceAmong(disk, neighbours).keys();
  return rival ? undefined : engine;
}
