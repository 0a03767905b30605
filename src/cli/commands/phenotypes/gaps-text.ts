import { type Gaps, isGap, type StateCounts } from "../../../aurora/phenotypes/gaps.ts";
import type { PartState } from "../../../aurora/phenotypes/look-up.ts";
import { counted, grouped } from "../../../core/words.ts";
import { moreLine, provenance } from "../../answer-text.ts";
import { bold, columns, dim, green, type Lines, red, wrapped, yellow } from "../../text.ts";

const STATES: Readonly<Record<PartState, { readonly mark: string; readonly title: string }>> = {
  own: { mark: green("o"), title: "own" },
  inherited: { mark: dim("."), title: "inherited" },
  skinmesh: { mark: yellow("S"), title: "skinmesh" },
  "no-model": { mark: red("M"), title: "no model" },
  "no-texture": { mark: yellow("T"), title: "no texture" },
};
const ORDER = Object.keys(STATES) as PartState[];
const SHOWN = { parts: 12, files: 24 } as const;
const GRID_WIDTH = 84;

export function renderGaps(gaps: Gaps, { all = false } = {}): Lines {
  const { parts, bodies, supply, counts } = gaps;
  if (parts.length === 0 || bodies.length === 0)
    return ["There are no such body parts here.", provenance(gaps.sources, gaps.doubts)];
  const gapsIn = ({ states }: Gaps["parts"][number]): number => states.filter(isGap).length;
  const broken = parts.filter(gapsIn);
  const worst = new Set(broken.toSorted((a, b) => gapsIn(b) - gapsIn(a)).slice(0, SHOWN.parts));
  const some = broken.length > 0 && broken.length < parts.length ? `${grouped(broken.length)} of ` : "";
  const scope = `${some}${counted(parts.length, "part")} on ${counted(bodies.length, "body", "bodies")}`;
  const total = counts.skinmesh + counts["no-model"] + counts["no-texture"];
  const shown = all || parts.length <= SHOWN.parts ? parts : broken.filter((part) => worst.has(part));
  const unshown = broken.length - shown.filter(gapsIn).length;
  const files = supply.slice(0, all ? undefined : SHOWN.files).map(({ file }) => file);
  return [
    total === 0
      ? `No gaps in ${scope}.`
      : `${bold(counted(total, "gap"))} in ${scope}; ${counted(supply.length, "file")} would close ${total === 1 ? "it" : "them"}.`,
    "",
    summary(gaps),
    shown.length > 0 && [
      grid(gaps, shown),
      unshown > 0 &&
        `  … and ${counted(unshown, "more part")} with fewer gaps. Narrow with --part, --phenotype or --only, or use --all.`,
      "",
      `  ${ORDER.map((state) => `${STATES[state].mark} ${dim(STATES[state].title)}`).join("   ")}`,
    ],
    files.length > 0 && ["", "Files to supply:", wrapped(files.join(" "), { indent: 2 })],
    moreLine(supply.length - files.length),
    provenance(gaps.sources, gaps.doubts),
  ];
}

function phenotypesOf({ bodies }: Gaps): number[] {
  return [...new Set(bodies.map(({ phenotype }) => phenotype))];
}

function summary(gaps: Gaps): Lines {
  const sum = (phenotype: number, state: keyof StateCounts): number =>
    gaps.bodies.reduce((total, body) => total + (body.phenotype === phenotype ? body.counts[state] : 0), 0);
  const rows = phenotypesOf(gaps).map((phenotype) => [
    String(phenotype),
    ...ORDER.map((state) => grouped(sum(phenotype, state))),
  ]);
  return columns([["phenotype", ...ORDER.map((state) => STATES[state].title)].map(dim), ...rows], {
    right: [0, 1, 2, 3, 4, 5],
  });
}

/** A block of columns for each phenotype, headed by race and gender; as many blocks side by side as fit. */
function grid(gaps: Gaps, parts: Gaps["parts"]): Lines {
  const phenotypes = phenotypesOf(gaps);
  const peoples = gaps.bodies.length / phenotypes.length;
  const abreast = Math.max(1, Math.floor(GRID_WIDTH / (Math.max(peoples, 3) + 2)));
  const tables: Lines[] = [];
  for (let first = 0; first < phenotypes.length; first += abreast) {
    const blocks = phenotypes.slice(first, first + abreast);
    const across = (marks: readonly string[]): string[] =>
      blocks.map((_, at) => marks.slice((first + at) * peoples, (first + at + 1) * peoples).join(""));
    tables.push(
      "",
      columns([
        ["phenotype", ...blocks.map(String)].map(dim),
        ["race", ...across(gaps.bodies.map(({ race }) => race.charAt(0)))].map(dim),
        ["gender", ...across(gaps.bodies.map(({ gender }) => gender))].map(dim),
        ...parts.map(({ name, states }) => [
          name,
          ...across(states.map((state) => (state ? STATES[state].mark : " "))),
        ]),
      ]),
    );
  }
  return tables;
}
