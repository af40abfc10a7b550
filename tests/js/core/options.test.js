import { expect, test } from "@jest/globals";
import { csvToXml } from "rowtree";
import { failureOf } from "../support/index.js";

test.each([
  [{ delimeter: ";" }, "`delimeter` is not an option; did you mean `delimiter`?"],
  [{ HEADERROWS: 1 }, "`HEADERROWS` is not an option; did you mean `headerRows`?"],
  [{ layout: "record" }, '`layout` must be one of cells, records, schema, not "record"; did you mean "records"?'],
  [{ trim: "yes" }, '`trim` must be boolean, not "yes"'],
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
