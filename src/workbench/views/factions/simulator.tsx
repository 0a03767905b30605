import { signed } from "../../../aurora/factions/adjustments.ts";
import type {
  FactionShift,
  FeelingShift,
  PersonalShift,
  ReputationEvent,
  Simulation,
  SimulationStep,
} from "../../../aurora/factions/api.ts";
import { counted } from "../../../core/words.ts";
import { useAnswer } from "../../link/request.ts";
import { Answered, Card, Empty, Problem, Provenance, useFolded } from "../../parts/basics.tsx";
import { List } from "../../parts/list.tsx";
import { setOptions } from "../../route.ts";
import type { Factions } from "./edit-dialogs.tsx";
import { EventForm } from "./event-form.tsx";
import type { NameNow } from "./renames.ts";
import "./simulator.css";

/** `story` is the events as JSON, so that the address holds them. */
export function Simulator({ factions, story, nameNow }: Factions & { story: string | undefined; nameNow: NameNow }) {
  const told = eventsIn(story);
  const events = told.flatMap((event) => withNamesNow(event, nameNow));
  const setEvents = (next: readonly ReputationEvent[]): void =>
    setOptions({ story: next.length > 0 ? JSON.stringify(next) : undefined });
  return (
    <div class="simulator">
      <div class="stack">
        <EventForm factions={factions} nameNow={nameNow} onAdd={(event) => setEvents([...events, event])} />
        <Problem>
          {events.length < told.length &&
            `${counted(told.length - events.length, "act is", "acts are")} left out, for naming a faction that has gone.`}
        </Problem>
      </div>
      {events.length === 0 ? (
        <Empty title="Nothing has happened yet">
          Add an attack, a theft, a kill or a good deed, and see who turns hostile.
        </Empty>
      ) : (
        <Timeline factions={factions} events={events} setEvents={setEvents} />
      )}
    </div>
  );
}

function eventsIn(story = "[]"): ReputationEvent[] {
  try {
    return [JSON.parse(story)].flat();
  } catch {
    return [];
  }
}

/** Nothing, where someone in it belongs to a faction that has gone. */
function withNamesNow(event: ReputationEvent, nameNow: NameNow): ReputationEvent[] {
  let isWhole = true;
  const renamed = JSON.stringify(event, (key, value) => {
    if (typeof value !== "string" || key === "act") return value;
    isWhole &&= nameNow(value) !== undefined;
    return nameNow(value);
  });
  return isWhole ? [JSON.parse(renamed)] : [];
}

function Timeline({
  factions,
  events,
  setEvents,
}: Factions & { events: ReputationEvent[]; setEvents(events: ReputationEvent[]): void }) {
  const tools = [
    <button key="back" type="button" class="quiet" onClick={() => setEvents(events.slice(0, -1))}>
      Take back the last
    </button>,
    <button key="clear" type="button" class="quiet" onClick={() => setEvents([])}>
      Clear
    </button>,
  ];
  const asked = useAnswer("simulateReputation", events);
  return (
    <div class="stack">
      <Card title="Timeline" tools={tools}>
        <Answered to={asked}>{({ steps }) => <Steps steps={steps} factions={factions} />}</Answered>
      </Card>
      {asked.answer && <Outcome {...asked.answer} />}
    </div>
  );
}

function Steps({ steps, factions }: Factions & Pick<Simulation, "steps">) {
  const [shown, more] = useFolded("steps", steps, 50);
  return (
    <>
      <ol class="timeline">
        {shown.map((step, at) => (
          <Step key={at} {...step} factions={factions} />
        ))}
      </ol>
      {more}
    </>
  );
}

function Step({ seconds, description, ignored, shifts, factions }: Factions & SimulationStep) {
  const one = (who: string): string => (factions.some(({ label }) => label === who) ? `That member of ${who}` : who);
  const moved = shifts.filter(({ before, after }) => before !== after);
  return (
    <li>
      <time class="soft">
        {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
      </time>
      <div>
        <p class="sentence">
          <b>{description}</b>
        </p>
        {moved.length === 0 && <p class="soft">Nothing changes{ignored && `, as ${ignored}`}.</p>}
        {moved.map((shift) => (
          <Shift
            key={shift.scope + shift.who + shift.towards}
            {...shift}
            who={shift.scope === "faction" ? `All of ${shift.who}` : one(shift.who)}
          />
        ))}
      </div>
    </li>
  );
}

function Shift({ who, towards, before, after, attitude, turnsHostile, causes }: FeelingShift & { who: string }) {
  return (
    <div class="shift">
      <span>
        {who} <span class="soft">about {towards}</span>
      </span>
      <span class="gauge">
        <span style={{ left: `${Math.min(before, after)}%`, width: `${Math.abs(after - before)}%` }} />
        <i style={{ left: `${after}%` }} />
      </span>
      <span>
        {before} → <b>{after}</b>
      </span>
      <span>
        <span class={`attitude ${attitude}`}>{turnsHostile ? "turns hostile" : attitude}</span>{" "}
        <small class="soft">
          {causes.flatMap(({ column, amount }) => (amount === 0 ? [] : `${column} ${signed(amount)}`)).join(", ")}
        </small>
      </span>
    </div>
  );
}

function Outcome({ factions, personal, doubts, notes, sources }: Simulation) {
  const concerned = factions.filter(
    ({ id, before, after }) => before !== after || personal.some(({ factionId }) => factionId === id),
  );
  const survivors = personal.filter(({ killed }) => !killed);
  const feeling = {
    title: "Feeling",
    cell: ({ before, after, attitude }: FeelingShift) => [
      `${before} → ${after} `,
      <span key="tag" class={`attitude ${attitude}`}>
        {attitude}
      </span>,
    ],
  };
  return (
    <>
      {concerned.length > 0 && (
        <Card title="In the end">
          <List<FactionShift>
            of={concerned}
            columns={[
              { title: "Faction", cell: ({ label, towards }) => `${label}, about ${towards}` },
              feeling,
              {
                title: "The last act alone turns it hostile",
                cell: ({ actsToHostile, global }) =>
                  actsToHostile === null
                    ? `never${global ? "" : ": it is not global"}`
                    : actsToHostile === 0
                      ? "it is so already"
                      : `after ${counted(actsToHostile, "time")}`,
              },
            ]}
          />
          {survivors.length > 0 && (
            <List<PersonalShift>
              of={survivors}
              columns={[
                {
                  title: "Creature",
                  cell: ({ who, faction, towards }) =>
                    `${who === faction ? `That member of ${who}` : who}, about ${towards}`,
                },
                feeling,
              ]}
            />
          )}
        </Card>
      )}
      <Provenance notes={[...doubts.map(({ basis, text }) => `${text} (${basis})`), ...notes]} sources={sources} />
    </>
  );
}
