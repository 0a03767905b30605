import { counted, grouped, listed } from "../../../core/words.ts";
import type { Find, ItemSources } from "../../../infinity/loot/api.ts";
import { Card, Problem } from "../../parts/basics.tsx";
import { Chance } from "../../parts/chance.tsx";
import { List } from "../../parts/list.tsx";
import { href } from "../../route.ts";
import { LOSSES } from "./haul.tsx";
import { LootLink } from "./loot-link.tsx";

export function ItemSourcesAnswer({ missing, finds, rows, stores, withheld }: ItemSources) {
  const counts = { holder: finds.length, "table row": rows.length, store: stores.length };
  const places = Object.entries(counts).flatMap(([kind, count]) => (count > 0 ? counted(count, kind) : []));
  return (
    <>
      <p class="lead">
        {places.length > 0 ? `It can come from ${listed(places)}.` : "No creature, container, table or store gives it."}
      </p>
      <Problem>{missing && "The game has no such item, so nothing drops where it is named."}</Problem>
      {finds.length > 0 && (
        <Card title="Creatures and containers">
          <List
            of={finds}
            columns={[
              { title: "Holder", cell: ({ subject, name }) => <LootLink to={subject} title={name} /> },
              { title: "Where", cell: whereIs },
              {
                title: "Kills for 50%",
                isNumber: true,
                cell: (find) => find.kind !== "container" && grouped(find.killsForEvenOdds),
              },
              {
                title: "For 90%",
                isNumber: true,
                cell: (find) => find.kind !== "container" && grouped(find.killsFor90),
              },
              { title: "Chance", isNumber: true, cell: ({ atLeastOne }) => <Chance of={atLeastOne} /> },
            ]}
          />
        </Card>
      )}
      <div class="columns">
        {rows.length > 0 && (
          <Card title="Table rows">
            <List
              of={rows}
              columns={[
                {
                  title: "Row",
                  cell: ({ name, table, label }) => (name ? <LootLink to={name} /> : `${table}, row ${label}`),
                },
                { title: "Chance", isNumber: true, cell: ({ chance }) => <Chance of={chance} /> },
              ]}
            />
          </Card>
        )}
        {stores.length > 0 && (
          <Card title="Stores">
            <List
              of={stores}
              columns={[
                {
                  title: "Store",
                  cell: ({ store, name }) => (
                    <a href={href("file", store.includes(".") ? store : `${store}.sto`)}>{name ?? store}</a>
                  ),
                },
                { title: "In stock", isNumber: true, cell: ({ amount }) => amount ?? "endless" },
                { title: "Base price", isNumber: true, cell: ({ price }) => price ?? "unknown" },
              ]}
            />
          </Card>
        )}
        {withheld.length > 0 && (
          <Card title="Listed, but never dropped">
            <List
              of={withheld}
              columns={[
                { title: "Holder", cell: ({ subject }) => <LootLink to={subject} /> },
                { title: "Why", cell: ({ reason }) => <span class="tag warning">{LOSSES[reason]}</span> },
              ]}
            />
          </Card>
        )}
      </div>
    </>
  );
}

function whereIs({ areas }: Find): string {
  const places = areas.map(
    ({ area, placed, spawns }) => `${area}${placed > 1 ? ` × ${placed}` : ""}${spawns ? " (spawns)" : ""}`,
  );
  return listed(places, { most: 4 });
}
