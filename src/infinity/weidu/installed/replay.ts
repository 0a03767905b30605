import { attempt, ModscryError } from "../../../core/errors.ts";
import type { Resource } from "../../../core/layer.ts";
import { encodeText } from "../../../core/text.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { knownText } from "../read/content.ts";
import { follow } from "../read/follow.ts";
import { gameTest } from "../read/game-tests.ts";
import { Installer } from "../read/installer.ts";
import type { Backups } from "./backups.ts";
import type { Version } from "./history.ts";

/** What a component's installer, as it reads today, makes of one version of a file. Undefined where that is not known. */
export function replayed(
  workspace: Workspace,
  { disk, root, log }: Backups,
  position: number,
  name: string,
  before: Version,
): Version {
  const component = log[position];
  const [tp2, today] = [component && disk.file(root, component.tp2), workspace.find(name)];
  if (!component || !tp2 || !today || before === undefined) return undefined;
  const copy: Resource | undefined = before ? { ...today, size: () => before.length, read: () => before } : undefined;
  const game = {
    isComplete: true,
    find: (other: string) => (other === name ? copy : workspace.find(other)),
    whyUnknown: () => undefined,
  };
  const surroundings = {
    game,
    gameIs: gameTest(workspace.game, (other) => workspace.has(other)),
    log: log.slice(0, position),
  };
  const followed = attempt(() => follow(new Installer(disk, tp2, root), surroundings, [component.component]));
  if (followed instanceof ModscryError || followed.installed.length === 0) return undefined;
  const content = followed.run.installation.content(name);
  const text = knownText(content);
  return !content ? before : text === undefined ? undefined : encodeText(text, "iso-8859-1");
}
