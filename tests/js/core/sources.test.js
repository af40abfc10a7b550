import { execFileSync, spawn } from "node:child_process";
import { appendFileSync, createReadStream } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "@jest/globals";
import { csvToXml } from "rowtree";
import { fromFile } from "rowtree/node";
import { readCells, rowsOf } from "../support/cells.js";
import { failureOf, folderWith, inChunks } from "../support/index.js";

const TEXT = "é,😀\n€,b\n";
const ROWS = [
  ["é", "😀"],
  ["€", "b"],
];
const bytes = new TextEncoder().encode(TEXT);
const path = join(folderWith({ "data.csv": TEXT }), "data.csv");

test.each([
  ["a string", () => TEXT],
  ["a string with a byte order mark", () => `\uFEFF${TEXT}`],
  ["a view into a larger buffer", () => Buffer.from(`..${TEXT}..`).subarray(2, -2)],
  ["an ArrayBuffer", () => bytes.buffer],
  ["a DataView", () => new DataView(bytes.buffer)],
  ["a Blob", () => new Blob([TEXT])],
  ["a ReadableStream", () => new Blob([TEXT]).stream()],
  ["a Node stream", () => createReadStream(path, { highWaterMark: 3 })],
  ["strings that cut a surrogate pair", () => Readable.from(TEXT.split(""))],
  ["a Response", () => new Response(TEXT)],
  ["a Request", () => new Request("http://localhost/", { method: "POST", body: TEXT })],
  ["a path", () => fromFile(path)],
  ["a file URL", () => fromFile(pathToFileURL(path))],
])("reads %s, with or without a name", async (_, make) => {
  expect(await rowsOf(make())).toEqual(ROWS);
  expect((await readCells({ name: "n.csv", data: make() })).report.files[0].name).toBe("n.csv");
});

test("reads a stream that reuses its buffer", async () => {
  async function* reusing() {
    const buffer = new Uint8Array(1);
    for (buffer[0] of bytes) yield buffer;
  }
  expect(await rowsOf(reusing())).toEqual(ROWS);
});

test("reads a FIFO", async () => {
  const fifo = join(folderWith(), "pipe");
  execFileSync("mkfifo", [fifo]);
  spawn("cp", [path, fifo]);
  expect(await rowsOf(fromFile(fifo))).toEqual(ROWS);
});

test.each(["orders.csv", "./data/My Orders.XML", "C:\\in\\a.tsv", "https://example.com/a?b=c"])(
  "the string %j is refused as a location, unless it is named",
  async (text) => {
    expect((await failureOf(rowsOf(text))).message).toContain("fromFile");
    expect(await rowsOf({ name: "a", data: text })).toEqual([[text]]);
  },
);

test.each([undefined, 7, {}, Promise.resolve("a")])("%p is no source", async (source) => {
  expect((await failureOf(rowsOf(source))).code).toBe("SOURCE_INVALID");
});

test("a stream that fails, or was read before, is an error and never a short result", async () => {
  const cause = new Error("cable cut");
  async function* failing() {
    yield "a,b\n";
    throw cause;
  }
  expect(await failureOf(rowsOf(failing()))).toMatchObject({ code: "SOURCE_READ", cause });
  const stream = inChunks(TEXT);
  await rowsOf(stream);
  expect((await failureOf(rowsOf(stream))).message).toContain("already been read");
});

test("a PDF is named as one", async () => {
  expect((await failureOf(rowsOf(Buffer.from("%PDF-1.7 and the rest")))).message).toContain("PDF document");
});

test.each(["<!DOCTYPE html>\n<p>Log in, please", '\r\n<html lang="en">'])("the web page %j is no CSV", async (page) => {
  expect(await failureOf(rowsOf(page))).toMatchObject({
    code: "SOURCE_FORMAT",
    message: expect.stringContaining("web page"),
  });
  expect((await rowsOf(page, { inputFormat: "csv" })).length).toBeGreaterThan(0);
});

test("a file that changes between two passes is an error", async () => {
  const changing = join(folderWith({ "big.csv": "some text,2\n".repeat(150_000) }), "big.csv");
  const conversion = csvToXml([fromFile(changing)]);
  const error = await failureOf(conversion.writeTo(() => appendFileSync(changing, "x")));
  expect(error.code).toBe("SOURCE_CHANGED");
});

describe("encodings", () => {
  const utf16 = Buffer.from(TEXT, "utf16le");
  const marked = Buffer.from(`\uFEFF${TEXT}`, "utf16le");
  const windows = Buffer.from([0x80, 0x2c, 0xe9, 0x0a]);

  test("a byte order mark wins over the option, and the option over Content-Type", async () => {
    expect(await rowsOf(inChunks(marked), { encoding: "windows-1252" })).toEqual(ROWS);
    expect(await rowsOf(inChunks(Buffer.from(marked).swap16()))).toEqual(ROWS);
    const typed = (charset) => new Response(windows, { headers: { "content-type": `text/csv; charset="${charset}"` } });
    expect(await rowsOf(typed("koi8-r"), { encoding: "latin1" })).toEqual([["€", "é"]]);
    expect(await rowsOf(typed("Windows-1252"))).toEqual([["€", "é"]]);
  });

  test("a string is already decoded", async () => {
    expect(await rowsOf(TEXT, { encoding: "utf-16le" })).toEqual(ROWS);
  });

  test("a character may be cut anywhere in a legacy encoding", async () => {
    expect(await rowsOf(inChunks([0x95, 0x5c, 0x2c, 0x83, 0x7c]), { encoding: "shift_jis" })).toEqual([["表", "ポ"]]);
  });

  test("a bad UTF-8 byte is placed, and names the option", async () => {
    const error = await failureOf(rowsOf(new File(["a,b\né,", windows], "w.csv")));
    expect(error).toMatchObject({ code: "SOURCE_ENCODING", file: "w.csv", line: 2, column: 3, byteOffset: 7 });
    expect(error.option).toBe("encoding");
  });

  test.each([
    ["UTF-16 without a mark", utf16, undefined],
    ["UTF-16 that is cut short", marked.subarray(0, -1), undefined],
    ["UTF-32", Buffer.from([0xff, 0xfe, 0, 0, 0x61, 0, 0, 0]), undefined],
    ["a byte that the encoding lacks", Buffer.from([0x61, 0xff]), "shift_jis"],
  ])("%s is an error", async (_, data, encoding) => {
    expect(await failureOf(rowsOf(data, { encoding }))).toMatchObject({ code: "SOURCE_ENCODING" });
  });
});
