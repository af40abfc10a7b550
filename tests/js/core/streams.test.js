import { Readable } from "node:stream";
import { describe, expect, test } from "@jest/globals";
import * as direct from "rowtree";
import * as worker from "rowtree/worker";
import { failureOf } from "../support/index.js";

const CSV = "id,name\n1,Café\n2,Tea\n";
const valuesIn = (stream) => Readable.from(stream).toArray();

/** A source without end, and a promise of its being cancelled. */
function endless() {
  let cancel;
  const cancelled = new Promise((resolve) => (cancel = resolve));
  let rows = 0;
  const pull = (controller) => controller.enqueue(`${rows++},x\n`.repeat(20_000));
  return { stream: new ReadableStream({ pull, cancel }), cancelled };
}

describe.each([
  ["rowtree", direct],
  ["rowtree/worker", worker],
])("%s", (_, { csvToXml, readCsv, transformStream }) => {
  test("pipes a file through a conversion", async () => {
    const step = transformStream(csvToXml, { layout: "records" });
    const xml = await new Response(new File([CSV], "a.csv").stream().pipeThrough(step)).text();
    expect(xml).toBe(await csvToXml(CSV, { layout: "records" }).text());
    expect(await step.report).toMatchObject({ status: "done", rowsWritten: 2 });
  });

  test("gives a Sequence's values as a stream, and through a pipe", async () => {
    const rows = await readCsv(CSV).toArray();
    expect(await valuesIn(readCsv(CSV).stream())).toEqual(rows);
    expect(await valuesIn(new Blob([CSV]).stream().pipeThrough(transformStream(readCsv)))).toEqual(rows);
  });

  test("passes a failure down the pipe, and cancels its source", async () => {
    const { stream, cancelled } = endless();
    const failing = stream.pipeThrough(transformStream(readCsv, { maxColumns: 1 }));
    expect((await failureOf(valuesIn(failing))).code).toBe("LIMIT_COLUMNS");
    await cancelled;
  });

  test.each([0, 1])("cancels the source when the reader leaves after %d reads", async (reads) => {
    const { stream, cancelled } = endless();
    const step = transformStream(readCsv);
    const reader = stream.pipeThrough(step).getReader();
    if (reads) await reader.read();
    await reader.cancel();
    await cancelled;
    expect((await step.report).status).toBe("aborted");
  });
});
