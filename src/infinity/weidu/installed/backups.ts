// What WeiDU keeps of each component so that it can uninstall it (util.ml).
import { attempt } from "../../../core/errors.ts";
import type { Disk } from "../../../core/files.ts";
import { append, cached } from "../../../core/maps.ts";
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

interface Lists {
  /** Each of the four, in lower case and with forward slashes. */
  readonly written: string;
  readonly mappings: string;
  readonly other: string;
  readonly moves: string;
}

const SEPARATOR = 'tb#"space"';

export class Backups {
  readonly log: readonly Component[];
  readonly disk: Disk;
  /** The game's folder. */
  readonly root: string;
  readonly #folders = new Map<string, string | undefined>();
  readonly #lists = new Map<number, Lists | undefined>();
  #positions: Map<string, number[]> | undefined;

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
    return (this.#index().get(path) ?? []).map((position) => {
      const { written, mappings, other, moves } = this.#listsOf(position) as Lists;
      const moved = pairsIn(moves, path);
      const [movedFrom, movedTo] = [
        moved.findLast(([, to]) => to === path)?.[0],
        moved.find(([from]) => from === path)?.[1],
      ];
      const backup = pairsIn(mappings, path).find(([from]) => from === path)?.[1];
      const isRecorded = pathsIn(written).includes(path) || movedFrom !== undefined;
      const isUnrecorded = pathsIn(other).filter((each) => each === path).length > moved.length;
      return { position, isRecorded, backup, isUnrecorded, movedFrom, movedTo };
    });
  }

  #index(): Map<string, number[]> {
    if (this.#positions) return this.#positions;
    const positions = new Map<string, number[]>();
    for (const position of this.log.keys()) {
      const { written = "", other = "", moves = "" } = this.#listsOf(position) ?? {};
      for (const path of new Set([...pathsIn(written), ...pathsIn(other), ...pairsIn(moves, "").flat()]))
        append(positions, path, position);
    }
    this.#positions = positions;
    return positions;
  }

  #listsOf(position: number): Lists | undefined {
    return cached(this.#lists, position, () => {
      const { tp2, component } = this.log[position] as Component;
      const backups = cached(this.#folders, tp2, () => this.#backupFolder(tp2));
      const folder = backups && this.disk.folder(backups, String(component));
      const read = (list: string): string | undefined => {
        const file = folder && this.disk.file(folder, `${list}.${component}`);
        return file && decodeFile(this.disk.read(file), "utf-8").toLowerCase().replaceAll("\\", "/");
      };
      const written = read("uninstall");
      if (written === undefined) return undefined;
      return { written, mappings: read("mappings") ?? "", other: read("other") ?? "", moves: read("move") ?? "" };
    });
  }

  #backupFolder(tp2: string): string | undefined {
    const file = this.disk.file(this.root, tp2);
    const folder = file && attempt(() => backupNamedIn(latin1(this.disk.read(file))));
    return typeof folder === "string" ? this.disk.folder(this.root, plainPath(folder)) : undefined;
  }
}

/** A TP2 starts with it. */
function backupNamedIn(text: string): string | undefined {
  const [first, second] = tokensOf(text);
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
    return path === "" || from === path || to === path ? [[from, to] as const] : [];
  });
}
