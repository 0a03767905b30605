// How the commands that work on files by their paths get them.
import { ModscryError } from "../../../core/errors.ts";
import { Disk, type Files } from "../../../core/files.ts";
import { counted } from "../../../core/words.ts";
import { diskFiles, libraryPath } from "../../../node/disk-files.ts";
import { type FileOptions, type NamedBytes, namedFile } from "../../../operations/files/file-kind.ts";
import { locateInput } from "../../../operations/open.ts";
import type { Session } from "../../session.ts";

export const STANDARD_STREAM = "-";

/** This computer's files, and stdin as the file `-`. */
export function filesOf({ terminal }: Session): Files {
  let stdin: Uint8Array | undefined;
  const input = (): Uint8Array => {
    stdin ??= new Uint8Array(terminal.readInput());
    return stdin;
  };
  return {
    ...diskFiles,
    size: (file) => (file === STANDARD_STREAM ? input().length : diskFiles.size(file)),
    read: (file, offset, length) =>
      file === STANDARD_STREAM ? input().subarray(offset, offset + length) : diskFiles.read(file, offset, length),
  };
}

export function fileOptions(session: Session): FileOptions {
  const { game, encoding } = session.options;
  return { game, encoding, onNotice: (notice) => session.notice(notice) };
}

export function readFile(files: Files, typed: string): NamedBytes {
  const disk = new Disk(files);
  const name = locateInput(disk, libraryPath(typed));
  if (disk.isFolder(name)) throw new ModscryError("usage", "This is a folder.", { file: name, remedy: "Name a file." });
  return namedFile(disk, name);
}

/** Ends a job on many files that has written all but the bad ones, so that a script does not take it for whole. */
export function partlyDone(written: number, failed: number): ModscryError {
  return new ModscryError("damaged", `Wrote ${counted(written, "file")}, but left out ${failed}, as said above.`);
}
