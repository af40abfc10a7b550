// With default options, each value that expat finds is in the table and in the objects, or else the run stops.
// ROWTREE_XML names folders of further documents to try, with colons between them.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "@jest/globals";
import { readXml, xmlToCsv } from "rowtree";
import { Documents } from "../split/documents.js";
import { inChunks, realXmlFiles } from "../support/index.js";
import { parseCsv } from "./converting.js";

const SEED = Number(process.env.ROWTREE_SEED ?? 1);
const COUNT = Number(process.env.ROWTREE_DOCUMENTS ?? 300);
const script = fileURLToPath(new URL("expat_values.py", import.meta.url));

function expatValues(documents) {
  const input = JSON.stringify(documents.map((document) => Buffer.from(document).toString("base64")));
  return JSON.parse(execFileSync("python3", [script], { input, encoding: "utf8", maxBuffer: Infinity }));
}

/** Documents of nested lists, in which no value comes twice. */
class Lists extends Documents {
  #count = 0;

  document() {
    const namespaces = `xmlns:p="urn:p" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"`;
    return `<r ${namespaces}${this.#pick(["", "", ` xmlns="urn:d"`])}${this.#attributes()}>${this.#list(this.below(3))}</r>`;
  }

  #pick(list) {
    return list[this.below(list.length)];
  }

  #some(most, make) {
    return Array.from({ length: this.below(most + 1) }, make);
  }

  #value() {
    return `${this.#pick(["", "", "", "", "&quot;", "a|", "&lt;&amp; "])}v${++this.#count}.`;
  }

  #attributes() {
    const names = ["id", "a", "p:id"].filter(() => this.below(5) === 0);
    return names.map((name) => ` ${name}="${this.#value()}"`).join("");
  }

  #field(levels = 1) {
    const name = this.#pick(["a", "b", "c", "p:a", "item", "sup"]);
    const tag = `<${name}${this.#attributes()}${this.below(25) ? "" : ` xmlns=""`}`;
    const children = () => this.#some(2, () => this.#field(levels - 1)).join(this.#pick(["", "\n  "]));
    const kind = this.below(levels > 0 ? 12 : 8);
    if (kind === 0) return `${tag}${this.#pick(["", ` xsi:nil="true"`])}/>`;
    if (kind < 8) return `${tag}>${this.#value()}</${name}>`;
    if (kind < 11) return `${tag}>${children()}</${name}>`;
    return `${tag}>${this.below(2) ? this.#value() : ""}${children()}${this.#value()}</${name}>`;
  }

  /** Items or, with `levels`, wrappers of lists. Other things lie before, between and after them. */
  #list(levels) {
    const other = (odds) => (this.below(odds) ? "" : this.below(8) ? this.#field() : this.#value());
    const item = () => {
      if (levels > 0) return `<g${levels}${this.#attributes()}>${this.#list(levels - 1)}</g${levels}>`;
      const name = this.below(10) ? "item" : "entry";
      return `<${name} n="${this.#value()}"><x>${this.#value()}</x><y>${this.#value()}</y>${other(2)}${other(4)}</${name}>`;
    };
    const items = this.below(6) ? this.#some(levels > 0 ? 3 : 25, () => item() + other(30)) : [];
    return [other(2), ...items, other(3)].join(this.#pick(["", "\n"]));
  }
}

const ESCAPES = { amp: "&", lt: "<", gt: ">", quot: '"', "#9": "\t", "#10": "\n", "#13": "\r" };

/** A row's cells as they are, without the quoting of joined values, and without the escapes of inner XML. */
function readingsOf(cells) {
  const plain = cells.join("\0");
  const unescaped = (text) => text.replaceAll(/&(\w+|#\d+);/g, (all, name) => ESCAPES[name] ?? all);
  const unquoted = plain.replaceAll('""', '"');
  return [plain, unquoted, unescaped(plain), unescaped(unquoted)].join("\0");
}

const leavesOf = (value) => (typeof value === "string" ? [value] : Object.values(value).flatMap(leavesOf));

/** The cells of each row and of each object, or nothing where the document holds several tables. */
async function outcomeOf(source, options) {
  try {
    const table = xmlToCsv(source(), { ...options, escapeFormulas: false });
    const rows = parseCsv(await table.text()).slice(1);
    const objects = await readXml(source(), options).toArray();
    return { rows, objects: objects.map(leavesOf), nodePath: (await table.report).detected.nodePath };
  } catch (error) {
    if (error.code === "XML_SEVERAL_TABLES") return undefined;
    throw error;
  }
}

function expectAll(values, outcome, name) {
  for (const kind of ["rows", "objects"]) {
    const cells = outcome[kind].flat();
    const whole = new Set(cells);
    const text = readingsOf([...whole]);
    const missing = values.map(([value]) => value).filter((value) => !whole.has(value) && !text.includes(value));
    expect({ name, kind, missing }).toEqual({ name, kind, missing: [] });
  }
}

/** A row has one record, with all the values of each ancestor that lie in no other record or ancestor. */
function expectRightRows(values, { rows, objects, nodePath }, name) {
  const paths = nodePath.split(",").map((path) => `${path.replaceAll("p:", "")}/`);
  const holders = new Map();
  for (const [value, chain] of values) {
    const isHolder = (_, at) =>
      paths.some((path) => path.startsWith(["", ...chain.slice(0, at + 1).map(([local]) => local), ""].join("/")));
    const holder = `${chain
      .filter(isHolder)
      .map(([, number]) => number)
      .join()},`;
    for (const [token] of value.matchAll(/v\d+\./g)) holders.set(token, holder);
  }
  for (const cells of [...rows, ...objects]) {
    const found = [...new Set(cells.join().match(/v\d+\./g))];
    const own = found.map((token) => holders.get(token)).sort((a, b) => b.length - a.length)[0];
    const wanted = [...holders].filter(([, holder]) => own?.startsWith(holder)).map(([token]) => token);
    expect({ name, found: new Set(found) }).toEqual({ name, found: new Set(wanted) });
  }
}

test(`in lists, each value is in the rows that it belongs to (seed ${SEED})`, async () => {
  const lists = new Lists(SEED);
  const documents = Array.from({ length: COUNT }, () => lists.document());
  let wrappedCount = 0;
  for (const [at, values] of expatValues(documents).entries()) {
    const xml = documents[at];
    const outcome = await outcomeOf(() => xml);
    if (!outcome) continue;
    expectAll(values, outcome, xml);
    // Names are compared without their namespaces, which only the wrappers' and the items' own names allow.
    if (/^(\/r(\/g\d)*(\/item|\/entry)?,?)+$/.test(outcome.nodePath) && !xml.includes('xmlns=""'))
      expectRightRows(values, outcome, xml);
    if (/g\d\//.test(outcome.nodePath)) wrappedCount++;
    if (at % 10 === 0) expect(await outcomeOf(() => inChunks(xml, 7))).toEqual(outcome);
  }
  expect(wrappedCount).toBeGreaterThan(COUNT / 10);
}, 120_000);

test(`in documents of any shape, no value is left out (seed ${SEED})`, async () => {
  const source = new Documents(SEED);
  const documents = Array.from({ length: COUNT }, () => source.wellFormed());
  let count = 0;
  for (const [at, values] of expatValues(documents).entries()) {
    const outcome = values && (await outcomeOf(() => documents[at]));
    if (!outcome) continue;
    expectAll(values, outcome, documents[at]);
    count++;
  }
  expect(count).toBeGreaterThan(COUNT / 2);
}, 120_000);

test("in real documents, no value is left out", async () => {
  const files = realXmlFiles();
  const documents = files.map((file) => readFileSync(file));
  let count = 0;
  for (const [at, values] of expatValues(documents).entries()) {
    const dtd = files[at].replace(/xml$/, "dtd");
    const outcome = values && (await outcomeOf(() => documents[at], existsSync(dtd) ? { dtd: readFileSync(dtd) } : {}));
    if (!outcome) continue;
    expectAll(values, outcome, files[at]);
    count++;
  }
  expect(count).toBeGreaterThan(files.length / 2);
}, 120_000);
