import type { ComponentChild } from "preact";
import type { TableMeaning } from "../../../core/known-table.ts";
import type { Explanation } from "../../../operations/explain.ts";
import { useAnswer } from "../../link/request.ts";
import { Answered, Card, Field, Provenance, Scrolls, useFolded } from "../../parts/basics.tsx";
import { DraftInput } from "../../parts/draft-input.tsx";
import { Linked } from "../../parts/linked.tsx";
import { List } from "../../parts/list.tsx";
import { setOptions } from "../../route.ts";
import { Histogram } from "./histogram.tsx";
import "./meaning.css";

export function Meaning({ table, chosenKey }: { table: string; chosenKey: string | undefined }) {
  const whole = useAnswer("explain", table);
  const key = chosenKey ?? whole.answer?.keys[0];
  const one = useAnswer("explain", table, key);
  // A roll has its picture only for one key, so the first is drawn until another is chosen.
  const showsKey = key !== undefined && (chosenKey !== undefined || one.answer?.distribution !== undefined);
  return (
    <Answered to={whole}>
      {(answer) => (
        <>
          <p class="lead">{answer.sentences.join(" ")}</p>
          {answer.keyHint !== null && answer.source && (
            <section class="card stack" aria-label="One case">
              <KeyInput keyHint={answer.keyHint} keys={answer.keys} value={showsKey ? key : ""} />
              {showsKey && (
                <Answered to={one}>
                  {(shown) => [<p key="point">{shown.sentences.join(" ")}</p>, <Pictures key="pictures" of={shown} />]}
                </Answered>
              )}
            </section>
          )}
          <Pictures of={answer} isFramed />
          <Card title="How the game uses it">
            <ul class="lines">
              {answer.claims.map(({ text, source }) => (
                <li key={text}>
                  {text} <span class="notes">({source})</span>
                </li>
              ))}
            </ul>
          </Card>
          <Provenance sources={answer.source ? [answer.source] : []} />
        </>
      )}
    </Answered>
  );
}

function KeyInput({ keyHint, keys, value }: Pick<Explanation, "keyHint" | "keys"> & { value: string }) {
  const [shown, more] = useFolded("keys", keys, 12);
  const label = `Work it out for ${keyHint}`;
  return (
    <div class="row fields">
      <Field label={label}>
        <DraftInput label={label} value={value} onCommit={(key) => setOptions({ key })} />
      </Field>
      <div class="keys">
        {shown.map((key) => (
          <button
            key={key}
            type="button"
            class={key === value ? "primary" : "quiet"}
            aria-pressed={key === value}
            onClick={() => setOptions({ key })}
          >
            {key}
          </button>
        ))}
        {more}
      </div>
    </div>
  );
}

const LIKE_A_NAME = /^(?!\d+$)[\w#!-]{3,16}(\.\w{3})?$/;

function Pictures({ of, isFramed }: { of: TableMeaning; isFramed?: boolean }) {
  const { mean, distribution, unit = "value", grids = [], swatches, groups } = of;
  const texts = [
    ...(groups ?? []).flatMap(({ label, members }) => [label, ...members]),
    ...grids.flatMap(({ rows }) => rows.flat()),
  ];
  const resources = new Map(
    useAnswer("resourcesCalled", [...new Set(texts.filter((text) => LIKE_A_NAME.test(text)))]).answer,
  );
  const linked = (text = "") => {
    const target = resources.get(text);
    return <Linked spans={[{ text, ...(target && { link: { target, state: "found", certain: false } }) }]} />;
  };
  const pictures = [
    mean !== undefined && distribution && <Histogram mean={mean} distribution={distribution} unit={unit} />,
    swatches?.length && <Swatches swatches={swatches} />,
    groups?.length && <Groups groups={groups} linked={linked} />,
    ...grids.map(({ title, columns, rows }) => [
      <h2 key="title">{title}</h2>,
      <Scrolls isTall key="rows" label={title}>
        <List
          of={rows}
          columns={columns.map((heading, at) => ({
            title: heading,
            cell: (row: readonly string[]) => linked(row[at]),
          }))}
        />
      </Scrolls>,
    ]),
  ];
  return pictures.filter(Boolean).map((picture, at) => (
    <div key={at} class={isFramed ? "card stack" : "stack"}>
      {picture}
    </div>
  ));
}

function Swatches({ swatches }: Required<Pick<TableMeaning, "swatches">>) {
  return (
    <ul class="tiles">
      {swatches.map(({ label, colours }) => (
        <li key={label}>
          <span class="swatch" role="img" aria-label={colours.map((colour) => colour ?? "none").join(", ")}>
            {colours.map((colour, at) => (
              <span key={at} title={colour ?? "none"} style={{ backgroundColor: colour }} />
            ))}
          </span>
          {label}
        </li>
      ))}
    </ul>
  );
}

function Groups({ groups, linked }: Required<Pick<TableMeaning, "groups">> & { linked(text: string): ComponentChild }) {
  return (
    <ul class="tiles">
      {groups.map(({ label, members, note }) => (
        <li key={label} class="holder">
          <b>{linked(label)}</b> <span class="notes">{note}</span>
          <ul class="keys">
            {members.map((member) => (
              <li key={member}>{linked(member)}</li>
            ))}
          </ul>
        </li>
      ))}
    </ul>
  );
}
