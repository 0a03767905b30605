import { approximate, percent } from "../../../core/numbers.ts";
import { counted, listed } from "../../../core/words.ts";
import type {
  AreaLoot,
  Drop,
  Holder,
  Loot,
  LootTotals,
  Loss,
  Outcome,
  PlaceholderLoot,
} from "../../../infinity/loot/answers.ts";
import { isDead } from "../../../infinity/loot/holdings.ts";
import { headOf } from "../../answer-text.ts";
import { bar, bold, columns, dim, type Lines, wrapped, yellow } from "../../text.ts";
import { headline, itemCells, mean, pathText, provenanceText, REASONS, section, titled } from "./words.ts";

const LINES_SHOWN = 15;
const BAR_WIDTH = 12;

/** A placeholder's, creature's or area's loot, for a terminal. */
export function lootText(loot: Loot, all = false): Lines {
  return [
    headline(lead(loot), loot),
    loot.kind === "placeholder" ? outcomeLines(loot, all) : dropLines(loot.drops, all),
    loot.kind === "area" && holderLines(loot, all),
    lostLines(
      "The player does not get:",
      loot.lost.filter(({ reason }) => reason !== "unknown"),
      all,
    ),
    lostLines(
      "Not counted:",
      loot.lost.filter(({ reason }) => reason === "unknown"),
      all,
    ),
    provenanceText(loot),
  ];
}

function lead(loot: Loot): string {
  const { meanGold, fixedGold, meanWorth, anyItem, drops, lost } = loot;
  const who = titled(loot.kind === "creature" ? loot.name : undefined, loot.subject);
  const verb = { placeholder: "gives", creature: "drops", area: "holds" }[loot.kind];
  const unread = loot.kind === "area" ? loot.actors.filter(({ problem }) => problem).length : 0;
  const dead = loot.kind === "area" ? loot.actors.filter(isDead).length : 0;
  const isAllDead =
    loot.kind === "area"
      ? loot.subject.includes("/") && dead === loot.actors.length + loot.containers.length
      : loot.kind === "creature" && loot.dead;
  const gaps = [
    ...(unread > 0 ? [`${counted(unread, "actor")} that cannot be read`] : []),
    ...(lost.some(({ reason }) => reason === "unknown") ? ["treasure whose table is not loaded"] : []),
    ...(dead > 0 && !isAllDead ? [counted(dead, "dead actor")] : []),
  ];
  const rest =
    (gaps.length > 0 ? ` That leaves out ${listed(gaps)}.` : "") +
    (isAllDead ? " But it is dead already, so the player may never get any of it." : "");
  if (meanGold === "0" && drops.length === 0)
    return `${who} ${verb} nothing${gaps.length > 0 ? ` that is known.${rest}` : "."}`;
  const gold =
    meanGold === "0" ? "no gold" : `${mean(meanGold)} gold${meanGold === String(fixedGold) ? "" : " on average"}`;
  const items =
    anyItem === "0" ? "no items" : anyItem === "1" ? "at least one item" : `an item ${percent(anyItem)} of the time`;
  const unpriced = drops.filter(({ price }) => price === null).length;
  const worth = `${unpriced > 0 ? "at least " : ""}${mean(meanWorth)} gold`;
  return `${who} ${verb} ${gold}, and ${items}.${unpriced < drops.length ? ` Mean worth: ${worth}.` : ""}${rest}`;
}

function outcomeLines({ outcomes, goldChance }: PlaceholderLoot, all: boolean): Lines {
  const rows = all ? outcomes : withGoldAsOne(outcomes, goldChance);
  const { shown, more } = headOf(rows, LINES_SHOWN, all);
  const full = approximate(rows[0]?.chance ?? "1");
  const cells = shown.map((outcome) => [
    percent(outcome.chance),
    all ? dim(outcome.chance) : "",
    bar(outcome.chance, { width: BAR_WIDTH, full }),
    ...outcomeCells(outcome),
    outcome.kind === "gold" ? "" : pathText(outcome, 1),
  ]);
  return ["", columns(cells, { right: [0] }), more];
}

/** The amounts of gold as one line, whose `name` gives their range. */
function withGoldAsOne(outcomes: readonly Outcome[], goldChance: string): readonly Outcome[] {
  const gold = outcomes.filter(({ kind }) => kind === "gold").sort((a, b) => (a.amount ?? 0) - (b.amount ?? 0));
  const [least, most] = [gold[0], gold.at(-1)];
  if (!least || least === most) return outcomes;
  const merged = { ...least, name: `${least.amount} to ${most?.amount} gold`, chance: goldChance };
  return [merged, ...outcomes.filter(({ kind }) => kind !== "gold")].sort(
    (a, b) => approximate(b.chance) - approximate(a.chance),
  );
}

function outcomeCells(outcome: Outcome): string[] {
  const { kind, amount, name, missing, undroppable } = outcome;
  if (kind === "gold") return [name ?? `${amount} gold`, ""];
  if (kind === "nothing") return ["nothing", ""];
  const [what, file] = itemCells(outcome);
  const reason = kind !== "item" ? kind : missing ? "missing" : undroppable && "undroppable";
  return [reason ? yellow(`${what} (${REASONS[reason]})`) : what, file];
}

function dropLines(drops: readonly Drop[], all: boolean): Lines {
  const { shown, more } = headOf(drops, LINES_SHOWN, all);
  const cells = shown.map((drop) => [
    percent(drop.atLeastOne),
    bar(drop.atLeastOne, { width: BAR_WIDTH }),
    mean(drop.meanCount),
    ...itemCells(drop),
    pathText(drop),
  ]);
  const header = ["chance", "", "mean", "item"].map((title) => title && bold(title));
  return drops.length > 0 && ["", columns([header, ...cells], { right: [0, 2] }), more];
}

function holderLines({ containers, actors, drops }: AreaLoot, all: boolean): Lines {
  const isPriced = drops.some(({ price }) => price !== null);
  const list = (holders: readonly (Holder & LootTotals)[], kind: string): Lines => {
    const stocked = holders.filter(
      (each) => all || each.problem || each.meanGold !== "0" || each.drops.length + each.lost.length > 0,
    );
    const richest = stocked.toSorted((a, b) => approximate(b.meanWorth) - approximate(a.meanWorth));
    const { shown, more } = headOf(counting(richest.map((holder) => holderCells(holder, all))), LINES_SHOWN, all);
    const empty = holders.length - stocked.length;
    const title = `${counted(holders.length, kind)}${empty > 0 ? `, ${empty} of them with nothing to give` : ""}`;
    const rows = [["", kind, "", "worth", "gold", "holds"].map((each) => each && bold(each)), ...shown];
    const table = columns(
      rows.map((row) => (isPriced ? row : row.with(3, ""))),
      { right: [0, 3, 4] },
    );
    return holders.length > 0 && (shown.length > 0 ? section(`${title}:`, table, more) : section(`${title}.`));
  };
  return [list(containers, "container"), list(actors, "actor")];
}

/** Rows that read alike become one, led by their number. */
function counting(rows: readonly string[][]): string[][] {
  const groups = new Map<string, { row: string[]; times: number }>();
  for (const row of rows) groups.set(row.join(), { row, times: (groups.get(row.join())?.times ?? 0) + 1 });
  return [...groups.values()].map(({ row, times }) => [times > 1 ? `${times} ×` : "", ...row]);
}

function holderCells(holder: Holder & LootTotals, all: boolean): string[] {
  const { label, name, creature, traits, problem, placeholders, drops, meanWorth, meanGold } = holder;
  const certain = drops.filter(({ atLeastOne, path }) => atLeastOne === "1" && path.length === 0);
  const holds = listed([...placeholders, ...certain.map((drop) => drop.name ?? drop.item)], {
    most: all ? Infinity : 3,
  });
  const title = name ?? label;
  const about = [creature, ...traits].filter((word) => word && word !== "embedded" && word !== title).join(", ");
  const means = [meanWorth, meanGold].map((each) => (problem && holder.kind === "actor" ? "?" : mean(each)));
  return [title, about && dim(about), ...means, [holds, problem && yellow(problem)].filter(Boolean).join(" ")];
}

function lostLines(title: string, lost: readonly Loss[], all: boolean): Lines {
  // Claws and immunity rings are undroppable by design, so faults come first.
  const ordered = lost.toSorted((a, b) => Number(a.reason === "undroppable") - Number(b.reason === "undroppable"));
  const { shown, more } = headOf(ordered, LINES_SHOWN, all);
  const rows = columns(
    shown.map((loss) => [
      percent(loss.atLeastOne),
      ...itemCells(loss),
      yellow(REASONS[loss.reason]),
      loss.place ? dim(`${loss.place.file}:${loss.place.line}`) : "",
    ]),
    { right: [0] },
  );
  const explained = shown.map(
    ({ problem, reason }, at): Lines => [
      rows[at],
      problem && reason !== "unknown" ? wrapped(problem, { indent: 6 }) : false,
    ],
  );
  return lost.length > 0 && section(title, explained, more);
}
