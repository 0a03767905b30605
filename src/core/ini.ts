import { decodeFile } from "./text.ts";

/** The `key=value` lines of one section of a game's INI file, with keys in lower case. */
export function iniSection(bytes: Uint8Array, section: string): Map<string, string> {
  const values = new Map<string, string>();
  let inside = false;
  for (const line of decodeFile(bytes, "utf-8").split(/[\r\n]+/)) {
    const [key = "", ...value] = line.trim().split("=");
    if (key.startsWith("[")) inside = key.toLowerCase() === `[${section.toLowerCase()}]`;
    else if (inside && value.length > 0) values.set(key.trim().toLowerCase(), value.join("=").trim());
  }
  return values;
}
