// node workbook-peer.js write|read FROM TO: the ledger between CSV and xlsx, by the fastest JavaScript libraries.
import { createWriteStream, readFileSync, writeFileSync } from "node:fs";
import { Writable } from "node:stream";

const [job, from, to] = process.argv.slice(2);

if (job === "write") {
  const [{ writeXlsxStream }, { inferSchema, initParser }] = await Promise.all([import("hucre/xlsx"), import("udsv")]);
  const text = readFileSync(from, "utf8");
  const schema = inferSchema(text);
  const rows = initParser(schema).stringArrs(text);
  for (const row of rows) [row[0], row[1], row[3], row[4]] = [+row[0], new Date(row[1]), +row[3], +row[4]];
  rows.unshift(schema.cols.map(({ name }) => name));
  await writeXlsxStream(rows, { name: "Sheet1" }).pipeTo(Writable.toWeb(createWriteStream(to)));
} else {
  const { readSheet } = await import("read-excel-file/node");
  const spelled = (cell) => (cell instanceof Date ? cell.toISOString().slice(0, 10) : cell);
  writeFileSync(to, (await readSheet(from)).map((row) => `${row.map(spelled).join()}\r\n`).join(""));
}
