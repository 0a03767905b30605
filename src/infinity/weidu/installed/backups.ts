// What WeiDU keeps of each component so that it can uninstall it (util.ml).
import { attempt } from "../../../core/errors.ts";
import type { Disk } from "../../../core/files.ts";
import { withinLimit } from "../../../core/limits.ts";
import { cached } from "../../../core/maps.ts";
import { baseName } from "../../../core/paths.ts";
import { decodeFile, latin1 } from "../../../core/text.ts";
import { plainPath } from "../read/mod-files.ts";
import { tokensOf } from "../read/tokens.ts";
import type { Component } from "./log.ts";

/** What the records of one component say of one file. */
export interface Touch {
  /** The component's position in the log. */
  readonly position: number;
  /** Whether it noted the file before writing it. Without a backup, the file was not there. */
  readonly isRecorded: boolean;
  readonly backup: string | undefined;
  /** Whether it also, or only, changed the file with no backup, or deleted it. */
  readonly isUnrecorded: boolean;
  readonly movedFrom: string | undefined;
  readonly movedTo: string | undefined;
}

/** In lower case and with forward slashes. */
interface Lists {
  readonly written: string;
  readonly other: string;
  /** Reads another of the component's lists. Few components touch any one file, so those are not kept. */
  read(list: "mappings" | "move"): string;
}

/** How much of a TP2 to read for its `BACKUP`: mostly enough, and enough for any comments before it. */
const TP2_STARTS = [2 ** 10, 2 ** 16];

const SEPARATOR = 'tb#"space"';

export class Backups {
  readonly log: readonly Component[];
  readonly disk: Disk;
  /** The game's folder. */
  readonly root: string;
  readonly #folders = new Map<string, string | undefined>();
  readonly #lists = new Map<number, Lists | undefined>();

  constructor(disk: Disk, root: string, log: readonly Component[]) {
    this.disk = disk;
    this.root = root;
    this.log = log;
  }

  /** The positions of the components whose records are gone. They may have changed anything. */
  lost(): number[] {
    return [...this.log.keys()].filter((position) => !this.#listsOf(position));
  }

  /** The components that touched a file, in order. Its path is plain, and starts at the game's folder. */
  touches(path: string): Touch[] {
    const name = baseName(path);
    return [...this.log.keys()].flatMap((position) => {
      const lists = this.#listsOf(position);
      // Both names of a file that is moved are in the second list.
      if (!lists || !(lists.written.includes(name) || lists.other.includes(name))) return [];
      const { written, other, read } = lists;
      const moved = other === "" ? [] : pairsIn(read("move"), path);
      const [movedFrom, movedTo] = [
        moved.findLast(([, to]) => to === path)?.[0],
        moved.find(([from]) => from === path)?.[1],
      ];
      const backup = pairsIn(read("mappings"), path).find(([from]) => from === path)?.[1];
      const isRecorded = pathsIn(written).includes(path) || movedFrom !== undefined;
      const isUnrecorded = pathsIn(other).filter((each) => each === path).length > moved.length;
      return isRecorded || isUnrecorded || movedTo
        ? { position, isRecorded, backup, isUnrecorded, movedFrom, movedTo }
        : [];
    });
  }

  #listsOf(position: number): Lists | undefined {
    return cached(this.#lists, position, () => {
      const { tp2, component } = this.log[position] as Component;
      const backups = cached(this.#folders, tp2, () => this.#backupFolder(tp2));
      const read = (list: string): string | undefined => {
        const bytes = backups === undefined ? undefined : this.#list(backups, component, list);
        return bytes && decodeFile(bytes, "utf-8").toLowerCase().replaceAll("\\", "/");
      };
      const written = read("uninstall");
      return written === undefined
        ? undefined
        : { written, other: read("other") ?? "", read: (list) => read(list) ?? "" };
    });
  }

  /** WeiDU's own spelling is tried first, which saves listing a thousand folders. */
  #list(backups: string, component: number, list: string): Uint8Array | undefined {
    const { disk } = this;
    for (const spelling of [list.toUpperCase(), list]) {
      const file = `${backups}/${component}/${spelling}.${component}`;
      const size = disk.files.size(file);
      if (size === undefined) continue;
      withinLimit("parsedBytes", size);
      return size === 0 ? new Uint8Array() : disk.files.read(file, 0, size);
    }
    const file = disk.file(backups, `${component}/${list}.${component}`);
    return file === undefined ? undefined : disk.read(file);
  }

  #backupFolder(tp2: string): string | undefined {
    const file = this.disk.file(this.root, tp2);
    if (file === undefined) return undefined;
    for (const length of TP2_STARTS) {
      const folder = attempt(() => backupNamedIn(latin1(this.disk.open(file).read(0, length)), length));
      if (typeof folder === "string") return this.disk.folder(this.root, plainPath(folder));
    }
    return undefined;
  }
}

/** A TP2 starts with it. Text of the `length` that was asked for may end in the middle of a word. */
function backupNamedIn(text: string, length: number): string | undefined {
  const [first, second] = tokensOf(text.length < length ? text : text.slice(0, text.lastIndexOf("\n") + 1));
  return first?.text === "BACKUP" ? second?.text : undefined;
}

function pathsIn(list: string): string[] {
  return (list.match(/[^\r\n]+/g) ?? []).map((path) => (/^\.|\/[./]/.test(path) ? plainPath(path) : path));
}

/** The lines that name a file. In older versions a space parts the two paths. */
function pairsIn(list: string, path: string): (readonly [string, string])[] {
  return (list.match(/[^\r\n]+/g) ?? []).flatMap((line) => {
    if (!line.includes(baseName(path))) return [];
    const [from = "", to = ""] = line.split(line.includes(SEPARATOR) ? SEPARATOR : " ").map(plainPath);
    return from === path || to === path ? [[from, to] as const] : [];
  });
}
