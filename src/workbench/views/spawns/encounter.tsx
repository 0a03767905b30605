import { percent } from "../../../core/numbers.ts";
import { counted, grouped, listed } from "../../../core/words.ts";
import type { RestOdds, SpawnBand, SpawnEntry, SpawnPointOdds } from "../../../infinity/spawns/api.ts";
import { hoursInWords, tallies } from "../../../infinity/spawns/tallies.ts";
import { Card, Figures, Provenance } from "../../parts/basics.tsx";
import { Chance } from "../../parts/chance.tsx";
import { List } from "../../parts/list.tsx";
import { href } from "../../route.ts";

interface EncounterProps {
  readonly encounter: SpawnPointOdds | RestOdds;
  readonly twins: readonly SpawnPointOdds[];
  readonly levels: number;
  /** Where the slider ends. */
  readonly end: number;
}

export function Encounter({ encounter, twins, levels, end }: EncounterProps) {
  const { entries, bands, notes, nightChance, difficulty, maximum } = encounter;
  const point = "hours" in encounter ? encounter : undefined;
  const only = (hours: readonly number[] = []): string =>
    point?.hours.length === 24 || hours.length === 0 ? "" : `, ${hoursInWords(hours)}`;
  const band = bands.find(({ from, to }) => from <= levels && levels <= (to ?? levels));
  return (
    <Card
      title={
        point
          ? listed(
              [point, ...twins].map(({ name }) => name || "Unnamed point"),
              { most: 3 },
            )
          : "Rest ambush"
      }
      tools={point?.enabled === false && <span class="tag warning">switched off</span>}
    >
      <div class="row">
        <Figures
          of={{
            [`By day${only(point?.dayHours)}`]: percent("hours" in encounter ? encounter.dayChance : encounter.chance),
            [`By night${only(point?.hours.filter((hour) => !point.dayHours.includes(hour)))}`]: percent(nightChance),
          }}
        />
        {point && <Hours hours={point.hours} />}
      </div>
      {band && (
        <>
          {bands.length > 1 ? (
            <Growth bands={bands} levels={levels} end={end} />
          ) : (
            <p class="soft">It is the same for every party.</p>
          )}
          <List
            of={tallies(band.outcomes)}
            most={6}
            columns={[
              { title: "What appears", cell: ({ tally }) => tally || "nothing" },
              { title: "Foes", isNumber: true, cell: ({ creatures }) => creatures },
              { title: "XP", isNumber: true, cell: ({ xp }) => (xp === null ? "unknown" : grouped(xp)) },
              { title: "Once it fires", isNumber: true, cell: ({ chance }) => <Chance of={chance} /> },
            ]}
          />
        </>
      )}
      <p class="notes">
        Draws from{" "}
        {entries.length === 0 ? "nothing" : entries.map((entry, at) => [at > 0 && ", ", <Entry key={at} {...entry} />])}
        . Budget {difficulty} for each level; stops at {counted(maximum, "creature")}.
      </p>
      <Provenance notes={notes} />
    </Card>
  );
}

function Entry({ name, kind, cost }: SpawnEntry) {
  if (kind === "missing") return <span class="tag warning">{name ? `${name}: missing` : "an empty entry"}</span>;
  return (
    <>
      <a href={kind === "group" ? href("spawns", name) : href("loot", `${name}.cre`)}>{name}</a>
      {cost !== null && ` (cost ${cost})`}
    </>
  );
}

function Hours({ hours }: { hours: readonly number[] }) {
  return (
    <svg class="chart hours push" viewBox="0 0 192 32" role="img">
      <title>{`It can fire ${hoursInWords(hours)}`}</title>
      {Array.from({ length: 24 }, (_, hour) => (
        <rect
          key={hour}
          x={hour * 8}
          width="7"
          height="15"
          rx="2"
          fill={hours.includes(hour) ? "var(--accent)" : "var(--line)"}
        />
      ))}
      {["0:00", "noon", "24:00"].map((label, at) => (
        <text key={label} class="soft" x={at * 96} y="30" text-anchor={["start", "middle", "end"][at]}>
          {label}
        </text>
      ))}
    </svg>
  );
}

const [WIDTH, TOP, FLOOR] = [460, 22, 78];

/** The fewest and the most creatures for each total of levels. */
function Growth({ bands, levels, end }: { bands: readonly SpawnBand[]; levels: number; end: number }) {
  const steps = bands
    .filter(({ from }) => from <= end)
    .map(({ from, to, outcomes }) => {
      const counts = outcomes.map(({ creatures }) => creatures);
      return { from, to: Math.min(to ?? end, end), fewest: Math.min(...counts), most: Math.max(0, ...counts) };
    });
  const tallest = Math.max(1, ...steps.map(({ most }) => most));
  const x = (total: number): number => ((total - 1) / end) * WIDTH;
  const y = (count: number): number => FLOOR - (Math.min(count, tallest) / tallest) * (FLOOR - TOP);
  const marker = x(levels + 0.5);
  return (
    <svg class="chart" viewBox={`0 0 ${WIDTH} 96`} role="img">
      <title>How many creatures appear as the party's levels grow</title>
      <text class="soft" y="12">
        Fewest and most foes (up to {tallest}), by the party's levels
      </text>
      {steps.map(({ from, to, fewest, most }) => (
        <g key={from} fill="var(--accent)">
          <title>{`Levels ${from} to ${to}: ${fewest} to ${most} creatures`}</title>
          {[most, fewest].map((count, at) => (
            <path
              key={at}
              d={`M${x(from)} ${FLOOR}V${y(count)}H${x(to + 1) - 1}V${FLOOR}z`}
              opacity={from <= levels && levels <= to ? 0.6 : 0.25}
            />
          ))}
          {x(to + 1) - x(from) > 20 && (
            <text class="soft" x={x(from)} y="93">
              {from}
            </text>
          )}
        </g>
      ))}
      <path d={`M${marker} ${TOP - 4}V${FLOOR + 3}`} stroke="var(--ink)" stroke-width="2" />
    </svg>
  );
}
