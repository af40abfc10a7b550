// Where converters commonly go wrong, with xmllint as the judge of what a reader gets.
import { expect, test } from "@jest/globals";
import { csvToXml } from "rowtree";
import { failureOf, xmllint } from "../support/index.js";

const records = { layout: "records" };

test.each([
  ["]]> several times", "m[i[0]]>1 or m[j[2]]>3", {}, "string(//C)", "m[i[0]]>1 or m[j[2]]>3"],
  ["a CDATA section as text", "<![CDATA[raw]]>", {}, "string(//C)", "<![CDATA[raw]]>"],
  ["what looks like a reference", "oil &lt; R&D; &#65;", {}, "string(//C)", "oil &lt; R&D; &#65;"],
  ["control characters", "ke\u0007y\u0000\u001B\tring", {}, "string(//C)", "key\tring"],
  ["a zero after an empty cell", "moss,,0", {}, 'concat(count(//C), " ", //C[@j=3])', "2 0"],
  ["empty cells on request", "p,,r\n,,\n", { allowEmpty: true }, 'concat(count(//C), " ", //R[2]/@i)', "6 2"],
  ["another quote", "'o''clock|noon'|z", { delimiter: "|", quote: "'" }, "string(//C)", "o'clock|noon"],
  ["carriage returns", 'id,note\r\n1,"up\r\nand\raway"', records, "string(//note)", "up\r\nand\raway"],
  ["headings beyond ASCII", "Größe,вес,名前\n1,2,3", records, "concat(//Größe, //вес, //名前)", "123"],
  ["headings that are no names", "Lot No.,3rd try,m/s (top)\nq,r,s", records, "concat(count(//row/*), //row)", "3qrs"],
])("keeps %s", async (_, csv, options, xpath, expected) => {
  const xml = await csvToXml(csv, { delimiter: ",", ...options }).text();
  expect(xmllint(xml, "--xpath", xpath)).toBe(`${expected}\n`);
});

test("a document of several files has the given name, and escapes theirs", async () => {
  const files = [{ name: "r&d.csv", data: "1,2\n" }];
  expect([csvToXml(files).fileName, csvToXml(files, { fileName: "all.xml" }).fileName]).toEqual([
    "file.xml",
    "all.xml",
  ]);
  expect(xmllint(await csvToXml(files).text(), "--xpath", "string(//File-Name)")).toBe("r&d.csv\n");
});

test("a misspelt option names the right one", async () => {
  const error = await failureOf(csvToXml("a\n", { alowEmpty: true }).text());
  expect(error).toMatchObject({ code: "OPTION_UNKNOWN", message: expect.stringContaining("allowEmpty") });
});

test("an option of another layout is refused, or in a saved config gets a warning, that names that layout", async () => {
  const refusal = { code: "OPTION_INVALID", subject: "rootName", remedies: [{ option: "layout", value: "records" }] };
  await expect(csvToXml("a\n", { rootName: "list" }).text()).rejects.toMatchObject(refusal);
  const conversion = csvToXml("a\n", { version: 1, rootName: "list" });
  await conversion.text();
  const warning = { code: "OPTION_UNUSED", subject: "rootName", remedies: [{ option: "layout", value: "records" }] };
  expect((await conversion.report).log[0]).toMatchObject(warning);
});
