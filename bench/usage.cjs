// Preloaded into each measured process, since Node does not tell a parent what its child used.
const { readFileSync, writeSync } = require("node:fs");

process.on("exit", () => {
  const usage = process.resourceUsage();
  // Linux counts the parent's memory into maxRSS, but not into this.
  if (process.platform === "linux")
    usage.maxRSS = Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]);
  writeSync(3, JSON.stringify(usage));
});
