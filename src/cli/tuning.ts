/** The commands that read every file once. For a short one, loading `node:v8` would cost more than it saves. */
const SCANS = /^(check|uses|needs|unused|rename|remove|find|set|index|factions|blame)$/;

/**
 * V8's defaults suit a program that runs for long. In a scan its optimiser took a third of the time, mostly on code
 * that is hot only briefly, and one large file made it put every later file's values among the long-lived.
 */
const FLAGS = [
  "--interrupt-budget=250000",
  "--max-inlined-bytecode-size-cumulative=100",
  "--no-turbo-loop-peeling",
  "--no-allocation-site-pretenuring",
];

/** Whether it did. It must come before any code is compiled, and cached code belongs to the flags that it was made under. */
export function tuneFor([command = "", ...rest]: readonly string[]): boolean {
  const isScan = SCANS.test(command) || (command === "loot" && rest.includes("--item"));
  // That of Node 20. Later ones have other flags, and complain of those that they lack.
  if (!isScan || !process.versions.v8.startsWith("11.3.")) return false;
  process.getBuiltinModule("node:v8").setFlagsFromString(FLAGS.join(" "));
  return true;
}
