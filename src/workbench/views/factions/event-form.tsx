import { useState } from "preact/hooks";
import { ACTS } from "../../../aurora/factions/adjustments.ts";
import type { Act, FactionSummary, ReputationEvent } from "../../../aurora/factions/api.ts";
import { PC } from "../../../aurora/factions/table.ts";
import { useAnswer } from "../../link/request.ts";
import { Card, Field, Switch } from "../../parts/basics.tsx";
import { LongSelect } from "../../parts/long-select.tsx";
import type { NameNow } from "./renames.ts";

interface EventFormProps {
  readonly factions: readonly FactionSummary[];
  readonly nameNow: NameNow;
  onAdd(event: ReputationEvent): void;
}

export function EventForm({ factions, nameNow, onAdd }: EventFormProps) {
  const creatures = useAnswer("namedOfType", "utc").answer ?? [];
  const everyone = [
    ...factions.flatMap(({ id, label }) => (id === PC ? [] : [[label, label] as const])),
    ...creatures.map(({ name, title }) => [name, title ? `${title} (${name})` : name] as const),
  ];
  const [act, setAct] = useState<Act>("attack");
  const [chosenVictim, setVictim] = useState(
    (factions.find(({ name }) => name === "Commoner") ?? factions.at(-1))?.label ?? "",
  );
  const [chosenBy, setBy] = useState("");
  const [chosenWitnesses, setSeenBy] = useState<readonly string[]>([]);
  const [plot, setPlot] = useState(false);
  const [victim = everyone[0]?.[0] ?? "", by = ""] = [nameNow(chosenVictim), nameNow(chosenBy)];
  const seenBy = chosenWitnesses.flatMap((witness) => nameNow(witness) ?? []);
  const submitting = (eventOf: (amount: number) => ReputationEvent) => (event: SubmitEvent) => {
    event.preventDefault();
    onAdd(eventOf(Number(new FormData(event.target as HTMLFormElement).get("amount"))));
  };
  return (
    <Card title="What happens next">
      <form
        class="stack"
        onSubmit={submitting((times) => ({ act, victim: { who: victim, plot }, by: by || undefined, seenBy, times }))}
      >
        <Switch<Act> label="Act" value={act} among={ACTS} onChoose={setAct} />
        <LongSelect label="Done by" value={by} among={[["", "A player"], ...everyone]} onChoose={setBy} />
        <LongSelect label="Victim" value={victim} among={everyone} onChoose={setVictim} />
        <label>
          <input type="checkbox" checked={plot} onChange={() => setPlot(!plot)} /> The victim has the plot flag
        </label>
        {[...seenBy, ""].map((witness, at) => (
          <LongSelect
            key={at}
            label={at === 0 ? "Seen by" : "Also seen by"}
            value={witness}
            among={[["", "Nobody"], ...everyone]}
            onChoose={(chosen) => setSeenBy(seenBy.toSpliced(at, 1, chosen).filter(Boolean))}
          />
        ))}
        <Amount label="Times" initial={1} most={50} verb="Add the act" isPrimary />
      </form>
      <form onSubmit={submitting((wait) => ({ wait }))}>
        <Amount label="Seconds" initial={60} most={86_400} verb="Let time pass" />
      </form>
    </Card>
  );
}

function Amount({
  label,
  initial,
  most,
  verb,
  isPrimary,
}: {
  label: string;
  initial: number;
  most: number;
  verb: string;
  isPrimary?: boolean;
}) {
  return (
    <div class="row fields">
      <Field label={label}>
        <input type="number" name="amount" required min={1} max={most} defaultValue={initial} />
      </Field>
      <button type="submit" class={isPrimary ? "primary push" : "push"}>
        {verb}
      </button>
    </div>
  );
}
