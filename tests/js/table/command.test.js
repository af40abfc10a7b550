import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { folderWith, rowtree } from "../support/index.js";

test("a saved definition reads a later file whose values alone are ambiguous", () => {
  const cwd = folderWith({ "a.csv": "day;sum\n13.02.2026;1,5\n", "b.csv": "SUM;Day\n1.200;01.02.2026\n" });
  const inspection = rowtree(["inspect", "a.csv", "--types", "detect", "--save-definition", "d.json"], { cwd });
  expect(inspection.stdout).toMatch(/2 +sum +decimal \(decimal comma\) +"1,5"/);
  expect(JSON.parse(readFileSync(join(cwd, "d.json"), "utf8"))).toMatchObject({ version: 1, delimiter: ";" });
  expect(rowtree(["read-csv", "b.csv", "--config", "d.json"], { cwd }).stdout).toBe(
    '{"day":"2026-02-01","sum":1200}\n',
  );

  expect(rowtree(["inspect", "a.csv", "--config", "d.json"], { cwd }).stdout).toContain("No changes.");
  expect(rowtree(["inspect", "b.csv", "--config", "d.json"], { cwd }).stdout).toMatch(
    /moved +"day" moved from position 1 to 2/,
  );
});

test("inspect reads standard input, and prints data on request", () => {
  const { stdout } = rowtree(["inspect", "--json"], { input: "a,b\n1,2\n3\n" });
  expect(JSON.parse(stdout)).toMatchObject({ preview: [{ a: "1", b: "2" }], invalid: [{ line: 3, text: "3" }] });
});

test("inspect refuses an option of another format", () => {
  const run = rowtree(["inspect", "examples/products.csv", "--node-path", "//a"]);
  expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("does not apply to CSV") });
});

test("read-csv prints the records before an invalid row, and names the flag that skips it", () => {
  const run = rowtree(["read-csv"], { input: "a,b\n1,2\n3\n" });
  expect(run).toMatchObject({ status: 1, stdout: '{"a":"1","b":"2"}\n' });
  expect(run.stderr).toMatch(/line 3.*--on-invalid-row/);
});
