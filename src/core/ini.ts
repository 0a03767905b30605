import { decodeFile, WESTERN } from "./text.ts";

/** The `key=value` lines of one section of a game's INI file, with keys in lower case. */
export function iniSection(bytes: Uint8Array, section: string, codePage = WESTERN): Map<string, string> {
  // The games write it as UTF-8 on Linux and macOS, and in the system's code page on Windows.
  const utf8 = decodeFile(bytes, "utf-8");
  const text = utf8.includes("\ufffd") ? decodeFile(bytes, codePage) : utf8;
  const values = new Map<string, string>();
  let inside = false;
  for (const line of text.split(/[\r\n]+/)) {
    const [key = "", ...value] = line.trim().split("=");
    if (key.startsWith("[")) inside = key.toLowerCase() === `[${section.toLowerCase()}]`;
    else if (inside && value.length > 0) values.set(key.trim().toLowerCase(), value.join("=").trim());
  }
  return values;
}
