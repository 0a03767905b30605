import type { Colours, LoadedPart, PartState, Parts } from "../../../aurora/phenotypes/api.ts";
import { counted, listed } from "../../../core/words.ts";
import { useAnswer } from "../../link/request.ts";
import { Advised, Problem, Provenance } from "../../parts/basics.tsx";

export const STATES: Readonly<Record<PartState, string>> = {
  own: "own model",
  inherited: "inherited",
  skinmesh: "skinmesh, not inherited",
  "no-model": "no model",
  "no-texture": "no texture",
};

export function PartsAnswer({ answer }: { answer: Parts }) {
  const { body, creature, parts, hidden, problems, doubts, sources } = answer;
  const broken = parts.filter((part) => part.problems.length > 0);
  return (
    <>
      <p class="lead">
        {verdictOn(answer, broken)}{" "}
        <span class="soft">
          {body
            ? `A ${body.description}, phenotype ${body.phenotype}${body.label ? ` (${body.label})` : ""}.`
            : creature && "It is not made of parts, so its phenotype has no effect."}
        </span>
      </p>
      {problems.map((problem) => (
        <Problem key={problem}>{problem}</Problem>
      ))}
      <ul class="parts">
        {[...broken, ...parts.filter((part) => !broken.includes(part))].map((part) => (
          <Part key={part.part} part={part} />
        ))}
      </ul>
      <Provenance notes={[...hidden.map(({ part, by }) => `The ${by} hides ${part}.`), ...doubts]} sources={sources} />
    </>
  );
}

/** Without the game or one of the haks, what is missing here may yet exist. */
function verdictOn(
  { creature, parts, problems, hasGameIndex, lacksHaks }: Parts,
  broken: readonly LoadedPart[],
): string {
  const unseen = creature?.unseen.length
    ? ` That is without its ${listed(creature.unseen)}, which could not be found.`
    : "";
  const but = problems.length > 0 ? ", but see the problem below" : "";
  if (broken.length === 0)
    return `${parts.length === 1 ? "It loads" : `All ${parts.length} parts load`}${but}.${unseen}`;
  const names = listed(
    broken.map(({ part }) => part),
    { most: 5 },
  );
  return `${broken.length} of ${counted(parts.length, "part")} ${hasGameIndex && !lacksHaks ? "will" : "may"} not show properly: ${names}.${unseen}`;
}

function Part({ part }: { part: LoadedPart }) {
  const { number, state, chosenBy, texture, tried, problems, notes, colours, modelSource, textureSource } = part;
  const layerOf = (name: string) => [modelSource, textureSource].find((source) => source?.resource === name)?.layer;
  return (
    <li class="card">
      {texture?.endsWith(".plt") ? <Texture name={texture} colours={colours} /> : <span class="texture" />}
      <div>
        <div class="row">
          <h2>
            {part.part} {number}
          </h2>
          {chosenBy && <span class="soft">from the {chosenBy}</span>}
          <span class={`tag push ${problems.length > 0 ? "warning" : state === "own" ? "" : "accent"}`}>
            {STATES[state]}
          </span>
        </div>
        <ol class="chain">
          {tried.map(({ name, found, step }) => (
            <li key={name + step} class={found ? undefined : "soft"}>
              <span role="img" aria-label={found ? "found" : "missing"}>
                {found ? "✓" : "✕"}
              </span>
              <code>{name}</code>
              <small class="soft">{[step, layerOf(name)].filter(Boolean).join(" · ")}</small>
            </li>
          ))}
        </ol>
        {problems.map((problem) => (
          <p key={problem} class="problem">
            {problem}
          </p>
        ))}
        <Provenance notes={notes} />
      </div>
    </li>
  );
}

export function Texture({ name, colours }: { name: string; colours: Colours }) {
  const { answer, failure } = useAnswer("texture", name, colours);
  const source =
    answer && `data:image/png;base64,${btoa(Array.from(answer, (byte) => String.fromCharCode(byte)).join(""))}`;
  if (source) return <img class="texture" src={source} alt={`${name} in colour`} />;
  return (
    <span class="texture notes" title={failure?.text}>
      <span>{failure && <Advised {...failure} />}</span>
    </span>
  );
}
