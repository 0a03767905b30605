// What the user has dropped or picked, for the worker to open.
import { unzipSync } from "fflate";
import type { Advice } from "../../core/advice.ts";
import type { EngineId } from "../../core/engine.ts";
import { baseName } from "../../core/paths.ts";
import { Store } from "../store.ts";
import { mayLoseEdits } from "./at-risk.ts";
import { link, request, revision, staleFile } from "./request.ts";
import type { Settings } from "./worker.ts";

declare const EXAMPLES_ZIP: string;

/** One folder or file. */
export interface Picked {
  readonly path: string;
  /** By their paths, which start with `path`. */
  readonly files: readonly (readonly [string, Blob])[];
}

export interface Picks extends Settings {
  /** As with `--in`, the later wins among equals. */
  readonly list: readonly Picked[];
  readonly isExample?: boolean;
}

export const NO_PICKS: Picks = { list: [] };
export const picks = new Store(NO_PICKS);
/** Whether a dropped folder is being listed. */
export const reading = new Store(false);
export const pickingProblem = new Store<Advice | undefined>(undefined);

const EXAMPLES = {
  infinity: ["infinity", "infinity-mod"],
  aurora: ["aurora/game", "aurora/module", "aurora/oilskins"],
};

export function openPicks(next: Picks): void {
  const { list, game, encoding } = next;
  const language = languagesIn(list).find((each) => each === next.language);
  const files = new Map(list.flatMap((each) => each.files));
  link.open?.({ files, inputs: list.map(({ path }) => path), settings: { game, language, encoding } });
  [picks.value, staleFile.value, pickingProblem.value] = [{ ...next, language }, undefined, undefined];
  revision.value++;
}

/** The folders under `lang` that have a talk table. */
export function languagesIn(list: readonly Picked[]): string[] {
  const languageOf = (path: string) => /\/lang\/([^/]+)\/(?:data\/)?dialog\.tlk$/i.exec(path)?.[1] ?? [];
  return [...new Set(list.flatMap(({ files }) => files.flatMap(([path]) => languageOf(path))))].sort();
}

/** Starts afresh, unless there are unsaved edits that the user would keep. */
export function replacePicks(next: Picks): void {
  if (!mayLoseEdits()) return;
  void request("discard", Number.MAX_SAFE_INTEGER);
  location.hash = "";
  openPicks(next);
}

export async function addPicked(arriving: readonly Picked[] | Promise<readonly Picked[]>): Promise<void> {
  reading.value = true;
  const added = await Promise.resolve(arriving).catch(() => undefined);
  reading.value = false;
  if (!added) pickingProblem.value = { text: "The browser would not read what was dropped. Pick it with the button." };
  else if (added.every(({ files }) => files.length === 0)) pickingProblem.value = { text: "That folder is empty." };
  else await openUnlessWorse(added.filter(({ files }) => files.length > 0));
}

/** What is open stays so where the new pick would keep it from opening. */
async function openUnlessWorse(added: readonly Picked[]): Promise<void> {
  const earlier = picks.value;
  const wasOpen = earlier.list.length > 0 && !(await whyNotOpen());
  if (earlier.isExample) replacePicks(withPicked(NO_PICKS, added));
  else openPicks(withPicked(earlier, added));
  const problem = wasOpen && (await whyNotOpen());
  if (!problem) return;
  openPicks(earlier);
  pickingProblem.value = { ...problem, text: `It was not added. ${problem.text}` };
}

function whyNotOpen(): Promise<Advice | undefined> {
  return request("state").then(
    () => undefined,
    (error: Error) => ({ text: error.message, action: error.cause as string | undefined }),
  );
}

export function pickHolding(file: string | undefined): Picked | undefined {
  return picks.value.list.find(({ files }) => files.some(([path]) => path === file));
}

/** A pick takes the place of its stale namesake. Any other namesake, such as a second `override`, gets a number. */
function withPicked(current: Picks, added: readonly Picked[]): Picks {
  const list = [...current.list];
  for (const picked of added) {
    const stale = list.findIndex(
      (each) => each === pickHolding(staleFile.value) && baseName(each.path) === picked.path,
    );
    let path = list[stale]?.path ?? picked.path;
    for (let copy = 2; stale < 0 && list.some((each) => each.path.toLowerCase() === path.toLowerCase()); copy++)
      path = `(${copy})/${picked.path}`;
    const files = picked.files.map(([file, blob]) => [path + file.slice(picked.path.length), blob] as const);
    list[stale < 0 ? list.length : stale] = { path, files };
  }
  return { ...current, list };
}

export function examplePicks(engine: EngineId): Picks {
  const files = Object.entries(unzipSync(Uint8Array.from(atob(EXAMPLES_ZIP), (each) => each.charCodeAt(0))));
  const list = EXAMPLES[engine].map((path) => ({
    path,
    files: files.flatMap(([file, bytes]) => (file.startsWith(`${path}/`) ? [[file, new Blob([bytes])] as const] : [])),
  }));
  return { ...NO_PICKS, list, isExample: true };
}
