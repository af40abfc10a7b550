import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "@jest/globals";
import { csvToXml, inspectCsv, readCsv } from "rowtree";
import { failureOf, folderWith, rowtree } from "../support/index.js";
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

test.each([
  ["readCsv", (csv) => readCsv(csv).toArray()],
  ["inspectCsv", (csv) => inspectCsv(csv)],
  ["the cells layout", (csv) => csvToXml(csv).text()],
  ["the records layout", (csv) => csvToXml(csv, { layout: "records" }).text()],
])("%s refuses a million columns", async (_name, run) => {
  const error = await failureOf(run(`${"a,".repeat(1e6)}\n1\n`));
  expect(error).toMatchObject({ code: "LIMIT_COLUMNS", option: "maxColumns", line: 1 });
});

test.each([14, 15, 16, 63, 64, 127, 128, 1100])("each of %i columns keeps its own value", async (width) => {
  const names = numbered(width, (i) => (i === 3 ? "__proto__" : `c${i}`));
  const rows = numbered(40, (row) =>
    numbered(width, (i) => ((row + i) % 7 === 0 ? "" : `${"xé日"[i % 3]}${row}.${i}`)),
  );
  const records = await readCsv([names, ...rows].join("\n")).toArray();
  expect(records.map((record) => Object.entries(record))).toEqual(
    rows.map((row) => row.map((cell, i) => [names[i], cell])),
  );
});

test("batches are bounded by bytes, and lose nothing between them", async () => {
  const cells = numbered(300, (i) => `${i}${(i % 2 === 0 ? "x" : "é").repeat(10_000 + i)}`);
  const batches = [];
  for await (const batch of readCsv(`v\n${cells.join("\n")}`).batches()) batches.push(batch.map(({ v }) => v));
  expect(batches.flat()).toEqual(cells);
  expect(Math.max(...batches.map((batch) => JSON.stringify(batch).length))).toBeLessThan(100_000);
});

test("fields that repeat one column count toward `maxRecordBytes`", async () => {
  const fields = numbered(100, (i) => ({ name: `copy${i}`, heading: "a" }));
  const error = await failure(`a\n${"x".repeat(2000)}\n`, { fields, maxRecordBytes: 100_000 });
  expect(error).toMatchObject({ code: "LIMIT_RECORD_BYTES", line: 2 });
});

test("a slow `onRejected` gets every row in order, and holds the input back", async () => {
  const rounds = 60;
  const progress = { sent: 0, rejected: 0, widestGap: 0, outOfOrder: 0 };
  async function* source() {
    yield "a,b\n";
    for (let round = 0; round < rounds; round++, progress.sent += 1000) yield `${"x".repeat(99)}\n`.repeat(1000);
    yield "1,2\n";
  }
  const onRejected = async ({ line }) => {
    if (line !== ++progress.rejected + 1) progress.outOfOrder++;
    progress.widestGap = Math.max(progress.widestGap, progress.sent - progress.rejected);
    if (line % 100 === 0) await nextTurn();
  };
  const records = readCsv(source(), { delimiter: ",", onInvalidRow: "warn", onRejected });
  expect(await records.toArray()).toEqual([{ a: "1", b: "2" }]);
  const { rowsRead, rowsRejected, log } = await records.report;
  expect([rowsRead, rowsRejected, progress.rejected, progress.outOfOrder]).toEqual([60_001, 60_000, 60_000, 0]);
  expect(progress.widestGap).toBeLessThan(10_000);
  expect(log.length).toBeLessThan(200);
});

test("the rejects file is complete when the log is not", () => {
  const cwd = folderWith({ "a.csv": `a,b\n${numbered(20_000, (i) => `${i}\n`).join("")}` });
  expect(rowtree(["read-csv", "a.csv", "--rejects", "r.jsonl"], { cwd })).toMatchObject({ status: 0, stdout: "" });
  const lines = readFileSync(join(cwd, "r.jsonl"), "utf8").trimEnd().split("\n");
  expect(lines.map((line) => JSON.parse(line).text)).toEqual(numbered(20_000, String));
});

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
  for await (const chunk of csvToXml(csv, { ...options, layout: "records", allowEmpty: true }))
    chunkSizes.push(chunk.length);
  expect(chunkSizes.length).toBeGreaterThan(5);
  // A job pauses once 1 MiB waits, so a chunk is at most that and one row.
  expect(Math.max(...chunkSizes)).toBeLessThan(2 ** 20 + 2 ** 16);
});

test("a keyed hierarchy stops at `maxBufferedBytes`", async () => {
  const records = readCsv(
    endless("", (i) => `H,${i}\n`),
    nested("keyed", { maxBufferedBytes: 1e6 }),
  );
  expect(await failureOf(records.toArray())).toMatchObject({
    code: "LIMIT_BUFFERED_BYTES",
    option: "maxBufferedBytes",
  });
});

test.each(["maxRecordBytes", "maxBufferedBytes"])("a parent with endless children stops at `%s`", async (option) => {
  const records = () =>
    readCsv(
      endless("H,1\n", () => "D,1\n"),
      nested("ordered", { [option]: 1e6 }),
    );
  expect(await failureOf(records().toArray())).toMatchObject({ option, line: 1 });
  expect(await failureOf(records().jsonLines().text())).toMatchObject({ option, line: 1 });
});

test("a keyed parent with endless children stops at `maxBufferedBytes`, as XML too", async () => {
  const conversion = csvToXml(
    endless("H,1\n", () => "D,1\n"),
    nested("keyed", { layout: "records", maxBufferedBytes: 1e6 }),
  );
  expect(await failureOf(conversion.text())).toMatchObject({
    code: "LIMIT_BUFFERED_BYTES",
    option: "maxBufferedBytes",
  });
});

test("as XML, a parent's children stream past those limits", async () => {
  const options = nested("ordered", { layout: "records", maxRecordBytes: 1e5, maxBufferedBytes: 1e5 });
  let bytes = 0;
  for await (const chunk of csvToXml(
    endless("H,1\n", () => "D,1\n"),
    options,
  ))
    if ((bytes += chunk.length) > 2e6) break;
  expect(bytes).toBeGreaterThan(2e6);
});

test("a sample that is too large to hold names both options", async () => {
  const error = await failure(`a,b\n${"1,2\n".repeat(9000)}`, { types: "detect", maxBufferedBytes: 50_000 });
  expect(error.message).toMatch(/`maxBufferedBytes`.*`sampleRows`/);
});

test("a large sample of a file is read again, not held, and each warning comes once", async () => {
  const rows = numbered(900, (i) => `${i === 899 ? 0.5 : i},${"x".repeat(10_000)}\n`).join("");
  const csv = `Title\nn,text\n7,="y"\nn,text\n${rows}${rows}\x1A`;
  const records = readCsv(csv, { types: "detect", sampleRows: 1000, maxBufferedBytes: 6e6 });
  const numbers = (await records.toArray()).map(({ n }) => n);
  expect([numbers.length, numbers[0], numbers[900]]).toEqual([1801, 7, 0.5]);
  const { log, rowsSkipped } = await records.report;
  const warnings = log.filter(({ level }) => level === "warning").map(({ code }) => code);
  expect(warnings.sort()).toEqual([
    "CSV_END_MARK",
    "CSV_HEADINGS_REPEATED",
    "CSV_TEXT_FORMULAS_READ",
    "CSV_TITLE_SKIPPED",
  ]);
  expect(rowsSkipped).toBe(2);
});

test("a column of data is not taken for endless record types", async () => {
  const records = readCsv(
    endless("", (i) => `${i},x\n`),
    { hierarchy: { style: "ordered", recordTypeField: 1 } },
  );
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

test.each([100, 500, 4200])("a table of %i columns gives plain objects with every member", async (width) => {
  const headings = ["__proto__", "2024", ...numbered(width - 2, (i) => `c${i}`)];
  const rows = [numbered(width, (i) => (i % 3 === 1 ? "" : `v${i}`)), ["only", "two"]];
  const text = [headings, ...rows, rows[0]].join("\n");
  const records = await readCsv(text, { raggedRight: true }).toArray();
  const expected = [...rows, rows[0]].map((row) => Object.fromEntries(headings.map((name, i) => [name, row[i] ?? ""])));
  expect(records.map(Object.entries)).toEqual(expected.map(Object.entries));
  expect(Object.getPrototypeOf(records[0])).toBe(Object.prototype);
});
