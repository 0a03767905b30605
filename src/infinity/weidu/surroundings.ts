import type { OpenedLayers } from "../../core/engine.ts";
import type { Disk } from "../../core/files.ts";
import { type Layer, type Resource, whyUnknown } from "../../core/layer.ts";
import { cached } from "../../core/maps.ts";
import { baseName, parentOf } from "../../core/paths.ts";
import { Backups } from "./installed/backups.ts";
import { describeComponent, modNameOf, readLog } from "./installed/log.ts";
import type { Surroundings } from "./read/follow.ts";
import { gameTest } from "./read/game-tests.ts";

export type StackBelow = Pick<OpenedLayers, "game" | "layers" | "hasGameIndex">;

/** The folder of the game among some layers. */
export function gameFolderOf(layers: readonly Layer[]): string | undefined {
  const index = layers.find(({ role, path }) => role === "game" && baseName(path).toLowerCase() === "chitin.key");
  return index && parentOf(index.path);
}

/** The game as a mod's installer meets it. WeiDU first uninstalls a mod that is installed already. */
export function surroundingsOf(disk: Disk, { game, layers, hasGameIndex }: StackBelow, tp2: string): Surroundings {
  const root = gameFolderOf(layers);
  const log = root === undefined ? undefined : (readLog(disk, root) ?? []);
  const isOwn = (position: number): boolean => modNameOf(log?.[position]?.tp2 ?? "") === modNameOf(tp2);
  const backups = root !== undefined && log?.some((_, at) => isOwn(at)) ? new Backups(disk, root, log) : undefined;
  const isLost = backups?.lost().some(isOwn);

  const found = new Map<string, { resource: Resource | undefined; unknown: string | undefined }>();
  const lookUp = (name: string) =>
    cached(found, name, () => {
      const copies = layers.flatMap((layer) => layer.find(name));
      const [resource, unknown] = [copies[0], whyUnknown(layers, name)];
      if (!backups || resource?.layer.name !== "override") return { resource, unknown };
      const installed = "The mod is installed already";
      if (isLost) return { resource, unknown: `${installed} and its backup is gone, so ${name} may hold its changes.` };
      const touches = backups.touches(`override/${name}`);
      const first = touches.find(({ position }) => isOwn(position));
      if (!first) return { resource, unknown };
      const file = first.backup && disk.file(backups.root, first.backup);
      if (first.isUnrecorded || (first.backup && !file))
        return { resource, unknown: `${installed}, and has no backup of ${name}.` };
      const later =
        log?.[touches.find(({ position }) => position > first.position && !isOwn(position))?.position ?? -1];
      return {
        resource: file
          ? { ...resource, file, size: () => disk.open(file).size, read: () => disk.read(file) }
          : copies[1],
        unknown: later && `${installed}, and ${describeComponent(later)} has changed ${name} since.`,
      };
    });

  const has = (name: string): boolean =>
    lookUp(name).resource !== undefined ||
    (name === "eet.flag" && disk.file(root ?? ".", "override/eet.flag") !== undefined);
  return {
    game: {
      isComplete: hasGameIndex,
      find: (name) => lookUp(name).resource,
      whyUnknown: (name) => lookUp(name).unknown,
    },
    gameIs: gameTest(game, hasGameIndex ? has : undefined),
    log: log?.filter((_, position) => !isOwn(position)),
  };
}
