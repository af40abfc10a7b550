import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "@jest/globals";
import { importSource } from "../../../scripts/lib/bundle.js";
import { root } from "../support/index.js";
import { codesIn } from "./codes.js";
import { pages, textsIn } from "./pages.js";

const codesOf = (files) => codesIn(files.map(({ text }) => text));

test("the references of options, commands and codes follow the declarations", () => {
  const check = spawnSync(process.execPath, ["scripts/reference.js", "--check"], { cwd: root, encoding: "utf8" });
  expect([check.stderr, check.status]).toEqual(["", 0]);
});

const declared = Object.keys((await importSource("js/base/code.ts")).CODES).sort();

test("the table of codes has each code of the source, and no other", () => {
  expect(declared).toEqual(codesOf([...textsIn("cpp", /\.(cpp|h)$/), ...textsIn("js", /\.ts$/)]));
});

test("the manual explains every code, and no code that does not exist", () => {
  expect(codesOf(pages)).toEqual(declared);
});

test("each code of the manual is named in a test, outside its comments", () => {
  const tests = textsIn("tests", /(\.test\.js|_test\.cpp|(page|losses)\/.*\.js)$/).map(({ text }) =>
    text.replace(/^\s*(\/\/|\/?\*).*/gm, ""),
  );
  const named = new Set(tests.flatMap((text) => text.match(/\b[A-Z][A-Z_]+\b/g) ?? []));
  expect(codesOf(pages).filter((code) => !named.has(code))).toEqual([]);
});

const changelog = { name: "CHANGELOG.md", text: readFileSync(posix.join(root, "CHANGELOG.md"), "utf8") };

test.each([...pages, changelog])("every link in $name leads somewhere", ({ name, text }) => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const broken = [...text.matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
    const target = file ? posix.join(posix.dirname(name), file) : name;
    if (!anchor) return !existsSync(posix.join(root, target));
    const headings = pages.find((page) => page.name === target)?.text.match(/(?<=^#+ ).*/gm) ?? [];
    return !headings.map(anchorOf).includes(anchor);
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
