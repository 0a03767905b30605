// One install of a mod, component by component, as far as it can be followed.
import { baseName } from "../../../core/paths.ts";
import { type Component, modNameOf } from "../installed/log.ts";
import { giveUp } from "./calls.ts";
import type { PatchStep } from "./content.ts";
import { isTrue, numberOf, textOf } from "./evaluate.ts";
import { partsOf } from "./expression.ts";
import type { GameTest } from "./game-tests.ts";
import { type GameBelow, Installation } from "./installation.ts";
import type { Installer, InstallerComponent } from "./installer.ts";
import { ModFiles } from "./mod-files.ts";
import { ownVariables } from "./own-variables.ts";
import { Failure, type Run } from "./run.ts";
import type { Statement } from "./statements.ts";
import { noteTexts } from "./translating.ts";
import { isKnown, Variables } from "./variables.ts";
import { TooLong, walk } from "./walk.ts";

/** The game that a mod is installed in. */
export interface Surroundings {
  readonly game: GameBelow;
  readonly gameIs: GameTest;
  /** The components of other mods that it has. Undefined where the game is not loaded. */
  readonly log: readonly Component[] | undefined;
}

/**
 * The components to install.
 *
 * - by number;
 * - `usual`: all that fit the game, with the first of each set of alternatives;
 * - `all`: all that fit;
 * - `any`: every one, taking both ways of every condition.
 */
export type Choice = readonly number[] | "usual" | "all" | "any";

/** A component that WeiDU would not install. */
export interface Refusal {
  readonly component: number;
  /** The requirement that is not met, or the `FAIL`. */
  readonly step: PatchStep;
}

export interface Followed {
  readonly run: Run;
  readonly installed: readonly number[];
  readonly refused: readonly Refusal[];
  /** Passed over for another of their set. */
  readonly alternatives: readonly number[];
  /** False where it had more statements than are followed. */
  readonly isComplete: boolean;
}

export function follow(
  installer: Installer,
  surroundings: Surroundings,
  choice: Choice,
  language = installer.languages[0]?.folder,
): Followed {
  const [installed, refused, alternatives]: [number[], Refusal[], number[]] = [[], [], []];
  const run = startRun(installer, surroundings, choice, installed);
  const top = { file: installer.tp2, line: 1 };
  const setsTaken = new Set<string>();
  if (installer.failure) giveUp(run, top, "code that could not be read");
  try {
    if (language !== undefined) run.variables.set("LANGUAGE", language);
    run.walk(installer.settings.filter(({ verb }) => verb === "DEFINE_MACRO"));
    for (const component of installer.components) {
      const { number, header } = component;
      const set = header.patches.find(({ verb }) => verb === "SUBCOMPONENT")?.args[0]?.token.text;
      if (typeof choice !== "string" ? !choice.includes(number) : choice !== "any" && isRetired(header)) continue;
      noteTexts(run, header);
      if (choice === "usual" && set !== undefined && setsTaken.has(set)) alternatives.push(number);
      else {
        const step = unmetRequirement(run, header) ?? failureOf(run, installer, component);
        if (step) refused.push({ component: number, step });
        else installed.push(number);
        if (!step && set !== undefined) setsTaken.add(set);
      }
    }
  } catch (error) {
    if (!(error instanceof TooLong)) throw error;
    run.doubt = 1;
    giveUp(run, top, "more statements than are followed");
    return { run, installed, refused, alternatives, isComplete: false };
  }
  return { run, installed, refused, alternatives, isComplete: true };
}

function startRun(
  installer: Installer,
  { game, gameIs, log }: Surroundings,
  choice: Choice,
  installed: readonly number[],
): Run {
  const names = {
    MOD_FOLDER: installer.name,
    TP2_BASE_NAME: modNameOf(installer.tp2),
    TP2_FILE_NAME: baseName(installer.tp2),
  };
  const run: Run = {
    variables: new Variables({ ...ownVariables(), ...names }),
    files: new ModFiles(installer.files),
    installation: new Installation(game),
    gameIs,
    isInstalled(tp2, number) {
      if (!isKnown(tp2)) return undefined;
      if (modNameOf(tp2) === names.TP2_BASE_NAME && installed.includes(number)) return true;
      return log?.some((each) => each.component === number && modNameOf(each.tp2) === modNameOf(tp2));
    },
    parse: (content) => installer.parse(content),
    takesEveryWay: choice === "any",
    fillsInAlways: installer.setting("AUTO_EVAL_STRINGS") !== undefined,
    mayBeMissing: new Set(installer.setting("ALLOW_MISSING")?.args.map(({ token }) => token.text.toLowerCase())),
    autoTra: installer.setting("AUTO_TRA")?.args[0]?.token.text,
    ...{
      definitions: new Map(),
      events: [],
      open: [],
      translations: undefined,
      buffer: undefined,
      doubt: 0,
      steps: 0,
      isBlind: false,
    },
    walk: (statements) => walk(run, statements),
  };
  return run;
}

/** One that keeps no record does a job, such as starting the others, and is no part of the mod. */
function isRetired({ patches }: Statement): boolean {
  return patches.some(({ verb }) => verb === "DEPRECATED" || verb === "NO_LOG_RECORD");
}

function unmetRequirement(run: Run, { patches }: Statement): Statement | undefined {
  if (run.takesEveryWay) return undefined;
  return patches.find(({ verb, args: [first, second] }) => {
    if (verb === "REQUIRE_PREDICATE") return isTrue(run, first) === false;
    if (verb === "SUBCOMPONENT" || verb === "GROUP") return second !== undefined && isTrue(run, second) === false;
    if (verb !== "REQUIRE_COMPONENT" && verb !== "FORBID_COMPONENT") return false;
    return run.isInstalled(textOf(run, first), numberOf(run, second) ?? Number.NaN) === (verb === "FORBID_COMPONENT");
  });
}

/** Walks a component. Where it fails, WeiDU takes back the files that it wrote. */
function failureOf(
  run: Run,
  installer: Installer,
  { number, header, actions }: InstallerComponent,
): PatchStep | undefined {
  const { installation, files } = run;
  const { resources, scripts, doubts, patched } = installation;
  const before = {
    resources: new Map(resources),
    scripts: new Map(scripts),
    doubts: new Map(doubts),
    patched: new Map(patched),
  };
  const written = new Map(files.written);
  // With the language left open, a component that is only for some languages may or may not be installed.
  const asksForLanguage = header.patches
    .flatMap(({ args }) => args.flatMap(partsOf))
    .some(({ token }) => token.text.includes("%LANGUAGE%"));
  run.doubt = Number(asksForLanguage && !isKnown(run.variables.get("LANGUAGE") ?? ""));
  run.variables.set("COMPONENT_NUMBER", String(number));
  const always = installer.settings.filter(({ verb }) => verb === "ALWAYS").flatMap(({ blocks }) => blocks.flat());
  try {
    run.walk([...always, ...actions]);
    return undefined;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    Object.assign(installation, before);
    files.written = written;
    return error.step;
  }
}
