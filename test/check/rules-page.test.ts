import { expect, test } from "vitest";
import { listRules } from "../../src/index.ts";

const ENGINES = { infinity: "Infinity", aurora: "NWN" };

test("the page of rules lists every rule as it is today", async () => {
  const rows = listRules().map(({ id, severity, summary, engines, needsGameIndex }) => {
    const games = engines.length > 1 ? "both" : ENGINES[engines[0]];
    return `| \`${id}\`${needsGameIndex ? " †" : ""} | ${severity} | ${games} | ${summary.replace(/[|*]/g, "\\$&")} |`;
  });
  const page = [
    "# The rules of `check`",
    "",
    "<!-- Generated from the code: npx vitest run test/check/rules-page --update -->",
    "",
    "Each rule has its usual severity here; a finding is milder where the case is. Rules marked † call something missing,",
    "so they run only when the game's own files are open. [Checking](checking.md) says how to run and silence them.",
    "",
    "| Rule | Severity | Games | Finds |",
    "|---|---|---|---|",
    ...rows,
    "",
  ];
  await expect(page.join("\n")).toMatchFileSnapshot("../../docs/check-rules.md");
});
