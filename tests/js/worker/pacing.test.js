import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "@jest/globals";
import { csvToXml, readCsv, xmlToCsv } from "rowtree/worker";
import { failureOf, root } from "../support/index.js";

const CHUNK = Buffer.from("1,2\n".repeat(50_000));

/** A source without end, which counts its chunks and tells when it is closed. */
function endless() {
  let onClosed;
  const state = { chunks: 0, closed: new Promise((resolve) => (onClosed = resolve)) };
  async function* chunks() {
    try {
      yield "a,b\n";
      for (; ; state.chunks++) yield CHUNK;
    } finally {
      onClosed();
    }
  }
  return Object.assign(state, { source: chunks() });
}

function runScript(body) {
  const script = `import { Worker } from "node:worker_threads"; import { csvToXml, init } from "rowtree/worker"; ${body}`;
  return spawnSync(process.execPath, ["--input-type=module", "-e", script], {
    cwd: root,
    encoding: "utf8",
    timeout: 60_000,
  });
}

test.each([
  ["bytes", (source) => csvToXml(source)],
  ["values", (source) => readCsv(source)],
])("input is pulled only as %s are taken, and freed by break", async (_, start) => {
  const input = endless();
  const result = start(input.source);
  for await (const _first of result) {
    await sleep(500);
    break;
  }
  expect(input.chunks).toBeLessThan(8);
  await input.closed;
  expect((await result.report).status).toBe("aborted");
});

test("progress rises to 1 over two passes", async () => {
  const xml = Buffer.from(`<l>${"<i><a>1</a></i>".repeat(200_000)}</l>`);
  const seen = [];
  await xmlToCsv(xml, { onProgress: (progress) => seen.push(progress) }).blob();
  const fractions = seen.map(({ fraction }) => fraction);
  expect(fractions[0]).toBeLessThan(0.5);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(seen.at(-1)).toMatchObject({ bytesTotal: xml.length, fraction: 1, rows: 200_000 });
});

test("callbacks run in order, and a slow one holds the job back", async () => {
  let chunks = 0;
  async function* ragged() {
    yield `a,b\n${"1,2\n".repeat(20_000)}`;
    for (; chunks < 40; chunks++) yield "1,2,3\n".repeat(1000);
  }
  const lines = [];
  let chunksWhileWaiting;
  const codes = new Set();
  const records = readCsv(ragged(), {
    onInvalidRow: "warn",
    onWarning: ({ code }) => void codes.add(code),
    onRejected: ({ line }) =>
      lines.push(line) === 1 ? sleep(500).then(() => (chunksWhileWaiting = chunks)) : undefined,
  });
  expect(await records.toArray()).toHaveLength(20_000);
  expect(lines).toEqual(Array.from({ length: 40_000 }, (_, at) => 20_002 + at));
  expect(chunksWhileWaiting).toBeLessThan(30);
  expect(codes).toContain("ROWS_REJECTED");
  expect((await records.report).rowsRejected).toBe(40_000);
});

test.each(["onProgress", "onWarning", "onRejected"])("what %s throws is the rejection", async (name) => {
  const thrown = new Error("mine");
  const records = readCsv("a,b\n1,2\n1,2,3\n", {
    onInvalidRow: "warn",
    [name]() {
      throw thrown;
    },
  });
  await expect(records.toArray()).rejects.toBe(thrown);
  expect((await records.report).status).toBe("failed");
});

test("an abort rejects with its reason, and frees the source", async () => {
  const input = endless();
  const stopping = new AbortController();
  const conversion = csvToXml(input.source, { signal: stopping.signal });
  await expect(conversion.writeTo(() => stopping.abort("enough"))).rejects.toBe("enough");
  await input.closed;
  expect(await conversion.report).toMatchObject({ status: "aborted", error: "enough" });
});

test("an abort ends a wait for a stalled source", async () => {
  const stopping = new AbortController();
  const stalled = new ReadableStream({ pull: () => stopping.abort("enough") }, { highWaterMark: 0 });
  await expect(csvToXml(stalled, { signal: stopping.signal }).text()).rejects.toBe("enough");
});

test("a source's own error is the cause", async () => {
  const cause = new Error("unplugged");
  const failing = new ReadableStream({ pull: (controller) => controller.error(cause) });
  expect((await failureOf(csvToXml(failing).text())).cause).toBe(cause);
});

test("more calls than workers run together, each the source of the next", async () => {
  let result = "id,name\n1,Lamp\n2,Desk\n";
  for (let round = 0; round < 3; round++) result = xmlToCsv(csvToXml(result, { layout: "records" }));
  expect((await result.text()).split(/\r?\n/)).toEqual(["id,name", "1,Lamp", "2,Desk", ""]);
});

test("a process ends by itself, even with a result half read", () => {
  const { status, stdout } = runScript(`
    const { done } = await csvToXml("a,b\\n".repeat(1e6))[Symbol.asyncIterator]().next();
    console.log(done);`);
  expect({ status, stdout }).toEqual({ status: 0, stdout: "false\n" });
});

test("a worker that dies fails its call, and the next call gets a new one", () => {
  const { stdout } = runScript(`
    const scripts = ["data:text/javascript,process.exit(1)", import.meta.resolve("rowtree/worker-thread")];
    await init({ worker: () => new Worker(new URL(scripts.shift()), { execArgv: [] }) });
    for (const _ of [1, 2]) console.log(await csvToXml("a").text().then(() => "done", (error) => error.code));`);
  expect(stdout).toBe("WORKER_FAILED\ndone\n");
});
