import { approximate, percent } from "../../../core/numbers.ts";
import { counted, listed } from "../../../core/words.ts";
import type { BeforeAndAfter, LootChange, LootChanges, OddsChange } from "../../../infinity/loot/changes.ts";
import { headOf } from "../../answer-text.ts";
import { bold, columns, dim, green, type Lines, red, yellow } from "../../text.ts";
import { headline, itemCells, mean, provenanceText, REASONS, section, titled } from "./words.ts";

const STATUS = {
  changed: "changes",
  added: "is new",
  removed: "is gone",
  replaced: "replaces a copy that cannot be read",
};

const DEEDS = {
  changed: "changes the odds for",
  repriced: "changes only the worth of",
  removed: "removes",
  replaced: "replaces",
  added: "adds",
};

export function changesText(answer: LootChanges, all: boolean): Lines {
  const { changes, compared } = answer;
  const { shown, more } = headOf(changes, 12, all);
  const sentences = Object.entries(DEEDS).flatMap(([status, deed]) => {
    const subjects = changes.flatMap((change) => (deedOf(change) === status ? change.subject : []));
    return subjects.length > 0 ? `${deed} ${listed(subjects, { most: 5 })}.` : [];
  });
  const scope =
    compared > 1
      ? ` in the ${counted(compared, "table row, creature or area", "table rows, creatures and areas")} compared`
      : "";
  const none =
    answer.unknown.length > 0
      ? "It is not known whether the mod changes any odds."
      : `The mod changes no odds${scope}.`;
  return [
    headline(changes.length > 0 ? `The mod ${sentences.join(" It ")}` : none, answer),
    shown.map((change) => changeLines(change, compared > 1 ? 6 : 20, all)),
    more && ["", more],
    provenanceText(answer),
  ];
}

function deedOf({ status, odds }: LootChange): keyof typeof DEEDS {
  return status === "changed" && odds.length === 0 ? "repriced" : status;
}

export function changeLines(
  { subject, name, status, meanGold, meanWorth, unpriced, odds }: LootChange,
  most: number,
  all: boolean,
): Lines {
  const { shown, more } = headOf(odds, most, all);
  const worth = unpriced ? "mean worth at least" : "mean worth";
  const means = meanGold && meanWorth ? `: mean gold ${shift(meanGold, mean)}, ${worth} ${shift(meanWorth, mean)}` : "";
  return section(
    `${bold(titled(name, subject))} ${STATUS[status]}${means}.`,
    columns(shown.map(oddsCells), { right: [0, 2] }),
    more,
  );
}

function shift({ before, after }: BeforeAndAfter, show: (exact: string) => string): string {
  return [...new Set([before, after])].flatMap((each) => (each === null ? [] : show(each))).join(" → ");
}

function oddsCells(change: OddsChange): string[] {
  const { kind, amount, subject, reason, chance, meanCount, gift } = change;
  const { before, after } = chance;
  const [what, file] =
    kind === "gold" ? [`${amount} gold`, ""] : itemCells({ ...change, item: change.item ?? subject ?? kind });
  const fault = kind === "broken" || kind === "unrolled" ? kind : reason;
  const colour = approximate(after ?? "0") < approximate(before ?? "0") ? red : green;
  return [
    before === null ? "" : percent(before),
    before === null || after === null ? "" : "→",
    after === null ? "" : colour(percent(after)),
    fault ? yellow(`${what} (${REASONS[fault]})`) : what,
    file,
    gift
      ? dim(gift === "added" ? "may now give it" : "no longer gives it")
      : meanCount && before === after
        ? dim(`mean count ${shift(meanCount, mean)}`)
        : "",
  ];
}
