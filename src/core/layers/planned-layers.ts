import type { Layer, Resource } from "../layer.ts";
import { append } from "../maps.ts";
import { extensionOf, parentOf } from "../paths.ts";
import type { Change } from "../plan.ts";

/** The layers as they would be after some changes. A change to no open layer lies on top of them all. */
export function plannedLayers(layers: readonly Layer[], changes: readonly Change[]): Layer[] {
  const byLayer = new Map<Layer | undefined, Change[]>();
  for (const change of changes) {
    const { resource, file } = change.renamedFrom ?? change;
    const homes = layers.filter((layer) => layer.find(resource).some((copy) => copy.file === file));
    for (const home of homes.length > 0 ? homes : [homeOfNew(layers, change)]) append(byLayer, home, change);
  }
  const planned = layers.map((layer) => withChanges(layer, byLayer.get(layer) ?? []));
  const homeless = byLayer.get(undefined) ?? [];
  const [first] = homeless;
  if (!first) return planned;
  const path = first.inArchive ? first.file : parentOf(first.file);
  const top: Layer = { name: first.layer, role: "loose", path, names: () => [], find: () => [], problems: () => [] };
  return [withChanges(top, homeless), ...planned];
}

/** A project's layer spans many folders, so there the change's word for it counts. */
function homeOfNew(layers: readonly Layer[], { file, inArchive, layer: name }: Change): Layer | undefined {
  const holds = ({ path }: Layer): boolean => !inArchive && (path === "." || file.startsWith(`${path}/`));
  return (
    layers.find((layer) => layer.path === (inArchive ? file : parentOf(file))) ??
    layers.find((layer) => layer.name === name && holds(layer))
  );
}

function withChanges(old: Layer, changes: readonly Change[]): Layer {
  if (changes.length === 0) return old;
  const changed = new Map<string, Resource[]>();
  const layer: Layer = {
    ...old,
    removedFiles: [...(old.removedFiles ?? []), ...changes.flatMap(({ file, removed }) => (removed ? file : []))],
    find: (name) => changed.get(name) ?? old.find(name),
    names(extension) {
      const names = new Set(old.names(extension));
      for (const [name, copies] of changed)
        if (copies.length === 0) names.delete(name);
        else if (extension === undefined || extensionOf(name) === extension) names.add(name);
      return names;
    },
  };
  for (const { resource: name, file, inArchive, bytes, removed } of changes) {
    const storage = inArchive ? "entry" : extensionOf(file) === "json" ? "json" : "file";
    const fresh: Resource = { name, layer, file, storage, size: () => bytes.length, read: () => bytes };
    const copies = layer.find(name);
    const replaced = copies.findIndex((copy) => copy.file === file);
    if (removed)
      changed.set(
        name,
        copies.filter((copy) => copy.file !== file),
      );
    else changed.set(name, replaced < 0 ? [fresh, ...copies] : copies.with(replaced, fresh));
  }
  return layer;
}
