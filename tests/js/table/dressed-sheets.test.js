// The dressed tables of dressings.js, as LibreOffice saves them in each format of sheet.
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { beforeAll, describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { readCsv } from "rowtree";
import { failureOf, folderWith } from "../support/index.js";
import { anyTable, anyWay, CLEAN, dress, needsStop, readings, singleWays } from "./dressings.js";

const FORMATS = { xlsx: "xlsx", xls: "xls", ods: "ods", xml: "xml:MS Excel 2003 XML" };

const ways = [CLEAN, ...singleWays, ...fc.sample(anyWay, { seed: 12, numRuns: 40 })];
const sheets = fc.sample(anyTable, { seed: 12, numRuns: ways.length }).map((table, at) => ({
  ...dress(table, ways[at]),
  name: `t${at}`,
  // Columns that are named by their place would have other names.
  hasMargins: at % 2 === 0 && ways[at].header !== "none",
  isReadAtOnce: at <= singleWays.length && !needsStop(ways[at]),
}));
const lateValue = {
  name: "late",
  grid: [["a", "", "b"], ...Array.from({ length: 40 }, () => ["x", "", "1"]), ["y", "late", "2"]],
};

function cellOf(text, more = "") {
  if (text === "") return "<table:table-cell/>";
  if (/^-?(0|[1-9]\d*)(\.\d+)?$/.test(text))
    return `<table:table-cell office:value-type="float" office:value="${text}"${more}/>`;
  return `<table:table-cell office:value-type="string"${more}><text:p>${text}</text:p></table:table-cell>`;
}

function sheetOf({ name, grid, hasMargins }) {
  const rowOf = (row, line) => {
    const cells = row.map((text, at) => {
      if (at === row.mergedAt) return cellOf(text, ' table:number-columns-spanned="2"');
      if (at === row.mergedAt + 1) return "<table:covered-table-cell/>";
      const column = String.fromCodePoint(65 + at + (hasMargins ? 2 : 0));
      const isSum = row.sumsRows && at > 0;
      return cellOf(
        text,
        isSum ? ` table:formula="of:=SUM([.${column}${line + 1 - row.sumsRows}:.${column}${line}])"` : "",
      );
    });
    if (hasMargins) cells.splice(0, 1, cellOf(""), cells[0] ?? "", cellOf(""));
    return `<table:table-row>${cells.join("") || cellOf("")}</table:table-row>`;
  };
  return `<table:table table:name="${name}">${grid.map(rowOf).join("")}</table:table>`;
}

const folder = folderWith();

beforeAll(async () => {
  const namespaces = ["office:1.0", "table:1.0", "text:1.0", "of:1.2"]
    .map((name) => `xmlns:${name.split(":")[0]}="urn:oasis:names:tc:opendocument:xmlns:${name}"`)
    .join(" ");
  const tables = [...sheets, lateValue].map(sheetOf).join("");
  writeFileSync(
    join(folder, "book.fods"),
    `<?xml version="1.0" encoding="UTF-8"?><office:document ${namespaces} office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.spreadsheet"><office:body><office:spreadsheet>${tables}</office:spreadsheet></office:body></office:document>`,
  );
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "profile")).href}`;
  for (const filter of Object.values(FORMATS)) {
    await promisify(execFile)("soffice", [profile, "--headless", "--convert-to", filter, "book.fods"], { cwd: folder });
  }
}, 300_000);

describe.each(Object.keys(FORMATS))("in %s", (format) => {
  const book = () => readFileSync(join(folder, `book.${format}`));

  test("each table gives the clean result, at once or by a remedy", async () => {
    const bytes = book();
    for (const { name, grid, records, isReadAtOnce } of sheets) {
      const found = await readings(bytes, { sheet: name });
      const clean = expect.objectContaining({ records, ...(isReadAtOnce && { stops: 0 }) });
      expect({ grid, found }).toEqual({ grid, found: expect.arrayContaining([clean]) });
    }
  }, 120_000);

  test("a spacer column is left out with a note, and a value that turns up in it later is a stop", async () => {
    const options = { sheet: "late", sampleRows: 20 };
    const notes = [];
    const error = await failureOf(readCsv(book(), { ...options, onWarning: ({ code }) => notes.push(code) }).toArray());
    expect(notes).toContain("CSV_EMPTY_COLUMNS_SKIPPED");
    expect(error).toMatchObject({ code: "CSV_ROW_WIDTH", line: 42, option: "sampleRows" });
    expect((await readCsv(book(), { ...options, sampleRows: "all" }).toArray()).at(-1)).toEqual({
      a: "y",
      Field2: "late",
      b: "2",
    });
  });
});
