import type { Layer, Resource } from "../layer.ts";
import { append } from "../maps.ts";
import { extensionOf, parentOf } from "../paths.ts";
import type { Change } from "../plan.ts";

/** The layers as they would be after some changes. A change to no open layer lies on top of them all. */
export function plannedLayers(layers: readonly Layer[], changes: readonly Change[]): Layer[] {
  const byLayer = new Map<Layer | undefined, Change[]>();
  for (const change of changes) {
    const home =
      layers.find((layer) => layer.find(change.resource).some((copy) => copy.file === change.file)) ??
      layers.find((layer) => layer.path === (change.inArchive ? change.file : parentOf(change.file)));
    append(byLayer, home, change);
  }
  const planned = layers.map((layer) => withChanges(layer, byLayer.get(layer) ?? []));
  const homeless = byLayer.get(undefined) ?? [];
  const [first] = homeless;
  if (!first) return planned;
  const path = first.inArchive ? first.file : parentOf(first.file);
  const top: Layer = { name: first.layer, role: "loose", path, names: () => [], find: () => [], problems: () => [] };
  return [withChanges(top, homeless), ...planned];
}

function withChanges(old: Layer, changes: readonly Change[]): Layer {
  if (changes.length === 0) return old;
  const changed = new Map<string, Resource[]>();
  const layer: Layer = {
    ...old,
    find: (name) => changed.get(name) ?? old.find(name),
    names: (extension) =>
      new Set([
        ...old.names(extension),
        ...[...changed.keys()].filter((name) => extension === undefined || extensionOf(name) === extension),
      ]),
  };
  for (const { resource: name, file, inArchive, bytes } of changes) {
    const storage = inArchive ? "entry" : extensionOf(file) === "json" ? "json" : "file";
    const fresh: Resource = { name, layer, file, storage, size: () => bytes.length, read: () => bytes };
    const copies = layer.find(name);
    const replaced = copies.findIndex((copy) => copy.file === file);
    changed.set(name, replaced < 0 ? [fresh, ...copies] : copies.with(replaced, fresh));
  }
  return layer;
}
