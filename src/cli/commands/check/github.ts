import type { CheckReport } from "../../../operations/check.ts";
import { printable } from "../../text.ts";
import { summaryLines } from "./report-text.ts";

/** Workflow commands, which GitHub Actions shows beside the lines that they name. */
export function annotations(report: CheckReport): string[] {
  const lines = report.findings.map(({ rule, severity, resource, file, line, path, message, hint }) => {
    const properties = [`file=${property(file)}`, ...(line ? [`line=${line}`] : []), `title=${property(rule)}`];
    const text = `${[resource, path].filter(Boolean).join(", ")}: ${message} ${hint}`;
    return `::${severity === "note" ? "notice" : severity} ${properties.join(",")}::${data(text)}`;
  });
  return [...lines, ...summaryLines(report)];
}

function data(text: string): string {
  return printable(text).replaceAll("%", "%25");
}

function property(text: string): string {
  return data(text).replace(/[:,]/g, encodeURIComponent);
}
