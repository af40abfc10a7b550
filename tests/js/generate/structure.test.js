import { describe, expect, test } from "@jest/globals";
import {
  ANY,
  attribute,
  choice,
  codesOf,
  element,
  extension,
  generate,
  leaf,
  MANY,
  OPTIONAL,
  refusal,
  rowsOf,
  schema,
  sequence,
  textWith,
  unbound,
} from "./support.js";

const XSI = ' xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"';
const under = (links) => Object.fromEntries(Object.entries(links).map(([path, link]) => [`row/${path}`, link]));
const mapping = (links, more) => ({ rowElement: "row", links: under(links), ...more });
/** What is inside each row element. */
const rows = async (table, xsd, links, more) =>
  [...(await generate(table, xsd, mapping(links, more))).matchAll(/<row\/>|<row>(.*?)<\/row>/gs)].map(
    (match) => match[1] ?? "",
  );

describe("optional elements", () => {
  const xsd = rowsOf([
    leaf("id"),
    element("ref", [leaf("kind"), leaf("code")], OPTIONAL),
    element("price", textWith("xs:decimal", attribute("currency")), OPTIONAL),
    element("link", textWith("xs:string", attribute("href")), OPTIONAL),
    element("flag", "", OPTIONAL),
  ]);

  test("constants go with the cells beside them, or stand alone", async () => {
    const kind = { id: "id", "ref/kind": { value: "K" } };
    expect(await rows("id,c\n1,x\n2, \n", xsd, { ...kind, "ref/code": "c" })).toEqual([
      "<id>1</id><ref><kind>K</kind><code>x</code></ref>",
      "<id>2</id>",
    ]);
    expect(await rows("id\n1\n", xsd, { ...kind, "ref/code": { value: 7 } })).toEqual([
      "<id>1</id><ref><kind>K</kind><code>7</code></ref>",
    ]);
  });

  test("linked text decides; otherwise attributes do", async () => {
    const links = { id: "id", price: "p", "price/@currency": "c", "link/@href": "h" };
    expect(await rows("id,p,c,h\n1,,EUR,u\n2,5,EUR,\n", xsd, links)).toEqual([
      '<id>1</id><link href="u"/>',
      '<id>2</id><price currency="EUR">5</price>',
    ]);
  });

  test("`when` writes an empty element", async () => {
    expect(await rows("id,f\n1,x\n2,\n", xsd, { id: "id" }, { when: { "row/flag": "f" } })).toEqual([
      "<id>1</id><flag/>",
      "<id>2</id>",
    ]);
  });

  test("a blank required item names its line, column and path", async () => {
    const error = await refusal("id,k,c\n1,,\n2,a,\n", xsd, mapping({ id: "id", "ref/kind": "k", "ref/code": "c" }));
    expect(error).toMatchObject({ code: "GENERATE_BLANK_ITEM", line: 3 });
    expect(error.message).toContain('column "c" (row/ref/code)');
  });
});

describe("choices", () => {
  const xsd = rowsOf([leaf("id", "xs:string", OPTIONAL), choice([leaf("a"), sequence([leaf("b"), leaf("c")])])]);

  test("the filled branch is taken", async () => {
    expect(await rows("a,b,c\n1,,\n,2,3\n", xsd, { a: "a", b: "b", c: "c" })).toEqual(["<a>1</a>", "<b>2</b><c>3</c>"]);
  });

  test("a constant branch serves the rows that fill no other", async () => {
    expect(await rows("id,b,c\n1,,\n,2,3\n", xsd, { id: "id", a: { value: "-" }, b: "b", c: "c" })).toEqual([
      "<id>1</id><a>-</a>",
      "<b>2</b><c>3</c>",
    ]);
  });

  test.each([
    ["1,1,2,3", "GENERATE_CHOICE", /"a".*"b"/],
    ["1,,,", "GENERATE_BLANK_ITEM", /row\/a or row\/b/],
  ])("the row %s is refused", async (row, code, message) => {
    const error = await refusal(`id,a,b,c\n${row}\n`, xsd, mapping({ a: "a", b: "b", c: "c" }));
    expect(error).toMatchObject({ code, line: 2, message: expect.stringMatching(message) });
  });

  test("branches may share a name", async () => {
    const either = rowsOf(choice([sequence([leaf("a"), leaf("b", "xs:string", OPTIONAL)]), leaf("b")]));
    expect(await rows("a,b\n1,2\n,2\n1,\n", either, { a: "a", b: "b" })).toEqual([
      "<a>1</a><b>2</b>",
      "<b>2</b>",
      "<a>1</a>",
    ]);
    expect(await rows("b\n2\n", either, { b: "b" })).toEqual(["<b>2</b>"]);
    expect((await refusal("b\n2\n", either, mapping({}))).message).toMatch(/: row\/a or row\/b;/);
  });

  test("a repeating choice takes as many branches as its bounds allow", async () => {
    const two = rowsOf(choice([leaf("a"), leaf("b"), leaf("c")], 'maxOccurs="2"'));
    const links = { a: "a", b: "b", c: "c" };
    expect(await rows("a,b,c\n1,,3\n", two, links)).toEqual(["<a>1</a><c>3</c>"]);
    expect((await refusal("a,b,c\n1,2,3\n", two, mapping(links))).code).toBe("GENERATE_OCCURRENCES");
  });

  test("several row elements in a repeating choice keep the rows' order", async () => {
    const ledger = schema(element("r", choice([leaf("in", "xs:int"), leaf("out", "xs:int")], MANY)));
    const options = { links: { in: "in", out: "out" }, rowElement: ["in", "out"] };
    expect(await generate("in,out\n,5\n7,\n,5\n", ledger, options)).toBe("<r><out>5</out><in>7</in><out>5</out></r>");
  });

  test("rows of one group may not take different branches", async () => {
    const xsdOfLists = schema(element("r", choice([leaf("in", "xs:int", MANY), leaf("out", "xs:int", MANY)])));
    const error = await refusal("in,out\n,5\n7,\n", xsdOfLists, {
      links: { in: "in", out: "out" },
      rowElement: ["in", "out"],
    });
    expect(error.code).toBe("GENERATE_OCCURRENCES");
  });
});

describe("groups and positions", () => {
  const pairs = sequence([leaf("key"), leaf("value")], MANY);

  test("a repeating sequence repeats as a whole", async () => {
    expect(await generate("key,value\na,1\na,1\n", schema(element("r", pairs)), { autoLink: true })).toBe(
      `<r>${"<key>a</key><value>1</value>".repeat(2)}</r>`,
    );
  });

  test("positions make further rounds of it", async () => {
    const links = { key: { value: "w" }, value: "w", "key[2]": { value: "h" }, "value[2]": "h" };
    expect(await rows("w,h\n1,2\n3,\n", rowsOf(pairs), links)).toEqual([
      "<key>w</key><value>1</value><key>h</key><value>2</value>",
      "<key>w</key><value>3</value>",
    ]);
  });

  test("positions count through a name that a sequence has twice", async () => {
    const xsd = rowsOf([leaf("a", "xs:int", 'maxOccurs="2"'), leaf("b"), leaf("a", "xs:int", OPTIONAL)]);
    expect(await rows("x,y\n1,2\n", xsd, { a: "x", "a[2]": "y", b: "x", "a[3]": "y" })).toEqual([
      "<a>1</a><a>2</a><b>1</b><a>2</a>",
    ]);
    expect((await refusal("x\n1\n", xsd, mapping({ a: "x", b: "x", "a[4]": "x" }))).message).toContain("fewer");
  });

  test("minOccurs above one asks for the next position", async () => {
    const error = await refusal(
      "x\n1\n",
      rowsOf([leaf("a", "xs:int", 'minOccurs="2" maxOccurs="3"')]),
      mapping({ a: "x" }),
    );
    expect(error.message).toContain("row/a[2]");
  });

  test("xs:all, recursion and optional wildcards", async () => {
    const part = `<xs:complexType name="part"><xs:all>${leaf("name")}${leaf("part", "part", OPTIONAL)}</xs:all></xs:complexType>`;
    const xsd = rowsOf([leaf("part", "part"), `<xs:any namespace="##other" ${ANY}/>`], part);
    expect(await rows("a,b\nx,y\n", xsd, { "part/part/name": "b", "part/name": "a" })).toEqual([
      "<part><name>x</name><part><name>y</name></part></part>",
    ]);
  });
});

describe("xsi:type", () => {
  const derived = (name, parts) =>
    `<xs:complexType name="${name}"><xs:complexContent>${extension("Shape", sequence(parts))}</xs:complexContent></xs:complexType>`;
  const xsd = rowsOf(
    [leaf("shape", "Shape")],
    `<xs:complexType name="Shape" abstract="true">${sequence([leaf("label")])}</xs:complexType>` +
      derived("Disc", [leaf("radius")]) +
      derived("Box", [leaf("side")]) +
      derived("Ring", [leaf("hole")]),
  );
  const links = { "shape/@xsi:type": "kind", "shape/label": "label", "shape/radius": "radius", "shape/side": "side" };
  const table = (row) => `kind,label,radius,side\n${row}\n`;
  const disc = '<shape xsi:type="Disc"><label>a</label><radius>1</radius></shape>';

  test("comes from a column, a constant, or the only type that has the linked items", async () => {
    expect(await rows(table("Disc,a,1,\nBox,b,,2"), xsd, links)).toEqual([
      disc,
      '<shape xsi:type="Box"><label>b</label><side>2</side></shape>',
    ]);
    const round = { "shape/label": "label", "shape/radius": "radius" };
    expect(await rows(table(",a,1,"), xsd, { ...round, "shape/@xsi:type": { value: "Disc" } })).toEqual([disc]);
    expect(await rows(table(",a,1,"), xsd, round)).toEqual([disc]);
  });

  test.each([
    ["Disc,a,1,2", "GENERATE_OUTSIDE_TYPE", '"side"'],
    ["Cone,a,,", "GENERATE_BAD_VALUE", "Disc"],
    [",a,,", "GENERATE_BLANK_ITEM", '"kind"'],
    ["Ring,a,,", "GENERATE_UNLINKED_ITEM", "row/shape/hole"],
  ])("the row %s is refused", async (row, code, cause) => {
    expect(await refusal(table(row), xsd, mapping(links))).toMatchObject({
      code,
      line: 2,
      message: expect.stringContaining(cause),
    });
  });

  test("an abstract type that nothing settles is an open item", async () => {
    expect((await refusal(table(""), xsd, mapping({ "shape/label": "label" }))).message).toContain(
      "row/shape/@xsi:type",
    );
  });
});

test("a substitute is linked by its own name", async () => {
  const globals =
    leaf("pet", "xs:string", 'abstract="true"') +
    leaf("cat", "xs:string", 'substitutionGroup="pet"') +
    leaf("dog", "xs:string", 'substitutionGroup="pet"');
  const xsd = rowsOf(['<xs:element ref="pet"/>'], globals);
  expect(await rows("c,d\nx,\n,y\n", xsd, { cat: "c", dog: "d" }, { root: "r" })).toEqual([
    "<cat>x</cat>",
    "<dog>y</dog>",
  ]);
  expect((await refusal("c\nx\n", xsd, mapping({ pet: "c" }, { root: "r" }))).message).toContain("cat or dog");
});

test("nillable, fixed and default", async () => {
  const xsd = rowsOf(
    sequence([
      leaf("n", "xs:int", 'nillable="true"'),
      leaf("o", "xs:int", `nillable="true" ${OPTIONAL}`),
      element("c", [leaf("x")], 'nillable="true"'),
      leaf("f", "xs:decimal", 'fixed="1.0"'),
      leaf("d", "xs:int", 'default="9"'),
    ]),
  );
  const links = { n: "a", o: "a", "c/x": "a", f: "a", d: "a" };
  expect(await rows("id,a\n1,\n2,1\n", xsd, links)).toEqual([
    '<n xsi:nil="true"/><c xsi:nil="true"/><f>1.0</f><d>9</d>',
    "<n>1</n><o>1</o><c><x>1</x></c><f>1.0</f><d>1</d>",
  ]);
  expect(await rows("a\n1\n", xsd, { n: "a", o: { value: null }, c: { value: null } })).toEqual([
    '<n>1</n><o xsi:nil="true"/><c xsi:nil="true"/><f>1.0</f><d>9</d>',
  ]);
  expect((await refusal("a\n2\n", xsd, mapping(links))).message).toContain("fixes");
});

describe("namespaces", () => {
  const other = schema(leaf("b") + attribute("c"), 'targetNamespace="urn:o"');
  const main = (form) =>
    schema(
      '<xs:import namespace="urn:o" schemaLocation="o.xsd"/>' +
        element("r", `${sequence([leaf("a"), '<xs:element ref="o:b"/>'])}<xs:attribute ref="o:c"/>`),
      `targetNamespace="urn:m" xmlns:m="urn:m" xmlns:o="urn:o" elementFormDefault="${form}"`,
    );
  const write = (form, links = {}) =>
    generate("a,b,c\n1,2,3\n", { "m.xsd": main(form), "o.xsd": other }, { autoLink: true, links });

  test("the root's is the default unless an element is unqualified", async () => {
    expect(await write("qualified")).toBe('<r xmlns="urn:m" xmlns:o="urn:o" o:c="3"><a>1</a><o:b>2</o:b></r>');
    expect(await write("unqualified")).toBe('<m:r xmlns:m="urn:m" xmlns:o="urn:o" o:c="3"><a>1</a><o:b>2</o:b></m:r>');
  });

  test("xsi:schemaLocation can be linked", async () => {
    expect(await write("qualified", { "@xsi:schemaLocation": { value: "urn:m m.xsd" } })).toContain(
      `${XSI} o:c="3" xsi:schemaLocation="urn:m m.xsd">`,
    );
  });
});

test("indentation leaves text and mixed content alone", async () => {
  const mixed = `<xs:element name="p"><xs:complexType mixed="true">${sequence([leaf("b")])}</xs:complexType></xs:element>`;
  const options = mapping({ "@q": "q", a: "q", p: "t", "p/b": "t" }, { indent: true, escapeQuotes: true });
  expect(
    await generate('q,t\n"\'\n",x\n', rowsOf(sequence([leaf("a"), mixed, element("e", "")]) + attribute("q")), options),
  ).toBe('\n<r>\n  <row q="&apos;&#10;">\n    <a>&apos;\n</a>\n    <p>x<b>x</b></p>\n    <e/>\n  </row>\n</r>\n');
});

describe("a mapping that cannot work is refused, even with no rows", () => {
  const xsd = rowsOf(
    sequence([
      leaf("a", "xs:int"),
      element("g", [leaf("h")], OPTIONAL),
      `<xs:element name="w" ${OPTIONAL}><xs:complexType>${sequence(["<xs:any/>"])}</xs:complexType></xs:element>`,
    ]),
  );

  test.each([
    [{ "row/a": "x", "row/b": "x" }, "GENERATE_BAD_PATH", "row/b in row; use a, g or w"],
    [{ "r/row/a": "x" }, "GENERATE_BAD_PATH", "below the root"],
    [{ "row/a": "y" }, "GENERATE_UNKNOWN_COLUMN", '"y"'],
    [{ "row/g/h": "x" }, "GENERATE_UNLINKED_ITEM", "row/a"],
    [{ "row/a": "x", "row/g": "x" }, "GENERATE_BAD_LINK", "holds no text"],
    [{ "row/a": { value: "one" } }, "GENERATE_BAD_LINK", '"one"'],
    [{ "row/a": { value: null } }, "GENERATE_BAD_LINK", "not nillable"],
    [{ "row/a": { count: "row/g" } }, "GENERATE_BAD_LINK", "counts row/g"],
    [{ "row/a": "x", "row/w": { value: "" } }, "XSD_UNSUPPORTED", "wildcard"],
    [{ "row/a": { summ: "x" } }, "OPTION_UNKNOWN", ".sum`"],
    [{ "row/a": { sum: "x", index: true } }, "OPTION_INVALID", "exactly one"],
    [{ "/r/row/a": "x" }, "OPTION_BAD_PATH", "below the root"],
  ])("%j", async (links, code, cause) => {
    expect(await refusal("x\n", xsd, { links })).toMatchObject({ code, message: expect.stringContaining(cause) });
  });

  test("a field whose type cannot fit", async () => {
    const error = await refusal("x\n", xsd, { links: { "row/a": "x" }, overrides: { x: { type: "date" } } });
    expect(error.code).toBe("GENERATE_TYPE_MISMATCH");
  });
});

test("the report names unused columns and constraints that cannot be used", async () => {
  const unique = '<xs:unique name="u"><xs:selector xpath="a[1]"/><xs:field xpath="."/></xs:unique>';
  const xsd = schema(
    `<xs:element name="r"><xs:complexType>${sequence([leaf("a", "xs:string", MANY)])}</xs:complexType>${unique}</xs:element>`,
  );
  const { report } = await unbound("a,spare\n1,2\n", {
    schemas: { "a.xsd": xsd },
    autoLink: true,
    allow: ["GENERATE_IDENTITY_UNCHECKED"],
  });
  expect(codesOf(report)).toEqual(["GENERATE_UNLINKED_COLUMN", "GENERATE_IDENTITY_UNCHECKED"]);
});

test("an unlinked choice is listed once, by the first required item of each branch", async () => {
  const either = choice([sequence([leaf("note", "xs:string", OPTIONAL), leaf("a"), leaf("z")]), leaf("b")]);
  const xsd = schema(element("r", [leaf("k"), either, leaf("end", "xs:string", 'fixed="."'), either]));
  const error = await refusal("k\n1\n", xsd, { links: { k: "k" } });
  expect(error.message).toMatch(/1 required item: a or b;/);
});
