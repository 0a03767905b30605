import type { LoadedPart, Parts } from "../../../aurora/phenotypes/answers.ts";
import { groupBy } from "../../../core/maps.ts";
import { counted, listed } from "../../../core/words.ts";
import { ledBy, provenance } from "../../answer-text.ts";
import { bold, columns, dim, green, type Lines, red, wrapped, yellow } from "../../text.ts";

export function partsText(answer: Parts, { all = false } = {}): Lines {
  const [first] = answer.parts;
  const lines = answer.creature && answer.body ? creatureLines(answer, all) : first && partLines(answer, first);
  return [lines, provenance(answer.sources, answer.doubts)];
}

function partLines({ name, body, creature, problems, hasGameIndex, lacksHaks }: Parts, part: LoadedPart): Lines {
  const texture = part.texture && (body || !creature) ? ` with ${bold(part.texture)}` : "";
  const loads = part.model
    ? `loads ${bold(part.model)}${texture}`
    : red(hasGameIndex && !lacksHaks ? "loads no model" : "has no model in these files");
  const what = `${part.part}${part.number === null ? "" : ` ${part.number}`}`;
  return [
    creature
      ? [
          `${creature.name ? `${creature.name} (${name})` : name} is not made of parts: it ${loads}.`,
          dim(`Appearance ${creature.appearance}, ${creature.appearanceLabel}. Its phenotype has no effect.`),
        ]
      : [`${name} ${loads}.`, body ? dim(`That is ${body.description}, ${phenotypeOf(body)}, ${what}.`) : undefined],
    "",
    triedLines(part, 2),
    remarks([...problems, ...part.problems], part.notes),
  ];
}

function phenotypeOf({ phenotype, label }: NonNullable<Parts["body"]>): string {
  return `phenotype ${phenotype}${label === null ? "" : ` (${label})`}`;
}

function triedLines({ tried, modelSource, textureSource }: LoadedPart, indent: number): Lines {
  const layerOf = (name: string): string =>
    [modelSource, textureSource].find((source) => source?.resource === name)?.layer ?? "";
  const kindOf = (name = ""): string => name && (name.endsWith(".mdl") ? "model" : "texture");
  const rows = tried.map(({ name, found, step }, at) => [
    kindOf(name) === kindOf(tried[at - 1]?.name) ? "" : kindOf(name),
    name,
    found ? green("found") : dim("missing"),
    step,
    dim(layerOf(name)),
  ]);
  return columns(rows, { indent });
}

function remarks(problems: readonly string[], notes: readonly string[]): Lines {
  const remark = (label: string, text: string): string[] => ledBy(label, text, 9);
  return (
    problems.length + notes.length > 0 && [
      "",
      problems.map((text) => remark(red("problem  "), text)),
      notes.map((text) => remark(yellow("note     "), text)),
    ]
  );
}

const STATES = {
  own: "",
  inherited: "inherited",
  skinmesh: red("skinmesh"),
  "no-model": red("no model"),
  "no-texture": red("no texture"),
};
const MOST_REMARKS = 4;

function verdictOn({ creature, parts, problems, hasGameIndex, lacksHaks }: Parts): string {
  const broken = parts.filter((part) => part.problems.length > 0).map(({ part }) => part);
  const will = hasGameIndex && !lacksHaks ? "will" : "may";
  const verdict =
    broken.length > 0
      ? `${broken.length} of ${counted(parts.length, "part")} ${will} not show properly: ${listed(broken, { most: 5 })}`
      : `${parts.length === 1 ? "its one part loads" : `all ${parts.length} parts load`}${problems.length > 0 ? ", but see the problem below" : ""}`;
  const unseen = creature?.unseen ?? [];
  return unseen.length > 0 ? `${verdict}. That is without its ${listed(unseen)}, which could not be found` : verdict;
}

function creatureLines(answer: Parts, all: boolean): Lines {
  const { name, creature, body, parts, hidden, problems } = answer;
  if (!creature || !body) return undefined;
  const wears = Object.entries(creature.wears).map(([slot, item]) => `${item} (${slot})`);
  const change = body.phenotype === creature.phenotype ? "" : ` in place of its own ${creature.phenotype}`;
  const notes = [...new Set(parts.flatMap((part) => part.notes))];
  const folded = (texts: readonly string[]): readonly string[] =>
    all || texts.length <= MOST_REMARKS + 1
      ? texts
      : [...texts.slice(0, MOST_REMARKS), `And ${texts.length - MOST_REMARKS} more; --all shows them.`];
  const hiders = [...groupBy(hidden, ({ by }) => by)].map(
    ([by, group]) => `The ${by} hides ${listed(group.map(({ part }) => part))}.`,
  );
  return [
    wrapped(`${creature.name ? `${creature.name} (${name})` : name}: ${verdictOn(answer)}.`),
    wrapped(
      `It is a ${body.description}, ${phenotypeOf(body)}${change}${wears.length > 0 ? `, wearing ${listed(wears)}` : ""}.`,
    ).map(dim),
    "",
    columns([
      ["part", "from", "model", "texture", "layer", ""].map((title) => title && dim(title)),
      ...parts.map(partRow),
    ]),
    hiders.length > 0 && ["", wrapped(hiders.join(" "))],
    remarks(folded([...problems, ...parts.flatMap((part) => part.problems)]), folded(notes)),
    all && parts.map((part) => ["", bold(part.part), triedLines(part, 2)]),
  ];
}

function partRow({ part, chosenBy, model, texture, modelSource, textureSource, state }: LoadedPart): string[] {
  const layers = new Set([modelSource, textureSource].flatMap((source) => source?.layer ?? []));
  return [part, chosenBy ?? "", model ?? "-", texture ?? "-", dim([...layers].join(", ")), STATES[state]];
}
