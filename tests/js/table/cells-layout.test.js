import { expect, test } from "@jest/globals";
import { csvToXml } from "rowtree";
import { failureOf } from "../support/index.js";

const csv = "Stock;\nitem;price\nlamp;1.204,50\n;\n";

async function rowsOf(options, source = csv) {
  const xml = await csvToXml(source, options).text();
  const cellsOf = (row) =>
    [...row.matchAll(/<C j="(\d+)">(.*?)<\/C>/g)].map(([, at, text]) => `${at}=${text}`).join(" ");
  return [...xml.matchAll(/<R .*?<\/R>/g)].map(([row]) => cellsOf(row));
}

test.each([
  [{}, ["1=Stock", "1=item 2=price", "1=lamp 2=1.204,50", ""]],
  [{ types: "detect" }, ["1=item 2=price", "1=lamp 2=1204.50", ""]],
  [{ types: "detect", headerRows: 2, keepEmptyRows: false }, ["1=lamp 2=1204.50"]],
  [{ fields: [{ name: "cost", heading: "price" }], keepEmptyRows: false }, ["1=cost", "1=1.204,50"]],
  [{ includeInputFile: true, headerRows: 2, keepEmptyRows: false }, ["1=lamp 2=1.204,50 3=input"]],
])("the table options %j apply to cells", async (options, rows) => {
  expect(await rowsOf(options)).toEqual(rows);
});

test("widths are checked only when `raggedRight` is false", async () => {
  expect(await rowsOf({}, "a,b\n1\n")).toEqual(["1=a 2=b", "1=1"]);
  expect(await failureOf(rowsOf({ raggedRight: false }, "a,b\n1\n"))).toMatchObject({ code: "CSV_ROW_WIDTH", line: 2 });
});

test("a spelling without types is refused", async () => {
  expect(await failureOf(rowsOf({ decimalMark: "," }))).toMatchObject({
    code: "OPTION_INVALID",
    option: "decimalMark",
  });
});
