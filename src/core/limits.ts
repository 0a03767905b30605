import { ModscryError } from "./errors.ts";
import { grouped } from "./words.ts";

const MEGABYTE = 2 ** 20;

/** Every limit on input. Each lies well above what real games and mods hold. */
export const LIMITS = {
  resourceBytes: { most: 512 * MEGABYTE, of: "bytes in one resource" },
  parsedBytes: { most: 256 * MEGABYTE, of: "bytes in a file that is read as data" },
  tableBytes: { most: 64 * MEGABYTE, of: "bytes in a table" },
  tableRows: { most: 1_000_000, of: "lines in a table" },
  tableLineBytes: { most: MEGABYTE, of: "bytes in one line of a table" },
  tableCells: { most: 20_000_000, of: "cells in a table" },
  inflatedBytes: { most: 512 * MEGABYTE, of: "bytes after decompression" },
  indexEntries: { most: 2_000_000, of: "entries in an index" },
  folderFiles: { most: 500_000, of: "files under one folder" },
  folderDepth: { most: 64, of: "levels of folders" },
  gffDepth: { most: 100, of: "levels of nesting" },
  gffFields: { most: 4_000_000, of: "fields in a GFF" },
  recordFields: { most: 4_000_000, of: "fields in a record" },
  scriptBytes: { most: 32 * MEGABYTE, of: "bytes in a script or an installer" },
  scriptDepth: { most: 1_000, of: "levels of brackets or includes" },
  diceRolled: { most: 100, of: "dice in one roll" },
  diceSpan: { most: 10_000, of: "as the highest sum of a roll" },
  factions: { most: 1_000, of: "factions" },
  placeholders: { most: 2_000, of: "treasure placeholders in one creature or area" },
  partyLevels: { most: 1_000, of: "as the sum of a party's levels" },
  sampledRolls: { most: 1_000_000, of: "sampled rolls" },
  simulatedActs: { most: 10_000, of: "simulated acts" },
  imagePixels: { most: 8192 * 8192, of: "pixels in a texture" },
  modelNodes: { most: 100_000, of: "nodes in a model" },
} as const;

export function withinLimit(limit: keyof typeof LIMITS, amount: number): void {
  const { most, of } = LIMITS[limit];
  if (amount <= most) return;

  throw new ModscryError("limit", `${grouped(amount)} is past the limit of ${grouped(most)} ${of}.`, {
    remedy: "Real data stays far below that, so look for damage or a typo.",
  });
}
