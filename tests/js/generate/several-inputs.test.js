// Several files or sheets as a mapping's main table.
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { convert, toZip } from "rowtree";
import { fromConfigFile, fromFolder } from "rowtree/node";
import { failureOf, folderWith, inChunks, rowtree } from "../support/index.js";
import { complex, element, schema, sequence } from "../xsd/schemas.js";

const PAYMENT = sequence(element("to") + element("sum", 'type="xs:decimal"'));
const XSD = schema(
  complex("r", sequence(element("total", 'type="xs:decimal"') + complex("p", PAYMENT, 'maxOccurs="unbounded"'))),
);
const LINKS = { total: { sum: "Amount" }, "p/to": "Name", "p/sum": "Amount" };
const MAPPING = { schemas: { "r.xsd": XSD }, links: LINKS, rowElement: "p" };
const MONTHS = {
  "1.csv": "Name,Amount\nAda,1.50\nBo,2.25\nTotal,3.75\n",
  "2.csv": "February\n\namount;name\n10;Cy\n20;Di\n",
  "3.json": '[{ "Name": "Eve", "Amount": 0.125 }]',
};
const ALL = "33.875 Ada 1.50 Bo 2.25 Cy 10 Di 20 Eve 0.125";

const named = (files, wrap = (data) => data) =>
  Object.entries(files).map(([name, data]) => ({ name, data: wrap(data) }));
const textsOf = (xml) =>
  xml
    .split(/<[^>]*>/)
    .filter((text) => text.trim())
    .join(" ");

test.each([
  ["a list", () => named(MONTHS)],
  ["streams", () => named(MONTHS, inChunks)],
  ["a folder", () => fromFolder(folderWith(MONTHS))],
  ["a zip", () => toZip(named(MONTHS)).blob()],
])("the files of %s fill one document", async (_, sources) => {
  const conversion = convert(await sources(), MAPPING);
  expect(textsOf(await conversion.text())).toBe(ALL);
  expect(await conversion.report).toMatchObject({ rowsRead: 5, rowsWritten: 5, documents: 1 });
});

test("so do all sheets of a workbook", async () => {
  const months = named({ "1.csv": MONTHS["1.csv"], "2.csv": MONTHS["2.csv"] });
  const workbook = await convert(months, { to: "xlsx", tables: "all", types: "detect" }).blob();
  expect(textsOf(await convert(workbook, { ...MAPPING, sheet: "all" }).text())).toMatch(
    /^33.75 Ada 1.50? Bo 2.25 Cy 10 Di 20$/,
  );
});

test.each([
  ["Name,Amount\nCy,1\nDi,x\n", "GENERATE_BAD_VALUE"],
  ["Name,Amount\nCy,1\n4\nDi,2\n", "CSV_ROW_WIDTH"],
])("a fault in %j has its own file and line", async (bad, code) => {
  const sources = named({ ...MONTHS, "2.csv": bad });
  const place = { code, file: "2.csv", line: 3 };
  expect(await failureOf(convert(sources, MAPPING).text())).toMatchObject(place);
  const rejected = [];
  const conversion = convert(sources, {
    ...MAPPING,
    onInvalidRow: "warn",
    onRejected: (row) => void rejected.push(row),
  });
  await conversion.text();
  expect([rejected, (await conversion.report).rowsRejected]).toMatchObject([[place], 1]);
});

test("a value is unique across the files, and is filled down only within its own", async () => {
  const twice = named({ ...MONTHS, "2.csv": "Name,Amount\nCy,1\nAda,2\n" });
  const unique = { ...MAPPING, checks: { unique: ["Name"] } };
  expect(await failureOf(convert(twice, unique).text())).toMatchObject({
    file: "2.csv",
    line: 3,
    cause: 'Name "Ada" is in line 2 of 1.csv too',
  });
  const blank = named({ "1.csv": "Name,Amount\nAda,1\n,2\n", "2.csv": "Name,Amount\n,3\nBo,4\n" });
  expect(await failureOf(convert(blank, { ...MAPPING, fillDown: ["Name"] }).text())).toMatchObject({
    file: "2.csv",
    line: 2,
  });
});

test("a config's paths work alike on the command and through fromConfigFile, and are explained otherwise", async () => {
  const config = { ...MAPPING, schemas: "r.xsd" };
  const months = Object.entries(MONTHS).map(([name, data]) => [`months/${name}`, data]);
  const cwd = folderWith({ "own/r.xsd": XSD, "own/c.json": JSON.stringify(config), ...Object.fromEntries(months) });
  expect(textsOf(rowtree(["convert", "months", "--config", "own/c.json"], { cwd }).stdout)).toBe(ALL);
  expect(textsOf(await convert(named(MONTHS), { config: fromConfigFile(join(cwd, "own/c.json")) }).text())).toBe(ALL);
  for (const paths of [{}, { schemas: ["r.xsd"] }, { schemas: undefined, tables: { t: { source: "t.csv" } } }]) {
    const error = await failureOf(convert(named(MONTHS), { config: { ...config, ...paths } }).text());
    expect(error).toMatchObject({ code: "OPTION_INVALID", message: expect.stringContaining("fromConfigFile") });
  }
});

test("a message calls a folder a folder", async () => {
  const { message } = await failureOf(convert(fromFolder(folderWith(MONTHS)), { entry: "*.xml" }).text());
  expect(message).toContain("matches nothing in the folder");
});
