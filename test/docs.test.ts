// Runs the examples in the README and the docs. Each page gets its own folder, with a copy of `examples` in it.
import { cpSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import * as library from "../src/index.ts";
import * as nodeLibrary from "../src/node/index.ts";
import { runExamples } from "./support/doc-examples.ts";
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

test.for(pages)("the examples and links in %s work", async (page) => {
  const text = textOf(page);
  const cwd = scratch();
  cpSync(join(ROOT, "examples"), join(cwd, "examples"), { recursive: true });
  await runExamples(text, cwd);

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
