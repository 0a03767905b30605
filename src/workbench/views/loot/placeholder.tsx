import { useState } from "preact/hooks";
import { percent } from "../../../core/numbers.ts";
import type { FlowNode, Outcome, PlaceholderLoot } from "../../../infinity/loot/answers.ts";
import { makeEdit } from "../../link/editing.ts";
import { useAnswer } from "../../link/request.ts";
import { Answered, Card, Problem, Select, useAttempt } from "../../parts/basics.tsx";
import { Chance, highest } from "../../parts/chance.tsx";
import { DraftInput } from "../../parts/draft-input.tsx";
import { List } from "../../parts/list.tsx";
import { FlowCard } from "./flow.tsx";
import { LootLink } from "./loot-link.tsx";
import { isLost, outcomeLabel } from "./outcomes.ts";
import { LOSSES } from "./totals.tsx";
import { WantForm } from "./want-form.tsx";
import "./placeholder.css";

interface PlaceholderProps {
  readonly answer: PlaceholderLoot;
  /** Without the unsaved edits. */
  readonly before: PlaceholderLoot | undefined;
}

export function Placeholder({ answer, before }: PlaceholderProps) {
  const [chosen, setChosen] = useState("");
  const { nodes } = answer.flow;
  const node = nodes.find(({ id }) => id === chosen) ?? nodes[0];
  return (
    <>
      <FlowCard answer={answer} />
      <div class="columns">
        <Odds answer={answer} before={before} />
        {node && (
          <div class="stack">
            <WantForm answer={answer} />
            <Card title="Edit a cell, and watch the odds move">
              <Select
                label="Row"
                value={node.id}
                among={nodes.map(
                  ({ id, name, table, label, die }) => [id, `${name}: ${die} on ${table}, row ${label}`] as const,
                )}
                onChoose={setChosen}
              />
              <Cells key={node.id} node={node} />
            </Card>
          </div>
        )}
      </div>
    </>
  );
}

function Odds({ answer: { outcomes }, before }: PlaceholderProps) {
  const earlier = new Map(before?.outcomes.map(({ id, chance }) => [id, chance]));
  const gone = before?.outcomes.filter(({ id }) => !outcomes.some((outcome) => outcome.id === id)) ?? [];
  const hasMoved = ({ id, chance }: Outcome): boolean => before !== undefined && earlier.get(id) !== chance;
  const all = [...outcomes, ...gone.map((outcome) => ({ ...outcome, chance: "0" }))];
  const full = highest(outcomes.map(({ chance }) => chance));
  const describe = (outcome: Outcome) => (
    <>
      {outcome.kind === "item" && !outcome.missing ? (
        <LootLink to={`${outcome.item}.itm`} text={outcomeLabel(outcome)} />
      ) : (
        outcomeLabel(outcome)
      )}{" "}
      {isLost(outcome) && <span class="tag warning">{lossOf(outcome)}</span>}{" "}
      {hasMoved(outcome) && <span class="tag accent">was {percent(earlier.get(outcome.id) ?? "0")}</span>}
      {outcome.problem && <p class="notes">{outcome.problem}</p>}
    </>
  );
  const toneOf = (outcome: Outcome) => (isLost(outcome) ? "wrong" : outcome.kind === "nothing" ? "muted" : undefined);
  return (
    <Card title="The odds">
      <List
        of={[...all.filter(hasMoved), ...all.filter((outcome) => !hasMoved(outcome))]}
        keyOf={({ id }) => id}
        columns={[
          { title: "Outcome", cell: describe },
          {
            title: "Chance",
            isNumber: true,
            cell: (outcome) => <Chance of={outcome.chance} full={full} tone={toneOf(outcome)} />,
          },
        ]}
      />
    </Card>
  );
}

function lossOf({ kind, missing }: Outcome): string {
  return LOSSES[kind === "broken" || kind === "unrolled" ? kind : missing ? "missing" : "undroppable"];
}

function Cells({ node }: { node: FlowNode }) {
  const [problem, attempt, forget] = useAttempt();
  const asked = useAnswer("sheet", node.table);
  return (
    <Answered to={asked}>
      {({ columns, rows }) => {
        const row = rows.findIndex(({ line }) => line === node.line);
        const set = (column: number, value: string) =>
          attempt(
            () => makeEdit({ kind: "setCell", given: [node.table, { row, label: node.label, column }, value] }),
            `Column ${columns[column]} was left as it was`,
          );
        return (
          <>
            <div class="cells">
              {rows[row]?.cells.map((cell, column) => (
                <div key={column}>
                  <span class="soft">
                    {columns[column]} <small>{percent(node.chances[column] ?? "0")}</small>
                  </span>
                  <DraftInput
                    label={`Column ${columns[column]}`}
                    value={cell ?? ""}
                    onCommit={(value) => set(column, value)}
                  />
                </div>
              ))}
            </div>
            <Problem of={problem} onClose={forget} />
          </>
        );
      }}
    </Answered>
  );
}
