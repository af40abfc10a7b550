import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { readCsv } from "rowtree";
import { folderWith, rowtree } from "../support/index.js";

test("long rejected rows arrive whole and in order, also in the command's file", async () => {
  const long = `\uFEFF${"\0\u0001🦊".repeat(30_000)}`;
  const cells = ["x", long, `${long}y`, "z"];
  const csv = `id,count\n1,1\n${cells.map((cell) => `2,${cell}\n`).join("")}`;
  const overrides = { count: { type: "integer" } };
  const rejected = [];
  await readCsv(csv, { overrides, onInvalidRow: "warn", onRejected: (row) => void rejected.push(row) }).toArray();
  const isWhole = (rows) =>
    rows.map(({ text, issues }, at) => text === `2,${cells[at]}` && issues[0].value === cells[at]);
  expect(isWhole(rejected)).toEqual([true, true, true, true]);

  const cwd = folderWith({ "in.csv": csv });
  rowtree(["read-csv", "in.csv", "--overrides", JSON.stringify(overrides), "--rejects", "bad.jsonl"], { cwd });
  const lines = readFileSync(join(cwd, "bad.jsonl"), "utf8").trimEnd().split("\n");
  expect(isWhole(lines.map((line) => JSON.parse(line)))).toEqual([true, true, true, true]);
});
