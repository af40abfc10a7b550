import { describe, expect, test } from "@jest/globals";
import { csvToXml } from "rowtree";
import { codes, failure, follow, read, recordsOf, valuesOf } from "./reading.js";

const TABLE = "day;payee;purpose;sum\n02.04.2026;Mill;flour;-31,10\n14.04.2026;Co-op;wages;950,00\n";
const CLEAN = [
  { day: "02.04.2026", payee: "Mill", purpose: "flour", sum: "-31,10" },
  { day: "14.04.2026", payee: "Co-op", purpose: "wages", sum: "950,00" },
];
const PREAMBLE = 'Account;NL00 0000\n""\nBalance:;918,90;EUR\n\n';

describe("lines above the headings", () => {
  test.each([
    ["labels and values", PREAMBLE, 5],
    ["the same, padded", "Account;NL00 0000;;\n;;;\nBalance:;918,90;EUR;\n;;;\n", 5],
    ["a title of two cells", "Ledger;April;;\n", 2],
    ["a title, a label and a sentence", "Ledger\nOwner;Wren\nPending payments are not listed.\n", 4],
  ])("%s are skipped with a warning that names the line", async (_name, above, line) => {
    const { records, warnings } = await read(above + TABLE);
    expect(records).toEqual(CLEAN);
    expect(warnings).toMatchObject([{ code: "CSV_TITLE_SKIPPED", remedies: [{ option: "headingLine", value: line }] }]);
    expect(await read(above + TABLE, { headingLine: line })).toMatchObject({ records: CLEAN, warnings: [] });
  });

  test("are counted, with the empty rows and the footer", async () => {
    const csv = `${PREAMBLE}${TABLE};;;\nend\n`;
    for (const more of [{}, { types: "detect", sampleRows: "all" }]) {
      const { report } = await read(csv, { footerRows: 1, ...more });
      expect(report).toMatchObject({ rowsRead: 2, rowsSkipped: 5 });
      expect(codes(report.log)).toContain("CSV_FOOTER_SKIPPED");
    }
  });

  test("`headerRows` that goes past the headings is pointed back to them", async () => {
    const csv = `${PREAMBLE}${TABLE}15.04.2026;Forge;nails;-2,00\n`;
    const { warnings } = await read(csv, { headerRows: 4 });
    expect(warnings).toMatchObject([{ code: "CSV_HEADINGS_LOOK_LIKE_DATA", line: 6 }]);
    expect(await recordsOf(csv, follow(warnings[0], { headerRows: 4 }))).toHaveLength(3);
  });

  test("`headingLine` must be a row's first line", async () => {
    const error = await failure(PREAMBLE + TABLE, { headingLine: 4 });
    expect(error).toMatchObject({ code: "CSV_BAD_HEADING", line: 4, remedies: [{ option: "headingLine", value: 5 }] });
    expect(codes((await read(TABLE, { headingLine: 9 })).warnings)).toEqual(["CSV_NO_HEADINGS"]);
    expect((await failure(TABLE, { headingLine: 2, dataStartLine: 2 })).option).toBe("dataStartLine");
  });

  test.each([
    ["Name,Email\nAda,a@x\nBob,b@x\nCy,c@x,VIP\nDi,d@x,new\nEd,e@x,old\n", 4],
    ["Name,Age\nAda,30\nBob,41\nCy,n/a,VIP\nDi,22,new\nEd,23,old\n", 4],
    ["Name,Age\nAda,30\nBob,41\nCy,52,VIP\nDi,22,7\nEd,23,8\n", 4],
    ["Name,Age\nAda,30\nBob,41\n\nCy,52,VIP\nDi,22,new\nEd,23,old\n", 5],
  ])("the narrower rows that begin %j are none", async (csv, line) => {
    expect(await failure(csv)).toMatchObject({ code: "CSV_ROW_WIDTH", line });
  });

  test("a preamble that is too full to tell is an error that leads to the headings", async () => {
    const csv = `From;April;until\nBy;Wren;alone\n${TABLE}`;
    expect(await recordsOf(csv, follow(await failure(csv)))).toEqual(CLEAN);
  });
});

describe("a file without headings", () => {
  test.each([
    ["", "02.04.2026;Mill;-31,10\n14.04.2026;Co-op;950,00\n", "headerRows"],
    ["", "7;Mill\n12;Co-op\n", "headerRows"],
    ["", "Ida;ida@example.org\nTom;tom@example.org\n", "headerRows"],
    ["", "debit;Mill\ndebit;Forge\ndebit;Co-op\n", "headerRows"],
    ["Ledger\n\n", "02.04.2026;Mill;-31,10\n14.04.2026;Co-op;950,00\n", "dataStartLine"],
  ])("%j %j gets a warning whose remedy gives every row", async (title, rows, option) => {
    const [warning] = (await read(title + rows)).warnings;
    expect([warning.code, warning.remedies[0].option]).toEqual(["CSV_HEADINGS_LOOK_LIKE_DATA", option]);
    const all = rows.trim().split("\n");
    expect(valuesOf(await recordsOf(title + rows, follow(warning))).map((cells) => cells.join(";"))).toEqual(all);
  });

  test.each([
    "crop,2024,2025\noats,1950,310\nrye,20,2044\n",
    "crop,2025\noats,17\n",
    "shop,4010,4400,6815\nnorth,120,7,3300\nsouth,9,41,250\n",
    "shop,01,02\nnorth,12,70\n",
    "shop,1,2,3\nnorth,5,9,2\n",
    "shop,2026-01-01,2026-02-01\nnorth,5,9\n",
    "name,type\nname,text\nage,integer\n",
  ])("is not what %j is", async (csv) => {
    expect((await read(csv)).warnings).toEqual([]);
  });
});

describe("columns without a heading", () => {
  test("a trailing delimiter on the rows, or on the headings alone, changes nothing", async () => {
    for (const csv of [TABLE.replace(/(?<=\d)\n/g, ";\n"), TABLE.replace("sum", "sum;")]) {
      const { records, warnings } = await read(csv);
      expect([records, codes(warnings)]).toEqual([CLEAN, ["CSV_TRAILING_DELIMITER"]]);
      expect((await failure(csv, { raggedRight: false })).code).toBe("CSV_ROW_WIDTH");
    }
  });

  test("one on a single row, or a filled cell in its place, is invalid", async () => {
    expect(await failure("a,b\n1,2,\n")).toMatchObject({ code: "CSV_ROW_WIDTH", line: 2 });
    expect(await failure(`a,b\n${"1,2,\n".repeat(40)}3,4,5\n`)).toMatchObject({ code: "CSV_ROW_WIDTH", line: 42 });
  });

  test("rows that are all wider are an error that shows both ways to read them", async () => {
    const csv = "height,girth\nash,21,3.5\nelm,17,2.25\n";
    const error = await failure(csv);
    expect(error.remedies.slice(0, 2)).toEqual([
      { option: "unnamedColumns", value: "first", effect: 'puts "height" above "21"' },
      { option: "unnamedColumns", value: "last", effect: 'puts "height" above "ash"' },
    ]);
    expect((await recordsOf(csv, follow(error)))[1]).toEqual({ Field1: "elm", height: "17", girth: "2.25" });
    expect((await recordsOf(csv, { unnamedColumns: "last" }))[0]).toEqual({
      height: "ash",
      girth: "21",
      Field3: "3.5",
    });
  });
});

describe("what follows the table", () => {
  test.each([
    ['\n"No advice is given."\nSaved on 30 April\n', 2],
    ["Total;;;918,90\nPage 1\n", 2],
    ["rows;2\n", 1],
  ])("%j is an error whose first remedy is the exact footer", async (below, value) => {
    const error = await failure(TABLE + below);
    expect(error.remedies[0]).toMatchObject({ option: "footerRows", value });
    expect(await read(TABLE + below, follow(error))).toMatchObject({ records: CLEAN, warnings: [] });
  });

  test("a short last row of data is not called a footer first", async () => {
    const csv = `${TABLE}15.04.2026;Forge\n`;
    expect(await recordsOf(csv, follow(await failure(csv)))).toHaveLength(3);
  });

  test("padded notes are data, with a warning", async () => {
    const csv = `${TABLE};;;\nNo advice is given.;;;\nSaved today;;;\n`;
    const { warnings } = await read(csv);
    expect(warnings).toMatchObject([{ code: "CSV_NOTES_AT_END", line: 5 }]);
    expect(await recordsOf(csv, follow(warnings[0]))).toEqual(CLEAN);
    expect((await read("name,town,age\nIda,Cork,7\nMary Ann Lee,,\n")).warnings).toEqual([]);
  });

  test.each([
    [";;;\nShares;;;\nfund;units;price;cost\nWorld;4;1,50;6,00\n", 6],
    ["\nfund;units;price;cost\nWorld;4;1,50;6,00\n", 5],
    ["\nShares\nfund;units;price\nWorld;4;1,50\n", 6],
    ["\nfund;units;price;cost;fee\nWorld;4;1,50;6,00;0\n", 5],
  ])("the second table in %j is named, and each can be read", async (below, line) => {
    const said = await read(TABLE + below).then(
      ({ warnings }) => warnings.find(({ code }) => code === "CSV_SECOND_TABLE"),
      (error) => error,
    );
    expect(said.remedies.slice(0, 2)).toMatchObject([
      { option: "dataEndLine", value: 3 },
      { option: "headingLine", value: line },
    ]);
    expect(await recordsOf(TABLE + below, follow(said))).toEqual(CLEAN);
    expect(await recordsOf(TABLE + below, { headingLine: line })).toMatchObject([{ fund: "World", units: "4" }]);
  });

  test.each([`${TABLE}\x1A`, `${TABLE.trimEnd()}\x1A`])("a final Ctrl-Z is no data", async (csv) => {
    const { records, warnings } = await read(csv);
    expect([records, codes(warnings)]).toEqual([CLEAN, ["CSV_END_MARK"]]);
  });

  test.each([TABLE, `\uFEFF${TABLE}`, `\uFEFF${TABLE.replace("day", '"day"')}`])(
    "joined files give their headings once",
    async (csv) => {
      const { records, warnings } = await read(csv.repeat(3), { types: "detect" });
      expect(records.map(({ sum }) => sum)).toEqual([-31.1, 950, -31.1, 950, -31.1, 950]);
      expect(warnings).toMatchObject([{ code: "CSV_HEADINGS_REPEATED", line: 4 }]);
    },
  );
});

describe("joined files whose columns are in another order", () => {
  const joined = (rows, headings) =>
    `Date,Debit,Credit\n${"2026-01-01,5,0\n".repeat(rows)}${headings}\n2026-01-03,7,0\n`;

  test.each([
    [2, "Date,Credit,Debit"],
    [50, "Date,Credit,Debit"],
    [50, "\uFEFFDebit,Date,Credit"],
    [50, "DATE, credit, debit"],
  ])("get a warning after %i rows, at %j", async (rows, headings) => {
    const csv = joined(rows, headings);
    const { warnings } = await read(csv);
    expect(warnings).toMatchObject([{ code: "CSV_SECOND_TABLE", line: rows + 2 }]);
    expect(await recordsOf(csv, follow(warnings[0]))).toHaveLength(rows);
  });

  test("are pointed out when the row is invalid, too", async () => {
    const csv = joined(2, "Date,Credit,Debit");
    const options = { overrides: { Debit: { type: "decimal" } } };
    expect(await recordsOf(csv, follow(await failure(csv, options), options))).toHaveLength(2);
    expect(codes((await read(csv, { ...options, onInvalidRow: "drop" })).warnings)).toContain("CSV_SECOND_TABLE");
  });

  test("are not what data with some of the headings' words is", async () => {
    expect((await read("home,away,goals\nAjax,PSV,1\naway,home,2\n")).warnings).toEqual([]);
  });
});

test("a row of units is pointed out, and `dataStartLine` skips it", async () => {
  const csv = "site,depth,flow\n,m,m3/s\nA,1.5,20\n";
  expect(await read(csv, follow((await read(csv)).warnings[0]))).toMatchObject({
    records: [{ depth: "1.5" }],
    warnings: [],
  });
});

test("the rows before a fault come out though the first rows are read ahead", async () => {
  const seen = [];
  const conversion = csvToXml('a,b\nx,1\ny,"2\n', { layout: "records" });
  await expect(conversion.writeTo((chunk) => seen.push(Buffer.from(chunk)))).rejects.toMatchObject({ line: 3 });
  expect(seen.join("")).toContain("<a>x</a>");
});

test("the cells layout goes by lines too", async () => {
  const xml = await csvToXml("Ledger\n\na,b\nm,kg\n1,2\nend\n", {
    headingLine: 3,
    dataStartLine: 5,
    dataEndLine: 5,
  }).text();
  expect(xml.match(/(?<=>)\w+(?=<\/C>)/g)).toEqual(["a", "b", "1", "2"]);
});

describe("above a hierarchy", () => {
  const options = { hierarchy: { style: "ordered", recordTypeField: 1 } };
  const rows = "H;1;Ida\nL;1;Lamp\nH;2;Tom\nL;2;Pad\n";

  test.each(["Kind;Invoice;Text\n", "Invoices of April;;\n", "Invoices of April\nKind;Invoice;Text\n"])(
    "%j gets a warning whose remedy gives the records",
    async (above) => {
      const { warnings } = await read(above + rows, options);
      expect(codes(warnings)).toEqual(["CSV_HEADER_AS_RECORD"]);
      expect((await recordsOf(above + rows, follow(warnings[0], options))).map(({ L }) => L.length)).toEqual([1, 1]);
    },
  );

  test("a file's one header record is a record", async () => {
    expect((await read("HDR;Mill\nD;1\nD;2\n", options)).warnings).toEqual([]);
  });

  test("a type in another letter case is the same type", async () => {
    const { records, warnings } = await read(rows.replace("H;2", "h;2"), options);
    expect([records.length, codes(warnings)]).toEqual([2, ["CSV_RECORD_TYPE_CASE"]]);
  });
});
