import { useMemo, useState } from "preact/hooks";
import type { Gaps, PartState } from "../../../aurora/phenotypes/api.ts";
import { modelName } from "../../../aurora/phenotypes/names.ts";
import type { LayerInfo } from "../../../core/layer.ts";
import { counted, grouped, listed } from "../../../core/words.ts";
import { layerLabel } from "../../layers.ts";
import { useAnswer } from "../../link/request.ts";
import {
  Answered,
  Card,
  Empty,
  Field,
  Heading,
  type Parent,
  Provenance,
  Select,
  useFolded,
} from "../../parts/basics.tsx";
import { moved } from "../../parts/cursor.ts";
import { DraftInput } from "../../parts/draft-input.tsx";
import { List } from "../../parts/list.tsx";
import { href, type Route, setOptions } from "../../route.ts";
import { STATES } from "./parts.tsx";

/** Each state has a sign of its own, so that colour is never the only one. */
const SIGNS: Readonly<Record<PartState, string>> = {
  own: "●",
  inherited: "○",
  skinmesh: "S",
  "no-model": "M",
  "no-texture": "T",
};
const GAPS: readonly (PartState | null)[] = ["skinmesh", "no-model", "no-texture"];

interface GapsProps extends Parent, Pick<Route, "options"> {
  readonly layers: readonly LayerInfo[];
  readonly phenotype: number | undefined;
}

export function GapsPage({ options: { part, only }, layers, phenotype, children }: GapsProps) {
  const own = layers
    .filter(({ role }) => role !== "game")
    .map(({ path, name }) => [path, layerLabel({ layer: name, file: path })] as const);
  return (
    <>
      <Heading name="Gaps">
        <div class="row fields push">
          {children}
          <Select<string>
            label="Parts from"
            value={only ?? ""}
            among={[["", "Anywhere"], ...own]}
            onChoose={(chosen) => setOptions({ only: chosen })}
          />
          <Field label="Part, such as robe or chest017">
            <DraftInput
              label="Part, such as robe or chest017"
              value={part ?? ""}
              onCommit={(typed) => setOptions({ part: typed })}
            />
          </Field>
        </div>
      </Heading>
      <Answered to={useAnswer("phenotypeGaps", { phenotype, part, only })}>
        {(gaps) =>
          gaps.parts.length === 0 && (part || only) ? (
            <Empty title="No part matches">Loosen the filters to see the others.</Empty>
          ) : (
            <GapsAnswer {...gaps} />
          )
        }
      </Answered>
    </>
  );
}

function GapsAnswer(gaps: Gaps) {
  const { parts, bodies, counts, supply, doubts, sources } = gaps;
  if (parts.length === 0)
    return <Empty title="There are no body parts here">Add the game's folder or a hak of parts under Files.</Empty>;
  const count = GAPS.reduce((sum, state) => sum + (state ? counts[state] : 0), 0);
  return (
    <>
      <p class="lead">
        {counted(count, "gap")} among {counted(parts.length, "part")} on {counted(bodies.length, "body", "bodies")}.{" "}
        {supply.length > 0 && `${counted(supply.length, "file")} would close them all.`}
      </p>
      <section class="card stack" aria-label="The gap grid">
        <ul class="row">
          {(Object.keys(SIGNS) as PartState[]).map((state) => (
            <li key={state}>
              <span class={`state ${state}`}>{SIGNS[state]}</span> {STATES[state]}{" "}
              <span class="soft">{grouped(counts[state])}</span>
            </li>
          ))}
          {parts.some(({ states }) => states.includes(null)) && <li class="soft">blank: another people's head</li>}
        </ul>{" "}
        <GapGrid {...gaps} />
      </section>
      {supply.length > 0 && (
        <Card title="Files to supply">
          <List
            of={supply}
            columns={[
              { title: "File", cell: ({ file }) => <code>{file}</code> },
              { title: "Serves", cell: (wanted) => listed(wanted.bodies, { most: 8 }) },
            ]}
          />
        </Card>
      )}
      <Provenance notes={doubts} sources={sources} />
    </>
  );
}

/** The parts with most gaps come first. A cell leads to its chain. */
function GapGrid({ parts, bodies }: Gaps) {
  const gapsIn = ({ states }: Gaps["parts"][number]): number => states.filter((state) => GAPS.includes(state)).length;
  const sorted = useMemo(() => parts.toSorted((a, b) => gapsIn(b) - gapsIn(a)), [parts]);
  const [rows, more] = useFolded("gaps", sorted, 40);
  const [cursor, setCursor] = useState({ row: 0, column: 0 });
  const phenotypes = [...new Set(bodies.map(({ phenotype }) => phenotype))];
  const order = phenotypes.flatMap((phenotype) =>
    [...bodies.entries()].filter(([, body]) => body.phenotype === phenotype),
  );
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLTableElement }): void => {
    const next = moved(event, cursor, rows.length, order.length);
    if (next) event.currentTarget.tBodies[0]?.rows[next.row]?.querySelectorAll("a")[next.column]?.focus();
  };
  const [tabRow, tabColumn] =
    cursor.row < rows.length && cursor.column < order.length ? [cursor.row, cursor.column] : [0, 0];
  return (
    <>
      <div class="scrolls">
        <table class="gap-grid" onKeyDown={onKeyDown}>
          <thead>
            <tr>
              <th rowSpan={2}>Part</th>
              {phenotypes.map((phenotype) => (
                <th
                  key={phenotype}
                  class="group"
                  colSpan={bodies.filter((body) => body.phenotype === phenotype).length}
                >
                  Phenotype {phenotype}
                </th>
              ))}
            </tr>
            <tr>
              {order.map(([, { skeleton, description }]) => (
                <th key={skeleton} title={skeleton}>
                  <span>{description}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((piece, row) => (
              <tr key={piece.name}>
                <th scope="row">{piece.name}</th>
                {order.map(([at, body], column) => {
                  const [state, name] = [piece.states[at], modelName(body, piece)];
                  return (
                    <td key={at}>
                      <a
                        class={`state ${state ?? "none"}`}
                        href={href("bodies", name)}
                        title={`${name}: ${state ? STATES[state] : "not one of this people's heads"}`}
                        tabIndex={row === tabRow && column === tabColumn ? 0 : -1}
                        onFocus={() => setCursor({ row, column })}
                      >
                        {state && SIGNS[state]}
                      </a>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more}
    </>
  );
}
