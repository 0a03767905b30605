import { advice } from "../../core/advice.ts";
import { describePlace, ModscryError } from "../../core/errors.ts";
import { locationOf, type Resource, readAsData } from "../../core/layer.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import { type Change, placeOf as placeOfChange, renameOf } from "../../core/plan.ts";
import { namesOf, type Reference, type Target } from "../../core/references/reference.ts";
import { companionTypes } from "../../core/references/rules.ts";
import { placeOf } from "../../core/references/shown.ts";
import { latin1 } from "../../core/text.ts";
import { counted, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { modOf, widestRunOf } from "../../infinity/weidu/mod-layer.ts";
import { describeStep } from "../../infinity/weidu/read/run.ts";
import { familyOf } from "./family.ts";
import { followed, type RenamePlan, renamePlan } from "./follow.ts";
import type { EditScope } from "./scope.ts";
import { tagsNamingScripts } from "./tag-scripts.ts";

const NAME = { aurora: /^[a-z0-9_-]+$/, infinity: /^[a-z0-9_#!@$-]+$/ } as const;

const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/;
/** The Infinity Engine takes these for no name at all, or for a roll on a treasure table. */
const SPECIAL = /^(none$|rnd(tre|mag|wep|scr|equ)\d)/;

export function renameResource(scope: EditScope, typed: Target, newName: string): RenamePlan {
  const { index } = scope;
  const { workspace } = index;
  const { target, files } = familyOf(scope, typed);
  const key = newKey(scope, target, newName);
  requireNotMade(scope, { ...target, key });
  requireOnlyOurs(scope, target);
  const { changes, doubtful, followed: links, candidates } = followed(scope, target, key);
  requireNoNameRule(scope, target, files, key, doubtful);

  const edits = new Map(changes.map((change) => [placeOfChange(change), change]));
  const renames = files.flatMap((file): Change[] => {
    const place = placeOfChange({ file: file.file, resource: file.name });
    const [before, edit] = [workspace.read(file), edits.get(place)];
    edits.delete(place);
    return renameOf(file, before, `${key}.${extensionOf(file.name)}`, edit?.bytes ?? before, edit?.details ?? []);
  });
  const names = [...new Set(files.map(({ name }) => name))];
  const others = links.filter(({ role }) => role !== "defines").length;
  const tagged = tagsNamingScripts(index, candidates, [target]);
  const plan = {
    description: `Rename ${listed(names) || target.key} to ${key}, and change ${counted(others, "reference")}.`,
    changes: [...renames, ...edits.values()],
    warnings: [
      ...(tagged.length > 0
        ? [`Scripts often run the one that is named as a tag, and ${listed(tagged, { most: 5 })}.`]
        : []),
      ...(target.scope === "2da" && links.every(({ from }) => /\.tp[2ahp]$/.test(from.name))
        ? [
            "No file that the game loads names this table. If the engine or an extension asks for it by name, it will not find it.",
          ]
        : []),
      ...capturedBy(scope, { ...target, key }, candidates),
      ...(workspace.hasGameIndex
        ? []
        : ["The game is not open, so whether either name is one of its own was not checked."]),
    ],
  };
  requireSiblingsUnharmed(scope, target, workspace.with(plan));
  return renamePlan(scope, plan, doubtful, (name) => (names.includes(name) ? `${key}.${extensionOf(name)}` : name));
}

function newKey({ index: { workspace, rules }, installed }: EditScope, old: Target, typed: string): string {
  const name = typed
    .trim()
    .toLowerCase()
    .replace(/(\.\w+)\.json$/, "$1");
  const [key, type, types] = [stemOf(name), extensionOf(name), old.scope.split("/")];
  if (type !== "" && !types.includes(type))
    throw new ModscryError("usage", `A rename cannot change the type to .${type}.`, {
      remedy: "Give the new name without one.",
    });
  if (!NAME[workspace.engine.id].test(key))
    throw new ModscryError("usage", `"${typed}" cannot be a resource's name.`, {
      remedy: "Use letters, digits and _.",
    });
  if (DEVICE.test(key) || (workspace.engine.id === "infinity" && SPECIAL.test(key)))
    throw new ModscryError(
      "refused",
      `The name ${key} means something else to ${DEVICE.test(key) ? "Windows" : "the game"}.`,
      {
        remedy: "Choose another name.",
      },
    );
  if (key.length > rules.longestName)
    throw new ModscryError(
      "refused",
      `${key} is too long: it has ${key.length} characters, and a name at most ${rules.longestName}.`,
    );
  if (key === old.key)
    throw new ModscryError("usage", `It is called ${key} already. Letter case means nothing in a name.`);
  const taken = [workspace, installed].flatMap((view) => types.flatMap((each) => view.copies(`${key}.${each}`)))[0];
  if (!taken) return key;
  const owner =
    taken.layer.role === "game"
      ? "is one of the game's own"
      : `is taken, ${taken.layer.shipped && !workspace.has(taken.name) ? "as the installer makes it" : `by ${locationOf(taken)}`}`;
  throw new ModscryError("refused", `The name ${taken.name} ${owner}.`, { remedy: "Choose another name." });
}

/** A component that was not read, or another game, may make a file of the name. So may a D source. */
function requireNotMade({ index, editable, installed }: EditScope, target: Target): void {
  const sources = editable.filter(({ name }) => extensionOf(name) === "d");
  const source = index.find(target, sources).references.find(({ role }) => role === "defines");
  const made = installed.layers
    .flatMap((layer) => modOf(layer) ?? [])
    .flatMap((mod) => namesOf(target).flatMap((name) => widestRunOf(mod)?.installation.resources.get(name) ?? []))
    .find(({ content }) => content.shipped !== undefined || content.unknown === undefined);
  const place = source ? describePlace(placeOf(source)) : made && describeStep(made.step);
  if (place !== undefined)
    throw new ModscryError("refused", `The name ${target.key} is taken, as the installer makes it (${place}).`, {
      remedy: "Choose another name.",
    });
}

/** A copy that replaces another works only under that name. */
function requireOnlyOurs({ index: { workspace }, editable }: EditScope, { scope, key }: Target): void {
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
function requireNoNameRule(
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
    from.layer.role === "mod" && (/\.tp[2ahp]$/.test(from.name) || !index.formatOf(from.name));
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
function requireSiblingsUnharmed({ index, editable }: EditScope, target: Target, after: Workspace): void {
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

/** References to a name that does not exist yet will lead to the renamed resource, which may be the very point. */
function capturedBy({ index }: EditScope, target: Target, files: readonly Resource[]): string[] {
  const users = index.find(target, files).references.filter(({ certain }) => certain);
  const names = listed([...new Set(users.map(({ from }) => from.name))], { most: 5 });
  return users.length > 0 ? [`${names} named ${target.key} already, and will now get this one.`] : [];
}
