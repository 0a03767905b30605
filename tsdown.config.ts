import { defineConfig } from "tsdown";
import { thirdPartyLicences } from "./scripts/licences.ts";
import { commonJsFolder, quickStart } from "./scripts/quick-start.ts";

// Everything is bundled, so the package has no dependencies and the command starts quickly.
const shared = {
  format: "esm",
  target: "node20.19",
  fixedExtension: false,
  logLevel: "warn",
  checks: { pluginTimings: false },
} as const;

const command = {
  ...shared,
  platform: "node",
  format: "cjs",
  outExtensions: () => ({ js: ".js" }),
  // Functions keep their names for the stacks in bug reports.
  minify: { compress: true, mangle: { keepNames: { function: true, class: true } } },
  checks: { ...shared.checks, legacyCjs: false },
  dts: false,
  deps: { onlyBundle: false },
} as const;

export default defineConfig([
  { ...command, name: "launch", entry: { main: "src/cli/launch.ts" }, outDir: "dist/cli", plugins: [commonJsFolder()] },
  {
    ...command,
    name: "cli",
    entry: { main: "src/cli/main.ts" },
    outDir: "dist/cli/code",
    inputOptions: { preserveEntrySignatures: "allow-extension" },
    // Code from the cache has no `import()`.
    outputOptions: {
      dynamicImportInCjs: false,
      // A check of one game then never runs the code of the other's rules.
      codeSplitting: {
        includeDependenciesRecursively: false,
        groups: [
          { name: "infinity-checks", test: /src[\\/]infinity[\\/](.*[\\/])?(checks[\\/]|(reference|source)-check)/ },
          // Left with the command that calls those rules, they would make the two chunks need each other.
          {
            name: "shared-checks",
            test: /src[\\/]core[\\/](checks[\\/](?!run-)|references[\\/]checks|schema[\\/]binary-faults)/,
          },
        ],
      },
    },
    plugins: [thirdPartyLicences(), quickStart()],
  },
  {
    ...shared,
    name: "lib",
    entry: { index: "src/index.ts", node: "src/node/index.ts" },
    outDir: "dist/lib",
    platform: "neutral",
    inputOptions: { resolve: { mainFields: ["browser", "module", "main"] } },
    dts: true,
    deps: { onlyBundle: false, neverBundle: [/^node:/] },
    plugins: [thirdPartyLicences()],
  },
]);
