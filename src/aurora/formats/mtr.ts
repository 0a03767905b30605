import { decodeFile, WESTERN } from "../../core/text.ts";
import { nameOrNull } from "./mdl/mdl.ts";

/** The picture that a material sets as `texture0`, if it sets one. */
export function parseMaterialTexture(bytes: Uint8Array): string | null {
  return nameOrNull(/^[ \t]*texture0[ \t]+(\S+)/im.exec(decodeFile(bytes, WESTERN))?.[1]);
}
