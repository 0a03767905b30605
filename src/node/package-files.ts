import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The path of something that ships with modscry, whether this code runs from its source or from its bundle. */
export function packageFile(...parts: readonly string[]): string {
  let root = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(root, "examples")) && dirname(root) !== root) root = dirname(root);
  return join(root, ...parts);
}
