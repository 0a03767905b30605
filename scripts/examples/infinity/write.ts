// Small writers of Infinity Engine files, for the example game, the tests and the benchmarks.
export * from "./abilities.ts";
export * from "./archives.ts";
export * from "./area.ts";
export * from "./resources.ts";
