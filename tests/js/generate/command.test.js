import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { folderWith, rowtree } from "../support/index.js";
import { attribute, generateAll, rowsOf } from "./support.js";

const xsd = rowsOf(attribute("id") + attribute("n", "xs:int"));
const flags = ["in.csv", "--schemas", "rows.xsd", "--auto-link"];

function run(csv, ...args) {
  const cwd = folderWith({ "rows.xsd": xsd, "in.csv": csv });
  return { cwd, ...rowtree(["generate-xml", ...flags, ...args], { cwd }) };
}

test("prints documents as JSON Lines", () => {
  const { stdout } = run("id,n\na,1\nb,2\n", "--documents", "row");
  expect(
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line).id),
  ).toEqual([1, 2]);
});

test("-o gives each document a safe and distinct name", () => {
  const ids = ["../up", "a/b", "a_b", "A_B", "a_b_2", "CON", "-rf", "é".repeat(300), '"","xml":""'];
  const { cwd, status } = run(
    `id,n\n${ids.map((id, at) => `"${id.replaceAll('"', '""')}",${at}\n`).join("")}`,
    "--documents",
    '{"by":"id"}',
    "-o",
    "out/new",
  );
  expect(status).toBe(0);
  const numberIn = (name) => Number(/n="(\d+)"/.exec(readFileSync(join(cwd, "out/new", name), "utf8"))[1]);
  const names = readdirSync(join(cwd, "out/new")).sort((left, right) => numberIn(left) - numberIn(right));
  const stems = ["_._up", "a_b", "a_b_2", "A_B_3", "a_b_2_2", "_CON", "_rf", "é".repeat(60), "____xml____"];
  expect(names).toEqual(stems.map((stem) => `${stem}.xml`));
});

test("-o writes a document of many chunks unchanged", async () => {
  const csv = `id,n\n${'"é\\""😀\n",1\n'.repeat(30_000)}`;
  const { cwd } = run(csv, "-o", "out", "--indent");
  const { xml } = await generateAll(csv, xsd, { autoLink: true, indent: true });
  expect(readFileSync(join(cwd, "out/1.xml"), "utf8") === `<?xml version="1.0" encoding="UTF-8"?>${xml}`).toBe(true);
});

test("a bad row leaves nothing behind", () => {
  const { cwd, status, stderr } = run("id,n\na,1\nb,x\n", "--documents", "row", "-o", "out/new");
  expect(status).toBe(1);
  expect(stderr).toContain('line 3: column "n" (row/@n)');
  expect(existsSync(join(cwd, "out"))).toBe(false);
});
