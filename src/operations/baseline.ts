import { damaged, ModscryError } from "../core/errors.ts";
import type { Finding } from "../core/finding.ts";
import { groupBy } from "../core/maps.ts";
import { decodeFile } from "../core/text.ts";

const FORMAT = "modscry-baseline";
const VERSION = 1;

/** Findings that a project has chosen to live with. Stored as JSON. It names no folder, so it can be shared. */
export interface Baseline {
  readonly format: typeof FORMAT;
  readonly version: typeof VERSION;
  readonly findings: readonly BaselineEntry[];
}

interface BaselineEntry {
  readonly rule: string;
  readonly resource: string;
  readonly cause: string;
  /** A line or field path for each time that it was found. */
  readonly places: readonly string[];
}

/**
 * Records findings, so that a later `check` reports only new ones.
 *
 * @example
 * check(workspace, { baseline: baselineOf(check(workspace).findings) }).findings // []
 */
export function baselineOf(findings: readonly Finding[]): Baseline {
  const groups = [...groupBy(findings, keyOf)].sort(([a], [b]) => (a < b ? -1 : 1));
  const entries = groups.map(([, alike]) => {
    const [{ rule, resource, cause }] = alike;
    return { rule, resource, cause, places: alike.map(placeOf) };
  });
  return { format: FORMAT, version: VERSION, findings: entries };
}

export function parseBaseline(bytes: Uint8Array): Baseline {
  const notOne = damaged("This is not a baseline that modscry wrote.", {
    remedy: "Name another file, or restore this one.",
  });
  let stored: Partial<Baseline>;
  try {
    stored = Object(JSON.parse(decodeFile(bytes, "utf-8")));
  } catch {
    throw notOne;
  }
  if (stored.format !== FORMAT) throw notOne;
  if (stored.version !== VERSION)
    throw new ModscryError("unsupported", "This baseline is from a later modscry.", { remedy: "Update modscry." });
  if (!Array.isArray(stored.findings) || !stored.findings.every((entry) => Array.isArray(entry?.places))) throw notOne;
  return { format: FORMAT, version: VERSION, findings: stored.findings };
}

/** A known fault may move within its file. Where there are now more of it, those in new places are the new ones. */
export function notInBaseline(findings: readonly Finding[], baseline: Baseline): Finding[] {
  const known = new Map(
    baseline.findings.map((entry) => [keyOf(entry), { places: new Set(entry.places), left: entry.places.length }]),
  );
  const isUnknown = (needsSamePlace: boolean) => (finding: Finding) => {
    const entry = known.get(keyOf(finding));
    if (!entry || entry.left === 0 || (needsSamePlace && !entry.places.has(placeOf(finding)))) return true;
    entry.left--;
    return false;
  };
  return findings.filter(isUnknown(true)).filter(isUnknown(false));
}

function keyOf({ rule, resource, cause }: Omit<BaselineEntry, "places">): string {
  return `${resource}\0${rule}\0${cause}`;
}

function placeOf({ line, path }: Finding): string {
  return path ?? String(line ?? "");
}
