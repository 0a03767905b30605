import { stemOf } from "../../../core/paths.ts";
import { counted, grouped, listed } from "../../../core/words.ts";
import type { Find, ItemSources } from "../../../infinity/loot/api.ts";
import { Card, Problem } from "../../parts/basics.tsx";
import { Chance } from "../../parts/chance.tsx";
import { List } from "../../parts/list.tsx";
import { hrefOfField } from "../../places.ts";
import { href } from "../../route.ts";
import { LootLink } from "./loot-link.tsx";
import { LOSSES } from "./totals.tsx";

export function ItemSourcesAnswer({ item, missing, finds, rows, stores, given, withheld }: ItemSources) {
  const bags = stores.filter(({ type }) => type === "bag");
  const shops = stores.filter(({ type }) => type !== "bag");
  const counts = {
    holder: finds.length,
    "table row": rows.length,
    store: shops.length,
    bag: bags.length,
    "script or dialogue line": given.length,
  };
  const places = Object.entries(counts).flatMap(([kind, count]) => (count > 0 ? counted(count, kind) : []));
  return (
    <>
      <p class="lead">
        {places.length > 0
          ? `It can come from ${listed(places)}.`
          : "No creature, container, table, store, script or dialogue gives it."}
      </p>
      <Problem>{missing && "The game has no such item, so nothing drops where it is named."}</Problem>
      {finds.length > 0 && (
        <Card title="Creatures and containers">
          <List<Find>
            of={finds}
            columns={[
              { title: "Holder", cell: holderLink },
              { title: "Where", cell: whereIs },
              {
                title: "Kills for 50%",
                isNumber: true,
                cell: (find) => find.kind !== "container" && !find.dead && grouped(find.killsForEvenOdds),
              },
              {
                title: "For 90%",
                isNumber: true,
                cell: (find) => find.kind !== "container" && !find.dead && grouped(find.killsFor90),
              },
              { title: "Chance", isNumber: true, cell: ({ atLeastOne }) => <Chance of={atLeastOne} /> },
            ]}
          />
        </Card>
      )}
      {given.length > 0 && (
        <Card title="Scripts and dialogues">
          <List
            of={given}
            columns={[
              {
                title: "Given by",
                cell: (gift) => (
                  <>
                    <a href={hrefOfField({ ...gift, target: `${item}.itm` })}>{gift.resource}</a>{" "}
                    {!gift.certain && <span class="tag">perhaps</span>}
                  </>
                ),
              },
              { title: "Action", cell: ({ action }) => <code>{action}</code> },
              {
                title: "After the words",
                cell: ({ says, reply }) => <span class="soft">{[says, reply].filter(Boolean).join(" → ")}</span>,
              },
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
        {shops.length > 0 && (
          <Card title="Stores">
            <List
              of={shops}
              columns={[
                { title: "Store", cell: storeLink },
                { title: "In stock", isNumber: true, cell: ({ amount }) => amount ?? "endless" },
                { title: "Base price", isNumber: true, cell: ({ price }) => price ?? "unknown" },
              ]}
            />
          </Card>
        )}
        {bags.length > 0 && (
          <Card title="Bags">
            <List
              of={bags}
              columns={[
                { title: "Bag", cell: storeLink },
                { title: "Holds", isNumber: true, cell: ({ amount }) => amount ?? "endless" },
              ]}
            />
          </Card>
        )}
        {withheld.length > 0 && (
          <Card title="Listed, but never dropped">
            <List
              of={withheld}
              columns={[
                { title: "Holder", cell: holderLink },
                { title: "Why", cell: ({ reason }) => <span class="tag warning">{LOSSES[reason]}</span> },
              ]}
            />
          </Card>
        )}
      </div>
    </>
  );
}

function holderLink({ subject, name, dead, disabled }: Pick<Find, "subject" | "name" | "dead" | "disabled">) {
  return (
    <>
      <LootLink to={subject} title={name} /> {dead && <span class="tag">dead</span>}
      {disabled && <span class="tag">switched off</span>}
    </>
  );
}

function storeLink({ store, name }: ItemSources["stores"][number]) {
  return <a href={href("file", `${store}.sto`)}>{name ?? store}</a>;
}

const AREAS_NAMED = 4;

function whereIs({ areas }: Find) {
  const places = areas.map(({ area, placed, spawns }, at) => (
    <span key={area}>
      {at > 0 && at !== AREAS_NAMED && ", "}
      <a href={href(spawns && placed === 0 ? "spawns" : "loot", `${stemOf(area)}.are`)}>{area}</a>
      {placed > 1 && ` × ${placed}`}
      {spawns && " (spawns)"}
    </span>
  ));
  return [
    places.slice(0, AREAS_NAMED),
    places.length > AREAS_NAMED && (
      <details key="more">
        <summary>{counted(places.length - AREAS_NAMED, "more area")}</summary>
        {places.slice(AREAS_NAMED)}
      </details>
    ),
  ];
}
