import { readEntry } from "../aurora/formats/compressed.ts";
import { editErf } from "../aurora/formats/erf/edit.ts";
import { indexBytesOf, parseErf } from "../aurora/formats/erf/erf.ts";
import { writeErf } from "../aurora/formats/erf/write.ts";
import { inFile, ModscryError } from "../core/errors.ts";
import { Disk, type Files } from "../core/files.ts";
import { groupBy } from "../core/maps.ts";
import { type Output, outputOf } from "../core/output.ts";
import { type Change, hashOf, type Plan } from "../core/plan.ts";

/** The whole files that a plan comes to. Throws where one is no longer what the plan was made from. */
export function planOutputs(files: Files, plan: Plan): Output[] {
  const disk = new Disk(files);
  const byFile = groupBy(plan.changes, (change) => change.file);
  return [...byFile].map(([file, changes]) =>
    inFile(file, () => (changes[0].inArchive ? archiveOutput(disk, file, changes) : fileOutput(disk, changes[0]))),
  );
}

export function changedSinceRead(file?: string): ModscryError {
  return new ModscryError("refused", "It has changed since it was read, so nothing was written.", {
    file,
    remedy: "Make the edit again.",
  });
}

function fileOutput(disk: Disk, { file, before, bytes }: Change): Output {
  requireUnchanged(before, disk.files.size(file) === undefined ? undefined : disk.read(file));
  return outputOf(file, bytes);
}

function archiveOutput(disk: Disk, file: string, changes: readonly Change[]): Output {
  if (disk.files.size(file) === undefined) {
    for (const { before } of changes) requireUnchanged(before, undefined);
    const entries = changes.map(({ resource, bytes }) => ({ name: resource, read: () => bytes }));
    return { file, pieces: () => writeErf(file, entries) };
  }
  const source = disk.open(file);
  const erf = parseErf(source);
  const index = hashOf(indexBytesOf(erf));
  for (const { resource, before, indexBefore = index } of changes) {
    if (indexBefore !== index) throw changedSinceRead();
    const [position] = erf.index.positions(resource);
    requireUnchanged(before, position === undefined ? undefined : readEntry(source, erf.entry(position)));
  }
  return { file, pieces: () => editErf(source, erf, new Map(changes.map(({ resource, bytes }) => [resource, bytes]))) };
}

function requireUnchanged(before: string | null, now: Uint8Array | undefined): void {
  if (before !== (now ? hashOf([now]) : null)) throw changedSinceRead();
}
