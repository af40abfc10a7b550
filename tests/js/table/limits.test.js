import { expect, test } from "@jest/globals";
import { csvToXml, inspectCsv, readCsv } from "rowtree";
import { failureOf } from "../support/index.js";
import { failure } from "./reading.js";

const numbered = (count, line) => Array.from({ length: count }, (_, i) => line(i));

async function* endless(head, line) {
  yield head;
  for (let round = 0; ; round++) yield numbered(1000, (i) => line(round * 1000 + i)).join("");
}

const id = { name: "id", position: 2, key: 1 };
const recordTypes = [
  { value: "H", fields: [id] },
  { value: "D", parent: "H", fields: [id, { name: "n", position: 1, key: 2 }] },
];
const nested = (style, limits) => ({ hierarchy: { style, recordTypeField: 1, recordTypes }, ...limits });

test("65,536 identical headings get distinct names", async () => {
  const csv = `${numbered(65_536, () => "a b").join(",")}\n${numbered(65_536, (i) => i).join(",")}\n`;
  const [record] = await readCsv(csv, { delimiter: "," }).toArray();
  expect([Object.keys(record).length, record["a b_65536"]]).toEqual([65_536, "65535"]);
  expect(await csvToXml(csv, { layout: "records", delimiter: "," }).text()).toContain("<a_b_65536>65535</a_b_65536>");
});

test("short rows under many headings come in small batches", async () => {
  const csv = `${numbered(2000, (i) => `c${i}`).join(",")}\n${"x\n".repeat(300)}`;
  const options = { delimiter: ",", raggedRight: true };
  const sizes = [];
  for await (const batch of readCsv(csv, options).batches()) sizes.push(batch.length);
  expect([sizes.reduce((sum, size) => sum + size), Math.max(...sizes) < 20]).toEqual([300, true]);
  const chunkSizes = [];
  for await (const chunk of csvToXml(csv, { ...options, layout: "records", allowEmpty: true })) chunkSizes.push(chunk.length);
  expect(chunkSizes.length).toBeGreaterThan(10);
  expect(Math.max(...chunkSizes)).toBeLessThan(2 ** 19);
});

test("a keyed hierarchy stops at `maxBufferedBytes`", async () => {
  const records = readCsv(endless("", (i) => `H,${i}\n`), nested("keyed", { maxBufferedBytes: 1e6 }));
  expect(await failureOf(records.toArray())).toMatchObject({ code: "LIMIT_BUFFERED_BYTES", option: "maxBufferedBytes" });
});

test.each(["maxRecordBytes", "maxBufferedBytes"])("a parent with endless children stops at `%s`", async (option) => {
  const records = () => readCsv(endless("H,1\n", () => "D,1\n"), nested("ordered", { [option]: 1e6 }));
  expect(await failureOf(records().toArray())).toMatchObject({ option, line: 1 });
  expect(await failureOf(records().jsonLines().text())).toMatchObject({ option, line: 1 });
});

test("as XML, a parent's children stream past those limits", async () => {
  const options = nested("ordered", { layout: "records", maxRecordBytes: 1e5, maxBufferedBytes: 1e5 });
  let bytes = 0;
  for await (const chunk of csvToXml(endless("H,1\n", () => "D,1\n"), options)) if ((bytes += chunk.length) > 2e6) break;
  expect(bytes).toBeGreaterThan(2e6);
});

test("a sample that is too large to hold names both options", async () => {
  const error = await failure(`a,b\n${"1,2\n".repeat(9000)}`, { types: "detect", maxBufferedBytes: 50_000 });
  expect(error.message).toMatch(/`maxBufferedBytes`.*`sampleRows`/);
});

test("a column of data is not taken for endless record types", async () => {
  const records = readCsv(endless("", (i) => `${i},x\n`), { hierarchy: { style: "ordered", recordTypeField: 1 } });
  expect((await failureOf(records.toArray())).code).toBe("LIMIT_RECORD_TYPES");
});

test("a position or a path's index cannot claim endless memory", async () => {
  const far = { headerRows: 0, fields: [{ name: "a", position: 1e9 }] };
  expect((await failure("1,2\n", far)).code).toBe("CSV_ROW_WIDTH");
  const conversion = csvToXml("a,b\n1,2\n", { layout: "records", columns: { a: "x[999999]" }, maxColumns: 100 });
  expect((await failureOf(conversion.text())).code).toBe("LIMIT_COLUMNS");
});

test("inspecting an endless file ends", async () => {
  const { preview } = await inspectCsv(endless("a,b\n", (i) => `${i},x\n`));
  expect(preview).toHaveLength(20);
});
