import { expect, test } from "@jest/globals";
import { csvToXml, describeOptions, FileNames, optionsOf } from "rowtree";
import { failureOf } from "../support/index.js";

test.each([
  [{ delimeter: ";" }, "`delimeter` is not an option; `delimiter` may be meant"],
  [{ HEADERROWS: 1 }, "`HEADERROWS` is not an option; `headerRows` may be meant"],
  [{ header: true }, "`header` is not an option; `headerRows` may be meant"],
  [{ dynamicTyping: true }, "`dynamicTyping` is not an option"],
  [{ fields: [{ name: "a", tpye: "date" }] }, "`fields[0].tpye` is not an option; `fields[0].type` may be meant"],
  [{ links: { a: { constant: 1 } } }, expect.stringMatching(/^`links.a.constant` is none of value, .*sum, count/)],
  [{ layout: "table" }, '`layout` must be one of cells, records, mapped, schema, not "table"'],
  [
    { layout: "record" },
    '`layout` must be one of cells, records, mapped, schema, not "record"; did you mean "records"?',
  ],
  [{ trim: "yes" }, '`trim` must be true or false, not "yes"'],
  [{ footerRows: -1 }, "`footerRows` must be a whole number from 0, not -1"],
  [{ indent: 1.5 }, "`indent` must be a whole number from 0 to 16, not 1.5"],
  [{ quote: "''" }, "`quote` must be one character, and no line break"],
  [{ delimiter: "" }, "`delimiter` must be 1 to 100 characters, with no line break"],
  [{ encoding: "utf-9" }, '`encoding` must be an encoding such as utf-8, utf-16le or windows-1252, not "utf-9"'],
  [{ version: 2 }, "`version` must be 1, not 2; a higher version needs a newer rowtree"],
  ["records", 'the options must be an object, not "records"'],
])("%j is refused", async (options, message) => {
  const conversion = csvToXml("a", options);
  const error = await failureOf(conversion.text());
  expect([error.message, error.code]).toEqual([message, expect.stringMatching(/^OPTION_/)]);
  expect(await conversion.report).toMatchObject({ status: "failed", error });
});

test("version 1, undefined values and limits beyond the wasm's reach are accepted", async () => {
  const options = { version: 1, delimiter: undefined, maxRecordBytes: 2 ** 40, footerRows: 0 };
  expect(await csvToXml("a", options).text()).toBe(await csvToXml("a").text());
});

test("optionsOf names a function's options, or those of one layout", () => {
  expect(optionsOf("csvToXml")).toEqual(expect.arrayContaining(["delimiter", "rootName", "links"]));
  const records = optionsOf("csvToXml", { layout: "records" });
  expect(["delimiter", "rootName", "links"].filter((name) => records.includes(name))).toEqual([
    "delimiter",
    "rootName",
  ]);
});

test("describeOptions gives the kind, choices, default and help of each option", () => {
  expect(describeOptions("xmlToCsv").lineEnding).toEqual({
    kind: "choice",
    choices: ["crlf", "lf"],
    default: "crlf",
    help: "The output's line ending.",
  });
  const { trim, footerRows, quote, nullValues, fields, indent } = describeOptions("csvToXml");
  expect([trim, footerRows, quote, nullValues, fields, indent].map((each) => [each.kind, each.default])).toEqual([
    ["boolean", undefined],
    ["number", 0],
    ["text", undefined],
    ["list", undefined],
    ["other", undefined],
    ["other", false],
  ]);
});

test("FileNames makes any text a safe name of its own", () => {
  const names = new FileNames();
  const taken = ["../up", "a", "A", "a_2", "con", ""].map((wanted) => names.take(wanted, ".xml"));
  expect(taken).toEqual(["_._up.xml", "a.xml", "A_2.xml", "a_2_2.xml", "_con.xml", "_.xml"]);
});
