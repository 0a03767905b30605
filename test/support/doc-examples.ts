//  - In a `console` block, each `$ modscry …` runs, and must print the lines below it; `...` stands for any lines.
//  - A `ts` block runs against the built package, and each `console.log(…); // text` must print that text.
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect } from "vitest";
import { modscry } from "./cli.ts";
import { ROOT } from "./files.ts";

/** Runs a page's examples in a folder that holds a copy of `examples`. */
export async function runExamples(text, cwd) {
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules", "modscry"), "junction");
  for (const [, language, block] of text.matchAll(/^```(console|ts)\n(.*?)^```/gms))
    await (language === "console" ? runCommands : runProgram)(block, cwd);
}

async function runCommands(block, cwd) {
  for (const example of block.split(/^\$ /m).slice(1)) {
    const [line, ...expected] = example.trimEnd().split("\n");
    const [program, ...args] = line.match(/"[^"]*"|\S+/g).map((word) => word.replace(/^"|"$/g, ""));
    expect(program, line).toBe("modscry");
    const target = args.at(-2) === ">" ? args.splice(-2)[1] : undefined;
    const { code, bytes, out, err } = await modscry(...args, { cwd });
    if (target) writeFileSync(join(cwd, target), bytes);
    expect(code === 2, `${line}\n${err}`).toBe(expected.some((each) => each.startsWith("error:")));
    if (expected.length === 0) continue;
    const literal = (text) => `${text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")}\n`;
    const pattern = expected.map((each) => (each.trim() === "..." ? "(?:.*\n)*?" : literal(each))).join("");
    const printed = `${(err + out).trimEnd()}\n`;
    if (!new RegExp(`^${pattern}$`).test(printed)) expect(printed, line).toBe(`${expected.join("\n")}\n`);
  }
}

function runProgram(block, cwd) {
  const { outputText } = ts.transpileModule(block, { compilerOptions: { module: "esnext", target: "es2023" } });
  writeFileSync(join(cwd, "example.mjs"), outputText);
  const printed = execFileSync(process.execPath, ["example.mjs"], { cwd, encoding: "utf8" });
  const promised = [...block.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, text]) => text);
  expect(
    printed.split("\n").filter((line) => promised.includes(line)),
    printed,
  ).toEqual(promised);
}
