import type { LayerInfo } from "../core/layer.ts";

let open: readonly LayerInfo[] = [];

export function setOpenLayers(layers: readonly LayerInfo[]): void {
  open = layers;
}

/** The name of the layer that holds a file, or its path where another layer has that name too. */
export function layerLabel({ layer, file }: { readonly layer: string; readonly file: string }): string {
  const namesakes = open.filter(({ name }) => name === layer);
  const holders = namesakes.filter(({ path }) => `${file}/`.startsWith(`${path}/`));
  return (namesakes.length > 1 && holders.toSorted((a, b) => b.path.length - a.path.length)[0]?.path) || layer;
}
