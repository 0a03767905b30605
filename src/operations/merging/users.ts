// What holds a number that a merge moves, beyond the files that it can change.
import type { Resource } from "../../core/layer.ts";
import { groupBy } from "../../core/maps.ts";
import type { Move } from "../../core/merging/three-way.ts";
import { stemOf } from "../../core/paths.ts";
import type { Reference } from "../../core/references/reference.ts";
import { shownReference } from "../../core/references/shown.ts";
import { latin1 } from "../../core/text.ts";
import type { Workspace } from "../../core/workspace.ts";
import { placeholderFor, stepOfTable } from "../../infinity/loot/steps.ts";
import { indexOf } from "../references/rules.ts";
import type { Numbering } from "./draft.ts";

export interface RowUser {
  /** The row, faction or string that it holds. */
  readonly row: number;
  readonly resource: string;
  /** A field, a cell or a script's line. */
  readonly path: string;
  readonly tag: string;
}

/** The tables whose row numbers the game puts into the names of models. */
const IN_MODEL_NAMES = /^(phenotype|parts_\w+)\.2da$/;

/** The user's references to some numbers. `names` are those that their file may go by. */
export function referencesTo(
  workspace: Workspace,
  { kind, offset }: Numbering,
  numbers: ReadonlySet<number>,
  names: readonly string[],
): readonly Reference[] {
  const index = indexOf(workspace);
  const scopes = kind === "row" ? names.map(stemOf) : [""];
  const others = index.ownResources().filter(({ name }) => !names.includes(name));
  return index.search(
    others,
    ({ to }) => to.kind === kind && scopes.includes(to.scope) && numbers.has(Number(to.key) - offset),
  ).references;
}

export function usersOf(
  workspace: Workspace,
  numbering: Numbering,
  numbers: ReadonlySet<number>,
  names: readonly string[],
  isLeft: (resource: Resource) => boolean = () => true,
): Map<number | undefined, RowUser[]> {
  const users = referencesTo(workspace, numbering, numbers, names)
    .filter(({ from }) => isLeft(from))
    .map((reference): RowUser => {
      const { resource, path, line, owner = "" } = shownReference(reference);
      return { row: Number(reference.to.key) - numbering.offset, resource, path: path ?? `line ${line}`, tag: owner };
    });
  const scripts =
    numbering.kind === "faction"
      ? []
      : indexOf(workspace)
          .ownResources()
          .filter((each) => each.name.endsWith(".nss") && isLeft(each));
  const constants = workspace.scan("Reading scripts", scripts, (script) =>
    constantsIn(script.name, script.read())
      .filter(({ value }) => numbers.has(value - numbering.offset))
      .map(({ constant, value, line }) => ({
        row: value - numbering.offset,
        resource: script.name,
        path: `line ${line}`,
        tag: `${constant}, perhaps`,
      })),
  );
  return groupBy([...users, ...constants.flat()], ({ row }) => row);
}

/** The whole numbers that a script declares as constants. */
export function constantsIn(resource: string, bytes: Uint8Array): { constant: string; value: number; line: number }[] {
  if (!resource.endsWith(".nss")) return [];
  return latin1(bytes)
    .split("\n")
    .flatMap((text, at) => {
      const [, constant, digits] = /^\s*const\s+int\s+(\w+)\s*=\s*(\w+)\s*;/.exec(text) ?? [];
      return constant ? { constant, value: Number(digits), line: at + 1 } : [];
    });
}

/** A sentence for each move whose number is part of other names, where nothing can follow it. */
export function unfollowable(names: readonly string[], moves: readonly Move[]): string[] {
  if (names.some((name) => IN_MODEL_NAMES.test(name)))
    return moves.map(
      ({ title, from, to }) =>
        `${title} will not work as row ${to} until its models' names have that number in place of ${from}.`,
    );
  const step = names.map(stepOfTable).find((each) => each?.prefix);
  if (!step) return [];
  const calledBy = (row: number): string => placeholderFor(step, row + 1, 1)?.toUpperCase() ?? "no placeholder";
  return moves.map(
    ({ title, from, to }) =>
      `${title} was called by ${calledBy(from)}, and is now called by ${calledBy(to)}. Creatures, containers and cells that hold the old name were not changed.`,
  );
}
