// A source's format comes from its content, however that is cut into chunks.
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { readCsv, readXml, writeXlsx } from "rowtree";
import { failureOf, inChunks } from "../support/index.js";

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
const forms = (content) => [
  Buffer.from(content),
  inChunks(content),
  inChunks(gzipSync(content), 7),
  ...(typeof content === "string" ? [content, `\uFEFF${content}`, inChunks(utf16(content), 3)] : []),
];
const noise = Buffer.from(Array.from({ length: 2000 }, (_, at) => (at * 7919 + 131) % 251));

test.each([
  ["XML", '<?xml version="1.0"?>\n<shop><item>Lamp</item></shop>'],
  ["XML", "<shop>\t<item>\nLamp</item></shop>"],
  ["XML", "<table><row>1</row></table>"],
  ["XML", `<!-- ${"a, b > c\n".repeat(300)} --><a/>`],
  ["XML", "<größe>, 1</größe>"],
  ["JSON", '[{"id":1}]'],
  ["JSON", ' {"id": 1}\n{"id": 2}\n'],
  ["JSON", "[1, 2.5e3, true]"],
  ["JSON", '[\n  "a",\n  "b"\n]'],
  ["JSON", '["a","b"]\n["c","d"]'],
  ["JSON", "{}"],
  ["JSON", "[{id: 1}]"],
  ["JSON", '[{"id'],
  ["a web page", "<!doctype html><title>Log in</title>"],
  ["a web page", '<table border="1">\n<tr><td>1</td></tr></table>'],
  ["a PDF", Buffer.from("%PDF-2.0\n1 0 obj\n<< /Type /Catalog >>\n")],
  [
    "a .png file",
    Buffer.from("89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489" + "0000000a49444154", "hex"),
  ],
  ["a .parquet file", Buffer.from("PAR1\x15\x04\x15\x10\x15\x14L\x15\x02\x15\x00", "latin1")],
  ["binary data", noise],
])("%s is not read as CSV (%#)", async (name, content) => {
  for (const source of forms(content)) {
    const { code, message } = await failureOf(readCsv(source).toArray());
    expect([code, message]).toEqual(["SOURCE_FORMAT", expect.stringContaining(`this is ${name}`)]);
  }
});

test.each([
  ["[Order No]", "[Item]"],
  ["[1]", "[2]"],
  ["[true story]", "b"],
  ["{key}", "{value}"],
  ["<DATE>", "<OPEN>"],
  ["<Order No>", "Item"],
  ["<5 kg", ">5 kg"],
  ["BMI", "MZ"],
  ["% of sales", "é"],
])("the header %s,%s is CSV", async (first, second) => {
  for (const delimiter of [",", "\t"]) {
    for (const source of forms(`${first}${delimiter}${second}\n1${delimiter}2\n`))
      expect(await readCsv(source).toArray()).toEqual([{ [first]: "1", [second]: "2" }]);
  }
});

test("a stray control character does not make a text binary", async () => {
  const text = Buffer.from("BMI;Größe\n1;\x1a\n", "latin1");
  expect(await readCsv(text, { encoding: "latin1" }).toArray()).toEqual([{ BMI: "1", Größe: "\x1a" }]);
});

test("inputFormat overrules the content", async () => {
  expect(await readCsv("[1]\na\n", { inputFormat: "csv" }).toArray()).toEqual([{ "[1]": "a" }]);
  expect((await failureOf(readCsv("a\n1\n", { inputFormat: "xlsx" }).toArray())).message).toContain(
    "this is CSV, not an Excel",
  );
});

test("a gzipped workbook is read", async () => {
  const book = await (await writeXlsx([{ a: "x" }]).blob()).arrayBuffer();
  expect(await readCsv(gzipSync(book)).toArray()).toEqual([{ a: "x" }]);
});

describe("encodings", () => {
  test("ISO-8859-16 is read", async () => {
    expect(await readCsv(Buffer.from("a\n\xBA\n", "latin1"), { encoding: "ISO-8859-16" }).toArray()).toEqual([
      { a: "ș" },
    ]);
  });

  test("text that is declared as US-ASCII is read as UTF-8", async () => {
    const xml = Buffer.from('<?xml version="1.0" encoding="US-ASCII"?><s><i><n>Zoë</n></i></s>');
    expect(await readXml(xml, { nodePath: "//i" }).toArray()).toEqual([{ n: "Zoë" }]);
    const served = new Response("a\né\n", { headers: { "content-type": "text/csv; charset=us-ascii" } });
    expect(await readCsv(served).toArray()).toEqual([{ a: "é" }]);
  });
});

test("bytes that follow a text of 2²⁰+1 characters lose nothing", async () => {
  async function* mixed() {
    yield `a\n${"x".repeat(2 ** 20 - 2)}y`;
    yield Buffer.from("z\n");
  }
  expect((await readCsv(mixed()).toArray())[0].a.slice(-3)).toBe("xyz");
});

test.each(["uploads/3f9a1c0b7e", "/tmp/upload 1", "./orders", "C:\\Exports\\May", "orders.json"])(
  "%s is plainly a path",
  async (path) => {
    expect((await failureOf(readCsv(path).toArray())).message).toContain("fromFile");
  },
);

test.each([
  ["XML below other text", 2, 'Warning: deprecated call in feed.php\n<?xml version="1.0"?>\n<r>\n<e>1</e>\n</r>\n'],
  ["JSON inside a script", 1, "var data = [\n1\n];\n"],
  ["JSON inside a script", 1, 'show({"id":1})'],
])("%s is not taken for CSV", async (cause, line, text) => {
  const error = await failureOf(readCsv(text).toArray());
  expect(error).toMatchObject({ code: "SOURCE_FORMAT", line, message: expect.stringContaining(cause) });
  expect(await readCsv(text, { inputFormat: "csv", headerRows: 0 }).toArray()).not.toHaveLength(0);
});

test.each(["Weight ([kg])", "x = [1 to 5]", "Size (cm)"])("the header %s is no script", async (name) => {
  expect(await readCsv(`${name}\n7\n`).toArray()).toEqual([{ [name]: "7" }]);
});
