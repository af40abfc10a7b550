import { expect, test } from "@jest/globals";
import { folderWith, rowtree } from "../support/index.js";

const linesOf = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

test("prints a line of JSON for each node, with `--dtd` as a path", () => {
  const cwd = folderWith({
    "feed.xml": '<r><day>Monday</day><n id="1">&eacute;<old/></n><n id="2"/></r>',
    "feed.dtd": '<!ENTITY eacute "é">',
  });
  const flags = "--node-path //n --context-paths //day --ignore-paths //old --element-identifier @id --dtd feed.dtd";
  const { status, stdout } = rowtree(["split-xml", "feed.xml", ...flags.split(" ")], { cwd });
  const context = { day: { value: "Monday" } };
  expect(status).toBe(0);
  expect(linesOf(stdout)).toEqual([
    { identifier: "1", context, node: '<n id="1">é</n>' },
    { identifier: "2", context, node: '<n id="2"/>' },
  ]);
});

test("a truncated input gives its whole nodes, then the place and exit code 1", () => {
  const run = rowtree(["split-xml", "-", "--node-path", "//n"], { input: "<r><n/><n/>\n<n>cut" });
  expect(linesOf(run.stdout)).toEqual([{ node: "<n/>" }, { node: "<n/>" }]);
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining('"n" from line 2') });
});

test("a missing node path is bad usage", () => {
  const run = rowtree(["split-xml", "-"], { input: "<r/>" });
  expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("--node-path") });
});
