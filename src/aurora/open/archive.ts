import { requireRange } from "../../core/bytes.ts";
import { inFile } from "../../core/errors.ts";
import type { Disk } from "../../core/files.ts";
import type { Layer, LayerRole, Notice } from "../../core/layer.ts";
import { archiveLayer } from "../../core/layers/archive-layer.ts";
import { baseName } from "../../core/paths.ts";
import { readEntry } from "../formats/compressed.ts";
import { type Erf, GAME_READS_UP_TO, indexBytesOf, parseErf } from "../formats/erf/erf.ts";

export function erfLayer(disk: Disk, file: string, role: LayerRole): Layer {
  const source = disk.open(file);
  const erf = inFile(file, () => {
    const parsed = parseErf(source);
    // A download that broke off has a whole index, so only the entries' ranges show it.
    for (let position = 0; position < parsed.index.count; position++) {
      const { offset, storedSize } = parsed.entry(position);
      if (offset + storedSize > source.size)
        requireRange(parsed.index.name(position) ?? "an entry", offset, storedSize, source.size);
    }
    return parsed;
  });
  return archiveLayer(
    { name: baseName(file), role, path: file, indexBytes: indexBytesOf(erf) },
    erf.index,
    { size: (position) => erf.entry(position).size, read: (position) => readEntry(source, erf.entry(position)) },
    () => entryProblems(erf, file),
  );
}

function* entryProblems(erf: Erf, file: string): Generator<Notice> {
  for (let position = 0; position < erf.index.count; position++) {
    const [resource, { offset, storedSize }] = [erf.index.name(position), erf.entry(position)];
    if (resource === undefined)
      yield { kind: "nameless-entry", file, message: `Entry ${position} has no name or no type, so it is skipped.` };
    else if (offset + storedSize > GAME_READS_UP_TO)
      yield { kind: "past-2-gib", file, resource, message: `${resource} lies past 2 GiB, where the game cannot read.` };
  }
}
