import { runChecks } from "../../src/core/checks/run-checks.ts";

/** Every finding of some checks, notes and the game's own files included. */
export const findingsOf = (workspace, checks) => runChecks(workspace, checks, { all: true }).findings;

export const rulesFired = (workspace, checks) => findingsOf(workspace, checks).map((finding) => finding.rule);
