import { attempt, ModscryError } from "../../core/errors.ts";
import { Disk } from "../../core/files.ts";
import { extensionOf } from "../../core/paths.ts";
import type { Change } from "../../core/plan.ts";
import { plannedFiles } from "../../core/planned-files.ts";
import { encodeText } from "../../core/text.ts";
import { listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { kindOf } from "./installed/origins.ts";
import { modOf } from "./mod-layer.ts";
import { follow } from "./read/follow.ts";
import { Installer } from "./read/installer.ts";
import { describeStep } from "./read/run.ts";
import { gameFolderOf } from "./surroundings.ts";

/** Warnings for changes to a mod's own files that its installer would, or may, write over. */
export function overwrittenByInstaller({ disk, layers, encoding }: Workspace, changes: readonly Change[]): string[] {
  const edited = new Map(changes.map(({ file, bytes }) => [file, bytes]));
  const planned = new Disk(plannedFiles(disk.files, changes));
  return layers.flatMap((layer) => {
    const mod = modOf(layer);
    if (!mod || !changes.some(({ resource }) => layer.shipped?.find(resource).length)) return [];
    const installer = new Installer(planned, mod.installer.tp2, gameFolderOf(layers));
    const { installation } = follow(installer, mod.surroundings, mod.chosen ?? "usual").run;
    return [...installation.resources].flatMap(([name, { content, step }]) => {
      const [file = "", text] = [content.shipped, content.text()];
      const [bytes, kind] = [edited.get(file), kindOf(name, encoding)];
      if (!bytes || !kind || text === undefined || extensionOf(file) !== extensionOf(name)) return [];
      const lost = attempt(() => {
        const [before, after, installed] = [disk.read(file), bytes, encodeText(text, "iso-8859-1")].map(kind.parse);
        const [unchanged, surviving] = [kind.kept(before, after), new Set(kind.kept(after, installed).values())];
        return kind.leaves(after).filter(({ key }) => !unchanged.has(key) && !surviving.has(key));
      });
      if (lost instanceof ModscryError || lost.length === 0) return installation.whyUnknown(name) ?? [];
      const what =
        extensionOf(name) === "2da"
          ? "those cells"
          : listed(
              lost.map(({ key }) => key),
              { most: 5 },
            );
      return `The installer writes over ${what} in ${name} (${describeStep(step)}), so the game will not get this change there.`;
    });
  });
}
