// Writes the example games' generated files. Each `*.game.ts` beside this one gives its files by path under examples.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

for (const script of readdirSync(new URL(".", import.meta.url)).filter((name) => name.endsWith(".game.ts"))) {
  const { files }: { files: Record<string, Uint8Array | string> } = await import(`./${script}`);
  for (const [name, content] of Object.entries(files)) {
    const path = fileURLToPath(new URL(`../../examples/${name}`, import.meta.url));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}
