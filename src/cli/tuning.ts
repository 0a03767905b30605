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

/** Before any code is compiled, since cached code belongs to the flags that it was made under. */
export function tuneFor(command: string): void {
  // That of Node 20. Later ones have other flags, and complain of those that they lack.
  if (SCANS.test(command) && process.versions.v8.startsWith("11.3."))
    process.getBuiltinModule("node:v8").setFlagsFromString(FLAGS.join(" "));
}
