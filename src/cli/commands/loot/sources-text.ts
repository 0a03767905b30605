import { groupBy } from "../../../core/maps.ts";
import { percent } from "../../../core/numbers.ts";
import { counted, grouped, listed } from "../../../core/words.ts";
import type { Gift } from "../../../infinity/loot/given.ts";
import { type ItemSources, isOutOfReach } from "../../../infinity/loot/item-sources.ts";
import type { Find } from "../../../infinity/loot/search.ts";
import { headOf } from "../../answer-text.ts";
import { bold, columns, dim, type Lines, wrapped, yellow } from "../../text.ts";
import { headline, provenanceText, REASONS, section, titled } from "./words.ts";

export function sourcesText(answer: ItemSources, all: boolean): Lines {
  const list = <Value>(
    title: string,
    values: readonly Value[],
    most: number,
    draw: (shown: readonly Value[]) => Lines,
  ): Lines => {
    const { shown, more } = headOf(values, most, all);
    return values.length > 0 && section(title, draw(shown), more);
  };
  const header = ["chance", "even", "90%", "source", "", "where"].map((title) => title && bold(title));
  return [
    headline(lead(answer), answer),
    list("Creatures and containers, with the kills needed for even odds and for 90%:", answer.finds, 20, (finds) =>
      columns([header, ...finds.map((find) => findCells(find, all))], { right: [0, 1, 2] }),
    ),
    list("Table rows:", answer.rows, 10, (rows) =>
      columns(
        rows.map(({ chance, name, table, label, line }) => [
          percent(chance),
          name ?? "(no name calls it)",
          dim(`${table}.2da:${line}`),
          dim(label),
        ]),
        { right: [0] },
      ),
    ),
    list("Stores:", answer.stores, 10, (stores) =>
      columns(
        stores.map(({ store, name, type, amount, price }) => [
          titled(name, `${store}.sto`),
          type,
          amount === null ? "endless" : `${grouped(amount)} in stock`,
          price === null ? "" : `${grouped(price)} gold before reputation and charisma`,
        ]),
      ),
    ),
    list("Handed out by:", answer.given, 10, (gifts) => gifts.map(giftLines)),
    list("Listed, but never given:", answer.withheld, 5, (withheld) =>
      columns(withheld.map(({ subject, name, reason }) => [titled(name, subject), yellow(REASONS[reason])])),
    ),
    provenanceText(answer),
  ];
}

function lead({ item, name, missing, finds, rows, stores, given }: ItemSources): string {
  const title = titled(name, item);
  if (missing) return `The game has no item ${item}, so nothing can give it. These name it all the same.`;
  const reachable = finds.filter((find) => !isOutOfReach(find));
  const containers = reachable.filter(({ kind }) => kind === "container").length;
  const kinds = counts({
    creature: reachable.length - containers,
    container: containers,
    "table row": rows.length,
    store: stores.length,
    ...Object.fromEntries(
      [...groupBy(given, ({ kind }) => kind)].map(([kind, gifts]) => [
        kind,
        new Set(gifts.map(({ file, resource }) => file + resource)).size,
      ]),
    ),
  });
  const others = counts({
    "dead creature": finds.filter(({ dead }) => dead).length,
    "disabled container": finds.filter(({ disabled }) => disabled).length,
  });
  const [best] = reachable;
  return [
    kinds.length === 0
      ? `No ${others.length > 0 ? "living " : ""}creature, container, table row, store, script, dialogue or spell that can be read gives ${title}.`
      : `${title} comes from ${listed(kinds)}.`,
    best && `The best chance is ${percent(best.atLeastOne)}, from ${best.subject}.`,
    others.length > 0 && `It is ${kinds.length > 0 ? "also " : ""}held by ${listed(others)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function giftLines({ resource, line, path, action, certain, says, reply }: Gift): Lines {
  const place =
    line === undefined ? `${resource}, ${path?.replace(/\.(action\.text|resource)$/, "")}` : `${resource}:${line}`;
  return [
    `  ${place}  ${dim(action)}${certain ? "" : yellow("  perhaps")}`,
    says !== undefined && wrapped(`"${says}"`, { indent: 6 }),
    reply !== undefined && wrapped(`Reply: "${reply}"`, { indent: 6 }),
  ];
}

function counts(kinds: Readonly<Record<string, number>>): string[] {
  return Object.entries(kinds).flatMap(([kind, count]) => (count > 0 ? counted(count, kind) : []));
}

function findCells(
  { kind, subject, name, dead, disabled, areas, atLeastOne, killsForEvenOdds, killsFor90 }: Find,
  all: boolean,
): string[] {
  const kills = [killsForEvenOdds, killsFor90].map((count) => (kind === "container" || dead ? "" : grouped(count)));
  const places = areas.map(
    ({ area, placed, spawns }) =>
      `${area}${placed > 1 ? ` × ${placed}` : ""}${!spawns ? "" : placed > 0 ? " (spawns too)" : " (spawns)"}`,
  );
  const about = kind === "creature" ? (name ? subject : "") : kind;
  const chance = dead || disabled ? yellow(dead ? "dead" : "disabled") : percent(atLeastOne);
  return [chance, ...kills, name || subject, dim(about), listed(places, { most: all ? Infinity : 2 })];
}
