import { useLayoutEffect } from "preact/hooks";
import type { FactionSummary, Standing } from "../../../aurora/factions/api.ts";
import { isStandard } from "../../../aurora/factions/table.ts";
import { counted } from "../../../core/words.ts";
import { act, useAnswer } from "../../link/ask.ts";
import { Answered, Card, Problem, useAttempt } from "../../parts/basics.tsx";
import { DraftInput } from "../../parts/draft-input.tsx";
import { RemoveFaction, RenameFaction } from "./edit-dialogs.tsx";
import type { Pair } from "./matrix.tsx";
import { Members } from "./members.tsx";

interface PairProps {
  readonly perceiver: FactionSummary;
  readonly subject: FactionSummary;
  standingOf(pair: Pair): Standing | undefined;
}

export function PairCard({ perceiver, subject, standingOf }: PairProps) {
  const [problem, attempt, forget] = useAttempt();
  useLayoutEffect(forget, [perceiver.id, subject.id]);
  const backToMatrix = () => document.querySelector<HTMLElement>(".matrix table")?.focus();
  const direction = (from: FactionSummary, to: FactionSummary, id?: string) => {
    const standing = standingOf({ perceiver: from.id, subject: to.id });
    const label = `${from.label} about ${to.label}`;
    const set = async (typed: string): Promise<void> => {
      if (!/^\d+$/.test(typed)) throw new Error("A feeling is a whole number from 0 to 100.");
      await act("edit", {
        kind: "setStandings",
        given: [[{ perceiver: from.label, subject: to.label, value: Number(typed) }]],
      });
      // Enter led here from the matrix, and leads back.
      if (document.activeElement?.id === "feeling") backToMatrix();
    };
    return (
      standing && (
        <div key={label} class="feeling">
          <span>
            <b>{from.label}</b> <span class="soft">about</span> {to.label}
          </span>
          <span class={`attitude ${standing.attitude}`}>{standing.attitude}</span>
          <DraftInput
            isNumber
            {...{ id, label }}
            value={String(standing.value)}
            onCommit={(typed) => attempt(() => set(typed))}
            onLeave={() => {
              forget();
              backToMatrix();
            }}
          />
        </div>
      )
    );
  };
  return (
    <Card title="Feelings, 0 to 100">
      {direction(perceiver, subject, "feeling")}
      {perceiver !== subject && direction(subject, perceiver)}
      <Problem>{problem}</Problem>
    </Card>
  );
}

export function FactionCard({ faction, factions }: { faction: FactionSummary; factions: readonly FactionSummary[] }) {
  const { id, label, global } = faction;
  const [problem, attempt] = useAttempt();
  const tools = !isStandard(id) && [
    <RenameFaction key="rename" faction={faction} />,
    <RemoveFaction key="remove" faction={faction} factions={factions} />,
  ];
  return (
    <Card title={label} tools={tools}>
      <label>
        <input
          type="checkbox"
          checked={global}
          onChange={() => attempt(() => act("edit", { kind: "setFactionGlobal", given: [label, !global] }))}
        />{" "}
        Global <span class="soft">· id {id}</span>
      </label>
      <Problem>{problem}</Problem>
      <Answered to={useAnswer("showFaction", id)}>
        {({ sentences, members }) => (
          <>
            <p class="notes">{sentences.join(" ")}</p>
            <h3>{counted(members.length, "member")}</h3>
            <Members members={members} />
          </>
        )}
      </Answered>
    </Card>
  );
}
