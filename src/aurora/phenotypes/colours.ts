// The ten layers of a PLT, with the palette and the field that colour each (xoreos, Moonglow).

// biome-ignore format: a table
export const PLT_LAYERS = [
  { layer: "skin", palette: "pal_skin01", field: "Color_Skin" },
  { layer: "hair", palette: "pal_hair01", field: "Color_Hair" },
  { layer: "metal1", palette: "pal_armor01", field: "Metal1Color" },
  { layer: "metal2", palette: "pal_armor02", field: "Metal2Color" },
  { layer: "cloth1", palette: "pal_cloth01", field: "Cloth1Color" },
  { layer: "cloth2", palette: "pal_cloth01", field: "Cloth2Color" },
  { layer: "leather1", palette: "pal_leath01", field: "Leather1Color" },
  { layer: "leather2", palette: "pal_leath01", field: "Leather2Color" },
  { layer: "tattoo1", palette: "pal_tattoo01", field: "Color_Tattoo1" },
  { layer: "tattoo2", palette: "pal_tattoo01", field: "Color_Tattoo2" },
] as const;

/** One of the ten layers of a PLT. */
export type ColourLayer = (typeof PLT_LAYERS)[number]["layer"];

/** A palette row for each layer, as the toolset numbers them. A layer left out has colour 0. */
export type Colours = Readonly<Partial<Record<ColourLayer, number>>>;
