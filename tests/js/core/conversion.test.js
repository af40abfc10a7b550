import { readdirSync, readFileSync, statSync, symlinkSync, chmodSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "@jest/globals";
import { csvToXml, init } from "rowtree";
import { fromFile, toFile } from "rowtree/node";
import { failureOf, folderWith, inChunks, root } from "../support/index.js";

const LARGE = "some text,12,é\n".repeat(60_000);

/** A source without end, which counts what is taken from it. */
function endless() {
  const state = { chunks: 0, isClosed: false };
  async function* chunks() {
    try {
      for (; ; state.chunks++) yield "a,b\n".repeat(20_000);
    } finally {
      state.isClosed = true;
    }
  }
  return Object.assign(state, { source: chunks() });
}

test("every way to read gives the same bytes", async () => {
  const expected = await csvToXml(LARGE).text();
  const blob = await csvToXml(LARGE).blob();
  expect([await blob.text(), blob.type]).toEqual([expected, "application/xml"]);
  expect(await new Response(csvToXml(LARGE).stream()).text()).toBe(expected);
  const kept = await Readable.from(csvToXml(LARGE)).toArray();
  expect(kept.length).toBeGreaterThan(3);
  expect(Buffer.concat(kept).toString()).toBe(expected);
  const sink = new PassThrough();
  const [piped] = await Promise.all([text(sink), pipeline(inChunks(LARGE, 9999), (csv) => csvToXml(csv), sink)]);
  expect(piped).toBe(expected);
});

test("reads that overlap get their own chunks, in order", async () => {
  const chunks = csvToXml(LARGE)[Symbol.asyncIterator]();
  const results = await Promise.all(Array.from({ length: 40 }, () => chunks.next()));
  expect(Buffer.concat(results.flatMap(({ value }) => value ?? [])).toString()).toBe(await csvToXml(LARGE).text());
});

test("it can be read only once", async () => {
  const conversion = csvToXml("a");
  await conversion.text();
  expect((await failureOf(conversion.blob())).code).toBe("ALREADY_READ");
});

test("conversions that take turns do not disturb each other, nor does one that fails", async () => {
  const inputs = Array.from({ length: 6 }, (_, at) => `${at},${"x".repeat(at)}\n`.repeat(3000));
  const alone = [];
  for (const input of inputs) alone.push(await csvToXml(input).text());
  const failing = failureOf(csvToXml(inChunks(`${inputs[0]}"`, 99), { delimiter: "," }).text());
  const together = inputs.map((input) => csvToXml(inChunks(input, 99), { delimiter: "," }).text());
  expect(await Promise.all(together)).toEqual(alone);
  await failing;
});

test("input is pulled only as output is taken, and break closes it", async () => {
  const state = endless();
  const conversion = csvToXml(state.source);
  await sleep(20);
  expect(state.chunks).toBe(0);
  for await (const chunk of conversion) {
    expect(chunk.length).toBeGreaterThan(0);
    await sleep(20);
    break;
  }
  expect(await conversion.report).toMatchObject({ status: "aborted", allFilesTransformed: false });
  await sleep(0);
  expect(state).toMatchObject({ chunks: 0, isClosed: true });
});

test("a row comes out before the next chunk is asked for, once the delimiter is known", async () => {
  const seen = [];
  async function* slow() {
    yield "first,row\n";
    seen.push("asked");
    yield "second,row\n";
  }
  await csvToXml(slow(), { delimiter: "," }).writeTo((chunk) => seen.push(Buffer.from(chunk).includes("first")));
  expect(seen.slice(0, 2)).toEqual([true, "asked"]);
});

test("a stream that is cancelled unread settles the report and frees the source", async () => {
  const source = new PassThrough();
  const conversion = csvToXml(source);
  await conversion.stream().cancel();
  expect([(await conversion.report).status, source.destroyed]).toEqual(["aborted", true]);
});

describe("abort", () => {
  const reason = new Error("enough");

  test("before the start", async () => {
    const conversion = csvToXml("a", { signal: AbortSignal.abort(reason) });
    await expect(conversion.text()).rejects.toBe(reason);
    expect(await conversion.report).toMatchObject({ status: "aborted", error: reason });
  });

  test("from a timer, while the input never makes it wait", async () => {
    const signal = AbortSignal.timeout(30);
    await expect(csvToXml(endless().source, { signal }).writeTo(() => {})).rejects.toMatchObject({
      name: "TimeoutError",
    });
  });

  test("while the source is stalled", async () => {
    const source = new PassThrough();
    await expect(csvToXml(source, { signal: AbortSignal.timeout(30) }).text()).rejects.toMatchObject({
      name: "TimeoutError",
    });
    expect(source.destroyed).toBe(true);
  });

  test("while nobody reads: the report settles, and the next read rejects", async () => {
    const controller = new AbortController();
    const conversion = csvToXml(LARGE, { signal: controller.signal });
    const chunks = conversion[Symbol.asyncIterator]();
    await chunks.next();
    controller.abort(reason);
    expect((await conversion.report).status).toBe("aborted");
    await expect(chunks.next()).rejects.toBe(reason);
  });
});

describe("the report", () => {
  test("counts bytes and rows", async () => {
    const conversion = csvToXml(LARGE);
    const { size } = await conversion.blob();
    expect(await conversion.report).toMatchObject({
      status: "done",
      bytesRead: Buffer.byteLength(LARGE),
      bytesWritten: size,
      rowsRead: 60_000,
      rowsWritten: 60_000,
    });
  });

  test.each([
    [{ logLevel: "error" }, []],
    [{ logLevel: "warning" }, ["warning"]],
    [{}, ["warning", "info"]],
    [{ logLevel: "debug" }, ["warning", "debug", "info"]],
    [{ skipReport: true }, undefined],
  ])("with %j keeps %j, and onWarning hears anyway", async (options, levels) => {
    const heard = [];
    const conversion = csvToXml("a\0", { ...options, onWarning: ({ code }) => heard.push(code) });
    await conversion.text();
    expect((await conversion.report).log?.map(({ level }) => level)).toEqual(levels);
    expect(heard).toEqual(["CHARACTERS_REMOVED"]);
  });

  test("says how much its log left out", async () => {
    const conversion = csvToXml('"a"b,c\n'.repeat(250), { onInvalidRow: "warn" });
    await conversion.text();
    const report = await conversion.report;
    expect(report).toMatchObject({ rowsRejected: 250, logEntriesOmitted: 150 });
    expect(report.log.at(-1).message).toBe("the log leaves out 150 further messages");
  });

  test.each(["onProgress", "onWarning", "onRejected"])("holds what %s throws", async (name) => {
    const error = new Error("mine");
    const throwing = () => {
      throw error;
    };
    const conversion = csvToXml('"a"b\n', { onInvalidRow: "warn", [name]: throwing });
    await expect(conversion.text()).rejects.toBe(error);
    expect(await conversion.report).toMatchObject({ status: "failed", error });
  });
});

test("progress rises to 1 over all files and passes, and has no fraction for a stream", async () => {
  const steps = [];
  const files = [new Blob([LARGE, LARGE]), new Blob([LARGE])];
  await csvToXml(files, { onProgress: (step) => steps.push(step) }).writeTo(() => sleep(10));
  const fractions = steps.map(({ fraction }) => fraction);
  const total = 3 * Buffer.byteLength(LARGE);
  expect(fractions.length).toBeGreaterThan(2);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(steps[0].bytesTotal).toBe(total);
  expect(steps.at(-1)).toEqual({ bytesRead: total, bytesTotal: total, fraction: 1, rows: 180_000 });

  steps.length = 0;
  await csvToXml(inChunks(LARGE, 99_999), { onProgress: (step) => steps.push(step) }).text();
  expect(steps[0]).toMatchObject({ bytesRead: 99_999, bytesTotal: undefined, fraction: undefined });
});

test("init takes the wasm as bytes, and says why it cannot load", async () => {
  expect((await failureOf(init({ wasm: new Uint8Array(8) }))).code).toBe("WASM_LOAD");
  await init({ wasm: readFileSync(join(root, "dist/rowtree.wasm")) });
  expect(await csvToXml("a").text()).toContain(">a<");
});

describe("toFile", () => {
  test("replaces a file through its link, and keeps its permissions", async () => {
    const folder = folderWith({ "real.xml": "old" });
    chmodSync(join(folder, "real.xml"), 0o600);
    symlinkSync("real.xml", join(folder, "link.xml"));
    expect((await toFile(csvToXml("a"), join(folder, "link.xml"))).status).toBe("done");
    expect(readFileSync(join(folder, "real.xml"), "utf8")).toBe(await csvToXml("a").text());
    expect(statSync(join(folder, "real.xml")).mode & 0o777).toBe(0o600);
    expect(lstatSync(join(folder, "link.xml")).isSymbolicLink()).toBe(true);
  });

  test("leaves an earlier file as it was after a failure, and never overwrites its input", async () => {
    const folder = folderWith({ "out.xml": "old" });
    const path = join(folder, "out.xml");
    await failureOf(toFile(csvToXml(`${LARGE}"`), path));
    expect((await failureOf(toFile(csvToXml(fromFile(path)), path))).code).toBe("OPTION_OUTPUT_IS_INPUT");
    expect([readdirSync(folder), readFileSync(path, "utf8")]).toEqual([["out.xml"], "old"]);
  });
});
