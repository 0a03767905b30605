import { readEntry } from "../aurora/formats/compressed.ts";
import { editErf } from "../aurora/formats/erf/edit.ts";
import { indexBytesOf, parseErf } from "../aurora/formats/erf/erf.ts";
import { writeErf } from "../aurora/formats/erf/write.ts";
import { inFile, ModscryError } from "../core/errors.ts";
import { Disk, type Files } from "../core/files.ts";
import { groupBy } from "../core/maps.ts";
import { type Output, outputOf, removedOutput } from "../core/output.ts";
import { baseName, parentOf } from "../core/paths.ts";
import { type Change, nameTaken, type Plan } from "../core/plan.ts";
import { hashOf } from "../core/sha256.ts";

/** The whole files that a plan comes to. Throws where one is no longer what the plan was made from. */
export function planOutputs(files: Files, plan: Plan): Output[] {
  const disk = new Disk(files);
  const byFile = groupBy(plan.changes, (change) => change.file);
  return [...byFile].map(([file, changes]) =>
    inFile(file, () => {
      if (new Set(changes.map((change) => change.inArchive && change.resource)).size < changes.length)
        throw new ModscryError("usage", "The plan changes one thing twice.", { remedy: "Join edits with chainPlans." });
      return changes[0].inArchive ? archiveOutput(disk, file, changes) : fileOutput(disk, changes[0]);
    }),
  );
}

export function changedSinceRead(file?: string): ModscryError {
  return new ModscryError("refused", "It has changed since it was read, so nothing was written.", {
    file,
    remedy: "Make the edit again.",
  });
}

function fileOutput(disk: Disk, change: Change): Output {
  const { file, bytes, removed, renamedFrom } = change;
  // A new file must not replace one whose name differs only in letter case.
  const found = disk.files.size(file) === undefined ? disk.file(parentOf(file), baseName(file)) : file;
  requireUnchanged(change, found === undefined ? undefined : disk.read(found));
  if (removed) return removedOutput(file);
  return { ...outputOf(file, bytes), ...(renamedFrom && { renamedFrom: renamedFrom.file }) };
}

function archiveOutput(disk: Disk, file: string, changes: readonly Change[]): Output {
  if (disk.files.size(file) === undefined) {
    for (const change of changes) requireUnchanged(change, undefined);
    const entries = changes.map(({ resource, bytes }) => ({ name: resource, read: () => bytes }));
    return { file, pieces: () => writeErf(file, entries) };
  }
  const source = disk.open(file);
  const erf = parseErf(source);
  const index = hashOf(indexBytesOf(erf));
  for (const change of changes) {
    const { resource, indexBefore = index } = change;
    if (indexBefore !== index) throw changedSinceRead();
    const [position] = erf.index.positions(resource);
    requireUnchanged(change, position === undefined ? undefined : readEntry(source, erf.entry(position)));
  }
  const contents = new Map(changes.map(({ resource, bytes, removed }) => [resource, removed ? null : bytes]));
  const formerNames = new Map(
    changes.flatMap(({ resource, renamedFrom }) =>
      renamedFrom?.file === file ? [[resource, renamedFrom.resource] as const] : [],
    ),
  );
  return { file, pieces: () => editErf(source, erf, contents, formerNames) };
}

function requireUnchanged(change: Change, now: Uint8Array | undefined): void {
  if (change.before === null && now) throw nameTaken(change);
  if (change.before !== (now ? hashOf([now]) : null)) throw changedSinceRead();
}
