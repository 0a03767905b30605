import type { PhenotypeRow, Phenotypes } from "../../../aurora/phenotypes/list.ts";
import { counted, listed } from "../../../core/words.ts";
import { provenance } from "../../answer-text.ts";
import { columns, dim, green, type Lines, wrapped } from "../../text.ts";

export function renderPhenotypes(answer: Phenotypes): Lines {
  const rows = answer.phenotypes.filter(({ isInUse, skeletons }) => isInUse || skeletons.length > 0);
  const offered = rows.filter(({ chargen }) => chargen).map(({ id, name, label }) => `${name ?? label} (${id})`);
  const cells = ({ id, label, name, strref, fallback, chargen, skeletons }: PhenotypeRow): string[] => [
    String(id),
    label ?? "",
    name ?? dim(strref === null ? "" : `strref ${strref}`),
    fallback === id ? "" : String(fallback),
    chargen === null ? "?" : chargen ? green("yes") : "",
    skeletonText(
      skeletons,
      answer.bodies.map(({ prefix }) => prefix),
    ),
  ];
  return [
    wrapped(
      `${counted(rows.length, "phenotype")}${offered.length > 0 ? `, of which character creation offers ${listed(offered)}` : ""}.`,
    ),
    "",
    columns([["row", "label", "name", "fallback", "at creation", "own skeletons"].map(dim), ...rows.map(cells)], {
      right: [0],
    }),
    provenance(answer.sources, answer.doubts),
  ];
}

function skeletonText(own: readonly string[], all: readonly string[]): string {
  const lacking = all.filter((prefix) => !own.includes(prefix));
  if (own.length === 0) return dim("none");
  if (lacking.length === 0) return own.length === 1 ? own.join("") : `all ${own.length} bodies`;
  return own.length <= lacking.length ? own.join(" ") : `all but ${lacking.join(" ")}`;
}
