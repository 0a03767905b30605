// Reads the built declarations, which hold only what a program that imports the package can meet.
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import * as library from "../src/index.ts";
import { ROOT } from "./support/files.ts";

test("every type in the signature of a public function is exported", () => {
  const entries = ["index", "node"].map((name) => join(ROOT, "dist", "lib", `${name}.d.ts`));
  const program = ts.createProgram(entries, { module: ts.ModuleKind.NodeNext, types: [], noLib: true });
  const checker = program.getTypeChecker();
  const real = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const exported = new Set(
    entries
      .flatMap((file) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))))
      .map(real),
  );
  const NAMED_TYPE = ts.SymbolFlags.Interface | ts.SymbolFlags.TypeAlias | ts.SymbolFlags.Class;
  const [seen, missing] = [new Set(), new Set()];
  const visit = (node) => {
    // No program can construct a class that is exported only as a type.
    if (ts.isConstructorDeclaration(node) && !(node.parent.name.text in library)) return;
    const symbol = ts.isTypeReferenceNode(node) && checker.getSymbolAtLocation(node.typeName);
    const type = symbol && real(symbol);
    if (type?.declarations?.length && type.flags & NAMED_TYPE) (exported.has(type) ? seen : missing).add(type.name);
    ts.forEachChild(node, visit);
  };
  for (const symbol of exported) if (symbol.flags & ts.SymbolFlags.Value) symbol.declarations.forEach(visit);
  expect(seen).toContain("Workspace");
  expect([...missing].sort()).toEqual([]);
});
