import type { FactionSummary, Standing } from "../../../aurora/factions/api.ts";
import { isStandard, PC } from "../../../aurora/factions/table.ts";
import { counted } from "../../../core/words.ts";
import { makeEdit } from "../../link/editing.ts";
import { useAnswer } from "../../link/request.ts";
import { Answered, Card, Problem, useAttempt } from "../../parts/basics.tsx";
import { DraftInput } from "../../parts/draft-input.tsx";
import { ReferenceLinks } from "../../parts/linked.tsx";
import { href } from "../../route.ts";
import { type Factions, RemoveFaction, RenameFaction } from "./edit-dialogs.tsx";
import type { Pair } from "./matrix.tsx";
import { Members } from "./members.tsx";

interface PairProps {
  readonly perceiver: FactionSummary;
  readonly subject: FactionSummary;
  standingOf(pair: Pair): Standing | undefined;
}

export function PairCard({ perceiver, subject, standingOf }: PairProps) {
  const [problem, attempt, forget] = useAttempt();
  const backToMatrix = () => document.querySelector<HTMLElement>(".matrix table")?.focus();
  const direction = (from: FactionSummary, to: FactionSummary, id?: string) => {
    const standing = standingOf({ perceiver: from.id, subject: to.id });
    const label = `${from.label} about ${to.label}`;
    const set = async (typed: string): Promise<boolean> => {
      if (!/^\d+$/.test(typed)) throw new Error(`"${typed}" is no feeling. Give a whole number from 0 to 100.`);
      return makeEdit({
        kind: "setStandings",
        given: [[{ perceiver: from.label, subject: to.label, value: Number(typed) }]],
      });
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
            onCommit={(typed) => attempt(() => set(typed), label)}
            onLeave={backToMatrix}
          />
        </div>
      )
    );
  };
  return (
    <Card title="Feelings, 0 to 100">
      {direction(perceiver, subject, "feeling")}
      {perceiver !== subject && direction(subject, perceiver)}
      <Problem of={problem} onClose={forget} />
    </Card>
  );
}

/** Players have no feelings of their own, so their card says who attacks them. */
export function PlayersCard({ factions, standingOf }: Factions & Pick<PairProps, "standingOf">) {
  const hostile = factions.filter(({ id }) => standingOf({ perceiver: id, subject: PC })?.attitude === "hostile");
  return (
    <Card title="Hostile to players">
      {hostile.length === 0 && <p class="soft">No faction is, at the start of play.</p>}
      <ul class="row">
        {hostile.map(({ label }) => (
          <li key={label}>
            <a href={href("factions", "", { faction: label })}>{label}</a>
          </li>
        ))}
      </ul>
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
          onChange={() => attempt(() => makeEdit({ kind: "setFactionGlobal", given: [label, !global] }))}
        />{" "}
        Global <span class="soft">· id {id}</span>
      </label>
      <ReferenceLinks target={`faction:${id}`} />
      <Problem of={problem} />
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
