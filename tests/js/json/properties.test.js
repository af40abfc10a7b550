// JSON.parse and expat judge what becomes of any JSON, and of any XML that goes through JSON.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { convert, read, readXml, RowtreeError, writeXml } from "rowtree";
import { inChunks, root } from "../support/index.js";

const samples = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 26, numRuns });
const JSON_INPUT = { inputFormat: "json" };

const key = fc.constantFrom("a", "b", "c", "", "a b", "a/b", "*", "@a", "#text", "p:a", "1", "é", "it's", "__proto__");

/** Values of any shape, with `leaf` for their scalars. */
function jsonOf(leaf, keys = key) {
  return fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 5, depthSize: "large" }, leaf, tie("object"), tie("object"), tie("array")),
    array: fc.array(tie("value"), { maxLength: 3 }),
    object: fc.array(fc.tuple(keys, tie("value")), { maxLength: 4 }).map(Object.fromEntries),
  })).value;
}

const anyText = fc.oneof(fc.string({ unit: "binary", maxLength: 6 }), fc.constantFrom("\ud83d", "007", " ", '"\\\n'));
const number = fc.oneof(fc.integer(), fc.double({ noNaN: true, min: -1e15, max: 1e15 }), fc.constant(1e300));
const anyJson = jsonOf(fc.oneof(anyText, number, fc.boolean(), fc.constant(null)), fc.oneof(key, anyText));

test("JSON to JSON changes nothing, wherever the chunks are cut", async () => {
  for (const [at, value] of samples(anyJson, 300).entries()) {
    const text = JSON.stringify(value, null, at % 3);
    const copy = await convert(inChunks(text, 1 + (at % 17)), { ...JSON_INPUT, to: "json", indent: 2 }).text();
    expect(copy).toBe(`${JSON.stringify(value, null, 2)}\n`);
    const records = await read(Buffer.from(text), JSON_INPUT).toArray();
    expect(JSON.stringify(Array.isArray(value) ? records : records[0])).toBe(JSON.stringify(value));
  }
});

test("JSON Lines stay the same lines", async () => {
  for (const values of samples(fc.array(anyJson, { minLength: 2, maxLength: 4 }), 100)) {
    const lines = values.map((value) => `${JSON.stringify(value)}\n`).join("");
    expect(await convert(inChunks(lines, 5), { ...JSON_INPUT, to: "jsonl" }).text()).toBe(lines);
  }
});

test("damaged JSON is refused exactly when JSON.parse refuses it", async () => {
  const damage = fc.tuple(anyJson, fc.nat(), fc.constantFrom("", ...'{}[]",:\\-.e0tu \n'.split("")));
  for (const [value, place, inserted] of samples(damage, 400)) {
    const inner = JSON.stringify(value);
    const at = place % inner.length;
    const text = `{"k":${inner.slice(0, at)}${inserted}${inner.slice(at + 1)},"end":0}`.toWellFormed();
    const judged = await Promise.resolve(text)
      .then(JSON.parse)
      .catch(() => "refused");
    const copied = await convert(Buffer.from(text), { ...JSON_INPUT, to: "json" })
      .text()
      .then(JSON.parse, (error) => (/^JSON_(SYNTAX|TRUNCATED)$/.test(error.code) ? "refused" : error));
    expect([text, copied]).toEqual([text, judged]);
  }
});

/** Gives each "?" a value of its own, and lists those. */
function withDistinctValues(value) {
  const values = [];
  const text = JSON.stringify(value).replaceAll('"?"', () => {
    values.push(String(1000 + values.length));
    return values.length % 2 ? values.at(-1) : `"v${values.at(-1)}"`;
  });
  return { text, values };
}

const numbered = samples(jsonOf(fc.constantFrom("?", "?", "?", "?", null, "")), 400).map(withDistinctValues);

test("each value of any JSON is in the default table, or the run stops", async () => {
  let stops = 0;
  for (const { text, values } of numbered) {
    const csv = await convert(Buffer.from(text), { ...JSON_INPUT, to: "csv" })
      .text()
      .catch((error) => error);
    if (csv instanceof RowtreeError) {
      expect([text, csv.remedies.at(-1)?.option]).toEqual([text, "allow"]);
      stops++;
      continue;
    }
    const cells = parse(csv, { from: 2 }).flat().join();
    expect([text, values.filter((value) => !cells.includes(value))]).toEqual([text, []]);
  }
  expect(stops).toBeLessThan(numbered.length / 4);
});

/** Expat's events for each document, or null if it is not well-formed. */
function eventsOf(documents) {
  const script = join(root, "tests/js/split/expat_events.py");
  return JSON.parse(execFileSync("python3", [script], { input: JSON.stringify(documents), maxBuffer: Infinity }));
}

test("any JSON gives well-formed XML with each of its values", async () => {
  const documents = [];
  for (const { text } of numbered)
    documents.push(await convert(Buffer.from(text), { ...JSON_INPUT, to: "xml" }).text());
  for (const [at, events] of eventsOf(documents).entries()) {
    const { text, values } = numbered[at];
    expect([text, events === null, values.filter((value) => !String(events).includes(value))]).toEqual([
      text,
      false,
      [],
    ]);
  }
});

/** The events without comments, and without the indentation in elements that hold no text. */
function withoutIndentation(events) {
  const open = [[]];
  for (const event of events) {
    const content = open.at(-1);
    if (event[0] === "start") open.push([event.slice(1)]);
    if (event[0] === "text") content.push((typeof content.at(-1) === "string" ? content.pop() : "") + event[1]);
    if (event[0] !== "end") continue;
    const texts = open.pop().filter((item) => typeof item === "string");
    const isIndented = content.length > texts.length + 1 && texts.every((text) => /^\s*\n\s*$/.test(text));
    open.at(-1).push(isIndented ? content.filter((item) => typeof item !== "string") : content);
  }
  return open[0];
}

async function expectSameThroughJson(documents, options = {}) {
  const returned = [];
  for (const document of documents) {
    const json = await convert(Buffer.from(document), { to: "json", ...options }).text();
    // A program would parse it on the way, which drops a repeated key.
    returned.push(await convert(Buffer.from(JSON.stringify(JSON.parse(json))), { to: "xml" }).text());
  }
  const events = eventsOf([...documents, ...returned]).map(withoutIndentation);
  for (const [at, document] of documents.entries()) {
    expect([document.slice(0, 500), events[documents.length + at]]).toEqual([document.slice(0, 500), events[at]]);
  }
}

const attribute = fc.constantFrom(' a="1"', ' p:a=" &lt;&#10;"', ' b=""', ' xsi:nil="true"', ' xml:lang="de"');
const declaration = fc.constantFrom("", "", "", ' xmlns="urn:d"', ' xmlns=""', ' xmlns:p="urn:other"');
const DECLARATIONS = 'xmlns:p="urn:p" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"';

function xmlOf(text) {
  const { content } = fc.letrec((tie) => ({
    content: fc.array(fc.oneof({ maxDepth: 4 }, text, tie("element"), tie("element")), { maxLength: 4 }),
    element: fc
      .tuple(fc.constantFrom("a", "b", "p:a", "é"), declaration, fc.uniqueArray(attribute), tie("content"))
      .map(([name, xmlns, attributes, inner]) => `<${name}${xmlns}${attributes.join("")}>${inner.join("")}</${name}>`),
  }));
  return content.map((inner) => `<r ${DECLARATIONS}>${inner.join("")}</r>`);
}

test("any document comes back the same through JSON", async () => {
  const mixed = xmlOf(fc.constantFrom("x", " y ", '&amp;"\\', "<![CDATA[<]]>", "&#13;", "\n  ", "<!--c-->"));
  const spaced = fc.constantFrom("<r><b>a</b> <i>b</i></r>", '<r xml:space="preserve"> <a> <b/> </a> </r>');
  await expectSameThroughJson([
    ...samples(mixed, 200),
    ...samples(xmlOf(fc.constant("\n")), 200),
    ...samples(spaced, 6),
  ]);
});

test("writeXml takes whatever readXml gives", async () => {
  const documents = [];
  for (const document of samples(xmlOf(fc.constantFrom("x", "\n")), 100)) {
    documents.push(await writeXml(readXml(Buffer.from(document), { nodePath: "/r" })).text());
  }
  expect(eventsOf(documents)).not.toContain(null);
});

const folders = [join(root, "examples"), process.env.ROWTREE_XML].filter(Boolean);

test.each(folders)(
  "every XML file in %s comes back the same through JSON",
  async (folder) => {
    // Expat is given no external DTD here.
    const names = readdirSync(folder, { recursive: true }).filter(
      (name) => name.endsWith(".xml") && !existsSync(join(folder, name.replace(/xml$/, "dtd"))),
    );
    expect(names).not.toEqual([]);
    const texts = names.map((name) => readFileSync(join(folder, name), "utf8"));
    await expectSameThroughJson(texts, { encoding: "utf-8" });
  },
  120_000,
);
