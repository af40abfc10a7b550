import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { xmlToTables } from "rowtree";
import { xmllint } from "../support/index.js";
import { unbound } from "./support.js";

const text = fc.constantFrom(
  "a",
  "007",
  "1,50",
  "-5",
  "=1+1",
  "x;=1+1;",
  "&#10;=1&#9;@f(2);'tis",
  "x &amp; &lt;y>",
  "say &quot;hi&quot;; ok",
  "Grüße",
  "2027-01-15",
  "TRUE",
  "two&#10;lines",
);

/** A kind of element: its attributes, and either text or kinds of children, each of which occurs so often. */
const kindOf = (depth) =>
  fc.record({
    attributes: fc.subarray(["id", "p:unit"]),
    children:
      depth === 0
        ? fc.constant([])
        : fc.array(fc.record({ least: fc.nat(1), most: fc.constantFrom(1, 1, 3), kind: kindOf(depth - 1) }), {
            maxLength: 3,
          }),
  });

const NAMES = ["item", "p:note", "part"];

function instanceOf(name, { attributes, children }, declarations = "") {
  const runs = children.map(({ least, most, kind }, at) =>
    fc
      .array(instanceOf(NAMES[at], kind), { minLength: at === 0 ? 1 : least, maxLength: most })
      .map((run) => run.join("")),
  );
  const values = attributes.map((attribute) =>
    fc.option(
      text.map((value) => ` ${attribute}="${value}"`),
      { nil: "" },
    ),
  );
  return fc
    .tuple(fc.tuple(...values), runs.length > 0 ? fc.tuple(...runs).map((all) => all.join("")) : text)
    .map(([given, content]) => `<${name}${declarations}${given.join("")}>${content}</${name}>`);
}

const documents = kindOf(3).chain((kind) => instanceOf("data", kind, ' xmlns="urn:data" xmlns:p="urn:p"'));
const canonical = (xml) => xmllint(xml, "--exc-c14n");

test.each([
  ["zip", 30],
  ["xlsx", 12],
])("a data document goes to tables and back unchanged, by %s", async (format, numRuns) => {
  const property = fc.asyncProperty(documents, async (xml) => {
    const tables = xmlToTables(xml, { format });
    const file = await tables.blob();
    const { mapping, log } = await tables.report;
    expect(log.filter(({ code }) => code === "XML_NO_WAY_BACK")).toEqual([]);
    const back = await unbound(file, mapping, () => {});
    expect(canonical(back.xml)).toBe(canonical(xml));
    expect(back.report.log.filter(({ level }) => level === "warning")).toEqual([]);
  });
  await fc.assert(property, { seed: 20_270_115, numRuns });
});
