export type { LoadedPart, Parts, Tried } from "./answers.ts";
export type { ColourLayer, Colours } from "./colours.ts";
export type { PartState } from "./look-up.ts";
export type { Body } from "./names.ts";
export { type PartsOptions, parts } from "./parts.ts";
export { type ColourOptions, type Picture, pltPicture, pltToPng } from "./picture.ts";
