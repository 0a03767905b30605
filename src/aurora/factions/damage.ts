// What is wrong with a faction file's lists. `check` reports it, and `repair` fixes it.
import { describePath, type Field, listIn } from "../../core/schema/tree.ts";
import type { Gff } from "../formats/gff/gff.ts";
import type { Factions } from "./loaded.ts";
import { BEST_FEELING, isUsable, requiredPairs, STANDARD_NAMES, toolsetOrder } from "./table.ts";
import { FACTION_LIST, factionFields, mistyped, REP_LIST, reputationFields } from "./table-gff.ts";

export type DamageKind =
  "too-few" | "bad-parent" | "bad-entry" | "too-high" | "conflict" | "repeat" | "missing" | "wrong-type" | "unsorted";

export interface Damage {
  readonly kind: DamageKind;
  readonly path: string;
  /** What is at fault, free of positions. */
  readonly about: string;
  /** A clause that follows `about`. */
  readonly problem: string;
  readonly cure: string;
}

export function damageIn(gff: Gff, factions: Factions): Damage[] {
  return [...factionDamage(gff, factions), ...entryDamage(gff, factions), ...listDamage(factions)];
}

export function hasLostParent({ parent }: { readonly parent: number | null }, factionCount: number): boolean {
  return parent !== null && parent >= factionCount;
}

function* factionDamage({ root }: Gff, factions: Factions): Generator<Damage> {
  const structs = listIn(root, FACTION_LIST);
  for (const about of STANDARD_NAMES.slice(factions.count))
    yield { kind: "too-few", path: FACTION_LIST, about, problem: "this standard faction is missing", cure: "added" };
  for (const [id, faction] of factions.table.factions.entries()) {
    const place = { path: describePath([FACTION_LIST, id]), about: factions.label(id) };
    if (hasLostParent(faction, factions.count))
      yield { kind: "bad-parent", ...place, problem: `its parent, ${faction.parent}, does not exist`, cure: "cleared" };
    for (const field of mistyped(structs[id], factionFields(faction))) yield { ...place, ...wrongType(field) };
  }
}

function* entryDamage({ root }: Gff, factions: Factions): Generator<Damage> {
  const { table, feelings } = factions;
  const structs = listIn(root, REP_LIST);
  for (const [at, entry] of table.reputations.entries()) {
    const damage = (kind: DamageKind, problem: string, cure: string): Damage => {
      return { kind, path: describePath([REP_LIST, at]), about: factions.pairLabel(entry), problem, cure };
    };
    const used = isUsable(entry, table) ? feelings.entry(entry) : undefined;
    const isWhole = Math.min(entry.perceiver, entry.subject, entry.value) >= 0;
    if (!used)
      yield damage("bad-entry", isWhole ? "there is no such faction" : "a number is missing or negative", "dropped");
    else if (used !== entry && used.value === entry.value) yield damage("repeat", "the pair is repeated", "dropped");
    else if (used !== entry)
      yield damage("conflict", `${entry.value} here, but ${used.value} later`, "the later one is kept");
    else {
      if (entry.value > BEST_FEELING) yield damage("too-high", `${entry.value} is above 100`, "set to 100");
      for (const { problem, cure } of mistyped(structs[at], reputationFields(entry)).map(wrongType))
        yield damage("wrong-type", problem, cure);
    }
  }
}

function* listDamage(factions: Factions): Generator<Damage> {
  const { table, feelings } = factions;
  for (const pair of requiredPairs(factions.count)) {
    if (feelings.entry(pair)) continue;
    const cure = "added as 100 friendly, as the toolset takes it";
    yield { kind: "missing", path: REP_LIST, about: factions.pairLabel(pair), problem: "there is no entry", cure };
  }
  const used = table.reputations.filter((entry) => isUsable(entry, table) && feelings.entry(entry) === entry);
  if (used.some((entry, at) => toolsetOrder(used[at - 1] ?? entry, entry) > 0))
    yield {
      kind: "unsorted",
      path: REP_LIST,
      about: REP_LIST,
      problem: "it is not in the toolset's order",
      cure: "sorted",
    };
}

function wrongType({ label, type }: Field): Pick<Damage, "kind" | "problem" | "cure"> {
  return { kind: "wrong-type", problem: `${label} is missing or not a ${type}`, cure: "stored as one" };
}
