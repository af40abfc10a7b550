import { describe, expect, test } from "@jest/globals";
import { inChunks } from "../support/index.js";
import {
  ANY,
  attribute,
  codesOf,
  element,
  generate,
  generateAll,
  leaf,
  MANY,
  OPTIONAL,
  payments,
  refusal,
  restricted,
  schema,
  sequence,
} from "./support.js";

const line = (occurs = MANY) =>
  element(
    "line",
    attribute("n", "xs:int") + attribute("of", "xs:int") + attribute("sku") + attribute("net", "xs:decimal"),
    occurs,
  );
const orders = ({ lines = line(), occurs = MANY, sumType = "xs:decimal", globals = "" } = {}) =>
  schema(
    element(
      "r",
      sequence([
        element("tax", attribute("rate", "xs:decimal") + attribute("net", "xs:decimal"), ANY),
        element(
          "order",
          sequence([leaf("note", "xs:string", ANY), lines]) +
            attribute("id") +
            attribute("city") +
            attribute("net", sumType),
          occurs,
        ),
      ]) +
        attribute("lines", "xs:int") +
        attribute("orders", "xs:int") +
        attribute("net", sumType),
    ) + globals,
  );
const links = { "order/@id": "order", "order/line/@sku": "sku" };
const mapping = (more = {}, options = {}) => ({ rowElement: "order/line", links: { ...links, ...more }, ...options });

describe("groups", () => {
  test("unsorted rows gather in first-seen order, and identical rows stay two", async () => {
    expect(await generate("order,sku\nB,x\nA,y\nB,x\n", orders(), mapping())).toBe(
      '<r><order id="B"><line sku="x"/><line sku="x"/></order><order id="A"><line sku="y"/></order></r>',
    );
  });

  test("sums, counts and indexes follow their instances", async () => {
    const computed = {
      "@lines": { count: "order/line" },
      "@orders": { count: "order" },
      "@net": { sum: "net" },
      "order/@net": { sum: "net" },
      "order/line/@n": { index: true },
      "order/line/@of": { count: "order/line" },
    };
    expect(await generate("order,sku,net\nB,x,0.1\nA,y,\nB,z,0.20\n", orders(), mapping(computed))).toBe(
      '<r lines="3" orders="2" net="0.30"><order id="B" net="0.30"><line n="1" of="2" sku="x"/><line n="2" of="2" sku="z"/></order>' +
        '<order id="A" net="0"><line n="1" of="1" sku="y"/></order></r>',
    );
  });

  test("a group beside the rows is keyed by value, not by spelling", async () => {
    const taxes = { "tax/@rate": "rate", "tax/@net": { sum: "net" } };
    const xml = await generate("order,sku,rate,net\nA,x,19,5\nA,y,7,1\nA,z,19.0,-7.5\n", orders(), mapping(taxes));
    expect(xml).toContain('<r><tax rate="19" net="-2.5"/><tax rate="7" net="1"/><order');
  });

  test("a repeating value gets one instance for each distinct text", async () => {
    const xml = await generate(
      "order,sku,note\nA,x,p\nA,y,\nA,z,q\nA,w,p\n",
      orders(),
      mapping({ "order/note": "note" }),
    );
    expect(xml).toContain('<order id="A"><note>p</note><note>q</note><line');
  });

  test("`keys` may name a column that is not written", async () => {
    const xml = await generate(
      "order,part,sku\nA,1,x\nA,2,y\nA,1,z\n",
      orders(),
      mapping({}, { keys: { order: ["part"] } }),
    );
    expect(xml).toBe(
      '<r><order id="A"><line sku="x"/><line sku="z"/></order><order id="A"><line sku="y"/></order></r>',
    );
  });

  test.each([["Bonn"]])("rows of one instance that disagree (%j) name the column and both lines", async (city) => {
    const options = mapping({ "order/@city": "city" }, { keys: { order: "order" }, onInvalidRow: "warn" });
    const error = await refusal(`order,city,sku\nA,Kiel,x\nB,Ulm,y\nA,${city},z\n`, orders(), options);
    expect(error).toMatchObject({ code: "GENERATE_ROWS_DISAGREE", line: 4 });
    expect(error.message).toMatch(/"city".*line 4.*"Kiel" on line 2/);
  });

  test("a result does not depend on chunks", async () => {
    expect(await generate(inChunks(payments.csv), payments.xsd, payments.mapping)).toBe(
      await generate(payments.csv, payments.xsd, payments.mapping),
    );
  });
});

describe("the row element", () => {
  test("is not guessed when two could be meant", async () => {
    const error = await refusal("order,sku\nA,x\n", orders(), { links });
    expect(error.code).toBe("GENERATE_ROW_ELEMENT");
    expect(error.message).toContain("order or order/line");
  });

  test("is inferred once the others have keys", async () => {
    const { report } = await generateAll("order,sku\nA,x\n", orders(), { links, keys: { order: "order" } });
    expect(report.detected.rowElement).toBe("order/line");
  });

  test("is the holder of a repeating value, so that like rows are not merged", async () => {
    const xml = await generate("id,note\nA,p\nA,q\n", orders({ lines: line(ANY) }), {
      links: { "order/@id": "id", "order/note": "note" },
    });
    expect(xml).toBe('<r><order id="A"><note>p</note></order><order id="A"><note>q</note></order></r>');
  });

  test.each([
    [{ rowElement: "head" }, "does not repeat"],
    [{ rowElement: "item", keys: { item: "a" } }, "never merged"],
  ])("%j is refused", async (options, cause) => {
    const xsd = schema(element("r", [leaf("head", "xs:string", OPTIONAL), leaf("item", "xs:string", MANY)]));
    expect((await refusal("a\n1\n", xsd, { links: { head: "a", item: "a" }, ...options })).message).toContain(cause);
  });

  test("without one, rows that vanish into another are counted", async () => {
    const { xml, report } = await generateAll("a\nx\nx\n", schema(element("r", [leaf("a")])), {
      autoLink: true,
      allow: ["GENERATE_ROWS_MERGED"],
    });
    expect(xml).toBe("<r><a>x</a></r>");
    expect(codesOf(report)).toEqual(["GENERATE_ROWS_MERGED"]);
  });
});

describe("`when`", () => {
  const table = "order,sku,net,ok\nA,x,1,y\nA,y,10,\nB,z,100,\n";
  const options = mapping(
    { "@net": { sum: "net" }, "@lines": { count: "order/line" } },
    { when: { "order/line": "ok" } },
  );

  test("rows that it leaves out are counted, and are in no total or group", async () => {
    const { xml, report } = await generateAll(table, orders(), options);
    expect(xml).toBe('<r lines="1" net="1"><order id="A"><line sku="x"/></order></r>');
    expect(report).toMatchObject({ rowsRead: 3, rowsWritten: 1, rowsLeftOut: 2 });
    expect(codesOf(report)).toEqual(["GENERATE_ROWS_LEFT_OUT"]);
  });

  test("a group that may be empty is still written", async () => {
    expect(await generate(table, orders({ lines: line(ANY) }), options)).toContain('</order><order id="B"/></r>');
  });

  test("narrows a sum, and takes rows that are no row element", async () => {
    const xsd = schema(
      element("r", [
        leaf("refunds", "xs:decimal", OPTIONAL),
        leaf("all", "xs:decimal"),
        leaf("sale", "xs:decimal", MANY),
      ]),
    );
    const { xml, report } = await generateAll("net,sale,refund\n5,x,\n-2,,x\n-1,,x\n", xsd, {
      links: { refunds: { sum: "net" }, all: { sum: "net" }, sale: "net" },
      when: { refunds: "refund", sale: "sale" },
    });
    expect(xml).toBe("<r><refunds>-3</refunds><all>2</all><sale>5</sale></r>");
    expect(report.rowsLeftOut).toBe(0);
  });

  test("on the root it filters the table", async () => {
    const { documents } = await generateAll(table, orders(), mapping({}, { when: { ".": "ok" }, documents: "row" }));
    expect(documents.map(({ id }) => id)).toEqual([1]);
  });
});

describe("documents", () => {
  const table = "order,sku,net\nB,x,1\nA,y,2\nB,z,4\n";
  const totals = async (documents) => {
    const result = await generateAll(
      table,
      orders(),
      mapping({ "@net": { sum: "net" }, "@lines": { count: "order/line" } }, { documents }),
    );
    return result.documents.map(({ id, xml }) => [id, /<r (.*?)>/.exec(xml)[1]]);
  };

  test("for all rows, for each row, and for each value", async () => {
    expect(await totals("all")).toEqual([[1, 'lines="3" net="7"']]);
    expect(await totals("row")).toEqual([
      [1, 'lines="1" net="1"'],
      [2, 'lines="1" net="2"'],
      [3, 'lines="1" net="4"'],
    ]);
    expect(await totals({ by: "order" })).toEqual([
      ["B", 'lines="2" net="5"'],
      ["A", 'lines="1" net="2"'],
    ]);
  });

  test.each([["order,sku\n"], [""], [[]]])("the empty table %j gives none", async (empty) => {
    expect((await generateAll(empty, orders(), mapping())).documents).toEqual([]);
  });

  test("a blank id is an error", async () => {
    const error = await refusal("order,sku\nA,x\n,y\n", orders(), mapping({}, { documents: { by: "order" } }));
    expect(error).toMatchObject({ code: "GENERATE_BLANK_ITEM", line: 3 });
  });
});

describe("validity over many rows", () => {
  test("one instance too many names its line", async () => {
    const error = await refusal("order,sku\nA,x\nA,y\nB,y\nA,z\n", orders({ lines: line('maxOccurs="2"') }), mapping());
    expect(error).toMatchObject({ code: "GENERATE_OCCURRENCES", line: 5 });
  });

  test("too few name the line where their parent starts", async () => {
    const error = await refusal(
      "order,sku\nA,x\nA,y\nB,z\n",
      orders({ lines: line(`minOccurs="2" ${MANY}`) }),
      mapping(),
    );
    expect(error).toMatchObject({ code: "GENERATE_OCCURRENCES", line: 4 });
    expect(error.message).toContain("minOccurs 2");
  });

  test("a total is checked against its facets", async () => {
    const xsd = orders({
      sumType: "small",
      globals: restricted("small", "xs:decimal", '<xs:maxInclusive value="10"/>'),
    });
    const error = await refusal("order,sku,net\nA,x,6\nA,y,6\n", xsd, mapping({ "order/@net": { sum: "net" } }));
    expect(error.code).toBe("GENERATE_BAD_TOTAL");
    expect(error.message).toContain('"12"');
  });

  test("an xs:ID is distinct within a document, not across them", async () => {
    const xsd = schema(element("r", [element("row", attribute("id", "xs:ID"), MANY)]));
    const table = "doc,id\n1,a\n2,a\n";
    expect(await refusal(table, xsd, { autoLink: true })).toMatchObject({ code: "GENERATE_DUPLICATE_ID", line: 3 });
    expect((await generateAll(table, xsd, { autoLink: true, documents: { by: "doc" } })).documents).toHaveLength(2);
  });

  test("a rejected row makes no group and is in no total", async () => {
    const options = mapping({ "@net": { sum: "net" }, "@lines": { count: "order/line" } }, { onInvalidRow: "warn" });
    const { xml, rejected, report } = await generateAll(
      "order,sku,net\nA,x,1\nB,y,ten\nA,z\nA,w,2\n",
      orders(),
      options,
    );
    expect(xml).toBe('<r lines="2" net="3"><order id="A"><line sku="x"/><line sku="w"/></order></r>');
    expect(rejected.map(({ line, text }) => [line, text])).toEqual([
      [3, "B,y,ten"],
      [4, "A,z"],
    ]);
    expect(report).toMatchObject({ rowsRead: 4, rowsWritten: 2, rowsRejected: 2 });
  });
});
