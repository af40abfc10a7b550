// The package's type declarations, as an editor and a strict project see them.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "@jest/globals";
import { describeOptions } from "rowtree";
import { bin } from "../../../scripts/lib/shell.js";
import { root } from "../support/index.js";
import { examplesOf, installedFolder, pages } from "./pages.js";

const MISSPELLED = `import { read } from "rowtree";
read("", { fields: [{ name: "a", requird: true }] });`;

test("the manual's examples compile as strict TypeScript, and a misspelled property does not", () => {
  const examples = pages.flatMap(({ name, text }) =>
    examplesOf(text)
      .filter(({ language }) => language !== "sh")
      .map(({ line, code }) => [`${basename(name, ".md")}-${line}.mts`, code]),
  );
  const files = [...examples, ["misspelled.mts", MISSPELLED], ["assets.d.ts", 'declare module "*.wasm";']];
  const cwd = installedFolder();
  for (const [name, code] of files) writeFileSync(join(cwd, name), code);
  const flags = "--noEmit --strict --skipLibCheck --module nodenext --target es2022 --types node".split(" ");
  const args = [...flags, "--typeRoots", join(root, "node_modules/@types"), ...files.map(([name]) => name)];
  const { stdout } = spawnSync(bin("tsc"), args, { cwd, encoding: "utf8" });
  expect(examples.length).toBeGreaterThan(10);
  expect(stdout.split(/\n(?=\S)/)).toEqual([expect.stringMatching(/^misspelled\.mts.*'requird'/s)]);
});

test("each option of convert has its help and its default in the declarations", () => {
  const declarations = readFileSync(join(root, "dist/types/functions/convert/options.d.ts"), "utf8");
  const text = declarations.replaceAll(/\s*\n\s*(\* )?/g, " ");
  for (const [name, { help, default: byDefault }] of Object.entries(describeOptions("convert"))) {
    const tag = byDefault === undefined ? "" : ` @default ${JSON.stringify(byDefault)}`;
    expect(text).toContain(`/** ${help}${tag} */ ${name}?:`);
  }
});
