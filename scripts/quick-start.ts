import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import type { Rolldown } from "tsdown";

const SPAWN_ON_DEMAND = "\0spawn-on-demand.cjs";

/**
 * Trims the command's start, which is most of a small job. Its bundle is CommonJS because Node 20 loads that in about
 * half the time of ES modules.
 */
export function quickStart(): Rolldown.Plugin {
  return {
    name: "quick-start",
    resolveId(id, importer) {
      // Commander loads this at once, for sub-commands that are programs of their own. We have none.
      if (id === "node:child_process" && /node_modules[\\/]commander[\\/]/.test(importer ?? "")) return SPAWN_ON_DEMAND;
      // Node has its own of these.
      const twin = /^\.[./a-z]*\/(zlib|sha256)\.ts$/.exec(id)?.[1];
      if (twin) return fileURLToPath(new URL(`../src/node/${twin}.ts`, import.meta.url));
      if (id.endsWith("multi-byte.encodings.json")) return { id: "./multi-byte.encodings.json", external: true };
    },
    load(id) {
      if (id === SPAWN_ON_DEMAND)
        return 'exports.spawn = (...args) => process.getBuiltinModule("node:child_process").spawn(...args);';
    },
    generateBundle() {
      // The tables of the East Asian code pages stay out of the bundle, and load on first use.
      const tables = createRequire(import.meta.url)
        .resolve("@exodus/bytes")
        .replace(/index\.js$/, "fallback/multi-byte.encodings.json");
      this.emitFile({ type: "asset", fileName: "multi-byte.encodings.json", source: readFileSync(tables) });
    },
  };
}

export function commonJsFolder(): Rolldown.Plugin {
  return {
    name: "commonjs-folder",
    generateBundle() {
      this.emitFile({ type: "asset", fileName: "package.json", source: '{ "type": "commonjs" }\n' });
    },
  };
}
