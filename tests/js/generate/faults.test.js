import { expect, test } from "@jest/globals";
import { csvToXml, generateXml, suggestLinks } from "rowtree";
import { failureOf } from "../support/index.js";
import { attribute, element, generate, leaf, MANY, OPTIONAL, refusal, schema, sequence } from "./support.js";

const xsd = schema(
  element("r", [
    element(
      "group",
      sequence([leaf("v", "xs:decimal", MANY)]) + attribute("id") + attribute("sum", "xs:decimal"),
      MANY,
    ),
  ]),
);
const options = {
  schemas: { "main.xsd": xsd },
  rowElement: "group/v",
  links: { "group/@id": "id", "group/@sum": { sum: "v" }, "group/v": "v" },
};
const tableOf = (count, row) => `id,v\n${Array.from({ length: count }, (_, at) => `${row(at)}\n`).join("")}`;
const convert = (table, more) => csvToXml(table, { ...options, layout: "schema", sampleRows: 10, ...more });

test("sorted rows are never held, and come out in bounded chunks", async () => {
  const conversion = convert(
    tableOf(400_000, (at) => `${Math.floor(at / 160_000)},1`),
    { maxBufferedBytes: 2000 },
  );
  let largest = 0;
  for await (const chunk of conversion) largest = Math.max(largest, chunk.length);
  expect(largest).toBeLessThan(1_200_000);
  expect((await conversion.report).rowsWritten).toBe(400_000);
});

test("unsorted rows stop at their limit, and name it", async () => {
  const error = await failureOf(
    convert(
      tableOf(5000, (at) => `${at % 2},1`),
      { maxBufferedBytes: 2000 },
    ).text(),
  );
  expect(error).toMatchObject({ code: "LIMIT_BUFFERED_BYTES", option: "maxBufferedBytes" });
});

test("so do groups without end", async () => {
  const error = await failureOf(
    convert(
      tableOf(200_000, (at) => `${at},1`),
      { maxBufferedBytes: 2000 },
    ).text(),
  );
  expect(error).toMatchObject({ code: "LIMIT_BUFFERED_BYTES", message: expect.stringContaining("groups") });
});

test("held rows come out in bounded batches too", async () => {
  const table = tableOf(40_000, (at) => `${at % 20_000},1`);
  const sizes = [];
  for await (const batch of generateXml(table, { ...options, documents: { by: "id" } }).batches())
    sizes.push(batch.length);
  expect(sizes.reduce((sum, size) => sum + size)).toBe(20_000);
  expect(Math.max(...sizes)).toBeLessThan(10_000);
});

test("many rejected rows are each reported once", async () => {
  let reported = 0;
  const conversion = convert(
    tableOf(20_001, (at) => `a,${at > 0 ? "x" : 1}`),
    { onInvalidRow: "warn", onRejected: () => reported++ },
  );
  expect(await conversion.text()).toContain('sum="1"');
  expect([reported, (await conversion.report).rowsRejected]).toEqual([20_000, 20_000]);
});

test("a schema that requires itself without end is refused", async () => {
  const endless = schema(
    `${leaf("r", "t")}<xs:complexType name="t">${sequence([leaf("a", "t"), leaf("b", "t")])}</xs:complexType>`,
  );
  expect((await refusal("x\n1\n", endless, {})).code).toBe("LIMIT_MAPPING");
});

test("a schema with 2^60 paths is linked and written", async () => {
  const level = (at) =>
    `<xs:complexType name="t${at}">${sequence(["a", "b"].map((name) => leaf(name, at < 60 ? `t${at + 1}` : "xs:string", OPTIONAL)))}</xs:complexType>`;
  const schemas = {
    "wide.xsd": schema(
      element("r", [leaf("id"), leaf("tree", "t1")]) + Array.from({ length: 60 }, (_, at) => level(at + 1)).join(""),
    ),
  };
  const table = `id,b,${"a".repeat(50)}\n1,2,3\n`;
  expect((await suggestLinks(table, { schemas })).suggested).toEqual({ id: "id" });
  const [{ xml }] = await generateXml(table, {
    schemas,
    autoLink: true,
    links: { [`tree${"/b".repeat(60)}`]: "b" },
  }).toArray();
  expect(xml).toContain(`${"<b>".repeat(60)}2`);
});

test("a path of thousands of steps is refused", async () => {
  expect((await refusal("x\n1\n", xsd, { links: { [`${"a/".repeat(5000)}a`]: "x" } })).code).toBe("LIMIT_MAPPING");
});

test("a table that changes between the passes is an error", async () => {
  let readings = 0;
  const row = {
    id: "a",
    get v() {
      return ++readings;
    },
  };
  expect((await refusal([row], xsd, options)).code).toBe("SOURCE_CHANGED");
});

test("an index that outgrows its type stops the run before any output", async () => {
  const numbered = schema(element("r", [element("row", attribute("n", "xs:byte") + attribute("id"), MANY)]));
  const conversion = csvToXml(
    tableOf(200, () => "a,1"),
    {
      layout: "schema",
      schemas: { "main.xsd": numbered },
      links: { "row/@id": "id", "row/@n": { index: true } },
    },
  );
  expect(await failureOf(conversion.text())).toMatchObject({ code: "GENERATE_BAD_TOTAL", line: 129 });
  expect((await conversion.report).bytesWritten).toBe(0);
});

test("rows with a thousand patterns of blanks each keep their own", async () => {
  const names = Array.from({ length: 10 }, (_, at) => `c${at}`);
  const sparse = schema(
    element("r", [
      element(
        "row",
        names.map((name) => leaf(name, "xs:int", OPTIONAL)),
        MANY,
      ),
    ]),
  );
  const rows = Array.from({ length: 2046 }, (_, at) =>
    names.map((_name, bit) => (((at % 1023) + 1) & (1 << bit) ? at : "")),
  );
  const table = [names, ...rows].map((cells) => cells.join(",")).join("\n");
  const elements = (cells) =>
    names.map((name, at) => (cells[at] === "" ? "" : `<${name}>${cells[at]}</${name}>`)).join("");
  expect(await generate(table, sparse, { autoLink: true, headerRows: 1 })).toBe(
    `<r>${rows.map((cells) => `<row>${elements(cells)}</row>`).join("")}</r>`,
  );
});
