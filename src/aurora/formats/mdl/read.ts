import { parseAsciiModel } from "./ascii.ts";
import { parseBinaryModel } from "./binary.ts";
import { isBinaryModel, type Model } from "./mdl.ts";

export function parseModel(bytes: Uint8Array): Model {
  return isBinaryModel(bytes) ? parseBinaryModel(bytes) : parseAsciiModel(bytes);
}
