import type { Disk } from "../../../core/files.ts";
import { baseName, stemOf } from "../../../core/paths.ts";
import { decodeFile } from "../../../core/text.ts";
import { plainPath } from "../read/mod-files.ts";

/** One line of `WeiDU.log`. */
export interface Component {
  /** As the log spells it: `ZZGEM/ZZGEM.TP2`. */
  readonly tp2: string;
  readonly component: number;
  /** With the mod's version. Empty in a log that was written without names. */
  readonly name: string;
}

/** The components installed in a game's folder, the oldest first. Undefined where WeiDU has never run there. */
export function readLog(disk: Disk, root: string): Component[] | undefined {
  const file = disk.file(root, "weidu.log");
  if (file === undefined) return undefined;
  const lines = decodeFile(disk.read(file), "utf-8").split(/[\r\n]+/);
  return lines.flatMap((line) => {
    const [, tp2, number, name = ""] = /^\s*~([^~]+)~\s+#-?\d+\s+#(-?\d+)\s*(?:\/\/(.*))?/.exec(line) ?? [];
    return tp2 === undefined ? [] : { tp2, component: Number(number), name: name.trim() };
  });
}

/** WeiDU takes `setup-name.tp2` and `name/name.tp2` for one mod. */
export function modNameOf(tp2: string): string {
  return stemOf(baseName(plainPath(tp2))).replace(/^setup-/, "");
}

/** `zzgem #0 (A gem in RNDTRE03: 1.0)`. */
export function describeComponent({ tp2, component, name }: Component): string {
  return `${modNameOf(tp2)} #${component}${name && ` (${name})`}`;
}
