import { useMemo } from "preact/hooks";
import { groupBy } from "../../../core/maps.ts";
import { counted } from "../../../core/words.ts";
import type { AreaMap, MappedArea } from "../../../operations/requests/area-map/area-map.ts";
import type { Way } from "../../../operations/requests/area-map/graph.ts";
import { useAnswer } from "../../link/request.ts";
import { Answered, Card, Empty, Heading, Problem, Provenance, Switch } from "../../parts/basics.tsx";
import { ReferenceLinks } from "../../parts/linked.tsx";
import { LongSelect } from "../../parts/long-select.tsx";
import { Page } from "../../parts/picker.tsx";
import { hrefOfField } from "../../places.ts";
import { href, route, setOptions } from "../../route.ts";
import type { ViewProps } from "../index.ts";
import { Drawing } from "./drawing.tsx";
import { regionsOf } from "./layout.ts";
import "./map.css";

const ACCESS: Readonly<Record<MappedArea["access"], string>> = {
  start: "needs no way in",
  walk: "reached on foot",
  script: "perhaps by a script",
  none: "no way in found",
};

export function MapView({ options }: ViewProps) {
  return (
    <Page>
      <Answered to={useAnswer("areaMap")}>
        {(map) =>
          map.areas.length > 0 ? (
            <Areas map={map} options={options} />
          ) : (
            <Empty title="There are no areas here">{map.gaps.join(" ")} Add a module, or a mod with areas.</Empty>
          )
        }
      </Answered>
    </Page>
  );
}

function Areas({ map, options: { area: chosen, zoom = "1" } }: Pick<ViewProps, "options"> & { map: AreaMap }) {
  const { areas, ways, notes } = map;
  const regions = useMemo(() => regionsOf(map), [JSON.stringify(map)]);
  const dead = ways.filter(({ to }) => to === null);
  const unreached = areas.filter(({ access }) => access === "none");
  const area = areas.find(({ name }) => name === chosen);
  return (
    <>
      <Heading name="Map">
        <p class="soft">
          {counted(areas.length, "area")}, {counted(dead.length, "dead link")}, {unreached.length} with no way in found
        </p>
        <div class="push">
          <Switch<string>
            label="Size"
            value={zoom}
            among={[
              ["0.3", "Overview"],
              ["0.65", "Small"],
              ["1", "Full size"],
            ]}
            onChoose={(size) => setOptions({ zoom: size }, { replace: true })}
          />
        </div>
      </Heading>
      <Problem>{map.gaps.join(" ")}</Problem>
      <div class="map-layout">
        <section class="card stack" aria-label="Areas">
          <ul class="row">
            {Object.entries(ACCESS).map(([access, words]) => (
              <li key={access} class={`area ${access}`}>
                {words}
              </li>
            ))}
            <li class="soft">An arrow is one way. A number counts dead links.</li>
          </ul>
          <Drawing
            regions={regions}
            chosen={chosen}
            dead={groupBy(dead, ({ from }) => from)}
            scale={Number(zoom) || 1}
          />
          <Provenance notes={notes} />
        </section>
        <aside class="stack" aria-label="About the areas">
          <LongSelect
            label="Area"
            value={area?.name ?? ""}
            among={[
              ["", "None"],
              ...areas.map(({ name, title }) => [name, title ? `${title} (${name})` : name] as const),
            ]}
            onChoose={(name) => setOptions({ area: name }, { replace: true })}
          />
          {area && <AreaCard area={area} ways={ways} />}
          {dead.length > 0 && (
            <Card title="Dead links">
              <Ways ways={dead} end="from" />
            </Card>
          )}
          {unreached.length > 0 && (
            <Card title="No way in found">
              <ul>
                {unreached.map(({ name, title }) => (
                  <li key={name}>
                    <AreaLink name={name} /> <span class="soft">{title}</span>
                  </li>
                ))}
              </ul>
            </Card>
          )}
        </aside>
      </div>
    </>
  );
}

function AreaCard({ area: { name, title, access, why }, ways }: { area: MappedArea; ways: readonly Way[] }) {
  const [out, back] = [
    ways.filter(({ from }) => from === name),
    ways.filter(({ to, from }) => to === name && from !== name),
  ];
  return (
    <Card title={title || name}>
      <p>
        <span class={`area ${access}`}>{ACCESS[access]}</span> {why && `${why}.`}
      </p>
      <ReferenceLinks target={`${name}.are`} contents={`${name}.are`} />
      <h3>{counted(out.length, "way")} out</h3>
      <Ways ways={out} end="to" />
      <h3>{counted(back.length, "way")} in</h3>
      <Ways ways={back} end="from" />
    </Card>
  );
}

function Ways({ ways, end }: { ways: readonly Way[]; end: "from" | "to" }) {
  return (
    <ul class="ways">
      {ways.map((way, at) => {
        const other = way[end];
        return (
          <li key={at}>
            <a href={hrefOfField(way)}>{way.name}</a>{" "}
            {other && [end === "to" ? "to " : "in ", <AreaLink key="area" name={other} />]}
            {way.problem && <p class="notes">{way.problem}</p>}
          </li>
        );
      })}
    </ul>
  );
}

function AreaLink({ name }: { name: string }) {
  return <a href={href("map", "", { ...route.value.options, area: name })}>{name}</a>;
}
