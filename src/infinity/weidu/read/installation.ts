// What a mod has put in the game so far.
import type { Resource } from "../../../core/layer.ts";
import { type Content, contentOfResource, type PatchStep } from "./content.ts";
import { indexOfMatch } from "./regexp.ts";
import { describeStep } from "./run.ts";
import { isKnown, patternOf } from "./variables.ts";

/** The game as it is before the mod. */
export interface GameBelow {
  /** Whether its index is loaded, so that a name found nowhere is truly not there. */
  readonly isComplete: boolean;
  find(name: string): Resource | undefined;
  whyUnknown(name: string): string | undefined;
}

export interface Installed {
  readonly content: Content;
  readonly step: PatchStep;
  /** False under a condition that could not be settled. */
  readonly certain: boolean;
  /** Counts up, so that a later copy puts an end to an earlier doubt. */
  readonly order: number;
}

/** Names that are not known one by one. */
interface Doubt {
  readonly names: RegExp;
  /** Whether they may be new, or are only patched where they exist. */
  readonly creates: boolean;
  readonly why: string;
  readonly order: number;
}

export class Installation {
  readonly game: GameBelow;
  resources = new Map<string, Installed>();
  /** The BAF and D files that are compiled. */
  scripts = new Map<Content, Pick<Installed, "step" | "certain"> & { readonly name: string }>();
  doubts = new Map<string, Doubt>();
  /** Single resources that are patched where they exist. Some mods have thousands. */
  patched = new Map<string, Pick<Doubt, "why" | "order">>();
  #order = 0;

  constructor(game: GameBelow) {
    this.game = game;
  }

  put(name: string, content: Content, step: PatchStep, certain: boolean): void {
    this.resources.set(name, { content, step, certain: certain || this.has(name) === true, order: ++this.#order });
  }

  /** `names` is tried at the start of a name. */
  doubt(names: RegExp, creates: boolean, why: string): void {
    this.doubts.set(`${creates} ${names.source}`, { names, creates, why, order: ++this.#order });
  }

  markPatched(name: string, why: string): void {
    if (isKnown(name)) this.patched.set(name, { why, order: ++this.#order });
    else this.doubt(patternOf(name), false, why);
  }

  /** The files and scripts that may not be installed at all, each with the reason. */
  unsure(): Map<string, string> {
    const all = [...[...this.resources].map(([name, each]) => ({ name, ...each })), ...this.scripts.values()];
    const why = (name: string, step: PatchStep): string =>
      `Whether the installer uses ${name} was not worked out (${describeStep(step)}).`;
    return new Map(all.flatMap(({ name, step, certain }) => (certain ? [] : [[name, why(name, step)]])));
  }

  /** Undefined where that cannot be told. */
  has(name: string): boolean | undefined {
    const own = this.resources.get(name);
    if (own?.certain || this.game.find(name)) return true;
    return own || !this.game.isComplete || this.whyUnknown(name) !== undefined ? undefined : false;
  }

  content(name: string): Content | undefined {
    const [own, unknown] = [this.resources.get(name)?.content, this.whyUnknown(name)];
    if (own) return own.unknown === unknown ? own : { ...own, unknown };
    const base = this.game.find(name);
    return base && contentOfResource(base, unknown);
  }

  whyUnknown(name: string): string | undefined {
    const own = this.resources.get(name);
    if (own?.content.unknown !== undefined) return own.content.unknown;
    const exists = own !== undefined || this.game.find(name) !== undefined;
    const single = exists ? this.patched.get(name) : undefined;
    if (single && single.order > (own?.order ?? 0)) return single.why;
    for (const { names, creates, why, order } of this.doubts.values())
      if ((exists || creates) && order > (own?.order ?? 0) && indexOfMatch(names, name) === 0) return why;
    return own ? undefined : this.game.whyUnknown(name);
  }
}
