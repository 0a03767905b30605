// Which files a nasher project's targets are made of. Every command asks here.
import { inFile, ModscryError } from "../../core/errors.ts";
import type { Disk } from "../../core/files.ts";
import type { Layer, Notice, Notify } from "../../core/layer.ts";
import { fileLayer, folderName, type Naming } from "../../core/layers/file-layer.ts";
import { baseName, extensionOf, parentOf, stemOf } from "../../core/paths.ts";
import { counted, listed } from "../../core/words.ts";
import { type NasherTarget, parseNasherConfig, parseNasherOptions } from "../formats/nasher-config.ts";
import { isGffName, NAMING } from "../formats/resource-types.ts";
import { filesMatching, matcherOf, placeOf, wouldMatch } from "./nasher-globs.ts";

const CONFIG = "nasher.cfg";

/** Whether a path is the top folder of a nasher project, or its `nasher.cfg`. */
export function isProject(disk: Disk, path: string): boolean {
  return configAt(disk, path) !== undefined;
}

export function isProjectConfig(path: string): boolean {
  return baseName(path).toLowerCase() === CONFIG;
}

function configAt(disk: Disk, path: string): string | undefined {
  return isProjectConfig(path) ? path : disk.file(path, CONFIG);
}

/** Undefined where `isProject` does not hold. */
export function projectAt(disk: Disk, path: string): NasherProject | undefined {
  const config = configAt(disk, path);
  return config === undefined ? undefined : new NasherProject(disk, config);
}

export class NasherProject {
  readonly config: string;
  readonly root: string;
  /** The default one first. */
  readonly targets: readonly [NasherTarget, ...NasherTarget[]];
  readonly #disk: Disk;

  constructor(disk: Disk, config: string) {
    this.#disk = disk;
    this.config = config;
    this.root = parentOf(config);
    this.targets = inFile(config, () => parseNasherConfig(disk.read(config), (name) => disk.files.variable?.(name)));
  }

  /** Each file once, in the order of the includes, with those that the target's filter keeps out of the archive. */
  sources(target: NasherTarget): string[] {
    const disk = this.#disk;
    const matching = (key: "include" | "exclude"): string[] =>
      inFile(this.config, () => target.values(key)).flatMap((pattern) => filesMatching(disk, this.root, pattern));
    const [included, excluded] = [matching("include"), matching("exclude")];
    if (excluded.length === 0 && target.values("include").length === 1) return included;
    const seen = new Set(excluded.map((file) => placeOf(disk, file)));
    return included.filter((file) => seen.size < seen.add(placeOf(disk, file)).size);
  }

  /** Of files that are yet to be written, those that would not be among a target's sources. */
  notIncluded(target: NasherTarget, files: readonly string[]): string[] {
    const tests = (key: "include" | "exclude"): ((file: string) => boolean)[] =>
      target.values(key).map((pattern) => wouldMatch(this.#disk, this.root, pattern));
    const [includes, excludes] = [tests("include"), tests("exclude")];
    return files.filter((file) => !includes.some((fits) => fits(file)) || excludes.some((fits) => fits(file)));
  }

  /** When nasher last packed or unpacked a target here, by the time of its own record. */
  lastRun(target: NasherTarget): number | undefined {
    const record = this.#disk.file(this.root, `.nasher/${target.name}.json`);
    return record === undefined ? undefined : this.#disk.files.times?.(record)?.modified;
  }

  /** Tells the names that a target compiles or converts, but does not pack. */
  filterOf(target: NasherTarget): (name: string) => boolean {
    return matcherOf(inFile(this.config, () => target.values("filter")));
  }

  /** What `nasher config --local` set, such as `removeUnusedAreas`. */
  option(name: string): string | undefined {
    const file = this.#disk.file(this.root, ".nasher/user.cfg");
    return file && parseNasherOptions(this.#disk.read(file)).get(name.toLowerCase());
  }

  targetsMaking(archive: string): NasherTarget[] {
    return this.targets.filter(({ file }) => baseName(file).toLowerCase() === baseName(archive).toLowerCase());
  }

  /** The target of this name, or else the one that fits an archive's name. */
  targetFor(archive: string, name: string | undefined, notify: Notify): NasherTarget {
    const { targets, config } = this;
    if (name !== undefined) {
      const named = targets.find((target) => target.name === name.toLowerCase());
      if (named) return named;
      const names = targets.map((target) => target.name);
      const remedy = `Choose ${listed(names, { joiner: "or" })}.`;
      throw new ModscryError("not-found", `There is no target "${name}".`, { file: config, remedy });
    }
    const [namesake] = this.targetsMaking(archive);
    if (namesake || targets.length === 1) return namesake ?? targets[0];
    const target = targets.find(({ file }) => extensionOf(file) === extensionOf(archive)) ?? targets[0];
    const message = `No target makes ${baseName(archive)}, so the sources of ${target.file || "the default one"} were taken.`;
    notify({ kind: "assumed", file: config, message });
    return target;
  }

  /**
   * A target's sources as resources. Only a file's name matters, not its folder. `isKept` picks among the names; by
   * default a script whose source is filtered out stays, since the game still gets it compiled.
   */
  layer(target: NasherTarget, notify?: Notify, isKept = this.#reachesGame(target)): Layer {
    const sources = this.sources(target);
    const naming: Naming = {
      ...NAMING,
      resourceName(fileName) {
        const name = NAMING.resourceName(fileName);
        return name !== undefined && isKept(name) ? name : undefined;
      },
    };
    const role = ({ mod: "module", nwm: "module", hak: "hak" } as const)[extensionOf(target.file)] ?? "loose";
    const name = target === this.targets[0] ? folderName(this.root) : baseName(target.file) || target.name;
    const layer = fileLayer(this.#disk, { name, role, path: this.root }, sources, naming);
    const notices = unreadSources(sources).map((message): Notice => ({ kind: "left-out", file: this.config, message }));
    if (notify) notices.forEach(notify);
    return notices.length === 0 ? layer : { ...layer, problems: () => [...notices, ...layer.problems()] };
  }

  #reachesGame(target: NasherTarget): (name: string) => boolean {
    const isFiltered = this.filterOf(target);
    return (name) => !isFiltered(name) || (extensionOf(name) === "nss" && !isFiltered(`${stemOf(name)}.ncs`));
  }
}

/** Sentences on the sources that stand for a resource, but cannot be read as one. */
export function unreadSources(sources: readonly string[]): string[] {
  const nwnt = sources.filter((file) => extensionOf(file) === "nwnt");
  const untyped = sources.filter(
    (file) => extensionOf(file) === "json" && !isGffName(stemOf(file)) && extensionOf(stemOf(file)) !== "tlk",
  );
  return [
    nwnt.length > 0 &&
      `${counted(nwnt.length, "source")} in the NWNT form cannot be read. Pack the project with nasher, and open the result.`,
    untyped.length > 0 &&
      `nasher stops at a JSON source whose name gives no type: ${listed(untyped, { most: 5 })}. Name it like guard.utc.json, or exclude it.`,
  ].filter((message) => message !== false);
}
