// Refusals for a resource that is found by its very name, with no link that a rename could rewrite.
import { advice } from "../../core/advice.ts";
import { describePlace, ModscryError } from "../../core/errors.ts";
import { locationOf, type Resource, readAsData } from "../../core/layer.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import type { Reference, Target } from "../../core/references/reference.ts";
import { companionTypes } from "../../core/references/rules.ts";
import { placeOf } from "../../core/references/shown.ts";
import { latin1 } from "../../core/text.ts";
import { listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isOnlyLoadedWhenNamed } from "../../infinity/loaded-unasked.ts";
import { isInstallersTable } from "../../infinity/weidu/mod-layer.ts";
import type { EditScope } from "./scope.ts";

const INSTALLER = /\.tp[2ahp]$/;

/** A copy that replaces another works only under that name. */
export function requireOnlyOurs({ index: { workspace }, editable }: EditScope, { scope, key }: Target): void {
  const copies = scope.split("/").flatMap((type) => workspace.copies(`${key}.${type}`));
  const other = copies.find((copy) => !editable.some(({ name, file }) => name === copy.name && file === copy.file));
  if (!other) return;
  const owner = other.layer.role === "game" ? "the game's own" : `in ${other.layer.name} too`;
  throw new ModscryError("refused", `${other.name} is ${owner}, and that would be loaded in place of yours.`, {
    remedy:
      other.layer.role === "game"
        ? "Copy yours to the new name instead."
        : advice(`To rename both, name ${other.layer.name} with`, "--in"),
  });
}

/** Refuses where something goes by the name without a link that can be rewritten. */
export function requireNoNameRule(
  { index }: EditScope,
  target: Target,
  files: readonly Resource[],
  key: string,
  doubtful: readonly Reference[],
): void {
  const { workspace, rules } = index;
  const refuse = (problem: string, file: string, remedy?: string): never => {
    throw new ModscryError("refused", `${problem}, so nothing was changed.`, { file, remedy });
  };
  for (const file of files) {
    const reason = rules.loadedUnasked(file, workspace);
    const renamed = { ...file, name: `${key}.${extensionOf(file.name)}`, layer: file.layer, file: file.file };
    if (reason !== undefined && reason !== rules.loadedUnasked(renamed, workspace))
      refuse(`The game finds it by this very name (${reason})`, locationOf(file));
    if (/^(wok|pwk|dwk)$/.test(extensionOf(file.name)) && latin1(readAsData(file)).toLowerCase().includes(target.key))
      refuse("This walkmesh has the old name inside, which cannot be rewritten", locationOf(file));
    const losesTexts = workspace.copies(`${target.key}.tra`).length > workspace.copies(`${key}.tra`).length;
    if (losesTexts && /^(baf|d)$/.test(extensionOf(file.name)) && /@-?\d/.test(latin1(readAsData(file))))
      refuse(
        `WeiDU may find its text in ${target.key}.tra by this very name`,
        locationOf(file),
        `Copy that file to ${key}.tra in each language's folder, and rename again.`,
      );
  }
  const exact = doubtful.filter(({ to }) => to.key.toLowerCase() === target.key);
  const isInstallers = ({ from }: Reference): boolean =>
    from.layer.role === "mod" &&
    (INSTALLER.test(from.name) || from.name.endsWith(".d") || !index.formatOf(from.name) || isInstallersTable(from));
  const [first, ...others] = new Set(exact.filter(isInstallers).map((each) => describePlace(placeOf(each))));
  if (first !== undefined)
    refuse(
      "The installer has the name here in a way that cannot be followed",
      first,
      `If it means this resource, change it by hand${others.length > 0 ? `, and likewise at ${listed(others, { most: 8 })}` : ""}. Then rename again.`,
    );
  const item = exact.find(({ to, path }) => to.kind === "resource" && path?.at(-1) === "Tag");
  if (item)
    refuse(
      "This item runs the script that is named as its tag",
      describePlace(placeOf(item)),
      "Rename the tag, which takes the script along.",
    );
}

/** A bag's store, for one, is found by the bag's name. */
export function requireSiblingsUnharmed({ index, editable }: EditScope, target: Target, after: Workspace): void {
  const types = companionTypes(index.rules, target.scope);
  for (const sibling of editable.filter(
    ({ name }) => stemOf(name) === target.key && !types.includes(extensionOf(name)),
  )) {
    const reason = index.rules.loadedUnasked(sibling, index.workspace);
    if (reason !== undefined && reason !== index.rules.loadedUnasked(sibling, after))
      throw new ModscryError("refused", `This belongs to it by name (${reason}), so nothing was changed.`, {
        file: locationOf(sibling),
        remedy: "Move it out of the way, rename the rest, and give it the new name by hand.",
      });
  }
}

/** A table or a picture that no file names may be asked for by a name that the engine knows or builds. */
export function namedByNothing({ index }: EditScope, { scope }: Target, links: readonly Reference[]): string[] {
  const mayBeAskedFor = index.workspace.engine.id === "infinity" ? !isOnlyLoadedWhenNamed(scope) : scope === "2da";
  return mayBeAskedFor && links.every(({ from }) => INSTALLER.test(from.name))
    ? [
        `No file that the game loads names this .${scope}. If the engine asks for it by a name that it knows or builds, it will not find it.`,
      ]
    : [];
}
