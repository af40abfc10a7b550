import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { expect, test } from "@jest/globals";
import { csvToXml, readCsv, xmlToCsv } from "rowtree";
import { failureOf, inChunks } from "../support/index.js";

const CSV = `id,name\n${Array.from({ length: 30_000 }, (_, at) => `${at},Café ${at * 7919}\n`).join("")}`;
const PACKED = gzipSync(CSV);

test.each([301, 20_000, PACKED.length])("gzip in chunks of %d bytes gives what the plain file does", async (size) => {
  expect(await csvToXml(inChunks(PACKED, size)).text()).toBe(await csvToXml(CSV).text());
});

test("a gzipped stream is read twice, and its output's name drops .gz", async () => {
  const conversion = xmlToCsv({
    name: "list.xml.gz",
    data: inChunks(gzipSync("<l><i><a>1</a></i><i><b>2</b></i></l>")),
  });
  expect(await conversion.text()).toMatch(/^a,b\r?\n1,\r?\n,2\r?\n$/);
  expect(conversion.fileName).toBe("list.csv");
});

test.each([
  ["cut in its data", PACKED.subarray(0, 50_000)],
  ["cut in its checksum", PACKED.subarray(0, -3)],
  ["given a wrong checksum", Buffer.concat([PACKED.subarray(0, -8), Buffer.alloc(4), PACKED.subarray(-4)])],
])("gzip that was %s is an error", async (_, bytes) => {
  expect((await failureOf(csvToXml(bytes).text())).code).toBe("SOURCE_FORMAT");
});

test("a failure of the source is not taken for damage", async () => {
  const cause = new Error("unplugged");
  async function* failing() {
    yield PACKED.subarray(0, 50_000);
    throw cause;
  }
  expect(await failureOf(csvToXml(failing()).text())).toMatchObject({ code: "SOURCE_READ", cause });
});

test.each([1, 1000])(
  "in chunks of %d, joined gzip files are read, and no member after padding is dropped",
  async (size) => {
    const rowsOf = (...parts) => readCsv(inChunks(Buffer.concat(parts), size)).toArray();
    const [first, second, zeros] = [gzipSync("a\n1\n"), gzipSync("2\n"), Buffer.alloc(3)];
    expect(await rowsOf(first, second, zeros)).toEqual([{ a: "1" }, { a: "2" }]);
    expect((await failureOf(rowsOf(first, zeros, second))).code).toBe("SOURCE_FORMAT");
    expect((await failureOf(rowsOf(first, Buffer.from("3\n")))).code).toBe("SOURCE_FORMAT");
  },
);

test("nothing is unpacked far ahead of the reader", async () => {
  const member = gzipSync("1,2\n".repeat(250_000));
  let members = 0;
  async function* source() {
    for (; members < 1000; members++) yield member;
  }
  for await (const _ of csvToXml(source())) {
    await sleep(500);
    break;
  }
  expect(members).toBeLessThan(200);
});
