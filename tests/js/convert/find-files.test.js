import { expect, test } from "@jest/globals";
import { findFiles } from "rowtree";
import { zipOf } from "../workbook/support.js";

async function namesIn(files, options) {
  const found = await findFiles(
    Object.entries(files).map(([name, data]) => ({ name, data })),
    options,
  );
  return [found.files, found.others].map((list) => list.map(({ name }) => name));
}

test("data is told from what lies beside it, in order and inside zips", async () => {
  const files = {
    "10.csv": "a,b\n1,2\n",
    "9.txt": "b;a\n3;4\n",
    "a.xsd": "<a/>",
    ".DS_Store": "x",
    "in.zip": await zipOf({ "c.xml": "<c/>" }),
  };
  expect(await namesIn(files)).toEqual([["9.txt", "10.csv", "in.zip/c.xml"], ["a.xsd"]]);
});

test("a PDF is data only for a recipe that reads it", async () => {
  const files = { "a.pdf": "%PDF-1.7\n1 0 obj" };
  expect(await namesIn(files)).toEqual([[], ["a.pdf"]]);
  expect(await namesIn(files, { recipe: "invoices" })).toEqual([["a.pdf"], []]);
});
