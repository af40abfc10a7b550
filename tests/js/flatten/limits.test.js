import { describe, expect, test } from "@jest/globals";
import { inspectXml, xmlToCsv } from "rowtree";
import { inChunks } from "../support/index.js";
import { convertOnce, failure, times } from "./converting.js";

const MEBIBYTE = 2 ** 20;

/** Takes the first `count` bytes of output, and gives the size of the largest chunk. */
async function largestChunk(conversion, count) {
  let largest = 0;
  let total = 0;
  for await (const chunk of conversion) {
    largest = Math.max(largest, chunk.length);
    total += chunk.length;
    if (total >= count) break;
  }
  expect(total).toBeGreaterThanOrEqual(count);
  return largest;
}

describe("a new name in every record", () => {
  const xml = `<a>${times(300_000, (at) => `<r><id>${at}</id><n${at}/></r>\n`)}</a>`;

  test("is refused before the document ends", async () => {
    const error = await failure(xml);
    expect(error).toMatchObject({ code: "LIMIT_COLUMNS", message: expect.stringContaining("`maxColumns`") });
    expect(error.line).toBeLessThan(300_000);
  });

  test("is no obstacle to chosen columns", async () => {
    const { csv } = await convertOnce(xml, { nodePath: "/a/r", columns: "id" });
    expect(csv).toBe(`id\r\n${times(300_000, (at) => `${at}\r\n`)}`);
  });

  test("ends an inspection early", async () => {
    const { complete, candidates } = await inspectXml(xml, { maxColumns: 100 });
    expect(complete).toBe(false);
    expect(candidates[0].preview[1].slice(0, 2)).toEqual(["1", ""]);
  });
});

describe("`maxColumns`", () => {
  const wide = (count) => `<r>${times(count, (at) => `<c${at}>${at}</c${at}>`)}</r>`;

  test("may be reached, with every value in its own column", async () => {
    const numbers = Array.from({ length: 65_536 }, (_, at) => at);
    const { csv } = await convertOnce(wide(65_536));
    expect(csv).toBe(`c${numbers.join(",c")}\r\n${numbers.join(",")}\r\n`);
  });

  test.each([
    ["one more", wide(4), { maxColumns: 3 }],
    ["one more that is given", wide(4), { maxColumns: 3, columns: "a,b,c,d" }],
    ["a million", wide(1_000_000), {}],
    ["a million numbered", `<r>${"<t/>".repeat(1_000_000)}</r>`, { nodePath: "/r", repeated: "columns" }],
    [
      "numbers that double at each level",
      `<r>${"<t/><t>".repeat(200)}${"</t>".repeat(200)}</r>`,
      { nodePath: "/r", repeated: "columns" },
    ],
    ["a wide context", `<a><h>${"<t/>".repeat(70_000)}</h><r/></a>`, { nodePath: "//r", contextPaths: "//h" }],
  ])("refuses %s", async (_, xml, options) => {
    expect(await failure(xml, options)).toMatchObject({ code: "LIMIT_COLUMNS" });
  });
});

describe("`maxRecordBytes`", () => {
  const options = { nodePath: "//r", maxRecordBytes: 1000 };

  test.each([
    ["text", `<v>${"x".repeat(600)}</v>`.repeat(2)],
    ["attributes", `<v n="${"x".repeat(600)}"/>`.repeat(2)],
    ["empty elements", "<v/>".repeat(300)],
  ])("refuses a record with too many bytes of %s, at its start", async (_, content) => {
    const error = await failure(`<a>\n<r>\n${content}</r></a>`, options);
    expect(error).toMatchObject({
      code: "LIMIT_RECORD_BYTES",
      line: 2,
      message: expect.stringContaining("`nodePath`"),
    });
  });

  test("counts only what columns take", async () => {
    const xml = `<r>${"<big>xxxxxxxxxx</big>".repeat(1000)}<v>1</v></r>`;
    expect((await convertOnce(xml, { ...options, columns: "v" })).csv).toBe("v\r\n1\r\n");
  });

  test.each([
    ["mixed content at many levels", `<r>${"<v>x".repeat(60)}${"</v>".repeat(60)}</r>`, {}],
    ["a long `joinWith`", `<r>${"<v/>".repeat(100)}</r>`, { joinWith: "+".repeat(100) }],
  ])("refuses a row that outgrows it by %s", async (_, xml, more) => {
    expect(await failure(xml, { ...options, ...more })).toMatchObject({ code: "LIMIT_RECORD_BYTES" });
  });

  test("refuses a large context", async () => {
    const xml = `<a><h>${times(20, (at) => `<c${at}>${"x".repeat(100)}</c${at}>`)}</h><r/></a>`;
    const error = await failure(xml, { ...options, contextPaths: "//h" });
    expect(error).toMatchObject({ code: "LIMIT_RECORD_BYTES", message: expect.stringContaining("`contextPaths`") });
  });

  test("does not add up contexts that replace each other", async () => {
    const xml = `<a>${`<h>${"x".repeat(100)}</h><r/>`.repeat(100)}</a>`;
    expect((await convertOnce(xml, { ...options, contextPaths: "//h" })).report.rowsWritten).toBe(100);
  });
});

test("a long name is not copied into thousands of headings", async () => {
  const name = "n".repeat(100_000);
  const error = await failure(`<r><${name}>${times(5000, (at) => `<c${at}/>`)}</${name}></r>`);
  expect(error).toMatchObject({ code: "LIMIT_RECORD_BYTES", message: expect.stringContaining("paths of the columns") });
});

test("nesting stops at `maxDepth`, and takes no stack below it", async () => {
  const xml = `${"<e>".repeat(100_000)}1${"</e>".repeat(100_000)}`;
  expect(await failure(xml)).toMatchObject({ code: "LIMIT_DEPTH" });
  expect((await convertOnce(xml, { maxDepth: 100_000 })).csv).toBe(`${"e/".repeat(99_998)}e\r\n1\r\n`);
});

test("a huge value arrives whole from small chunks", async () => {
  const value = "é,".repeat(MEBIBYTE);
  expect((await convertOnce(inChunks(`<r>${value}</r>`, 4099))).csv).toBe(`r\r\n"${value}"\r\n`);
});

test("a hundred thousand repeats are joined and exploded", async () => {
  const xml = `<r>${times(100_000, (at) => `<l><n>${at}</n></l>`)}</r>`;
  expect((await convertOnce(xml, { nodePath: "/r" })).csv).toBe(`l/n\r\n0${times(99_999, (at) => `|${at + 1}`)}\r\n`);
  expect((await convertOnce(xml, { nodePath: "/r", explode: "l" })).csv).toBe(
    `l/n\r\n${times(100_000, (at) => `${at}\r\n`)}`,
  );
});

// Each would write gigabytes, more than the wasm can hold.
test.each([
  ["sparse wide output", `<a><r>${times(60_000, (at) => `<c${at}/>`)}</r>${"<r/>".repeat(100_000)}</a>`, {}],
  ["`explode` beside a huge value", `<r><v>${"x".repeat(MEBIBYTE)}</v>${"<l/>".repeat(10_000)}</r>`, { explode: "l" }],
  ["a large context", `<a><h>${"x".repeat(MEBIBYTE)}</h>${"<r/>".repeat(10_000)}</a>`, { contextPaths: "//h" }],
])("%s comes in bounded chunks", async (_, xml, options) => {
  expect(await largestChunk(xmlToCsv(xml, { nodePath: "//r", ...options }), 10 * MEBIBYTE)).toBeLessThan(2 * MEBIBYTE);
});
