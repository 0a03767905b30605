import { useRef } from "preact/hooks";
import { decimal } from "../../../core/numbers.ts";
import { counted, grouped } from "../../../core/words.ts";
import type { AreaSpawns, GroupSpawns } from "../../../infinity/spawns/api.ts";
import { alikePoints } from "../../../infinity/spawns/tallies.ts";
import { useAnswer } from "../../link/request.ts";
import { Answered, Card, Empty, Figures, Heading, Provenance } from "../../parts/basics.tsx";
import { List } from "../../parts/list.tsx";
import { WithPicker } from "../../parts/picker.tsx";
import { href, setOptions } from "../../route.ts";
import type { ViewProps } from "../index.ts";
import { LootLink } from "../loot/loot-link.tsx";
import { Encounter } from "./encounter.tsx";
import "./spawns.css";

const STARTING_LEVELS = 6;
const SLIDER_ENDS = { least: 40, most: 240 };

export function SpawnsView({ subject, options }: ViewProps) {
  const names = useAnswer("spawnNames");
  const { areas = [], groups = [] } = names.answer ?? {};
  const files = areas.map((area) => (area.endsWith(".are") ? area : `${area}.are`));
  const current = subject || (files[0] ?? groups[0] ?? "");
  const levels = Math.max(1, Math.floor(Number(options.levels)) || STARTING_LEVELS);
  return (
    <WithPicker
      label="spawns"
      groups={{ Areas: files.map((name) => ({ name })), Groups: groups.map((name) => ({ name })) }}
      current={current}
      hrefOf={(name) => href("spawns", name)}
    >
      {current ? (
        <Subject name={current} levels={levels} />
      ) : (
        <Answered to={names}>
          {() => (
            <Empty title="Nothing spawns here">
              Add the game's folder, a mod with areas or a saved game under Files.
            </Empty>
          )}
        </Answered>
      )}
    </WithPicker>
  );
}

function Subject({ name, levels }: { name: string; levels: number }) {
  const asked = useAnswer("spawns", name);
  return (
    <>
      <Heading name={name}>{asked.answer?.kind === "area" && <a href={href("loot", name)}>Its loot</a>}</Heading>
      <Answered to={asked}>
        {(answer) => (
          <>
            {answer.kind === "area" ? <Area answer={answer} levels={levels} /> : <Group {...answer} />}
            <Provenance
              notes={["Counts follow GemRB's account of the engine, so take them as estimates.", ...answer.notes]}
              sources={answer.sources}
            />
          </>
        )}
      </Answered>
    </>
  );
}

function Area({ answer: { points, rest }, levels }: { answer: AreaSpawns; levels: number }) {
  // An address may ask for more than the slider would offer, and the end must not follow the value back down.
  const highest = useRef(levels);
  highest.current = Math.max(highest.current, levels);
  if (points.length === 0 && !rest)
    return <Empty title="Nothing spawns here">It has no spawn point, and no rest in it is ambushed.</Empty>;
  const lastChange = Math.max(...[...points, ...(rest ? [rest] : [])].map(({ bands }) => bands.at(-1)?.from ?? 0));
  const end = Math.max(highest.current, Math.min(SLIDER_ENDS.most, Math.max(SLIDER_ENDS.least, lastChange + 5)));
  return (
    <>
      <label class="card party">
        <span>
          The party's levels add up to{" "}
          <b>
            {levels}
            {levels === end && end >= lastChange && "+"}
          </b>
        </span>
        <input
          type="range"
          min={1}
          max={end}
          value={levels}
          onInput={(event) => setOptions({ levels: event.currentTarget.value }, { replace: true })}
        />
      </label>
      <div class="columns encounters">
        {alikePoints(points).map(([point, ...twins], at) => (
          <Encounter key={at} encounter={point} twins={twins} levels={levels} end={end} />
        ))}
        {rest && <Encounter encounter={rest} twins={[]} levels={levels} end={end} />}
      </div>
    </>
  );
}

function Group({ creatures, cost, xp, meanGold, members, uses }: GroupSpawns) {
  const amount = (value: string | null): string => (value === null ? "unknown" : decimal(value));
  return (
    <>
      <Figures
        of={{
          Creatures: creatures,
          Cost: cost,
          XP: xp === null ? "unknown" : grouped(xp),
          "Gold, on average": amount(meanGold),
        }}
      />
      <Card title="Members">
        <List
          of={members}
          columns={[
            {
              title: "Creature",
              cell: ({ creature, name, missing }) =>
                missing ? (
                  [
                    creature,
                    " ",
                    <span key="tag" class="tag warning">
                      missing
                    </span>,
                  ]
                ) : (
                  <LootLink to={`${creature}.cre`} title={name} />
                ),
            },
            { title: "Count", isNumber: true, cell: ({ count }) => count },
            { title: "XP each", isNumber: true, cell: (member) => member.xp ?? "unknown" },
            { title: "Gold each", isNumber: true, cell: (member) => amount(member.meanGold) },
            { title: "Worth each", isNumber: true, cell: (member) => amount(member.meanWorth) },
          ]}
        />
      </Card>
      <Card title={`Named in ${counted(new Set(uses.map(({ area }) => area)).size, "area")}`}>
        {uses.length === 0 ? (
          <p class="soft">No area that could be read names it.</p>
        ) : (
          <List
            of={uses}
            columns={[
              { title: "Area", cell: ({ area }) => <a href={href("spawns", `${area}.are`)}>{area}</a> },
              {
                title: "By",
                cell: ({ kind, name, enabled }) =>
                  `${kind === "rest" ? "its rest ambush" : name}${enabled ? "" : " (switched off)"}`,
              },
            ]}
          />
        )}
      </Card>
    </>
  );
}
