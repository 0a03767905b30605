import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";
import type { Colours, Phenotypes } from "../../../aurora/phenotypes/api.ts";
import { PLT_LAYERS } from "../../../aurora/phenotypes/colours.ts";
import { extensionOf } from "../../../core/paths.ts";
import { useAnswer, useUneditedAnswer } from "../../link/request.ts";
import { Answered, Card, Field, Heading, Select } from "../../parts/basics.tsx";
import { ReferenceLinks } from "../../parts/linked.tsx";
import { WithPicker } from "../../parts/picker.tsx";
import { href, setOptions } from "../../route.ts";
import type { ViewProps } from "../index.ts";
import { GapsPage } from "./gaps.tsx";
import { PartsAnswer, Texture } from "./parts.tsx";
import "./bodies.css";

export function BodiesView({ subject, options, state }: ViewProps) {
  const phenotype = options.phenotype ? Number(options.phenotype) : undefined;
  const rows = useAnswer("phenotypes").answer?.phenotypes ?? [];
  const choose = (whenNone: string) => <PhenotypeSelect rows={rows} value={options.phenotype} whenNone={whenNone} />;
  const groups = {
    "All bodies": [{ name: "", title: "Gaps" }],
    Creatures: useUneditedAnswer("namedOfType", "utc").answer,
    "Placed creatures": useUneditedAnswer("placedCreatures").answer,
    Characters: useUneditedAnswer("namedOfType", "bic").answer,
    Textures: useUneditedAnswer("namedOfType", "plt").answer,
  };
  return (
    <WithPicker label="bodies" groups={groups} current={subject} hrefOf={(name) => href("bodies", name)}>
      {subject === "" ? (
        <GapsPage options={options} layers={state.layers} phenotype={phenotype}>
          {choose("Every one")}
        </GapsPage>
      ) : extensionOf(subject) === "plt" ? (
        <TexturePage name={subject} />
      ) : (
        <PartsPage name={subject} phenotype={phenotype} chooser={choose("Its own")} />
      )}
    </WithPicker>
  );
}

function PhenotypeSelect({
  rows,
  value = "",
  whenNone,
}: {
  rows: Phenotypes["phenotypes"];
  value: string | undefined;
  whenNone: string;
}) {
  const used = rows.flatMap(({ id, label, isInUse }) =>
    isInUse ? [[String(id), `${id} ${label ?? ""}`] as const] : [],
  );
  return (
    <Select<string>
      label="Phenotype"
      value={value}
      among={[["", whenNone], ...used]}
      onChoose={(phenotype) => setOptions({ phenotype })}
    />
  );
}

function PartsPage({
  name,
  phenotype,
  chooser,
}: {
  name: string;
  phenotype: number | undefined;
  chooser: ComponentChild;
}) {
  const asked = useAnswer("parts", name, { phenotype });
  return (
    <>
      <Heading name={name} title={asked.answer?.creature?.name}>
        {/\.(utc|bic)$/.test(name) && <ReferenceLinks target={name} contents="Fields" />}
        <div class="push">{chooser}</div>
      </Heading>
      <Answered to={asked}>{(answer) => <PartsAnswer answer={answer} />}</Answered>
    </>
  );
}

function TexturePage({ name }: { name: string }) {
  const [colours, setColours] = useState<Colours>({});
  const asked = useAnswer("textureLayers", name);
  return (
    <>
      <Heading name={name}>
        <ReferenceLinks target={name} />
      </Heading>
      <Answered to={asked}>
        {(used) => (
          <div class="columns">
            <div class="card large">
              <Texture name={name} colours={colours} />
            </div>
            <Card title="Colours, as the toolset numbers them">
              <div class="row">
                {PLT_LAYERS.map(
                  ({ layer }) =>
                    layer in used && (
                      <Field key={layer} label={layer}>
                        <input
                          type="number"
                          min={0}
                          defaultValue={0}
                          onInput={(event) => setColours({ ...colours, [layer]: Number(event.currentTarget.value) })}
                        />
                      </Field>
                    ),
                )}
              </div>
            </Card>
          </div>
        )}
      </Answered>
    </>
  );
}
