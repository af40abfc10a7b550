import { expect, test } from "@jest/globals";
import { wrongImports } from "../../../scripts/lib/layers.js";

const importing = (name) => `import type { A } from "${name}";`;

test.each([
  [{ "js/engine/a.ts": "../io/node/b.js", "js/cli/a.ts": "../index.js", "js/worker.ts": "./worker/a.js" }, []],
  [{ "js/io/a.ts": "../engine/b.js" }, ["engine is not below io"]],
  [{ "js/io/a.ts": "#thread" }, ["worker is not below io"]],
  [{ "js/cli/a.ts": "../worker/b.js" }, ["worker is not below cli"]],
  [{ "js/functions/a.ts": "../index.js" }, ["entries is not below functions"]],
  [
    { "js/io/x/a.ts": "../y/b.js", "js/io/y/c.ts": "../z.js", "js/io/z.ts": "./x/d.js" },
    ["js/io/y leads back to js/io/x", "js/io/z.ts leads back to js/io/y", "js/io/x leads back to js/io/z.ts"],
  ],
])("imports %j", (imports, findings) => {
  const sources = Object.fromEntries(Object.entries(imports).map(([file, name]) => [file, importing(name)]));
  expect(wrongImports(sources).map((line) => line.split(", but ")[1])).toEqual(findings);
});

test.each([
  ['await import("./a.js");', 2],
  ['import { a } from "./a.js";', 2],
  ['import type { A } from "./a.js";', 0],
  ['type A = typeof import("./a.js");', 0],
])("a circle of files through %s", (back, findings) => {
  expect(wrongImports({ "js/io/a.ts": 'import { b } from "./b.js";', "js/io/b.ts": back })).toHaveLength(findings);
});
