// Names that a person meant for a body part, but that the engine never asks for.
import { extensionOf, stemOf } from "../../core/paths.ts";
import type { Workspace } from "../../core/workspace.ts";
import { modelName, PARTS, partOf } from "./names.ts";

const NEAR_NAME = /^p([mf])([a-z])(\d{1,5})[ _-]*([a-z]+)[ _-]*(\d{1,3})$/;

/** `pmh0_chest021` for `pmh0_chest21` or `pmh0_torso_021`. Undefined for a right name, and for any other. */
export function meantName(stem: string): string | undefined {
  const [, gender, race, phenotype, word = "", number] = NEAR_NAME.exec(stem) ?? [];
  const part = partOf(word);
  if (race === undefined || !PARTS.includes(part)) return undefined;
  const body = { gender: gender === "f" ? "f" : "m", race, phenotype: Number(phenotype) } as const;
  const meant = modelName(body, { part, number: Number(number) });
  return meant === stem ? undefined : meant;
}

/** Those of some files that are misnamed, by the file name that each should have. */
export function misnamedAmong(names: readonly string[]): Map<string, string> {
  return new Map(
    names.flatMap((name) => {
      const meant = meantName(stemOf(name));
      return meant === undefined ? [] : [[`${meant}.${extensionOf(name)}`, name]];
    }),
  );
}

export function misnamedFiles(workspace: Workspace): Map<string, string> {
  return misnamedAmong([...workspace.names("mdl"), ...workspace.names("plt")]);
}
