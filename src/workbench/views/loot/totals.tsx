import { decimal, percent } from "../../../core/numbers.ts";
import type { AreaLoot, Drop, Holder, LootTotals, LossReason } from "../../../infinity/loot/answers.ts";
import { Card, Figures } from "../../parts/basics.tsx";
import { Chance } from "../../parts/chance.tsx";
import { List } from "../../parts/list.tsx";
import { LootLink } from "./loot-link.tsx";

export const LOSSES: Readonly<Record<LossReason, string>> = {
  "no-slot": "in no slot",
  undroppable: "undroppable",
  missing: "no such item",
  broken: "broken row",
  unrolled: "never rolled",
  unknown: "table unreadable",
};

export function TotalsFigures({ totals, before }: { totals: LootTotals; before?: LootTotals | undefined }) {
  const figure = (show: (totals: LootTotals) => string) => (
    <>
      {show(totals)} {before && show(before) !== show(totals) && <span class="tag accent">was {show(before)}</span>}
    </>
  );
  const isPriced = totals.drops.every(({ price }) => price !== null);
  return (
    <Figures
      of={{
        "Gold, on average": figure(({ meanGold }) => decimal(meanGold)),
        [isPriced ? "Worth, with items" : "Worth at least (some prices unknown)"]: figure(({ meanWorth }) =>
          decimal(meanWorth),
        ),
        "Chance of an item": figure(({ anyItem }) => percent(anyItem)),
      }}
    />
  );
}

export function Drops({ totals: { drops, lost, placeholders } }: { totals: LootTotals }) {
  const item = {
    title: "Item",
    cell: ({ item, name }: Omit<Drop, "price">) => <LootLink to={`${item}.itm`} title={name} />,
  };
  const chance = { title: "At least one", isNumber: true };
  const rolled = [...new Set(placeholders)].map((name) => <LootLink key={name} to={name} />);
  return (
    <>
      <Card title="Drops" tools={rolled.length > 0 && ["Rolls", rolled]}>
        {drops.length === 0 ? (
          <p class="soft">No item drops here.</p>
        ) : (
          <List
            of={drops}
            most={12}
            keyOf={(drop) => drop.item}
            columns={[
              item,
              { title: "By way of", cell: ({ path }) => <span class="soft">{path.join(" → ") || "carried"}</span> },
              { title: "Mean count", isNumber: true, cell: ({ meanCount }) => decimal(meanCount) },
              { ...chance, cell: ({ atLeastOne }) => <Chance of={atLeastOne} /> },
            ]}
          />
        )}
      </Card>
      {lost.length > 0 && (
        <Card title="Listed, but never dropped">
          <List
            of={lost}
            columns={[
              { title: "Item", cell: ({ item, name }) => name ?? item },
              {
                title: "Why",
                cell: (loss) => [
                  <span key="tag" class="tag warning">
                    {LOSSES[loss.reason]}
                  </span>,
                  " ",
                  loss.problem,
                ],
              },
              { ...chance, cell: ({ atLeastOne }) => <Chance of={atLeastOne} tone="wrong" /> },
            ]}
          />
        </Card>
      )}
    </>
  );
}

export function Holders({ area }: { area: AreaLoot }) {
  const holders = [...area.containers, ...area.actors];
  const nameOf = ({ subject, label, name }: Holder) => <LootLink to={subject} text={name ?? label} />;
  return holders.length === 0 ? null : (
    <Card title="Containers and actors">
      <List<Holder & LootTotals>
        of={holders}
        columns={[
          { title: "Holder", cell: nameOf },
          {
            title: "What it is",
            cell: ({ kind, traits, problem }) => (
              <span class="soft">{[kind, ...traits, problem].filter(Boolean).join(", ")}</span>
            ),
          },
          { title: "Gold", isNumber: true, cell: ({ meanGold }) => decimal(meanGold) },
          { title: "Worth", isNumber: true, cell: ({ meanWorth }) => decimal(meanWorth) },
          { title: "Any item", isNumber: true, cell: ({ anyItem }) => <Chance of={anyItem} /> },
        ]}
      />
    </Card>
  );
}
