import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Rolldown } from "tsdown";

/**
 * Trims the command's start, which is most of a small job. Its bundle is CommonJS because Node 20 loads that in about
 * half the time of ES modules.
 */
export function quickStart(): Rolldown.Plugin {
  return {
    name: "quick-start",
    resolveId(id, importer) {
      if (id === "./zlib.ts") return this.resolve("../node/zlib.ts", importer);
      if (id.endsWith("multi-byte.encodings.json")) return { id: "./multi-byte.encodings.json", external: true };
    },
    transform(code, id) {
      // Only sub-commands that are programs of their own need this module, and we have none.
      if (/commander[\\/]lib[\\/]command\.js$/.test(id))
        return code.replace("require('node:child_process')", "undefined");
    },
    generateBundle() {
      // The tables of the East Asian code pages stay out of the bundle, and load on first use.
      const tables = createRequire(import.meta.url)
        .resolve("@exodus/bytes")
        .replace(/index\.js$/, "fallback/multi-byte.encodings.json");
      this.emitFile({ type: "asset", fileName: "multi-byte.encodings.json", source: readFileSync(tables) });
      this.emitFile({ type: "asset", fileName: "package.json", source: '{ "type": "commonjs" }\n' });
    },
  };
}
