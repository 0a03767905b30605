// Runs the examples in the README and the docs. Each page gets its own folder, with a copy of `examples` in it.
//  - In a `console` block, each `$ modscry …` runs, and must print the lines below it; `...` stands for any lines.
//  - A `ts` block runs against the built package, and each `console.log(…); // text` must print that text.
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import * as library from "../src/index.ts";
import * as nodeLibrary from "../src/node/index.ts";
import { modscry } from "./support/cli.ts";
import { ROOT, scratch } from "./support/files.ts";

const docs = readdirSync(join(ROOT, "docs"), { recursive: true }).filter((name) => name.endsWith(".md"));
const pages = ["README.md", ...docs.map((name) => join("docs", name))];
const textOf = (page) => readFileSync(join(ROOT, page), "utf8");

function anchorsOf(page) {
  const headings = [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replace(/[^\w -]/g, "").replaceAll(" ", "-"));
}

function contentsOf(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name), "latin1")]));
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

test.for(pages)("the examples and links in %s work", async (page) => {
  const text = textOf(page);
  const cwd = scratch();
  cpSync(join(ROOT, "examples"), join(cwd, "examples"), { recursive: true });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules", "modscry"), "junction");
  for (const [, language, block] of text.matchAll(/^```(console|ts)\n(.*?)^```/gms))
    await (language === "console" ? runCommands : runProgram)(block, cwd);

  expect(contentsOf(join(cwd, "examples")), "the next page needs the examples as they were").toEqual(
    contentsOf(join(ROOT, "examples")),
  );

  for (const [link, path, heading] of text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
    const target = path ? join(dirname(page), path) : page;
    expect(existsSync(join(ROOT, target)), link).toBe(true);
    if (heading) expect(anchorsOf(target), link).toContain(heading);
  }
});

test("no two pages write the same file, so a reader can follow them all in one folder", () => {
  const outputsOf = (page) => [...textOf(page).matchAll(/^\$ .* (?:-o|>|--record) (\S+)/gm)].map(([, name]) => name);
  const outputs = pages.flatMap((page) => [...new Set(outputsOf(page))]);
  expect(outputs).toEqual([...new Set(outputs)]);
});

test("some page names everything that the package exports", () => {
  const text = pages.map(textOf).join("\n");
  expect(Object.keys({ ...library, ...nodeLibrary }).filter((name) => !text.includes(`\`${name}\``))).toEqual([]);
});
