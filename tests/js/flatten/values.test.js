import { describe, expect, test } from "@jest/globals";
import { xmlToCsv } from "rowtree";
import { convert, convertOnce, failure, linesOf, parseCsv, warningOf } from "./converting.js";

const tableOf = (records, options, codes) => linesOf(`<a>${records}</a>`, { nodePath: "/a/r", ...options }, codes);

describe("a value", () => {
  test.each([
    ["keeps its digits", "00420", "00420"],
    ["keeps its spaces", "  x \n y ", "  x \n y "],
    ["may be only spaces", "  ", "  "],
    ["is decoded once", "&amp;lt; &#233;&#x1F98A;", "&lt; é🦊"],
    ["runs through CDATA and comments", "a<![CDATA[<&amp;]]]]><!-- no -->b<?no?>c", "a<&amp;]]bc"],
    ["has the line ends that XML gives it", "a\r\nb\rc&#13;", "a\nb\nc\r"],
    ["holds all of mixed content", "a <b>bold <i>b</i></b> c", "a bold b c"],
  ])("%s", async (_, content, value) => {
    const { csv } = await convert(`<r><v>${content}</v></r>`);
    expect(parseCsv(csv).map(([first]) => first)).toEqual(["v", value]);
  });

  test("is all the text of a chosen element, unless other columns hold that", async () => {
    const record = "<r><p><b>1</b><c>2</c></p></r>";
    expect(await tableOf(record, { columns: "p" })).toEqual(["p", "12"]);
    expect(await tableOf(record, { columns: "p,p/b" })).toEqual(["p,p/b", ",1"]);
  });

  test("is hidden with an element above it", async () => {
    const record = '<r><id>1</id><card no="4"><pin>1</pin></card><card><pin>2</pin></card></r>';
    for (const repeated of ["join", "columns"])
      expect(await tableOf(record, { repeated, overrides: { card: { import: false } } })).toEqual(["id", "1"]);
  });

  test("loses what is ignored inside it", async () => {
    expect(await tableOf("<r><p>a<x>1<x>2</x></x>b</p></r>", { ignorePaths: ["//x"] })).toEqual(["p", "ab"]);
  });
});

describe("repeats", () => {
  const order = '<r n="1"><l><s>x</s></l><t>a</t><l><s>y</s><q>2</q></l><t>b</t></r><r n="2"/>';
  const nested = '<r><l n="1"><s>a</s><s>b</s></l><l n="2"/><l n="3"><s>c</s></l></r>';

  test("are joined, with a blank for each instance that lacks the value", async () => {
    expect(await tableOf(order)).toEqual(["n,l/s,t,l/q", "1,x|y,a|b,|2", "2,,,"]);
    expect((await tableOf(order, { joinWith: " / " }))[1]).toBe("1,x / y,a / b, / 2");
  });

  test("are numbered, an instance's columns together", async () => {
    expect(await tableOf(order, { repeated: "columns" })).toEqual([
      "n,l[1]/s,l[1]/q,l[2]/s,l[2]/q,t[1],t[2]",
      "1,x,,y,2,a,b",
      "2,,,,,,",
    ]);
    expect(await tableOf(order, { repeated: "columns", columns: { Tag: "t" } })).toEqual(["Tag[1],Tag[2]", "a,b", ","]);
  });

  test("are exploded, and a record without any keeps its row", async () => {
    const { csv, report } = await convert(`<a>${order}</a>`, { explode: "l" });
    expect(csv).toBe("n,l/s,t,l/q\r\n1,x,a|b,\r\n1,y,a|b,2\r\n2,,,\r\n");
    expect(report).toMatchObject({ rowsRead: 2, rowsWritten: 3 });
  });

  test("are exploded at any depth, each row with its own parent's values", async () => {
    expect(await tableOf(nested, { explode: "l/s" })).toEqual(["l/@n,l/s", "1,a", "1,b", "2,", "3,c"]);
    expect(await tableOf(nested, { explode: "l" })).toEqual(["l/@n,l/s", "1,a|b", "2,", "3,c"]);
    expect(await tableOf(nested, { explode: "l", repeated: "columns" })).toEqual([
      "l/@n,l/s[1],l/s[2]",
      "1,a,b",
      "2,,",
      "3,c,",
    ]);
  });

  test("can be picked by position, whichever is exploded", async () => {
    expect(await tableOf(nested, { explode: "l", columns: "l/@n,l[1]/s[2]" })).toEqual([
      "l/@n,l[1]/s[2]",
      "1,b",
      "2,b",
      "3,b",
    ]);
  });

  test("within repeats are in brackets, one pair for each parent", async () => {
    const codes = ["XML_NESTED_REPEATS"];
    const [oneParent, twoParents] = ["<r><l><s>a</s><s>b</s></l></r>", "<r><l><s>a</s></l><l><s>b</s></l></r>"];
    expect(await tableOf(nested + oneParent + twoParents, {}, codes)).toEqual([
      "l/@n,l/s",
      "1|2|3,[a|b]||[c]",
      ",[a|b]",
      "|,a|b",
    ]);
    expect(await tableOf(nested, { columns: "l/s" }, codes)).toEqual(["l/s", "[a|b]||[c]"]);
    expect(await tableOf(nested, { columns: "l/s", joinWith: " " }, codes)).toEqual(["l/s", "a b  c"]);
    expect(await tableOf(nested.replace(">a<", ">[a<"), { columns: "l/s" }, codes)).toEqual([
      "l/s",
      '"[""[a""|b]||[c]"',
    ]);
  });

  test("within repeats give way to a fallback if all are blank", async () => {
    const record = "<r><l><s/><s/></l><l/><t>x</t></r>";
    expect(await tableOf(record, { columns: { v: ["l/s", "t"] } }, ["XML_NESTED_REPEATS"])).toEqual(["v", "x"]);
  });

  test("within repeats get a note when they are joined", async () => {
    const warning = await warningOf(`<a>\n${nested}</a>`, { nodePath: "//r" });
    expect(warning).toMatchObject({ code: "XML_NESTED_REPEATS", line: 2, message: expect.stringContaining('"l/s"') });
  });

  test("are quoted when a value of their column holds `joinWith`, even in another record", async () => {
    const xml = "<a><r><t>a</t><t>b</t><u>p|q</u></r>\n<r><t>c|d</t></r></a>";
    expect(await linesOf(xml)).toEqual(["t,u", "a|b,p|q", '"""c|d""",']);
    expect(await linesOf(xml, { joinWith: "|+" })).toEqual(["t,u", "a|+b,p|q", "c|d,"]);
  });

  test("are quoted when a value runs into `joinWith`", async () => {
    const record = "<r><t>a|</t><t>b</t></r>";
    expect(await tableOf(record, { joinWith: "||" })).toEqual(["t", '"""a|""||b"']);
    expect(await tableOf(record, { joinWith: "|+" })).toEqual(["t", "a||+b"]);
  });
});

describe("the CSV", () => {
  const csvOf = async (value, options) => (await convert(`<r><v>${value}</v><w>1</w></r>`, options)).csv;

  test("quotes only what needs it", async () => {
    expect(await csvOf('a "b", c')).toBe('v,w\r\n"a ""b"", c",1\r\n');
    expect(await csvOf("a,b", { delimiter: "\\t", lineEnding: "lf" })).toBe("v\tw\na,b\t1\n");
    expect(await csvOf("a:", { delimiter: "::" })).toBe('v::w\r\n"a:"::1\r\n');
  });

  test("finds a delimiter at any place in a long cell", async () => {
    const values = Array.from({ length: 50 }, (_, at) => `${"x".repeat(at)},${"y".repeat(49 - at)}`);
    const { csv } = await convert(`<a>${values.map((value) => `<r>${value}</r>`).join("")}</a>`);
    expect(parseCsv(csv).flat()).toEqual(["r", ...values]);
  });

  test("has no blank line for an empty row of one column", async () => {
    expect(await tableOf("<r/><r> </r>")).toEqual(["r", '""', '" "']);
  });

  test("starts with a byte order mark on request", async () => {
    expect(await csvOf("é", { bom: true })).toBe("\uFEFFv,w\r\né,1\r\n");
  });

  test.each(["=1+2", "+A1", "-2+3", "@home", " =1", "\tx", "＝1", "-1e+"])("guards %j", async (value) => {
    const { csv, report, codes } = await convert(`<r>${value}</r>`);
    expect([parseCsv(csv)[1], report.cellsGuarded, codes]).toEqual([[`'${value}`], 1, ["CELLS_GUARDED"]]);
    expect(parseCsv((await convert(`<r>${value}</r>`, { escapeFormulas: false })).csv)[1]).toEqual([value]);
  });

  test.each(["-18.50", "+4", "-1,5", "-1.2E-7", "-", "a=b", "#1"])("does not guard %j", async (value) => {
    const { csv, codes } = await convert(`<r>${value}</r>`);
    expect([parseCsv(csv)[1], codes]).toEqual([[value], []]);
  });

  test("guards a heading", async () => {
    expect(await tableOf("<r>1</r>", { columns: { "=x": "." } }, ["CELLS_GUARDED"])).toEqual(["'=x", "1"]);
  });

  test("is named after its input", () => {
    expect(xmlToCsv({ name: "stock.xml", data: "<a/>" }).fileName).toBe("stock.csv");
  });

  test.each([{ delimiter: '"' }, { joinWith: "" }, { columns: [] }, { columns: '{"a":' }])(
    "refuses %j",
    async (options) => {
      const error = await failure("<a/>", options);
      expect(error.code).toBe("OPTION_INVALID");
      expect(error.message).toContain(Object.keys(options)[0]);
    },
  );
});

describe("the input", () => {
  test("is decoded as it declares", async () => {
    const xml = Buffer.from('<?xml version="1.0" encoding="ISO-8859-1"?><r>Coração</r>', "latin1");
    expect((await convertOnce(xml)).csv).toBe("r\r\nCoração\r\n");
  });

  test.each([{}, { nodePath: "//trip", columns: "to" }])(
    "is refused when it is cut short, with %j",
    async (options) => {
      const error = await failure("<trips>\n<trip><to>Holm</to></trip>", options);
      expect(error.code).toMatch(/^XML_/);
      expect(error.message).toContain("trips");
    },
  );

  test("gives rows before it ends when the record and the columns are chosen", async () => {
    async function* endless() {
      yield Buffer.from("<a>");
      for (;;) yield Buffer.from("<r>1</r>".repeat(1000));
    }
    let csv = "";
    for await (const chunk of xmlToCsv(endless(), { nodePath: "/a/r", columns: { n: "." } })) {
      csv += Buffer.from(chunk).toString();
      if (csv.length > 9) break;
    }
    expect(csv.slice(0, 9)).toBe("n\r\n1\r\n1\r\n");
  });
});
