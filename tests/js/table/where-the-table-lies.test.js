import { describe, expect, test } from "@jest/globals";
import { csvToXml, readCsv } from "rowtree";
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
    ["pairs as wide as the table", "Account:;Savings;Currency:;EUR\nFrom:;01.04.2026;To:;30.04.2026\n", 3],
    ["lines of three words", "From;April;until\nBy;Wren;alone\n", 3],
    ["a title with more cells than the table", "Ledger;of;the;month;April\n", 2],
    ["sixty settings", "Gain;5\nMode;fast\n".repeat(30), 61],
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
    const error = await failure(csv, { headerRows: 4 });
    expect(error).toMatchObject({ code: "CSV_HEADINGS_LOOK_LIKE_DATA", line: 6 });
    expect(await recordsOf(csv, follow(error, { headerRows: 4 }))).toHaveLength(3);
  });

  test("`headingLine` must be a row's first line", async () => {
    const error = await failure(PREAMBLE + TABLE, { headingLine: 4 });
    expect(error).toMatchObject({ code: "CSV_BAD_HEADING", line: 4, remedies: [{ option: "headingLine", value: 5 }] });
    expect((await failure(TABLE, { headingLine: 9 })).code).toBe("CSV_NO_HEADINGS");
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

  test.each([
    "Name,Age\nAda,30\nBob,41\n\nday,payee,sum\n2026-04-02,Mill,31.10\n",
    "fruit,kg\nfig,30\npear,41\n\nday,payee,sum\n2026-04-02,Mill,31.10\n",
    "who,when,met,why,,\nIda,May,Mill,flour,,\n,,Forge,,,\nTom,June,Dairy,milk,,\n,,,,,\nTrips,,,,,\nwho,when,to,by,nights,cost\nIda,May,Ayr,rail,2,90\n",
  ])("the first table of %j is no preamble", async (csv) => {
    expect((await failure(csv)).code).toBe("CSV_SECOND_TABLE");
  });

  test.each([
    ["Staff list,,\nwho,desk,floor\nIda,oak,top\n", ["who", "desk", "floor"]],
    ["Staff,,\nName,Town,Land\nIda,Ayr,UK\n", ["Name", "Town", "Land"]],
    ["name,,\nIda,Ayr,UK\nTom,Cork,IE\n", ["name", "Field2", "Field3"]],
    ["Guests of May\n\nName\nIda\nTom\n", ["Name"]],
  ])("among words alone, %j has the columns %j", async (csv, names) => {
    expect(Object.keys((await recordsOf(csv))[0])).toEqual(names);
  });

  test("a preamble above a table without rows is skipped", async () => {
    expect(await read(`${PREAMBLE}day;payee;purpose;sum\n`)).toMatchObject({ records: [], report: { rowsSkipped: 3 } });
  });
});

describe("a file without a header", () => {
  test.each([
    ["", "02.04.2026;Mill;-31,10\n14.04.2026;Co-op;950,00\n"],
    ["", "02.04.2026;Mill;-31,10\n"],
    ["", "7;Mill\n12;Co-op\n"],
    ["", "01067;Dresden\n10115;Berlin\n"],
    ["", "Ida;ida@example.org\nTom;tom@example.org\n"],
    ["Ledger\n\n", "02.04.2026;Mill;-31,10\n14.04.2026;Co-op;950,00\n"],
  ])("%j %j gives every row", async (title, rows) => {
    const { records, warnings } = await read(title + rows);
    expect(codes(warnings)).toContain("CSV_FIRST_ROW_IS_DATA");
    expect(valuesOf(records).map((cells) => cells.join(";"))).toEqual(rows.trim().split("\n"));
  });

  test.each([
    "debit;Mill\ndebit;Forge\ndebit;Co-op\n",
    "Ida;1;2\nTom;5;9\nUna;7;3\n",
    "Ida;\nTom;41\nUna;7\n",
    "A1;Lamp;\nB2;Desk;4,5\nC3;Pad;3\n",
  ])("%j is a close call, whose first remedy gives every row", async (csv) => {
    const error = await failure(csv);
    expect(error.code).toBe("CSV_HEADINGS_LOOK_LIKE_DATA");
    expect(await recordsOf(csv, follow(error))).toHaveLength(3);
    expect(await recordsOf(csv, { headerRows: 1 })).toHaveLength(2);
  });

  test("is not matched with fields by their order until that is asked for", async () => {
    const csv = "ida@example.org,2\ntom@example.org,4\n";
    const options = { fields: [{ name: "email" }, { name: "seats" }] };
    const error = await failure(csv, options);
    expect(error.code).toBe("CSV_MISSING_COLUMN");
    expect((await recordsOf(csv, follow(error, options)))[0]).toEqual({ email: "ida@example.org", seats: "2" });
  });

  test("is not a file whose first row has the names of the fields", async () => {
    expect(await recordsOf("10,20\n3,4\n", { fields: [{ name: "20" }, { name: "10" }] })).toEqual([
      { 10: "3", 20: "4" },
    ]);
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

  test("one on the header and the rows gives no column, unless a value turns up there", async () => {
    const { records, warnings } = await read(TABLE.replaceAll("\n", ";\n"));
    expect([records, codes(warnings)]).toEqual([CLEAN, ["CSV_EMPTY_COLUMNS_SKIPPED"]]);
    const csv = `a,b,\n${"x,2,\n".repeat(40)}y,4,late\n`;
    expect((await recordsOf(csv)).at(-1)).toEqual({ a: "y", b: "4", Field3: "late" });
    const error = await failure(csv, { sampleRows: 10 });
    expect((await recordsOf(csv, follow(error))).at(-1).Field3).toBe("late");
  });

  test("one on a single row, or a filled cell in its place, is invalid", async () => {
    expect(await failure("a,b\n1,2,\n")).toMatchObject({ code: "CSV_ROW_WIDTH", line: 2 });
    expect(await failure(`a,b\n${"1,2,\n".repeat(40)}3,4,5\n`)).toMatchObject({ code: "CSV_ROW_WIDTH", line: 42 });
  });

  test("the first remedy for one wide row keeps all its cells", async () => {
    const csv = "name,age\nIda,30\nTom,41,new\nUna,7\n";
    const records = await recordsOf(csv, follow(await failure(csv)));
    expect(records.map(({ Field3 }) => Field3)).toEqual(["", "new", ""]);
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
    ['\n"No advice is given."\nSaved on 30 April\n', ["CSV_NOTES_SKIPPED"]],
    [";;;\nNo advice is given.;;;\nSaved today;;;\n", ["CSV_NOTES_SKIPPED"]],
    ["Total;;;918,90\nPage 1\n", ["CSV_TOTAL_SKIPPED", "CSV_NOTES_SKIPPED"]],
  ])("%j is left out with a note", async (below, notes) => {
    const { records, warnings, report } = await read(TABLE + below);
    expect([records, codes(warnings), report.rowsRead]).toEqual([CLEAN, notes, 2]);
  });

  test.each([
    ["rows;2\n", "CSV_ROW_WIDTH", 1],
    ["No advice is given.\nPage 1\n", "CSV_ROW_WIDTH", 2],
    ["Saved today;;;\n", "CSV_NOTES_AT_END", 1],
    [";;;\nClosing balance;;;12,00\nPage 1;;;\n", "CSV_NOTES_AT_END", 2],
  ])("%j is a stop that has the exact footer as a remedy", async (below, code, value) => {
    const error = await failure(TABLE + below);
    expect([error.code, error.remedies]).toEqual([
      code,
      expect.arrayContaining([expect.objectContaining({ option: "footerRows", value })]),
    ]);
    expect(await read(TABLE + below, { footerRows: value })).toMatchObject({ records: CLEAN, warnings: [] });
  });

  test("a short last row of data is not called a footer first", async () => {
    const csv = `${TABLE}15.04.2026;Forge\n`;
    expect(await recordsOf(csv, follow(await failure(csv)))).toHaveLength(3);
    expect((await failure("name,town\nIda,Cork\nTom,Ely\n\nMary Lee\n")).remedies[0].option).toBe("raggedRight");
  });

  test.each([
    "name,town,age\nIda,Cork,7\nMary Ann Lee,,\n",
    'name,note\nIda,a\nTom,b\nUna,"two\nlines"\nMary,\n',
    "name,town,age\nIda,Cork,7\nTom,Ely,9\n,,\nMary,Ayr,\n",
    "name,town\nIda,Cork\nTom,Ely\nMary Wren and Sons Trading Ltd.,\n",
    "name,price\nLamp,7\nDesk,9\nMary chairs in a set of four,\n",
    "name,town,age\nIda,Cork,7\nTom,Ely,9\n,,\nUna,Rye,\nMary,Ayr,4\n",
    "id,age,name\n007,24,Ida\nA1,,Mary\n",
    "name,age\n\nIda,7\n\nTom,9\n\nMary,\n",
  ])("the last row of %j is data", async (csv) => {
    const { records, warnings } = await read(csv);
    expect([records.at(-1).name, warnings]).toEqual([expect.stringContaining("Mary"), []]);
  });

  test.each([
    "name,town\nIda,Cork\nTom,Ely\n,\nMary,\n",
    "name,town\nIda,Cork\nTom,Ely\n,\n,Ayr\n",
    "task,owner\nPaint the door of the shed.,Ida\nMend it,Tom\n,\nSweep the yard and the drive.,\n",
    "name,town,score\nIda,Cork,10\nTom,Ely,15\nMary,,25\n",
    "order,qty\nA,10\nB,10\n,20\n",
    "day,text,debit\n2026-01-02,Rent,500\n2026-01-03,Food,250\n,Fee,750\n",
  ])("the last row of %j may be data, and the first remedy keeps it", async (csv) => {
    expect(await recordsOf(csv, follow(await failure(csv)))).toHaveLength(3);
  });

  test("an empty row that is kept sets off no note", async () => {
    expect(valuesOf(await recordsOf("a,b\n1,\n,\n,a\n", { keepEmptyRows: true })).at(-1)).toEqual(["", "a"]);
  });

  test.each([
    [";;;\nShares;;;\nfund;units;price;cost\nWorld;4;1,50;6,00\n", 6],
    ["\nfund;units;price;cost\nWorld;4;1,50;6,00\n", 5],
    ["\nShares\nfund;units;price\nWorld;4;1,50\n", 6],
    ["\nfund;units;price;cost;fee\nWorld;4;1,50;6,00;0\n", 5],
    ["fund;units;price;cost\nWorld;4;1,50;6,00\n", 4],
  ])("the second table in %j is named, and each can be read", async (below, line) => {
    const said = await failure(TABLE + below);
    expect(said).toMatchObject({ code: "CSV_SECOND_TABLE", line });
    expect(said.remedies.slice(0, 3)).toMatchObject([
      { option: "appendTables", value: true },
      { option: "dataEndLine", value: 3 },
      { option: "headingLine", value: line },
    ]);
    expect(await recordsOf(TABLE + below, follow(said))).toMatchObject([
      ...CLEAN,
      { day: "", fund: "World", units: "4" },
    ]);
    expect(await recordsOf(TABLE + below, { dataEndLine: 3 })).toEqual(CLEAN);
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
  const joined = (rows, more) => `Date,Debit,Credit\n${"2026-01-01,5,0\n".repeat(rows)}${more}\n`;

  test.each([
    [2, "Date,Credit,Debit", "2026-01-03,7,0"],
    [50, "Date,Credit,Debit", "2026-01-03,7,0"],
    [50, "\uFEFFDebit,Date,Credit", "0,2026-01-03,7"],
    [50, "DATE, credit, debit", "2026-01-03,7,0"],
  ])("are matched by name after %i rows, at %j", async (rows, header, row) => {
    const { records, warnings } = await read(joined(rows, `${header}\n${row}`), { types: "detect" });
    expect(warnings).toMatchObject([{ code: "CSV_HEADINGS_REPEATED", line: rows + 2 }]);
    expect(records.slice(rows)).toEqual([{ Date: "2026-01-03", Debit: 0, Credit: 7 }]);
  });

  test("may lack a column, have their own titles, and go back to the first order", async () => {
    const csv = joined(2, "\nFebruary\nCredit,Date\n7,2026-02-03\nDate,Debit,Credit\n2026-03-03,1,2");
    expect(valuesOf(await recordsOf(csv, { appendTables: true })).slice(2)).toEqual([
      ["2026-02-03", "", "7"],
      ["2026-03-03", "1", "2"],
    ]);
  });

  test.each([
    ["", "Pending\n"],
    ["Money in\n", "\nMoney out\n"],
    ["Account,111\nCurrency,EUR\n\n", "\nAccount,222\nCurrency,USD\n\n"],
  ])("stop where their titles differ: %j and %j", async (first, second) => {
    expect((await failure(first + joined(3, second + joined(3, "")))).code).toBe("CSV_SECOND_TABLE");
  });

  test("are one table where their titles differ only in digits", async () => {
    expect(await recordsOf(`Report, page 1\n${joined(3, `\nReport, page 2\n${joined(3, "")}`)}`)).toHaveLength(6);
  });

  test("are not what data with some of the headings' words is", async () => {
    expect((await read("home,away,goals\nAjax,PSV,1\naway,home,2\n")).warnings).toEqual([]);
  });
});

test("appended tables share columns by name, and each has its own title and total", async () => {
  const csv = `item,qty\nLamp,3\nDesk,1\nTotal,4\n\nCarriers\ncarrier,Qty,cost\nFleet,2,5\nPost,3,7\nTotal,5,12\n\nid,item\n7,Rug\n8,Mat\n`;
  const { records } = await read(csv, { appendTables: true, types: "detect" });
  expect(Object.keys(records[0])).toEqual(["item", "qty", "carrier", "cost", "id"]);
  expect(valuesOf(records)).toEqual([
    ["Lamp", 3, "", null, null],
    ["Desk", 1, "", null, null],
    ["", 2, "Fleet", 5, null],
    ["", 3, "Post", 7, null],
    ["Rug", null, "", null, 7],
    ["Mat", null, "", null, 8],
  ]);
});

test.each(["A,days,3", "A,days,", "MS,days,", "Tom,a,a", "Ida,days,hours", "kg,m,"])(
  "%j above records is not dropped as units",
  async (row) => {
    const csv = `who,leave,sick\n${row}\nBo,5,1\nCy,7,2\nDi,2,4\n`;
    const options = await recordsOf(csv).then(() => ({}), follow);
    expect(valuesOf(await recordsOf(csv, options))[0]).toEqual(row.split(","));
  },
);

test.each(["Unit", "[name]", "-"])("a row of units may have %j above a column of texts", async (cell) => {
  const { records, report } = await read(`site,depth,flow\n${cell},m,m3/s\nAyr,1.5,20\nEly,2,31\n`);
  expect([records.length, report.detected.units.depth]).toEqual([2, "m"]);
});

test("a row of units is left out, and listed", async () => {
  const csv = "site,depth,flow\n,m,m3/s\nA,1.5,20\n";
  const { records, warnings, report } = await read(csv, { types: "detect" });
  expect([records, codes(warnings)]).toEqual([[{ site: "A", depth: 1.5, flow: 20 }], ["CSV_UNITS_SKIPPED"]]);
  expect(report.detected.units).toEqual({ depth: "m", flow: "m3/s" });
  expect(await recordsOf(csv, follow(warnings[0]))).toHaveLength(2);
});

test.each([
  [",2025,,2026,\nshop,Units,Sales,Units,Sales", "shop|2025 Units|2025 Sales|2026 Units|2026 Sales"],
  ["shop,Food,,Drink,\n,Net,Tax,Gross,Duty", "shop|Food Net|Food Tax|Drink Gross|Drink Duty"],
  [",A,A,B,B\nshop,x,y,x,y", "shop|A x|A y|B x|B y"],
  ["shop,Food,,Drink,\n,EUR,%,EUR,%", "shop|Food EUR|Food %|Drink EUR|Drink %"],
  [
    "Takings,,,,\nshop,Staff,,,Cost\n,Full,,Part,\n,Men,Women,All,",
    "shop|Staff Full Men|Staff Full Women|Staff Part All|Cost",
  ],
])("the header %j gives one name for each column", async (header, names) => {
  const { records, warnings } = await read(`${header}\nNorth,10,410.5,12,488\nSouth,3,95,5,160.25\n`);
  expect([Object.keys(records[0]).join("|"), records.length]).toEqual([names, 2]);
  expect(codes(warnings)).toContain("CSV_HEADER_JOINED");
});

test("a first row of data with faults is not joined to the header", async () => {
  const csv = "mail,seats,due\ntom,two,\nida@example.org,2,2027-01-15\n";
  expect((await recordsOf(csv))[0]).toEqual({ mail: "tom", seats: "two", due: "" });
});

describe("totals", () => {
  const shops = "region,shop,sales\nNorth,Ayr,10\nNorth,Wick,25\n";
  const items = "item,qty,sum\nLamp,3,74.70\nDesk,1,120.00\nChair,6,273.00\n";

  test.each([
    [`${items}Total,10,467.70\n`, 3],
    [`${items},,467.70\n`, 3],
    [`${items}Average,3.3,155.90\n`, 3],
    [`${items}Total,10,467.70\nMean,3,155.9\n`, 3],
    [`${items}\nGesamt:,,"€ 467,70"\n`.replaceAll(/(\d+)\.(\d0)/g, '"$1,$2"'), 3],
    [`${shops}North,,35\nSouth,Rye,7\nSouth,,7\nWest,Ely,1\nWest,Looe,2\nWest,,3\nAll,,45\n`, 5],
    [`${shops}North,Total,35\nSouth,Rye,7\nSouth,Ely,2\nSouth,Total,9\n`, 4],
    ["shop,sales\nAyr,10\nWick,25\nNorth total,35\nRye,7\nEly,2\nSouth total,9\nGrand total,44\n", 4],
  ])("that their sums prove are left out of %j", async (csv, count) => {
    const { records, warnings } = await read(csv);
    expect([records.length, codes(warnings)]).toEqual([count, ["CSV_TOTAL_SKIPPED"]]);
    const kept = await read(csv, follow(warnings[0]));
    expect([kept.records.length, kept.warnings]).toEqual([csv.trim().split(/\n+/).length - 1, []]);
  });

  test.each([
    [`${items}Total,14,512.00\n`, 5],
    [`${items},10,467.71\n`, 5],
    [`${items}Everything,10,467.70\n`, 5],
    [items.replace("Lamp", "Total,10,467.70\nLamp"), 2],
    [`${shops}Subtotal,,36\nSouth,Rye,7\n`, 4],
  ])("that are doubtful stop %j, whose remedies keep the row and leave it out", async (csv, line) => {
    const error = await failure(csv);
    expect(error).toMatchObject({ code: "CSV_TOTAL_ROW", line });
    const results = await Promise.all(error.remedies.map(({ option, value }) => recordsOf(csv, { [option]: value })));
    expect(results.map(({ length }) => length)).toEqual([4, 3]);
  });

  test.each([
    "supplier,sum\nMill,10\nTotal,68.45\nForge,12\n",
    "supplier,town,sum\nMill,Ayr,10\nForge,Ely,20\nTotal,Rye,30\n",
    "id,supplier,sum\n1,Mill,10\n2,Forge,20\n3,Total,30\n",
    "supplier,sum\nMill,10\nForge,20\nTotal Energies,68.45\n",
    "item,qty\nLamp,1\nDesk,2\nChair,3\n",
    "rating,votes\nGood,12\nPoor,4\nAverage,31\n",
    "name,age\nIda,7\nTom,9\nMax,9\n",
    "id,note\n1,a\n2,b\n3,\n",
    "order,qty\nA,1\n,2\n,3\n",
    "id,name,note\n10,a,x\n20,b,y\n30,c,\n",
    "name,town,rank\na,Ayr,1\nb,Ely,2\nc,,3\n",
  ])("are not seen in %j", async (csv) => {
    const { records, warnings } = await read(csv);
    expect([records.length, warnings]).toEqual([3, []]);
  });

  test("of a long table are a stop, unless every row is sampled", async () => {
    const csv = `item,sum\n${"Lamp,1234567890.25\n".repeat(80_000)}Total,98765431220000\n`;
    expect(await failure(csv)).toMatchObject({ code: "CSV_TOTAL_ROW", line: 80_002 });
    expect(await readCsv(csv, { sampleRows: "all" }).toArray()).toHaveLength(80_000);
  });
});

test("`findTable: false` gives every row below the first as it is", async () => {
  const csv = "a, b\nkg, m\nx, 1\ny, 2\nTotal, 3\na, b\n,\nThe end,\n";
  const { records, warnings } = await read(csv, { findTable: false });
  expect([records.map(({ b }) => b), warnings]).toEqual([[" m", " 1", " 2", " 3", " b", ""], []]);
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
    "%j is its header, or is left out",
    async (above) => {
      const records = await recordsOf(above + rows, options);
      expect(records.map(({ L }) => L.length)).toEqual([1, 1]);
      expect(Object.keys(records[0])[1]).toBe(above.includes("Kind") ? "Invoice" : "Field2");
    },
  );

  test("a first row that only its letter case sets apart is a close call", async () => {
    const error = await failure(`Level;Invoice;Text\n${rows}`, options);
    expect(error).toMatchObject({ code: "CSV_HEADER_AS_RECORD", remedies: [{ value: 1 }, { option: "headingLine" }] });
  });

  test("a file's one header record is a record", async () => {
    expect((await read("HDR;Mill\nD;1\nD;2\n", options)).warnings).toEqual([]);
  });

  test("a type in another letter case is the same type", async () => {
    const { records, warnings } = await read(rows.replace("H;2", "h;2"), options);
    expect([records.length, codes(warnings)]).toEqual([2, ["CSV_RECORD_TYPE_CASE"]]);
  });
});
