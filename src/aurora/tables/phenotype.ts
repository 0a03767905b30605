import { ModscryError } from "../../core/errors.ts";
import type { KnownTable } from "../../core/known-table.ts";
import { counted, didYouMean, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { type PhenotypeRow, phenotypes } from "../phenotypes/list.ts";

const rowsInUse = (workspace: Workspace): PhenotypeRow[] =>
  phenotypes(workspace).phenotypes.filter(({ isInUse }) => isInUse);
const titleOf = ({ id, label }: PhenotypeRow): string => `${label ?? "Row"} (${id})`;

// biome-ignore format: a claim to a line
const CLAIMS = [
  ["A row is one build of the creatures that are made of parts, such as large or mounted. Its position goes into the name of each model: pfo2_chest017 is for phenotype 2.", "nwn.wiki, BioWare"],
  ["A model that a phenotype lacks comes from its DefaultPhenoType, in one step only. Skinmeshes, which most robes and cloaks are, do not inherit.", "nwn.wiki, xoreos, Moonglow"],
  ["Textures ignore that column. They go from the loaded model's name to phenotype 0, then to humans, then to male humans.", "nwn.wiki, Moonglow"],
  ["First limit: character creation can offer rows 0 to 30, through CHARGEN_ENABLED_PHENOTYPES in ruleset.2da. We read that as one bit for each row, since the game's 5 gives rows 0 and 2.", "nwn.wiki"],
  ["Second limit: the engine keeps a phenotype in one byte, so the last usable row is 255, although creature files could store more.", "NWNX"],
  ["Third limit: a file's name has at most 16 characters. The longest parts, such as pmh255_pelvis001, leave three digits for the phenotype.", "the game's own file names"],
] as const;

export const table: KnownTable = {
  name: "phenotype",
  aliases: ["phenotypes"],
  summary: "the builds that a body can have, and whose models each borrows",
  key: "a row's number or label, such as 2 or Large",
  claims: CLAIMS.map(([text, source]) => ({ text, source })),
  keys: (workspace) => rowsInUse(workspace).map(({ id }) => String(id)),
  meaning(workspace, key) {
    const { bodies, doubts, phenotypes: all } = phenotypes(workspace);
    const rows = key === undefined ? rowsInUse(workspace) : [rowNamed(all, key)];
    const offered = rows.filter(({ chargen }) => chargen).map(titleOf);
    const summary = `There are ${counted(rows.length, "phenotype")}.${offered.length > 0 ? ` Character creation offers ${listed(offered)}.` : ""}`;
    const borrowing = (row: PhenotypeRow): string =>
      row.fallback === row.id
        ? `${titleOf(row)} borrows no models.`
        : `${titleOf(row)} borrows the rigid models that it lacks from phenotype ${row.fallback}.`;
    const cells = ({ id, label, name, fallback, chargen, skeletons }: PhenotypeRow): string[] => [
      ...[id, label ?? "", name ?? "", fallback].map(String),
      chargen === null ? "?" : chargen ? "yes" : "no",
      `${skeletons.length} of ${bodies.length}`,
    ];
    const columns = ["Row", "Label", "Name", "Fallback", "At creation", "Skeletons"];
    return {
      sentences: [...(key === undefined ? [summary] : rows.map(borrowing)), ...doubts],
      grids: [{ title: "Phenotypes", columns, rows: rows.map(cells) }],
    };
  },
};

function rowNamed(rows: readonly PhenotypeRow[], key: string): PhenotypeRow {
  const row = /^\d+$/.test(key)
    ? rows[Number(key)]
    : rows.find(({ label }) => label?.toLowerCase() === key.toLowerCase());
  if (row) return row;
  throw new ModscryError("not-found", `There is no phenotype "${key}".`, {
    remedy:
      didYouMean(
        key,
        rows.flatMap(({ label }) => label ?? []),
      ) ?? "See the rows with modscry phenotypes.",
  });
}
