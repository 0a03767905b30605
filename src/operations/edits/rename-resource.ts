import type { Resource } from "../../core/layer.ts";
import { extensionOf } from "../../core/paths.ts";
import { type Change, placeOf as placeOfChange, renameOf } from "../../core/plan.ts";
import type { Target } from "../../core/references/reference.ts";
import { counted, listed } from "../../core/words.ts";
import { familyOf } from "./family.ts";
import { followed, type RenamePlan, renamePlan } from "./follow.ts";
import { namedByNothing, requireNoNameRule, requireOnlyOurs, requireSiblingsUnharmed } from "./name-rules.ts";
import { newKey, requireNotMade } from "./new-name.ts";
import { lostPatches, requireInstallerFollows } from "./reinstall.ts";
import type { EditScope } from "./scope.ts";
import { tagsNamingScripts } from "./tag-scripts.ts";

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
      ...namedByNothing(scope, target, links),
      ...lostPatches(scope.installed, target, key),
      ...capturedBy(scope, { ...target, key }, candidates),
      ...(workspace.hasGameIndex
        ? []
        : ["The game is not open, so whether either name is one of its own was not checked."]),
    ],
  };
  requireSiblingsUnharmed(scope, target, workspace.with(plan));
  requireInstallerFollows(scope.installed, plan.changes, target, key);
  return renamePlan(scope, plan, doubtful, (name) => (names.includes(name) ? `${key}.${extensionOf(name)}` : name));
}

/** References to a name that does not exist yet will lead to the renamed resource, which may be the very point. */
function capturedBy({ index }: EditScope, target: Target, files: readonly Resource[]): string[] {
  const users = index.find(target, files).references.filter(({ certain }) => certain);
  const names = listed([...new Set(users.map(({ from }) => from.name))], { most: 5 });
  return users.length > 0 ? [`${names} named ${target.key} already, and will now get this one.`] : [];
}
