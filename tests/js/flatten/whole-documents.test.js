// The record rule, the values around the records, and the values in them that are not plain fields.
import { describe, expect, test } from "@jest/globals";
import { inspectXml, readXml, xmlToCsv } from "rowtree";
import { folderWith, inChunks, rowtree } from "../support/index.js";
import { convert, convertOnce, failure, linesOf, times } from "./converting.js";

const points = (count, from = 0) => times(count, (at) => `<pt x="${from + at}" y="0"/>`);
const objectsOf = (xml, options) => readXml(inChunks(xml), options).toArray();

describe("the record", () => {
  test.each([
    ["the list with the most values", `<a><n>1</n><n>2</n><n>3</n><b>${points(2)}</b></a>`, "/a/b/pt"],
    ["the items of a wrapper", `<a>${times(2, (at) => `<g n="${at}">${points(10)}</g>`)}</a>`, "/a/g/pt"],
    ["a parent with values of its own", `<a>${times(2, (at) => `<g n="${at}">${points(9)}</g>`)}</a>`, "/a/g"],
    ["a list of single values stays in its wrapper", `<a>${times(2, () => "<g><n>1</n><n>2</n></g>")}</a>`, "/a/g"],
    ["like siblings", `<a><b t="1" u="2" v="3"/><c t="1" u="2"/><b t="1" u="2"/><c t="1" u="2"/></a>`, "/a/b,/a/c"],
    ["the root, beside a small list", `<a>${times(5, (at) => `<f${at}>x</f${at}>`)}<n>1</n><n>2</n></a>`, "/a"],
    [
      "the root, if it is wide and has no long list",
      `<a>${times(250, (at) => `<f${at}>x</f${at}>`)}${points(2)}</a>`,
      "/a",
    ],
    ["no element of mixed content", `<a><p>x <b>1</b> y <b>2</b> z <b>3</b></p></a>`, "/a"],
    ["single values that take turns", "<d><k>a</k><s>1</s><k>b</k><t/><k>c</k><s>2</s></d>", "/d/k,/d/s,/d/t"],
    ["a list with a stray character", `<a>,${points(3)}</a>`, "/a/pt"],
  ])("is %s", async (_, xml, nodePath) => {
    expect((await convertOnce(xml)).report.detected.nodePath).toBe(nodePath);
  });

  test("is the one that the given paths fit", async () => {
    const xml = `<a>${times(2, (at) => `<g n="${at}">${points(10)}</g>`)}</a>`;
    expect(await linesOf(xml, { columns: ["@n"] })).toEqual(["n", "0", "1"]);
    expect((await convertOnce(xml, { explode: "pt" })).report.detected.nodePath).toBe("/a/g");
  });

  test("has its name and its text in two columns, where single values take turns", async () => {
    expect(await linesOf("<d><k>a</k><s>1</s><k>b</k><s>2</s></d>")).toEqual(["name(),.", "k,a", "s,1", "k,b", "s,2"]);
  });

  test("is missing from an empty list", async () => {
    expect(await linesOf("<export><orders/></export>")).toEqual([]);
    expect(await objectsOf("<orders/>")).toEqual([]);
  });
});

describe("values outside the records", () => {
  const days = `<a><day n="1">${points(30)}<sum>30</sum></day><day n="2"/><day n="3">${points(30, 30)}</day><end>z</end></a>`;

  test("go to their own ancestor's rows, and an ancestor without records gets a row", async () => {
    const lines = await linesOf(days);
    expect([lines[0], ...lines.slice(30, 33)]).toEqual([
      "x,y,/a/day/@n,/a/day/sum,/a/end",
      "29,0,1,30,z",
      ",,2,,z",
      "30,0,3,,z",
    ]);
  });

  test("are properties of objects, which overrides can type and rename", async () => {
    const objects = await objectsOf(days, { overrides: { "/a/day/@n": { type: "integer", name: "day" } } });
    expect(objects.slice(29, 31)).toEqual([
      { "@x": "29", "@y": "0", day: 1, "/a/day/sum": "30", "/a/end": "z" },
      { day: 2, "/a/end": "z" },
    ]);
  });

  test("pass through the stages, which read the rows again", async () => {
    const options = { types: "detect", sampleRows: "all", filter: "[x] = 0" };
    expect((await linesOf(days, options))[1]).toBe("0,0,1,30,z");
  });

  test("stay with their file, and share columns across namespaces", async () => {
    const file = (version) => `<a xmlns="urn:${version}">${points(2)}<sum>${version}</sum></a>`;
    const { csv } = await convertOnce([file(1), file(2)]);
    expect(csv).toBe("x,y,/a/sum\r\n0,0,1\r\n1,0,1\r\n0,0,2\r\n1,0,2\r\n");
  });

  test("are added to a chosen record and chosen columns on request", async () => {
    const xml = "<a><n>1</n><n>2</n><r>x</r><sum>9</sum></a>";
    const options = { nodePath: "//r", columns: { R: ".", Sum: "../sum" }, outsideValues: true };
    expect(await linesOf(xml, options)).toEqual(["R,Sum,/a/n[1],/a/n[2]", "x,9,1,2"]);
  });

  test("are in an inspection's preview", async () => {
    const [candidate] = (await inspectXml(days)).candidates;
    expect([candidate.outsideValues, candidate.preview[0]]).toEqual([true, ["0", "0", "1", "30", "z"]]);
  });

  test("come again from the report, and from a saved config that stops at a new value", async () => {
    const { csv, report } = await convertOnce(days);
    expect((await convertOnce(days, { ...report.detected, columns: report.columns })).csv).toBe(csv);
    const cwd = folderWith({ "1.xml": `<a>${points(2)}<sum>2</sum></a>`, "2.xml": `<a>${points(2)}<fee>1</fee></a>` });
    const first = rowtree(["xml-to-csv", "1.xml", "--save-definition", "c.json"], { cwd });
    expect(rowtree(["xml-to-csv", "1.xml", "--config", "c.json"], { cwd }).stdout).toBe(first.stdout);
    expect(rowtree(["xml-to-csv", "2.xml", "--config", "c.json"], { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("/a/fee"),
    });
  });
});

describe("in a record", () => {
  test("a flag shows an empty element that no attribute shows, unless it has a type", async () => {
    const xml = `<a><r n="1"><s/><d/></r><r n="2"><s why="slow"/></r><r n="3"/></a>`;
    expect(await linesOf(xml, { overrides: { d: { type: "decimal" } } })).toEqual([
      "n,s,d,s/@why",
      "1,true,,",
      "2,true,,slow",
      "3,,,",
    ]);
    const columns = [{ heading: "s", path: "s", holds: "flag" }];
    expect(await linesOf(xml, { nodePath: "//r", columns })).toEqual(["s", "true", "true", '""']);
  });

  test.each([
    ["On <i>thin</i> ice", {}, "On thin ice"],
    ["H<b>e</b>llo", {}, "Hello"],
    ["10<sup>5</sup> &lt; x", {}, "10<sup>5</sup> &lt; x"],
    ['<a href="x">A</a> b', {}, '<a href="x">A</a> b'],
    ["a<br/>b", {}, "a<br/>b"],
    ["10<cur>EUR</cur>", {}, "10<cur>EUR</cur>"],
    ["10<sup>5</sup>", { mixedContent: "text" }, "105"],
    ["On <i>ice</i>", { mixedContent: "xml" }, "On <i>ice</i>"],
  ])("mixed content %s with %j gives %s", async (content, options, value) => {
    const xml = `<a><t>${content}</t><r><t>${content}</t></r></a>`;
    const some = { nodePath: "//r", ...options };
    expect(await objectsOf(xml, { ...some, outsideValues: true })).toEqual([{ t: value, "/a/t": value }]);
    expect(await objectsOf(xml, { ...some, columns: { t: "t", up: "../t" } })).toEqual([{ t: value, up: value }]);
  });

  test("a column of XML escapes plain text too", async () => {
    const xml = "<a><r><t>R&amp;D</t></r><r><t>x <b>y</b></t></r></a>";
    expect((await linesOf(xml, { mixedContent: "xml" }))[1]).toBe("R&amp;D,");
  });

  test("stray text stands alone, also when the document is read once", async () => {
    const to = (gap) => `<r><to><n>A</n>${gap}<z>1</z></to></r>`;
    const xml = `<a>${to("")}${to("")}${to(" ,\n")}</a>`;
    expect(await linesOf(xml)).toEqual(["to,to/n,to/z", ",A,1", ",A,1", '",",A,1']);
    expect((await objectsOf(xml, { nodePath: "//r", arrays: [] }))[2]).toEqual({
      to: { n: "A", z: "1", "#text": "," },
    });
  });

  test("a value is quoted wherever its column joins values", async () => {
    const xml = `<a><r><t>x|y</t><u>x|y</u></r><r><t>"q"</t><t>z</t></r></a>`;
    expect(await objectsOf(xml, { optionalColumns: [] })).toEqual([
      { t: '"x|y"', u: "x|y" },
      { t: '"""q"""|z', u: "" },
    ]);
  });

  test("nested records get rows in document order, with their parents' values", async () => {
    const xml = `<a><c id="1"><c id="2"><c id="3"/></c><n>x</n></c><c id="4"/></a>`;
    const columns = { id: "@id", parent: "../@id", n: "n" };
    expect(await linesOf(xml, { nodePath: "//c", columns, nested: "rows" })).toEqual([
      "id,parent,n",
      "1,,x",
      "2,1,",
      "3,2,",
      "4,,",
    ]);
    expect(await linesOf(xml, { nodePath: "//c", nested: "rows" })).toEqual(["id,n", "1,x", "2,", "3,", "4,"]);
  });

  test("a record inside a late one stops the run, and a field of its name does not", async () => {
    const plain = times(30_000, () => "<c><id>1</id><c>x</c></c>");
    const options = { nodePath: "//c", columns: ["id"] };
    expect((await convertOnce(`<a>${plain}</a>`, options)).codes).toEqual([]);
    expect((await failure(`<a>${plain}<c><c><id>2</id></c></c></a>`, options)).code).toBe("XML_NESTED_RECORDS");
  });
});

describe("a path that matches nothing", () => {
  const balance = "<Bal><Cd>x</Cd><Amt>1</Amt></Bal>";

  test.each([
    ["<orders/>", "//order"],
    [`<Stmt><Id>1</Id><Acct><Ctry>DE</Ctry></Acct>${balance}${balance}</Stmt>`, "//Ntry"],
    [`<a>${points(3)}</a>`, "//pt[@x='9']"],
  ])("is fine in %s", async (xml, nodePath) => {
    expect((await convert(xml, { nodePath })).codes).toEqual(["XML_PATH_UNMATCHED"]);
  });

  test.each([
    ["Price", "price"],
    ["id", "@id"],
    ["city", "to/city"],
    ["r/price", "price"],
    ["sku", "g:sku"],
  ])("as the column %s, leads to %s", async (path, meant) => {
    const xml = `<a xmlns:g="urn:g"><r id="1"><price>1</price><to><city>x</city></to><g:sku>1</g:sku></r></a>`;
    const { remedies } = await failure(xml, { nodePath: "//r", columns: { x: path } });
    expect(remedies[0].value).toEqual([{ heading: "x", path: meant }]);
  });

  test.each(["phone2", "from/city", "phone1[2]", "mane"])("as the column %s, is a note", async (path) => {
    const xml = "<a><r><phone1>1</phone1><to><city>x</city></to><lane>1</lane></r></a>";
    expect((await convert(xml, { nodePath: "//r", columns: ["lane", path] })).codes).toEqual(["XML_PATH_UNMATCHED"]);
  });
});

test("a bare name in ignorePaths spares another vocabulary", async () => {
  const xml = `<a xmlns:g="urn:g"><r><id>1</id><g:id>2</g:id><g:to><g:id>3</g:id></g:to><n>4</n></r></a>`;
  const csvOf = (ignorePaths) => xmlToCsv(xml, { nodePath: "//r", ignorePaths }).text();
  expect(await csvOf("//id")).toBe("g:id,g:to,n\r\n2,,4\r\n");
  expect(await csvOf("//*:id")).toBe("g:to,n\r\n,4\r\n");
});
