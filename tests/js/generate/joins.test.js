import { describe, expect, test } from "@jest/globals";
import { convert, csvToXml } from "rowtree";
import { failureOf, folderWith, inChunks, rowtree } from "../support/index.js";
import { rowsOf, workbookOf, zipOf } from "../workbook/support.js";
import { codesOf, unbound } from "./support.js";

const orders = "no,to,fee\n1,Ada,5\n2,Bo,7\n";
const named = (name, data) => ({ name, data });
const withLines = (lines, more = {}, own = {}) => ({
  root: "r",
  rowElement: "order",
  links: {
    "@fees": { sum: "fee" },
    "order/@no": "no",
    "order/@to": "to",
    "order/@net": { sum: "net" },
    "order/line": "net",
  },
  tables: { lines: { source: lines, parent: "main", on: "no", rowElement: "order/line", ...own } },
  ...more,
});
const JOINED =
  '<r fees="12"><order no="1" to="Ada" net="4"><line>1</line><line>3</line></order><order no="2" to="Bo" net="2"><line>2</line></order></r>';
const LINES = "no,net\n1,1\n2,2\n1,3\n";

describe("a child table", () => {
  test.each([
    ["text", () => LINES],
    ["single bytes", () => inChunks(LINES)],
    [
      "objects",
      () => [
        { no: 1, net: 1 },
        { no: 2, net: 2 },
        { no: 1, net: 3 },
      ],
    ],
  ])("goes under its parents in any order, whose own columns are summed once: %s", async (_, lines) => {
    const { xml, report } = await unbound(orders, withLines(lines()));
    expect(xml).toBe(JOINED);
    expect(codesOf(report)).toEqual([]);
    expect(report).toMatchObject({ rowsRead: 5, rowsWritten: 5 });
  });

  test("may be a member of a zip or a sheet of the workbook", async () => {
    const zip = await zipOf({ "lines.csv": LINES, "orders.csv": orders });
    expect((await unbound(zip, withLines(undefined))).xml).toBe(JOINED);
    const cells = (text) =>
      rowsOf(
        ...text
          .trim()
          .split("\n")
          .map((line) => line.split(",")),
      );
    const { xml, report } = await unbound(
      await workbookOf({ sheets: { Orders: cells(orders), Lines: cells(LINES) } }),
      withLines(undefined),
    );
    expect(xml).toBe(JOINED);
    expect(codesOf(report)).toEqual([]);
  });

  test("may have children and siblings, and read its parents' columns", async () => {
    const { xml } = await unbound("id,cur\n1,EUR\n2,USD\n", {
      root: "o",
      documents: "row",
      links: { "l/@cur": "cur", "l/t": { formula: "[cur] & [tags.name]" }, note: "notes.name" },
      tables: {
        tags: { source: "line,name\n11,x\n10,y\n11,z\n", parent: "lines", on: { line: "key" }, rowElement: "l/t" },
        lines: { source: "key,id\n10,2\n11,1\n12,1\n", parent: "main", on: "id", rowElement: "l" },
        notes: { source: "id,name\n2,n\n", parent: "main", on: "id", rowElement: "note" },
      },
    });
    expect(xml).toBe(
      '<o><l cur="EUR"><t>EURx</t><t>EURz</t></l><l cur="EUR"/></o>\n<o><l cur="USD"><t>USDy</t></l><note>n</note></o>',
    );
  });

  test("in matching order is not held, and in another is held within the limit", async () => {
    const parents = `no,to,fee\n${Array.from({ length: 50 }, (_, no) => `${no},x,1\n`).join("")}`;
    const lines = Array.from({ length: 50_000 }, (_, at) => `${Math.floor(at / 1000)},12345678\n`);
    const write = (rows) =>
      csvToXml(
        parents,
        withLines(`no,net\n${rows.join("")}`, { layout: "mapped", maxBufferedBytes: 400_000, sampleRows: 10 }),
      ).text();
    expect((await write(lines)).split("<line>")).toHaveLength(50_001);
    await expect(write(lines.toReversed())).rejects.toMatchObject({ code: "LIMIT_BUFFERED_BYTES" });
  });

  test("a row without one parent is invalid, and named by its own file", async () => {
    const lines = named("lines.csv", "no,net\n1,1\n9,2\n");
    await expect(unbound(orders, withLines(lines))).rejects.toMatchObject({
      code: "GENERATE_NO_MATCH",
      file: "lines.csv",
      line: 3,
    });
    const { rejected } = await unbound(`${orders}1,Cy,0\n`, withLines(lines, { onInvalidRow: "warn" }));
    expect(rejected).toMatchObject([
      { file: "lines.csv", line: 2, code: "GENERATE_TWO_MATCHES", reason: expect.stringContaining("lines 2 and 4") },
      { line: 3 },
    ]);
  });

  test("shares the fate of a parent that is filtered out or rejected", async () => {
    const { xml, report } = await unbound(orders, withLines(LINES, { filter: '[to] = "Bo"' }));
    expect(xml).toBe('<r fees="7"><order no="2" to="Bo" net="2"><line>2</line></order></r>');
    expect(report.rowsLeftOut).toBe(3);
    const { rejected } = await unbound(orders.replace("5", "x"), withLines(LINES, { onInvalidRow: "warn" }));
    expect(rejected.map(({ code }) => code)).toEqual(["GENERATE_BAD_VALUE", "GENERATE_NO_MATCH", "GENERATE_NO_MATCH"]);
  });

  test("an invalid row rejects its parent's whole document", async () => {
    const options = withLines(LINES.replace("3", "x"), {
      documents: { by: "no" },
      onInvalidRow: "warn",
      rejectWhole: true,
    });
    const { documents, report } = await unbound(orders, options);
    expect(documents.map(({ id }) => id)).toEqual(["2"]);
    expect(report).toMatchObject({ rowsWritten: 2, rowsRejected: 3 });
  });

  test.each([
    [{ links: { "order/@net": "net" } }, {}, "GENERATE_BAD_LINK", "no one value"],
    [
      { links: { "order/line": "to" } },
      { source: "no,to\n1,x\n" },
      "GENERATE_UNKNOWN_COLUMN",
      '"main.to" or "lines.to"',
    ],
    [
      { links: { "order/line": "net" } },
      { parent: undefined, on: undefined },
      "GENERATE_BAD_GROUPING",
      "tables.lines.parent",
    ],
    [{}, { on: "number" }, "GENERATE_UNKNOWN_COLUMN", "joined on"],
    [{}, { parent: "lines" }, "OPTION_INVALID", "each other's parents"],
    [{}, { source: undefined }, "OPTION_INVALID", "not a workbook, zip or folder"],
  ])("%j with %j is refused", async (more, own, code, cause) => {
    await expect(unbound(orders, withLines(LINES, more, own))).rejects.toMatchObject({
      code,
      reason: expect.stringContaining(cause),
    });
  });
});

describe("a lookup", () => {
  const options = (people, more) => ({
    root: "r",
    rowElement: "row",
    links: { "row/@n": "n", "row/@name": "people.name", row: "city" },
    tables: {
      people: { source: people, parent: "main", on: { id: "who" } },
      places: { source: "zip,city\n1,Bonn\n", parent: "people", on: "zip" },
    },
    ...more,
  });
  const people = "id,name,zip\na,Ada,1\nb,Bo,\na,Ada,1\n";

  test("adds its columns and its own lookup's, and a blank key adds blanks", async () => {
    const { xml, report } = await unbound("n,who\n1,a\n2,b\n3,\n", options(people));
    expect(xml).toBe('<r><row n="1" name="Ada">Bonn</row><row n="2" name="Bo"/><row n="3"/></r>');
    expect(codesOf(report)).toEqual([]);
  });

  test("comes before the filter, and fails no row that is left out", async () => {
    const { xml } = await unbound(
      "n,who\n1,a\n2,b\n3,nobody\n",
      options(people, { filter: 'IF([n] < 3, [name] = "Bo", FALSE)' }),
    );
    expect(xml).toBe('<r><row n="2" name="Bo"/></r>');
  });

  test.each([
    ["c", people, "GENERATE_NO_MATCH"],
    ["a", `${people}a,Al,1\n`, "GENERATE_TWO_MATCHES"],
  ])("the key %s needs exactly one row", async (who, rows, code) => {
    await expect(unbound(`n,who\n1,${who}\n`, options(rows))).rejects.toMatchObject({ code, line: 2 });
  });
});

test("tables side by side are written in the document's order, under the main table's root", async () => {
  const { xml } = await unbound("year,no\n2027,1\n2027,2\n", {
    root: "books",
    rowElement: "accounts/a",
    links: {
      "@year": "year",
      "head/count": { count: "entries/e" },
      "head/sum": { sum: "n" },
      "entries/e": "n",
      "accounts/a": "no",
    },
    tables: { entries: { source: "n\n5\n6\n", rowElement: "entries/e" } },
  });
  expect(xml).toBe(
    '<books year="2027"><head><count>2</count><sum>11</sum></head><entries><e>5</e><e>6</e></entries><accounts><a>1</a><a>2</a></accounts></books>',
  );
});

describe("a doubt about a further table", () => {
  const rows = [
    ["no", "net"],
    [1, 1],
    [2, 2],
    [1, 3],
    ["Source: the till", ""],
  ];
  const noted = rows.map((row) => `${row.join()}\n`).join("");

  test("has remedies for that table alone, also on the command line", async () => {
    const error = await failureOf(convert(orders, withLines(named("lines.csv", noted))).text());
    expect(error).toMatchObject({ file: "lines.csv", line: 5 });
    expect(error.remedies).toContainEqual(expect.objectContaining({ option: "tables.lines.footerRows", value: 1 }));

    const cwd = folderWith({
      "orders.csv": orders,
      "lines.csv": noted,
      "c.json": JSON.stringify(withLines("lines.csv")),
    });
    const args = ["convert", "orders.csv", "--config", "c.json"];
    const [, flag, value] = /(--tables) '([^']*footerRows[^']*)'/.exec(rowtree(args, { cwd }).stderr);
    expect(rowtree([...args, flag, value], { cwd }).stdout).toContain(JOINED);
  });

  test("names its sheet", async () => {
    const sheets = { main: rowsOf(["no", "to", "fee"], [1, "Ada", 5], [2, "Bo", 7]), lines: rowsOf(...rows) };
    const error = await failureOf(convert(named("a.xlsx", await workbookOf({ sheets })), withLines(undefined)).text());
    expect(error.message).toMatch(/^a\.xlsx, line 5: in the sheet "lines", .*`tables\.lines\.footerRows: 1`/);
  });
});
