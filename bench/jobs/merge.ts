import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fresh, modscry, type Usage } from "../measure.ts";

/**
 * A merge of three copies of a project. Ours removed a faction, which renumbers the later ones. Theirs added a faction,
 * and changed a tag in every tenth area and creature, whose factions must then follow.
 */
export function treeMerge(project: string): () => Usage {
  let sides: string[] | undefined;
  return () => {
    sides ??= sidesOf(project);
    return modscry("merge", project, ...sides, "-o", fresh());
  };
}

function sidesOf(project: string): string[] {
  const [ours, theirs] = [fresh(), fresh()];
  for (const copy of [ours, theirs]) cpSync(project, copy, { recursive: true });
  modscry("factions", "remove", "7", "--into", "Hostile", "--allow-missing-areas", "--in", ours, "--write");
  modscry("factions", "add", "Newcomers", "--parent", "Commoner", "--in", theirs, "--write");
  const names = readdirSync(theirs, { recursive: true, encoding: "utf8" }).filter((name) =>
    /\.(git|utc)\.json$/.test(name),
  );
  for (const name of names.sort().filter((_, at) => at % 10 === 0)) {
    const text = readFileSync(join(theirs, name), "latin1");
    writeFileSync(join(theirs, name), text.replace(/"Tag": \{[^}]*"value": "/, "$&x"), "latin1");
  }
  return [ours, theirs];
}
