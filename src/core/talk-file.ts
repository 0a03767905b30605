import type { ByteSource } from "./bytes.ts";
import type { Talk } from "./engine.ts";
import { attempt, inFile, ModscryError } from "./errors.ts";
import type { Disk } from "./files.ts";
import type { Notice, Notify } from "./layer.ts";

export interface TalkEntry {
  readonly id: number;
  readonly text: string;
  readonly sound?: string;
  /** In seconds. */
  readonly soundLen?: number;
}

/** A talk table of either engine, read an entry at a time. */
export interface TalkFile {
  readonly language: number;
  readonly count: number;
  /** Undefined past the end. */
  entry(id: number): TalkEntry | undefined;
}

export const NO_STRREF = 0xffffffff;

export interface TalkPlace {
  readonly disk: Disk;
  readonly file: string;
}

/** Opens a talk table when its text is first wanted. One that is absent or damaged costs one warning, and only names. */
export function optionalTalkFile(
  place: TalkPlace | undefined,
  parse: (source: ByteSource) => TalkFile,
  whenAbsent: Notice | undefined,
  notify: Notify,
): Talk {
  let table: TalkFile | undefined;
  let usable = true;

  function ask<Value>(question: (table: TalkFile) => Value): Value | undefined {
    if (!place || !usable) return undefined;
    const { disk, file } = place;
    const answer = attempt(() =>
      inFile(file, () => {
        table ??= parse(disk.open(file));
        return question(table);
      }),
    );
    if (!(answer instanceof ModscryError)) return answer;
    usable = false;
    notify({ kind: "unreadable", file, message: `${answer.problem} Names from it are left out.` });
    return undefined;
  }

  return {
    places: place ? [place] : [],
    text(id) {
      if (id === NO_STRREF) return undefined;
      if (!place && whenAbsent) notify(whenAbsent);
      return ask((talk) => talk.entry(id)?.text) || undefined;
    },
    isPastEnd: (id) => id !== NO_STRREF && (ask((talk) => id >= talk.count) ?? false),
  };
}
