import { describe, expect, test } from "@jest/globals";
import { generateXml } from "rowtree";
import {
  ANY,
  attribute,
  codesOf,
  element,
  generate,
  generateAll,
  leaf,
  MANY,
  refusal,
  rowsOf,
  schema,
  sequence,
  unbound,
} from "./support.js";

const invoice = { root: "inv", rowElement: "line", links: { "@total": { sum: "n" }, line: "n" }, onInvalidRow: "warn" };
const byNumber = { ...invoice, documents: { by: "no" } };

test("maxRows counts the valid rows, and each document has its own totals", async () => {
  const { documents } = await unbound("n\n1\nx\n2\n3\n", { ...invoice, documents: { maxRows: 2 } });
  expect(documents).toEqual([
    { id: 1, xml: '<inv total="3"><line>1</line><line>2</line></inv>' },
    { id: 2, xml: '<inv total="3"><line>3</line></inv>' },
  ]);
});

test.each([{}, { indent: true }, { cdata: ["line/t"] }])(
  "no document is longer than maxBytes, with %j",
  async (more) => {
    const rows = Array.from({ length: 200 }, (_, n) => ({ n, t: 'é<&"\r'.repeat(n % 17), tags: "a&,".repeat(n % 5) }));
    const links = { "@total": { sum: "n" }, "line/@n": "n", "line/t": "t", "line/tag": { column: "tags", split: "," } };
    const options = { root: "inv", rowElement: "line", links, documents: { maxRows: 9, maxBytes: 1500 }, ...more };
    const documents = (await generateXml(rows, options).toArray()).map(({ xml }) => xml);
    const numbers = documents.map((xml) => [...xml.matchAll(/ n="(\d+)"/g)].map(([, n]) => Number(n)));
    expect(numbers.flat()).toEqual(rows.map(({ n }) => n));
    expect(documents.map((xml) => Number(/total="(\d+)"/.exec(xml)[1]))).toEqual(
      numbers.map((own) => own.reduce((sum, n) => sum + n)),
    );
    expect(Math.max(...numbers.map(({ length }) => length))).toBeLessThanOrEqual(9);
    const longest = Math.max(...documents.map((xml) => Buffer.byteLength(xml)));
    expect([longest > 1100, longest <= 1500]).toEqual([true, true]);
  },
);

test("a row that is longer than maxBytes stops the run", async () => {
  const documents = generateXml(`n\n1\n${"1".repeat(500)}\n`, { ...invoice, documents: { maxBytes: 400 } });
  await expect(documents.toArray()).rejects.toThrow("line 3 alone");
});

test("a long document comes in pieces, which JSON Lines join", async () => {
  const table = `n\n${"123456789\n".repeat(120_000)}`;
  const pieces = await generateXml(table, { ...invoice, inPieces: true }).toArray();
  expect(pieces.length).toBeGreaterThan(1);
  expect(pieces.findIndex(({ isLast }) => isLast)).toBe(pieces.length - 1);
  const line = JSON.parse(await generateXml(table, invoice).jsonLines().text());
  expect(line.id).toBe(1);
  expect(line.xml === pieces.map(({ xml }) => xml).join("")).toBe(true);
});

describe("a document that loses a row", () => {
  const table = "no,n\nA,1\nB,2\nA,x\nA,3\n";
  const typed = { overrides: { n: { type: "integer" } } };

  test.each([{}, typed])("is named, with %j", async (more) => {
    const { report } = await unbound(table, { ...byNumber, ...more, rejectWhole: false });
    expect(report.log.filter(({ code }) => code === "GENERATE_DOCUMENT_SHORT")).toMatchObject([
      { line: 4, cause: expect.stringContaining('"A"'), remedies: [{ option: "rejectWhole", value: true }] },
    ]);
  });

  test.each([{}, typed])("is rejected whole, and every row is accounted for, with %j", async (more) => {
    const { documents, rejected, report } = await unbound(table, { ...byNumber, ...more, rejectWhole: true });
    expect(documents).toEqual([{ id: "B", xml: '<inv total="2"><line>2</line></inv>' }]);
    expect(rejected.map(({ line, text }) => [line, text])).toEqual([
      [4, "A,x"],
      [2, "A,1"],
      [5, "A,3"],
    ]);
    expect(rejected[1].code).toBe("GENERATE_DOCUMENT_REJECTED");
    expect(report).toMatchObject({ documents: 1, rowsRead: 4, rowsWritten: 1, rowsRejected: 3 });
  });

  test("rows that disagree reject only their document", async () => {
    const options = { ...byNumber, links: { "@to": "to", line: "n" }, rejectWhole: true };
    const { documents, rejected } = await unbound("no,to,n\nA,x,1\nB,y,2\nA,z,3\n", options);
    expect(documents.map(({ id }) => id)).toEqual(["B"]);
    expect(rejected.map(({ line }) => line)).toEqual([2, 4]);
    expect(rejected[0].reason).toContain('"z" on line 4');
  });

  test("a row that names no document is pointed out", async () => {
    const { report } = await unbound("no,n\nA,1\n,2\n", { ...byNumber, allow: ["GENERATE_BLANK_KEY"] });
    expect(report.losses).toEqual({ GENERATE_BLANK_KEY: 1 });
  });
});

test.each([
  ["xs:double", "10", "1E1"],
  ["xs:duration", "PT60M", "PT1H"],
  ["xs:hexBinary", "ab", "AB"],
])("as %s, the keys %s and %s make one group", async (type, first, second) => {
  const xsd = rowsOf(sequence([leaf("n", "xs:int", MANY)]) + attribute("key", type));
  const options = { rowElement: "row/n", links: { "row/@key": "key", "row/n": "n" } };
  expect(await generate(`key,n\n${first},1\n${second},2\n`, xsd, options)).toBe(
    `<r><row key="${first}"><n>1</n><n>2</n></row></r>`,
  );
});

describe("a time zone's abbreviation", () => {
  const xsd = rowsOf([leaf("at", "xs:dateTime")]);
  const inZone = (timeZone) => ["at\n2027-07-01T09:00:00\n", xsd, { autoLink: true, timeZoneMode: "always", timeZone }];

  test.each(["BST", "AST", "NST", "ist", "CST"])("%s is refused", async (zone) => {
    expect(await refusal(...inZone(zone))).toMatchObject({ code: "OPTION_INVALID", option: "timeZone" });
  });

  test.each([
    ["JST", "+09:00"],
    ["CET", "+02:00"],
    ["Europe/London", "+01:00"],
  ])("%s is %s", async (zone, offset) => {
    expect(await generate(...inZone(zone))).toContain(`09:00:00${offset}`);
  });
});

describe("keys and references", () => {
  const constraint = (kind, name, selector, field, more = "") =>
    `<xs:${kind} name="${name}" ${more}><xs:selector xpath="${selector}"/><xs:field xpath="${field}"/></xs:${kind}>`;
  const content = sequence([
    element("entry", attribute("to", "xs:int"), ANY),
    element("account", attribute("no", "xs:int"), ANY),
  ]);
  const xsd = schema(
    `<xs:element name="r"><xs:complexType>${content}</xs:complexType>${constraint("key", "k", "account", "@no")}${constraint("keyref", "ref", "entry", "@to", 'refer="k"')}</xs:element>`,
  );
  const accounts = { rowElement: "account", links: { "account/@no": "no" } };
  const withEntries = (text) => ({
    rowElement: "account",
    links: { ...accounts.links, "entry/@to": "to" },
    tables: { entries: { source: { name: "entries.csv", data: text }, rowElement: "entry" } },
  });

  test("a reference may come before its key", async () => {
    const { xml, report } = await generateAll("no\n1\n2\n", xsd, withEntries("to\n02\n"));
    expect(xml).toBe('<r><entry to="02"/><account no="1"/><account no="2"/></r>');
    expect(codesOf(report)).toEqual([]);
  });

  test("a fault names its row, in whichever table", async () => {
    expect(await refusal("no\n1\n2\n01\n", xsd, accounts)).toMatchObject({
      code: "GENERATE_DUPLICATE_ID",
      line: 4,
      reason: expect.stringMatching(/column "no".*line 2/),
    });
    expect(await refusal("no\n1\n", xsd, withEntries("to\n1\n9\n"))).toMatchObject({
      code: "GENERATE_BAD_KEY",
      file: "entries.csv",
      line: 3,
    });
  });

  test.each([{ by: "doc" }, "row"])(
    "an IDREF to nothing rejects its document before any is written, with %j",
    async (documents) => {
      const refs = rowsOf(attribute("id", "xs:ID") + attribute("ref", "xs:IDREF"));
      const table = "doc,id,ref\n1,a,a\n2,b,a\n3,c,\n";
      const options = { links: { "row/@id": "id", "row/@ref": "ref" }, documents };
      await expect(
        generateXml(table, { schemas: { "a.xsd": refs }, ...options })
          .batches()
          .next(),
      ).rejects.toMatchObject({ code: "GENERATE_BAD_KEY", line: 3 });
      const result = await generateAll(table, refs, { ...options, onInvalidRow: "warn", rejectWhole: true });
      expect(result.documents.map(({ id }) => Number(id))).toEqual([1, 3]);
      expect(result.rejected.map(({ line }) => line)).toEqual([3]);
    },
  );
});
