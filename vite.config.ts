import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { licenceText } from "./scripts/licences.ts";

const here = (path: string): string => join(import.meta.dirname, path);
// On a slow machine the timings would be printed as a warning.
const checks = { pluginTimings: false };
const bundled = new Set<string>();

/** The example games, as a zip in base64. */
function examples(): string {
  const names = readdirSync(here("examples"), { recursive: true, encoding: "utf8" }).sort();
  const files = names.filter((name) => statSync(here(`examples/${name}`)).isFile());
  const entries = files.map((name) => [name.replaceAll("\\", "/"), readFileSync(here(`examples/${name}`))]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { mtime: "2002-06-18T12:00" })).toString("base64");
}

function noteModules(): Plugin {
  return { name: "note-modules", moduleParsed: ({ id }) => void bundled.add(id) };
}

/** Lets the page run its own script and styles and reach its own server, and nothing else. */
function policyFor(html: string): string {
  const hashOf = (tag: string): string => {
    const content = new RegExp(`<${tag}[^>]*>(.*?)</${tag}>`, "s").exec(html)?.[1] ?? "";
    return `'sha256-${createHash("sha256").update(content).digest("base64")}'`;
  };
  const sources = `script-src ${hashOf("script")}; style-src ${hashOf("style")}; worker-src blob:; img-src blob: data:`;
  return `default-src 'none'; ${sources}; connect-src 'self'; base-uri 'none'; form-action 'none'`;
}

/** Runs once everything is inlined. */
function addPolicy(): Plugin {
  return {
    name: "add-policy",
    enforce: "post",
    generateBundle: {
      order: "post",
      handler(_, { "modscry.html": page }) {
        if (page?.type !== "asset") throw new Error("The page was not built.");
        const html = String(page.source);
        const licences = `${readFileSync(here("LICENSE"), "utf8")}\nThis file also holds:\n\n${licenceText(bundled)}`;
        const policy = `<meta http-equiv="Content-Security-Policy" content="${policyFor(html)}">`;
        page.source = `${html.replace("<title>", `${policy}<title>`)}<!--\n${licences.replaceAll("-->", "-- >")}-->\n`;
      },
    },
  };
}

export default defineConfig({
  root: here("src/workbench"),
  logLevel: "warn",
  define: { EXAMPLES_ZIP: JSON.stringify(examples()) },
  plugins: [noteModules(), viteSingleFile(), addPolicy()],
  // A page opened from a file cannot start a module worker.
  worker: { format: "iife", plugins: () => [noteModules()], rolldownOptions: { checks } },
  build: {
    outDir: here("dist"),
    emptyOutDir: false,
    modulePreload: false,
    cssTarget: "chrome123",
    rolldownOptions: { input: here("src/workbench/modscry.html"), checks },
  },
});
