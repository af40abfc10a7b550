import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "@jest/globals";
import { splitXml } from "rowtree";
import { fromFile } from "rowtree/node";
import { failureOf } from "../support/index.js";
import { times } from "./support.js";

const orders = (count) => `<r>${times(count, (index) => `<n id="${index}"/>`)}</r>`;
const split = (source, options) => splitXml(source, { nodePath: "//n", ...options });
const idOf = (item) => Number(/\d+/.exec(item.node));
const accept = () => {};

test("failures are counted and passed on with their identifier, and the run goes on", async () => {
  const failures = [];
  const result = await split(orders(5)).process({
    elementIdentifier: "@id",
    onProcess(item) {
      if (idOf(item) === 1) throw new Error("thrown");
      if (idOf(item) === 2) return Promise.reject(new Error("rejected"));
      return { success: idOf(item) !== 3 };
    },
    onException: (error, item, identifier) => failures.push([error.code ?? error.message, item, identifier]),
  });
  expect(result).toEqual({ total: 5, success: 2, failed: 3 });
  expect(failures).toEqual([
    ["thrown", { node: '<n id="1"/>' }, "1"],
    ["rejected", { node: '<n id="2"/>' }, "2"],
    ["PROCESS_FAILED", { node: '<n id="3"/>' }, "3"],
  ]);
});

test("an onException that throws is logged", async () => {
  const sequence = split(orders(1));
  const onException = () => Promise.reject(new Error("mail is down"));
  expect(await sequence.process({ onProcess: () => ({ success: false }), onException })).toMatchObject({ failed: 1 });
  const { log } = await sequence.report;
  expect(log.find((entry) => entry.code === "CALLBACK_FAILED").message).toContain("mail is down");
});

test.each([undefined, 4])("concurrency %s is reached, never passed, and waited for", async (concurrency) => {
  let inFlight = 0;
  let most = 0;
  async function onProcess() {
    most = Math.max(most, ++inFlight);
    await nextTurn();
    inFlight--;
  }
  expect(await split(orders(30)).process({ onProcess, concurrency })).toEqual({ total: 30, success: 30, failed: 0 });
  expect([most, inFlight]).toEqual([concurrency ?? 1, 0]);
});

test("a slow handler holds the source back", async () => {
  let sent = 0;
  let handled = 0;
  let mostAhead = 0;
  async function* feed() {
    yield Buffer.from("<r>");
    for (; sent < 200; sent++) yield Buffer.from(`<n>${"x".repeat(2000)}</n>`);
    yield Buffer.from("</r>");
  }
  async function onProcess() {
    await nextTurn();
    mostAhead = Math.max(mostAhead, sent - handled++);
  }
  expect(await split(feed()).process({ onProcess })).toMatchObject({ success: 200 });
  expect(mostAhead).toBeLessThan(5);
});

test("broken XML rejects after the nodes before it, or comes back with their counts", async () => {
  const xml = "<r><n/><n/><n><a></n></r>";
  const seen = [];
  const error = await failureOf(split(xml).process({ onProcess: (item) => seen.push(item) }));
  expect([error.code, seen.length]).toEqual(["XML_MISMATCHED_TAG", 2]);
  const result = await split(xml).process({ onProcess: accept, failOnError: false });
  expect(result).toMatchObject({ total: 2, success: 2, failed: 0, error: { code: "XML_MISMATCHED_TAG" } });
});

test("a source that cannot be read always rejects", async () => {
  const pending = split(fromFile("no-such-file.xml")).process({ onProcess: accept, failOnError: false });
  expect((await failureOf(pending)).code).toMatch(/^SOURCE_/);
});

test("an abort stops the run, even while a handler hangs", async () => {
  const controller = new AbortController();
  const sequence = split(orders(10), { signal: controller.signal });
  let calls = 0;
  function onProcess() {
    calls++;
    controller.abort(new Error("enough"));
    return new Promise(accept);
  }
  await expect(sequence.process({ onProcess })).rejects.toThrow("enough");
  expect([calls, (await sequence.report).status]).toEqual([1, "aborted"]);
});

test.each([
  [{}, "onProcess"],
  [{ onProcess: accept, concurrency: 0 }, "concurrency"],
  [{ onProcess: accept, onExeption: accept }, "onException"],
  [{ onProcess: accept, elementIdentifier: "../@id", failOnError: false }, "elementIdentifier"],
])("bad options %j name %s", async (options, name) => {
  const error = await failureOf(split(orders(1)).process(options));
  expect(error).toMatchObject({ code: expect.stringMatching(/^OPTION_/), message: expect.stringContaining(name) });
});

test("a sequence that was read cannot be processed", async () => {
  const sequence = split(orders(1));
  await sequence.toArray();
  await expect(sequence.process({ onProcess: accept })).rejects.toThrow(/once/);
});
