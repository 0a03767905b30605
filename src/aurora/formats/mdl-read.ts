import { isBinaryModel, type Model } from "./mdl.ts";
import { parseAsciiModel } from "./mdl-ascii.ts";
import { parseBinaryModel } from "./mdl-binary.ts";

export function parseModel(bytes: Uint8Array): Model {
  return isBinaryModel(bytes) ? parseBinaryModel(bytes) : parseAsciiModel(bytes);
}
