import { counted, grouped } from "../../../core/words.ts";
import type { Unused } from "../../../operations/references/api.ts";
import { layerLabel } from "../../layers.ts";
import { useAnswer } from "../../link/request.ts";
import { Answered, Card, Heading, Provenance } from "../../parts/basics.tsx";
import { List } from "../../parts/list.tsx";
import { Page } from "../../parts/picker.tsx";
import { hrefOfField } from "../../places.ts";

type Entry = Unused["unused"][number] & { readonly why?: string };

export function UnusedView() {
  return (
    <Page isNarrow>
      <Heading name="Unused" />
      <Answered to={useAnswer("unused")}>
        {({ unused, doubtful, notSearched }) => (
          <>
            <p class="lead">
              {unused.length > 0
                ? `Nothing reaches ${counted(unused.length, "resource")} of ${counted(bytesIn(unused), "byte")}.`
                : "No resource is certain to be unused."}{" "}
              {doubtful.length > 0 && `Another ${grouped(doubtful.length)} may or may not be used.`}
            </p>
            <Provenance notes={notSearched} />
            <Resources title="Nothing reaches these" of={unused} />
            <Resources title="These may be used" of={doubtful} />
          </>
        )}
      </Answered>
    </Page>
  );
}

function bytesIn(entries: readonly Entry[]): number {
  return entries.reduce((sum, { size }) => sum + size, 0);
}

function Resources({ title, of }: { title: string; of: readonly Entry[] }) {
  const [largest] = of;
  const sizeOf = ({ size }: Entry) => (
    <span class="chance">
      <span class="bar">
        <span style={{ width: `max(2px, ${(size / (largest?.size || 1)) * 100}%)` }} />
      </span>
      {grouped(size)}
    </span>
  );
  return largest ? (
    <Card title={title}>
      <List
        name={title}
        of={of}
        columns={[
          { title: "Resource", cell: (each) => <a href={hrefOfField(each)}>{each.resource}</a> },
          {
            title: largest.why ? "Why" : "Layer",
            cell: (each) => <span class="soft">{each.why ?? layerLabel(each)}</span>,
          },
          { title: "Bytes", isNumber: true, cell: sizeOf },
        ]}
      />
    </Card>
  ) : null;
}
