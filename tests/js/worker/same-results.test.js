// Each function of "rowtree/worker" gives what that of "rowtree" does.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { expect, test } from "@jest/globals";
import * as direct from "rowtree";
import { fromFile } from "rowtree/node";
import * as worker from "rowtree/worker";
import { httpServer } from "../sources/http-server.js";
import { failureOf, inChunks, root } from "../support/index.js";
import { task } from "../task/task.js";

const example = (name) => fromFile(join(root, "examples", name));
const CSV = "id,name\n1,Café\n2,茶\n";
const XML = '<list><item id="1">&who;</item><item id="2">b</item></list>';
const dtd = '<!ENTITY who "Ann">';
const WITH_DTD = `<!DOCTYPE list SYSTEM "list.dtd">${XML}`;
const schemas = { "payments.xsd": example("payments/payments.xsd") };
const mapping = { schemas, ...JSON.parse(readFileSync(join(root, "examples/payments/mapping.json"), "utf8")) };
const payments = example("payments/payments.csv");

class Money {
  #text;
  constructor(text) {
    this.#text = text;
  }
  toJSON() {
    return this.#text;
  }
}
const paymentRows = (await direct.readCsv(payments).toArray()).map((row) => ({
  ...row,
  Amount: new Money(row.Amount),
}));

function* oneRowReused(count) {
  const row = { ...paymentRows[0] };
  for (let at = 0; at < count; at++) yield Object.assign(row, { Purpose: `Week ${at}` });
}

const conversion = async (result) => [await result.text(), result.fileName, result.mediaType, await result.report];
const sequence = async (result) => [await result.toArray(), await result.report];

const CALLS = {
  csvToXml: (api) => conversion(api.csvToXml(example("products.csv"), { layout: "records" })),
  "csvToXml of several files": (api) => conversion(api.csvToXml([CSV, { name: "bad.csv", data: '"open' }])),
  "csvToXml by a schema": (api) => conversion(api.csvToXml(payments, { ...mapping, layout: "schema" })),
  xmlToCsv: (api) => conversion(api.xmlToCsv(inChunks(WITH_DTD, 5), { dtd: new Blob([dtd]) })),
  readCsv: (api) => sequence(api.readCsv(CSV, { types: "detect" })),
  "readCsv as JSON Lines": (api) => conversion(api.readCsv(CSV).jsonLines()),
  parseCsvCell: (api) => api.parseCsvCell([{ lines: CSV }], { column: "lines" }),
  splitXml: (api) => sequence(api.splitXml(WITH_DTD, { nodePath: "//item", dtd })),
  async "splitXml with process"(api) {
    const failures = [];
    const counts = await api.splitXml(WITH_DTD, { nodePath: "//item", dtd }).process({
      elementIdentifier: "@id",
      onProcess: ({ node }) => ({ success: node.includes("Ann") }),
      onException: (_error, item, identifier) => failures.push([item, identifier]),
    });
    return [counts, failures];
  },
  generateXml: (api) => sequence(api.generateXml(payments, mapping)),
  "generateXml of an array": (api) => sequence(api.generateXml(paymentRows, mapping)),
  "generateXml of an iterable": (api) => sequence(api.generateXml(oneRowReused(2500), mapping)),
  "generateXml of a stream of rows": (api) => sequence(api.generateXml(Readable.from(paymentRows), mapping)),
  "generateXml of a stream of CSV": (api) =>
    sequence(api.generateXml(inChunks(readFileSync(payments.parts.path), 50), mapping)),
  suggestLinks: (api) => api.suggestLinks(payments, { schemas }),
  inspectCsv: (api) => api.inspectCsv(CSV),
  inspectXml: (api) => api.inspectXml(WITH_DTD, { dtd }),
  inspectXsd: (api) => api.inspectXsd(schemas, { depth: 2 }),
  async runTask(api) {
    const { status, output } = await api.runTask(task({ files: [CSV] }));
    return [status, output.report, await output.file.text()];
  },
};

/** A clone's objects belong to another realm than the test's. */
const plain = (value) => JSON.parse(JSON.stringify(value));

test("it has the same exports", () => {
  expect(Object.keys(worker)).toEqual(Object.keys(direct));
});

test.each(Object.keys(CALLS))("%s", async (name) => {
  expect(plain(await CALLS[name](worker))).toEqual(plain(await CALLS[name](direct)));
});

test.each([
  ["a long string", () => CSV.repeat(100_000)],
  ["a string with half a surrogate pair", () => `${CSV}3,\uD800\n`],
  ["bytes", () => gzipSync(CSV)],
  ["a File", () => new File([CSV], "a.csv")],
  ["a web stream", () => new Blob([CSV]).stream()],
  ["a Response", () => new Response(CSV)],
  ["a named Node stream", () => ({ name: "b.csv", data: Readable.from([CSV]) })],
])("from %s", async (_, make) => {
  expect(plain(await conversion(worker.csvToXml(make())))).toEqual(plain(await conversion(direct.csvToXml(make()))));
});

test("from a URL, named by its response", async () => {
  const server = await httpServer((response) =>
    response.setHeader("content-disposition", "inline; filename=c.csv").end(CSV),
  );
  const result = worker.csvToXml(worker.fromUrl(server.url));
  expect(await result.text()).toContain("<File-Name>c.csv</File-Name>");
  expect(result.fileName).toBe("c.xml");
});

test.each([
  ["bad data", (api) => api.readCsv({ name: "a.csv", data: 'a\n"open' }).toArray()],
  ["an unknown option", (api) => api.csvToXml(CSV, { delimeter: ";" }).text()],
  ["a function for an option", (api) => api.csvToXml(CSV, { delimiter: () => ";" }).text()],
  ["a mistake in a formula", (api) => api.readCsv(CSV, { computed: { x: "1 + [y]" } }).toArray()],
  ["a missing file", (api) => api.inspectXml(example("missing.xml"))],
  ["no source", (api) => api.xmlToCsv(42).text()],
])("the error for %s", async (_, call) => {
  expect((await failureOf(call(worker))).toJSON()).toEqual((await failureOf(call(direct))).toJSON());
});
