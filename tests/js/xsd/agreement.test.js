// generateXml and `xmllint --schema` judge the same random values. One run of xmllint takes thousands of them.
import { spawnSync } from "node:child_process";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { generateXml } from "rowtree";
import { folderWith } from "../support/index.js";
import { nestedPatterns, randomTypes } from "./random-types.js";
import { complex, schema, sequence } from "./schemas.js";

const SEED = Number(process.env.ROWTREE_SEED ?? 1);
const RUNS = Number(process.env.ROWTREE_RUNS ?? 150);

/** Where libxml2 departs from the specification, so that its verdict proves nothing: [type, value]. */
const DEPARTURES = [
  // It accepts an exponent without digits.
  [/float|double/, /[eE][-+]?(\s|$)/],
  // It passes over characters that are not Base64.
  [/base64Binary/, /[^\sA-Za-z\d+/=]/],
  // It accepts anything between a host's brackets.
  [/anyURI/, /\[.*[/%#?].*\]/],
  // It refuses a decimal of more than 24 digits, which a cell with a large exponent becomes.
  [/decimal|nteger/, /e[-+]?\d\d/i],
  // Its tables of categories lack the ideographs.
  [/\\[pP]\{L/, /語/],
  // An undeclared prefix fails a union, even where a later member would accept it.
  [/union.*QName/, /:/],
  // It stops with an internal error at a year of very many digits.
  [/gYear/, /\d{12}/],
];

const isDeparture = (type, value) => DEPARTURES.some(([types, values]) => types.test(type) && values.test(value));
const escaped = (text) => text.replace(/[<&\t]/g, (character) => `&#${character.charCodeAt(0)};`);
const declaration = (type, number) => complex(`e${number}`, sequence(`<xs:element name="v">${type}</xs:element>`));

/** For each of `elements`, whether xmllint accepts it. */
function verdictsOn(elements, declarations) {
  const cwd = folderWith({
    "all.xsd": schema(complex("all", sequence('<xs:any maxOccurs="unbounded"/>')) + declarations.join("\n")),
    "all.xml": `<all>${elements.join("\n")}</all>`,
  });
  const args = ["--nonet", "--noout", "--schema", "all.xsd", "all.xml"];
  const { stderr } = spawnSync("xmllint", args, { cwd, encoding: "utf8", maxBuffer: Infinity });
  expect(stderr.slice(-500)).toMatch(/^all\.xml (validates|fails to validate)$/m);
  const refusedLines = new Set(Array.from(stderr.matchAll(/^all\.xml:(\d+):/gm), ([, line]) => Number(line)));
  return elements.map((_, index) => !refusedLines.has(index + 1));
}

/** Each value as an element, and as generateXml wrote it, unless it refused. */
async function attempts(type, values, number) {
  // A blank cell is no value at all.
  const rows = values.filter((v) => v.trim() !== "").map((v) => ({ v }));
  const schemas = { "one.xsd": schema(declaration(type, number)) };
  const options = { schemas, links: { v: "v" }, documents: "row", decimalMark: ".", onInvalidRow: "drop" };
  const documents = await generateXml(rows, options).toArray();
  return rows.map(({ v }, index) => ({
    type,
    value: v,
    given: `<e${number}><v>${escaped(v)}</v></e${number}>`,
    written: documents.find(({ id }) => id === index + 1)?.xml.replace(/^<\?xml.*?>/, ""),
  }));
}

test.each(Object.keys(randomTypes))(
  "%s: what is written is valid, and what is refused is not",
  async (kind) => {
    const samples = fc.sample(fc.noBias(randomTypes[kind]), { seed: SEED, numRuns: RUNS });
    const all = [];
    for (const [number, { type, values }] of samples.entries()) {
      all.push(
        ...(await attempts(
          type,
          values.filter((value) => !isDeparture(type, value)),
          number,
        )),
      );
    }

    const isValid = verdictsOn(
      all.map(({ given, written }) => written ?? given),
      samples.map(({ type }, number) => declaration(type, number)),
    );
    const disagreements = all.filter((attempt, index) => isValid[index] !== (attempt.written !== undefined));
    expect(disagreements.slice(0, 10)).toEqual([]);
    // Agreement means little unless both verdicts are common.
    const share = isValid.filter(Boolean).length / all.length;
    expect(Math.min(share, 1 - share)).toBeGreaterThan(0.1);
  },
  600_000,
);

test("nested patterns match what RegExp matches", async () => {
  for (const { pattern, values } of fc.sample(fc.noBias(nestedPatterns), { seed: SEED, numRuns: RUNS })) {
    const type = `<xs:simpleType><xs:restriction base="xs:string"><xs:pattern value="${String(pattern)}"/></xs:restriction></xs:simpleType>`;
    const written = (await attempts(type, values, 0)).filter((each) => each.written).map(({ value }) => value);
    const matching = values.filter((value) => new RegExp(`^(${String(pattern)})$`, "u").test(value));
    expect({ pattern, values: written }).toEqual({ pattern, values: matching });
  }
}, 600_000);
