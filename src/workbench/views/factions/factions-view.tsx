import { useMemo } from "preact/hooks";
import type { FactionOverview } from "../../../aurora/factions/api.ts";
import { FRIENDLY_FROM, HOSTILE_UP_TO, PC } from "../../../aurora/factions/table.ts";
import { counted } from "../../../core/words.ts";
import { useAnswer } from "../../link/request.ts";
import { Answered, Heading, Provenance, Switch } from "../../parts/basics.tsx";
import { Page } from "../../parts/picker.tsx";
import { setOptions } from "../../route.ts";
import type { ViewProps } from "../index.ts";
import { AddFaction, Dangling, RepairFactions } from "./edit-dialogs.tsx";
import { FactionCard, PairCard, PlayersCard } from "./inspector.tsx";
import { Matrix, type Pair } from "./matrix.tsx";
import { followRenames } from "./renames.ts";
import { Simulator } from "./simulator.tsx";

/** Past this, a browser takes seconds to lay the cells out. */
const MOST_DRAWN = 150;

export function FactionsView({ options }: ViewProps) {
  const asked = useAnswer("factionOverview");
  const { show = "matrix" } = options;
  const nameNow = followRenames(asked.answer?.factions.map(({ label }) => label) ?? []);
  return (
    <Page>
      <Heading name="Factions">
        {asked.answer && <p class="soft">{summary(asked.answer)}</p>}
        <div class="row push">
          <Switch<string>
            label="Show"
            value={show}
            among={[
              ["matrix", "Feelings"],
              ["simulator", "Simulator"],
            ]}
            onChoose={(chosen) => setOptions({ show: chosen })}
          />
          {asked.answer && <RepairFactions />}
          {asked.answer && <AddFaction factions={asked.answer.factions} />}
        </div>
      </Heading>
      <Answered to={asked}>
        {(overview) =>
          show === "simulator" ? (
            <Simulator factions={overview.factions} story={options.story} nameNow={nameNow} />
          ) : (
            <Feelings
              overview={overview}
              options={{ ...options, faction: nameNow(options.faction), about: nameNow(options.about) }}
            />
          )
        }
      </Answered>
    </Page>
  );
}

function summary({ factions, standings, oneWay }: FactionOverview): string {
  const hostile = standings.filter(({ subject, attitude }) => subject === PC && attitude === "hostile").length;
  return `${counted(factions.length, "faction")}, ${hostile} hostile to players, ${counted(oneWay.length, "one-way hostility", "one-way hostilities")}`;
}

function Feelings({ overview, options }: { overview: FactionOverview } & Pick<ViewProps, "options">) {
  const { factions, standings, oneWay, dangling, notes, source } = overview;
  const { filter = "" } = options;
  const labelled = (label: string | undefined) =>
    factions.find((each) => each.label === label) ?? factions.find(({ id }) => String(id) === label);
  const [perceiver = factions[PC + 1], subject = factions[PC]] = [labelled(options.faction), labelled(options.about)];
  const standingOf = useMemo(() => {
    const keyOf = ({ perceiver, subject }: Pair): string => `${perceiver} ${subject}`;
    const unreturned = new Set(oneWay.map(keyOf));
    const byPair = new Map(standings.map((each) => [keyOf(each), { ...each, isOneWay: unreturned.has(keyOf(each)) }]));
    return (pair: Pair) => byPair.get(keyOf(pair));
  }, [standings, oneWay]);
  const matching = useMemo(() => {
    const words = filter
      .toLowerCase()
      .split(",")
      .map((word) => word.trim())
      .filter(Boolean);
    const isWanted = (label: string): boolean =>
      words.length === 0 || words.some((word) => label.toLowerCase().includes(word));
    return factions.filter(({ id, label }) => id === PC || isWanted(label)).slice(0, MOST_DRAWN);
  }, [factions, filter]);
  // The chosen faction is drawn even where the filter, or its place in a long list, would leave it out.
  const named = labelled(options.faction);
  const extra = named && !matching.includes(named) ? named : undefined;
  const subjects = useMemo(() => (extra ? [...matching, extra] : matching), [matching, extra]);

  if (!perceiver || !subject) return <Provenance notes={["The faction file lists no faction but PC.", ...notes]} />;
  const chosen = { perceiver: perceiver.id, subject: subject.id };
  return (
    <>
      {dangling.length > 0 && <Dangling members={dangling} factions={factions} />}
      <div class="matrix-layout">
        <section class="card stack" aria-label="Feelings">
          <div class="row">
            <input
              type="search"
              aria-label="Keep to some factions"
              placeholder="Filter, such as guard, rat"
              value={filter}
              onInput={(event) =>
                setOptions({ filter: event.currentTarget.value, faction: undefined }, { replace: true })
              }
            />
            <span class="attitude hostile push">hostile, 0 to {HOSTILE_UP_TO}</span>
            <span class="attitude hostile one-way">one way only</span>
            <span class="attitude neutral">neutral</span>
            <span class="attitude friendly">friendly, {FRIENDLY_FROM} and up</span>
          </div>
          <Matrix
            perceivers={subjects.filter(({ id }) => id !== PC)}
            {...{ subjects, chosen, standingOf }}
            onChoose={(pair) =>
              setOptions(
                { faction: factions[pair.perceiver]?.label, about: factions[pair.subject]?.label },
                { replace: true },
              )
            }
            onOpen={({ label }) => setOptions({ faction: label })}
            onEnter={() => document.querySelector<HTMLInputElement>("#feeling")?.select()}
          />
          <Provenance
            notes={[
              ...(matching.length === MOST_DRAWN
                ? [`Only the first ${MOST_DRAWN} are drawn. Use the filter for the others.`]
                : []),
              ...notes,
            ]}
            sources={source ? [source] : []}
          />
        </section>
        <aside class="stack" aria-label="The chosen faction">
          {perceiver.id === PC ? (
            <PlayersCard {...{ factions, standingOf }} />
          ) : (
            <PairCard {...{ perceiver, subject, standingOf }} />
          )}
          <FactionCard faction={perceiver} factions={factions} />
        </aside>
      </div>
    </>
  );
}
