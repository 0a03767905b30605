// Between JSON and the binary forms. Apart from `convert`, so that pack and unpack do not load what CSV needs.
import { gffCaveats } from "../../aurora/formats/gff/caveats.ts";
import { jsonBytes } from "../../aurora/formats/gff/json-text.ts";
import { spellingFor, writeJsonGff } from "../../aurora/formats/gff/json-write.ts";
import { parseGff } from "../../aurora/formats/gff/read.ts";
import { writeBinaryGff } from "../../aurora/formats/gff/write.ts";
import { damaged } from "../../core/errors.ts";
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
    return to === "json" ? asUtf8(writeJsonGff(gff, spellingFor(encoding)), encoding) : writeBinaryGff(gff, encoding);
  });
}

/** Bytes that are no text in a multi-byte code page have become U+FFFD, and could never be written back. */
export function asUtf8(text: string, encoding: string): Uint8Array {
  if (!text.includes("\ufffd")) return jsonBytes(text);
  throw damaged(`Some of its text is not ${encoding}, and would be lost.`, {
    remedy: "With --encoding windows-1252 every byte is kept.",
  });
}
