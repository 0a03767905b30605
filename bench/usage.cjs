// Preloaded into each measured process, since Node does not tell a parent what its child used.
process.on("exit", () => require("node:fs").writeSync(3, JSON.stringify(process.resourceUsage())));
