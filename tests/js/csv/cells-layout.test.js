import { describe, expect, test } from "@jest/globals";
import { csvToXml } from "rowtree";
import { fromFile } from "rowtree/node";
import { readCells } from "../support/cells.js";
import { failureOf, inChunks, xmllint } from "../support/index.js";

const file = (name, rows) => `<File><File-Name>${name}</File-Name><Rows>${rows}</Rows></File>`;
const whole = (...files) => `<Csv-To-Xml>${files.join("")}</Csv-To-Xml>`;

test("numbers rows and cells, leaves out empty cells, and escapes only markup", async () => {
  const conversion = csvToXml(new File(['0;;"<é ""&amp;"" ]]>"\r\n;;\r\n\'x\'\r\n'], "a&b.v2.csv"));
  expect(await conversion.text()).toBe(
    whole(
      file(
        "a&amp;b.v2.csv",
        '<R i="1"><C j="1">0</C><C j="3">&lt;é "&amp;amp;" ]]&gt;</C></R><R i="2"></R><R i="3"><C j="1">\'x\'</C></R>',
      ),
    ),
  );
  expect(conversion.fileName).toBe("a&b.v2.xml");
});

test("an empty file has empty Rows", async () => {
  expect(await csvToXml("").text()).toBe(whole(file("input", "")));
});

test("row and cell numbers are right past each power of ten", async () => {
  const xml = await csvToXml(`${"x\n".repeat(1001)}${",".repeat(10_000)}y\n`, { delimiter: "," }).text();
  const numbers = Array.from(xml.matchAll(/<R i="(\d+)">/g), (match) => Number(match[1]));
  expect(numbers).toEqual(Array.from({ length: 1002 }, (_, at) => at + 1));
  expect(xml).toContain('<C j="10001">y</C>');
});

test.each([
  ["a short cell", ""],
  ["a huge cell", "z".repeat(300_000)],
])("characters that XML forbids are removed from %s, counted and reported", async (_, padding) => {
  const { rows, report, warnings } = await readCells(`a\0b\u001Fc\uFFFE\uFFFF\uFFFD\uD800,"\t\r\n${padding}"\n`, {
    delimiter: ",",
  });
  expect(rows).toEqual([["abc\uFFFD", `\t\r\n${padding}`]]);
  expect([report.charactersRemoved, warnings]).toEqual([5, ["CHARACTERS_REMOVED"]]);
});

test("indents and escapes quotes on request", async () => {
  const xml = await csvToXml("a\"',\n,\n", { indent: "tab", escapeQuotes: true }).text();
  expect(xml.split("\n")).toEqual([
    "<Csv-To-Xml>",
    "\t<File>",
    "\t\t<File-Name>input</File-Name>",
    "\t\t<Rows>",
    '\t\t\t<R i="1">',
    '\t\t\t\t<C j="1">a&quot;&apos;</C>',
    "\t\t\t</R>",
    '\t\t\t<R i="2"></R>',
    "\t\t</Rows>",
    "\t</File>",
    "</Csv-To-Xml>",
    "",
  ]);
});

describe("many files", () => {
  const row = (text) => `<R i="1"><C j="1">${text}</C><C j="2">2</C></R>`;

  test("each has its own dialect, and a bad one stops no other", async () => {
    const warnings = [];
    const sources = [
      new File(["a;2\n"], "a.csv"),
      { name: "late.csv", data: inChunks('x,y\n"z') },
      new File([Uint8Array.of(0x61, 0xe9, 0x0a)], "latin.csv"),
      { name: "b.csv", data: "b|2" },
    ];
    const conversion = csvToXml(sources, { onWarning: (entry) => warnings.push([entry.file, entry.code, entry.line]) });
    const xml = await conversion.text();
    expect(xml).toBe(
      whole(file("a.csv", row("a")), file("late.csv", ""), file("latin.csv", ""), file("b.csv", row("b"))),
    );
    const report = await conversion.report;
    expect(report).toMatchObject({
      status: "done",
      allFilesTransformed: false,
      rowsWritten: 2,
      bytesWritten: xml.length,
    });
    expect(report.files.map(({ status }) => status)).toEqual(["done", "failed", "failed", "done"]);
    expect(warnings).toEqual([
      ["late.csv", "CSV_UNCLOSED_QUOTE", 2],
      ["latin.csv", "SOURCE_ENCODING", 1],
    ]);
    expect(conversion.fileName).toBe("file.xml");
  });

  test("a large stream that fails on its last line leaves no row, and a good one is rejected from once", async () => {
    const body = "some text,2\n".repeat(150_000);
    const rejected = [];
    const conversion = csvToXml(
      [
        { name: "bad.csv", data: inChunks(`${body}"`, 50_000) },
        { name: "good.csv", data: inChunks(`"a"b,2\n${body}`, 50_000) },
      ],
      { onInvalidRow: "warn", onRejected: (each) => void rejected.push([each.file, each.line]) },
    );
    const counts = "concat(count(//File[1]//R), ' ', count(//File[2]//R))";
    expect(xmllint(await conversion.text(), "--xpath", counts).trim()).toBe("0 150000");
    expect(rejected).toEqual([["good.csv", 1]]);
    expect(await conversion.report).toMatchObject({ rowsWritten: 150_000, rowsRejected: 1 });
  });

  test("a source that cannot be read ends the conversion", async () => {
    const error = await failureOf(csvToXml(["a,b\n", fromFile("no-such.csv"), "c,d\n"]).text());
    expect(error.message).toBe("no-such.csv: cannot read it: no such file or directory");
  });

  test("an empty list is refused", async () => {
    expect((await failureOf(csvToXml([]).text())).code).toBe("SOURCE_INVALID");
  });
});
