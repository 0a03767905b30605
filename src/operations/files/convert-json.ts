// Between JSON and the binary forms. Apart from `convert`, so that pack and unpack do not load what CSV needs.
import { gffCaveats } from "../../aurora/formats/gff/caveats.ts";
import { requireWholeText, spellingFor } from "../../aurora/formats/gff/json-spelling.ts";
import { jsonBytes } from "../../aurora/formats/gff/json-text.ts";
import { jsonGffBytes } from "../../aurora/formats/gff/json-write.ts";
import { parseGff } from "../../aurora/formats/gff/read.ts";
import { writeBinaryGff } from "../../aurora/formats/gff/write.ts";
import { encodingOf, type FileOptions, kindOf, type NamedBytes, parsed } from "./file-kind.ts";
import { talkIn } from "./talk-files.ts";

/** A GFF or a talk table, from either form. */
export function convertJson(file: NamedBytes, to: "json" | "binary", options: FileOptions): Uint8Array {
  const encoding = encodingOf(options);
  return parsed(file, (bytes) => {
    if (kindOf(file).startsWith("tlk")) {
      const talk = talkIn(file, options);
      for (const message of talk.caveats(to)) options.onNotice?.({ kind: "assumed", file: file.name, message });
      return to === "json" ? asUtf8(talk.json(), talk.encoding) : talk.binary();
    }
    const gff = parseGff(bytes, encoding);
    for (const message of gffCaveats(gff.root, to)) options.onNotice?.({ kind: "left-out", file: file.name, message });
    return to === "json" ? jsonGffBytes(gff, spellingFor(encoding)) : writeBinaryGff(gff, encoding);
  });
}

export function asUtf8(text: string, encoding: string): Uint8Array {
  return jsonBytes(requireWholeText(text, encoding));
}
