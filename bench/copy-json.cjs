// The yardstick C: reads each JSON file under a folder, parses it, prints it and writes it to a new file.
const { mkdirSync, readdirSync, readFileSync, writeFileSync } = require("node:fs");
const { basename, join } = require("node:path");

const [from, to] = process.argv.slice(2);
mkdirSync(to);
for (const name of readdirSync(from, { recursive: true }).filter((each) => each.endsWith(".json")))
  writeFileSync(join(to, basename(name)), JSON.stringify(JSON.parse(readFileSync(join(from, name), "utf8")), null, 2));
