import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Resource } from "../../core/layer.ts";
import { groupBy } from "../../core/maps.ts";
import { baseName, normalizePath } from "../../core/paths.ts";
import type { Workspace } from "../../core/workspace.ts";
import { afterSaving } from "../../operations/after-saving.ts";
import { Watcher } from "../watch.ts";

/** What editors, and our own writes, make and remove again as they save. */
const TEMPORARY = /(~|\.tmp|\.modscry-new|___jb_\w+___)$/i;

/** A workspace that keeps up with the disk. Where only some of its files were saved, the rest are not read again. */
export class FollowedFiles {
  readonly #open: () => Workspace;
  readonly #watcher: Watcher;
  #watched: Workspace;
  #current: Workspace | undefined;

  constructor(first: Workspace, open: () => Workspace, onChange: () => void) {
    [this.#open, this.#watched, this.#current] = [open, first, first];
    this.#watcher = new Watcher((paths) => {
      const saved = this.#current && savedResources(this.#current, paths);
      this.#current = this.#current && saved && afterSaving(this.#current, saved);
      // Folders may have come or gone, and the files may not open until more have.
      if (!this.#current) this.#watcher.watch(this.#watched);
      onChange();
    });
    this.#watcher.watch(first);
  }

  /** Throws where the files no longer open. */
  get workspace(): Workspace {
    if (this.#current) return this.#current;
    this.#current = this.#watched = this.#open();
    this.#watcher.watch(this.#watched);
    return this.#current;
  }

  /** For when an answer must not rest on the system having told of every change. */
  forget(): void {
    this.#current = undefined;
  }

  stop(): void {
    this.#watcher.stop();
  }
}

/** Undefined where anything else has happened, such as a file coming or going. */
function savedResources({ layers }: Workspace, paths: ReadonlySet<string | undefined>): Resource[] | undefined {
  const own = layers.filter(({ role, isIndexed }) => role !== "game" && !isIndexed);
  const loose = own
    .flatMap((layer) => [...layer.names()].flatMap((name) => layer.find(name)))
    .filter(({ storage }) => storage !== "entry");
  const byName = groupBy(loose, ({ file }) => baseName(file));
  const saved: Resource[] = [];
  for (const path of paths) {
    if (path === undefined) return undefined;
    const copies = byName.get(baseName(path))?.filter(({ file }) => normalizePath(resolve(file)) === path) ?? [];
    const isThere = existsSync(path);
    if (copies.length > 0 ? !isThere : isThere || !TEMPORARY.test(path)) return undefined;
    saved.push(...copies);
  }
  return saved;
}
