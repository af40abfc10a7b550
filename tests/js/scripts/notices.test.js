// The build lists the packages in each bundle. The page shows NOTICES.md, and the package ships it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { root } from "../support/index.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const rows = read("NOTICES.md")
  .split("\n")
  .map((line) => line.split(/ *\| */).slice(1, -1))
  .filter((cells) => cells.length === 4)
  .map(([names, bundles, licence]) => ({ names: names.split(", "), bundles: bundles.split(", "), licence }));

test.each(["library", "command", "CommonJS", "page"])("the notices name each package in the bundle: %s", (bundle) => {
  // The page is made of the built library.
  const lists = bundle === "page" ? ["page", "library"] : [bundle];
  const bundled = lists
    .flatMap((list) => JSON.parse(read(`build/bundled/${list}.json`)))
    .map((folder) => {
      const { name, license } = JSON.parse(read(`${folder}/package.json`));
      return `${name} ${license}`;
    });
  const named = rows
    .filter(({ bundles }) => bundles.includes(bundle) || bundles.includes("all"))
    .flatMap(({ names, licence }) => names.map((name) => `${name} ${licence}`));
  expect(named.toSorted()).toEqual([...new Set(bundled)].toSorted());
});
