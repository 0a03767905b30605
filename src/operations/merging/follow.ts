// Carries the numbers that a merge settled into the files of each copy.
import type { EngineId } from "../../core/engine.ts";
import { attempt, describePlace } from "../../core/errors.ts";
import { Disk, memoryFiles } from "../../core/files.ts";
import type { Layer, Resource } from "../../core/layer.ts";
import { cached } from "../../core/maps.ts";
import { extensionOf } from "../../core/paths.ts";
import type { Mention } from "../../core/references/mentions.ts";
import { describeTarget, namesOf, type Reference, type Target } from "../../core/references/reference.ts";
import type { ReferenceIndex } from "../../core/references/reference-index.ts";
import { retarget } from "../../core/references/retarget.ts";
import { placeOf } from "../../core/references/shown.ts";
import { Workspace } from "../../core/workspace.ts";
import { ENGINES } from "../choose-engine.ts";
import { encodingOf, type NamedBytes } from "../files/file-kind.ts";
import { indexOf } from "../references/rules.ts";
import { labelOf } from "../references/target.ts";
import type { MergeOptions, Numbering } from "./draft.ts";
import { gameFor } from "./records.ts";
import { constantsIn } from "./users.ts";

/** One copy's file. */
export interface TreeFile {
  /** What messages call it. */
  readonly name: string;
  /** Below its tree. */
  readonly path: string;
  /** What the game calls it. */
  readonly resource: string;
  /** Equal for equal bytes, where that is known without reading them. */
  readonly hash?: string;
  read(): Uint8Array;
}

export interface Followed extends NamedBytes {
  /** A line for each number that was changed. */
  readonly details: readonly string[];
  /** A sentence for each number that is left wrong, and for each that may be. */
  readonly stuck: readonly string[];
  readonly doubtful: readonly string[];
  /** The references to what another side removed. */
  readonly lost: readonly string[];
}

export class Follower {
  /** Each has a renumbering for every tree. */
  numberings: readonly Numbering[] = [];
  /** For each tree, the resources that another has renamed, each with its new name without the type, or deleted. */
  names: readonly ReadonlyMap<string, string | null>[] = [];
  engine: EngineId = "aurora";
  readonly #trees: readonly (readonly TreeFile[])[];
  readonly #options: MergeOptions;
  readonly #indexes = new Map<string, ReferenceIndex>();

  /** The base's files come first. */
  constructor(trees: readonly (readonly TreeFile[])[], options: MergeOptions) {
    [this.#trees, this.#options] = [trees, options];
  }

  /** Whether anything that a tree's files may hold has changed. */
  affects(tree: number): boolean {
    return !!this.names[tree]?.size || this.numberings.some(({ copies }) => copies[tree]?.size);
  }

  /** Whether anything that they may hold is gone. */
  loses(tree: number): boolean {
    const changes = [this.names[tree], ...this.numberings.map(({ copies }) => copies[tree])];
    return changes.some((each) => [...(each?.values() ?? [])].includes(null));
  }

  /** Whether a tree's faction ids mean something else than the base's do. */
  hasOwnFactionIds(tree: number): boolean {
    const [base, own] = [0, tree].map((at) => this.numberings.find(({ kind }) => kind === "faction")?.copies[at]);
    return [...(base ?? [])].some(([from, to]) => own?.get(from) !== to);
  }

  /** Whether a file points at anything, going by its name. */
  hasLinks(tree: number, file: TreeFile): boolean {
    const index = this.#indexOf(tree);
    return index.search([resourceOf(file, index.workspace.layers[0] as Layer)], () => true).references.length > 0;
  }

  /**
   * A file with the merged numbers. With `marksLost`, a number whose row or faction is gone is changed too, so that a
   * second merge shows whether any such is left.
   */
  follow(tree: number, file: TreeFile, marksLost = false): Followed {
    const bytes = file.read();
    const unchanged = { name: file.name, bytes, details: [], stuck: [], doubtful: [], lost: [] };
    // A faction file's own ids are settled with its factions.
    if (extensionOf(file.resource) === "fac" || !this.affects(tree)) return unchanged;
    const index = this.#indexOf(tree);
    const lost = new Set<string>();
    const newKey = ({ to, role }: Mention): string | undefined => {
      if (to.kind === "resource") {
        const name = this.#newName(tree, to, index);
        // An object works without the blueprint that it was copied from, and a palette's dead entry harms no game.
        if (name !== null || (role !== undefined && role !== "loads")) return name ?? undefined;
        lost.add(describeTarget(to));
        return marksLost ? "_" : undefined;
      }
      const numbering = this.numberings.find(
        ({ kind, scope, offset, copies }) =>
          kind === to.kind && scope === to.scope && copies[tree]?.has(Number(to.key) - offset),
      );
      const number = numbering?.copies[tree]?.get(Number(to.key) - numbering.offset);
      if (number !== null) return number === undefined ? number : String(number + (numbering?.offset ?? 0));
      const label = attempt(() => labelOf(index.workspace, to));
      lost.add(describeTarget(to) + (typeof label === "string" ? ` (${label})` : ""));
      const alias = numbering?.aliases?.[tree]?.get(Number(to.key)) ?? Number(to.key);
      return String(marksLost ? alias ^ 1 : alias);
    };
    const resource = resourceOf({ ...file, read: () => bytes }, index.workspace.layers[0] as Layer);
    const { changes, stuck, doubtful, unreadable } = retarget(index, newKey, [resource]);
    const sentence = (reference: Reference, verb: string): string =>
      `${describePlace(placeOf(reference))} ${verb} ${describeTarget(reference.to)}, which is now ${newKey(reference)}, and cannot be changed.`;
    return {
      ...unchanged,
      ...(changes[0] && { bytes: changes[0].bytes, details: changes[0].details }),
      stuck: [
        ...stuck.map((each) => sentence(each, "holds")),
        ...unreadable.map(
          ({ problem }) => `${file.name} may hold a number or name that changed, and cannot be read: ${problem}`,
        ),
      ],
      doubtful: [
        ...doubtful.map((each) => sentence(each, "may hold")),
        ...this.#constants(tree, file, changes[0]?.bytes ?? bytes),
      ],
      lost: [...lost],
    };
  }

  /** Null where no file will have the name, and undefined where one still will. */
  #newName(tree: number, target: Target, { workspace }: ReferenceIndex): string | null | undefined {
    const [changes, names] = [this.names[tree], namesOf(target)];
    const fates = names.flatMap((name) => (changes?.has(name) ? [changes.get(name) ?? null] : []));
    if (fates.length === 0) return undefined;
    const stays = (name: string): boolean =>
      changes?.has(name) ? workspace.copies(name).some(({ layer }) => layer.role === "game") : workspace.has(name);
    return fates.find((fate) => fate !== null) ?? (names.some(stays) ? undefined : null);
  }

  /** A script's constant says nothing of what it is for, so one that equals a moved number is only pointed out. */
  #constants(tree: number, { name, resource }: TreeFile, bytes: Uint8Array): string[] {
    return constantsIn(resource, bytes).flatMap(({ constant, value, line }) =>
      this.numberings.flatMap(({ kind, scope, offset, copies }) => {
        const to = kind === "faction" ? undefined : copies[tree]?.get(value - offset);
        const target = describeTarget({ kind, scope, key: String(value) });
        return typeof to === "number"
          ? `${name}:${line}: if ${constant} stands for ${target}, change it to ${to + offset}.`
          : [];
      }),
    );
  }

  /** A tree's own tables and includes lie over the game's. */
  #indexOf(tree: number): ReferenceIndex {
    return cached(this.#indexes, `${tree} ${this.engine}`, () => {
      const byName = new Map<string, Resource[]>();
      const layer: Layer = {
        ...{ name: "", role: "loose", path: "" },
        names: (extension) => [...byName.keys()].filter((name) => !extension || extensionOf(name) === extension),
        find: (name) => byName.get(name) ?? [],
        problems: () => [],
      };
      for (const file of this.#trees[tree] ?? []) byName.set(file.resource, [resourceOf(file, layer)]);
      const { workspace } = this.#options;
      return indexOf(
        new Workspace({
          engine: ENGINES[this.engine],
          game: gameFor(this.engine, this.#options),
          layers: [layer, ...(workspace?.engine.id === this.engine ? workspace.layers : [])],
          talk: { text: () => undefined, isPastEnd: () => false },
          hasGameIndex: false,
          disk: new Disk(memoryFiles({})),
          inputs: [],
          encoding: encodingOf(this.#options),
          notices: [],
          notify: () => {},
          progress: undefined,
        }),
      );
    });
  }
}

function resourceOf({ name, resource, path, read }: TreeFile, layer: Layer): Resource {
  return {
    name: resource,
    layer,
    file: name,
    storage: extensionOf(path) === "json" ? "json" : "file",
    size: () => 0,
    read,
  };
}
