// A PLT coloured as the engine colours it: the palette's column is the shade, and its row the chosen colour.

import { encode } from "fast-png";
import { advice } from "../../core/advice.ts";
import { damaged, ModscryError } from "../../core/errors.ts";
import { locationOf, type Resource } from "../../core/layer.ts";
import { isWhole } from "../../core/numbers.ts";
import { listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { parsePlt } from "../formats/plt.ts";
import { parseTga } from "../formats/tga.ts";
import { type Colours, PLT_LAYERS } from "./colours.ts";
import { findCreature } from "./find-creature.ts";
import { coloursOf, outfitOf } from "./outfit.ts";
import { hasContent } from "./outline.ts";

const SHADES = 256;

/** Where a PLT's colours come from. */
export interface ColourOptions {
  /** A blueprint, character file or `AREA/TAG`, whose own colours and those of its items are used. */
  readonly creature?: string | undefined;
  /** These overrule the creature's. */
  readonly colours?: Colours | undefined;
}

/** A PLT in colour. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and alpha, the top row first. Opaque, as a palette's alpha means reflection. */
  readonly pixels: Uint8Array;
  /** The layers that the texture uses, with the colour that each was given. */
  readonly colours: Colours;
}

/**
 * A PLT, coloured with the game's palettes.
 *
 * @example
 * pltPicture(workspace, workspace.require("pmh0_head001.plt"), { colours: { skin: 2, hair: 5 } }).width // 32
 */
export function pltPicture(workspace: Workspace, plt: Resource, options: ColourOptions = {}): Picture {
  const { width, height, pixels: stored } = workspace.parse(withContent(plt), parsePlt);
  const chosen = {
    ...(options.creature !== undefined && creatureColours(workspace, options.creature, plt)),
    ...options.colours,
  };
  const colours: Partial<Record<keyof Colours, number>> = {};
  const rampOf = (index: number): Uint8Array => {
    const entry = PLT_LAYERS[index];
    if (!entry) throw damaged(`A pixel is in layer ${index}, but the last layer is 9.`, { file: locationOf(plt) });
    const colour = chosen[entry.layer] ?? 0;
    colours[entry.layer] = colour;
    return paletteRow(workspace, entry, colour);
  };

  const ramps: Uint8Array[] = [];
  const pixels = new Uint8Array(width * height * 4).fill(255);
  for (let row = 0, from = 0; row < height; row++)
    for (let column = 0, to = (height - 1 - row) * width * 4; column < width; column++, from += 2, to += 4) {
      const [shade, layer] = [stored[from] ?? 0, stored[from + 1] ?? 0];
      ramps[layer] ??= rampOf(layer);
      for (let channel = 0; channel < 3; channel++) pixels[to + channel] = ramps[layer][shade * 3 + channel] ?? 0;
    }
  return { width, height, pixels, colours };
}

/**
 * As `pltPicture`, as the bytes of a PNG file.
 *
 * @example
 * writeFileSync("coat.png", pltToPng(workspace, workspace.require("pmh0_chest002.plt"), { creature: "ferryman" }));
 */
export function pltToPng(workspace: Workspace, plt: Resource, options: ColourOptions = {}): Uint8Array {
  const { width, height, pixels } = pltPicture(workspace, plt, options);
  return encode({ width, height, data: pixels, channels: 4 });
}

/** Colours as a person types them: `skin=2`, or several joined by commas or spaces. */
export function readColours(typed: readonly string[]): Colours {
  const layers = PLT_LAYERS.map(({ layer }): string => layer);
  const entries = typed
    .flatMap((each) => each.trim().split(/\s*,\s*|(?<=\d)\s+(?=[a-z])/i))
    .map((pair) => {
      const [, layer = "", colour] = /^\s*(\w+)\s*=\s*(\d{1,3})\s*$/.exec(pair.toLowerCase()) ?? [];
      if (layers.includes(layer)) return [layer, Number(colour)];
      throw new ModscryError("usage", `"${pair}" is not a colour.`, {
        remedy: `Write it like skin=2, for ${listed(layers, { joiner: "or" })}.`,
      });
    });
  return Object.fromEntries(entries);
}

function withContent(resource: Resource): Resource {
  if (hasContent(resource)) return resource;
  throw new ModscryError(
    "unavailable",
    "This install lists the texture but does not hold it, as on a dedicated server.",
    {
      file: locationOf(resource),
      remedy: advice("Add a full install, or a copy of the file, with", "--in"),
    },
  );
}

/** A cloak or helmet has colours of its own; every other texture takes the armour's. */
function creatureColours(workspace: Workspace, name: string, plt: Resource): Colours {
  const { struct } = findCreature(workspace, name);
  const { worn, doubts } = outfitOf(workspace, struct);
  for (const message of doubts) workspace.notify({ kind: "assumed", message });
  const item = /^(cloak|helm)_/.exec(plt.name)?.[1];
  return coloursOf(struct, (worn.find(({ piece }) => item && piece.part.startsWith(item)) ?? worn[0])?.item);
}

function paletteRow(workspace: Workspace, { layer, palette }: (typeof PLT_LAYERS)[number], colour: number): Uint8Array {
  const resource = workspace.find(`${palette}.tga`);
  if (!resource)
    throw new ModscryError("not-found", `The texture's ${layer} layer needs the palette ${palette}.tga.`, {
      remedy: advice("Add the game's folder, or a folder of palettes, with", "--in"),
    });
  const { width, height, colourAt } = workspace.parse(withContent(resource), parseTga);
  if (!isWhole(colour, height))
    throw new ModscryError("usage", `There is no ${layer} colour ${colour}.`, {
      file: locationOf(resource),
      remedy: `Choose one from 0 to ${height - 1}.`,
    });
  return Uint8Array.from(
    Array.from({ length: SHADES }, (_, shade) => colourAt(Math.floor((shade * width) / SHADES), colour)).flat(),
  );
}
