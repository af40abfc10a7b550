import { describe, expect, test } from "@jest/globals";
import { generateXml, validateXml } from "rowtree";
import * as onWorker from "rowtree/worker";
import { failureOf, folderWith, inChunks, rowtree } from "../support/index.js";
import { library, librarySchema } from "./library.js";
import { complex, derived, element, inNamespace, schema, sequence } from "./schemas.js";

const schemas = { "library.xsd": librarySchema };
const XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"';

const check = (body, xml, options) => validateXml(xml, { schemas: { "main.xsd": schema(body) }, ...options });
const codesOf = async (...args) => (await check(...args)).errors.map(({ code }) => code);
const messagesOf = async (...args) => (await check(...args)).errors.map(({ message }) => message);
const many = (name, settings = 'type="xs:string"') => element(name, `${settings} minOccurs="0" maxOccurs="unbounded"`);
const constraint = (kind, name, selector, field, refer = "") =>
  `<xs:${kind} name="${name}" ${refer && `refer="${refer}"`}><xs:selector xpath="${selector}"/><xs:field xpath="${field}"/></xs:${kind}>`;
const constrained = (name, content, constraints, settings) =>
  complex(name, content, settings).replace(/<\/xs:element>$/, `${constraints}$&`);

test("a valid document has no errors", async () => {
  expect(await validateXml(library, { schemas })).toMatchObject({
    valid: true,
    errors: [],
    truncated: false,
    unchecked: [],
    report: { status: "done" },
  });
});

describe("one mistake gives one error, whole or bytewise", () => {
  test.each([
    ["2027-01-04", "2027-02-30", "INVALID_VALUE", 2, "opened", '"2027-02-30" is not a date'],
    ["1234X", "1234x", "INVALID_VALUE", 3, "book[1]/isbn", 'only because of its letter case: "1234X" would fit'],
    ["1234X", "12 34", "INVALID_VALUE", 3, "book[1]/isbn", 'only because of its spaces: "1234" would fit'],
    ["1234X", "12\u00A034x", "INVALID_VALUE", 3, "book[1]/isbn", "only because of its spaces and letter case"],
    ["<fee/>", "<fee>1,5</fee>", "INVALID_VALUE", 6, "member[1]/fee", "XML writes no comma"],
    ['version="1"', 'version="2"', "INVALID_VALUE", 1, "@version", 'is not "1.0", which the schema fixes'],
    ["7 14", "7 400", "INVALID_VALUE", 7, "loan[1]/@days", 'holds "400", which is not at most 255'],
    ["<title>Rivers</title>", "", "INVALID_MISSING_ELEMENT", 3, "book[1]/title", "<title> is missing before <isbn>"],
    ["<length>PT1H</length>", "", "INVALID_MISSING_ELEMENT", 5, "book[2]/length", "<length> is missing in <book>"],
    ["<first>Bo</first>", "", "INVALID_MISSING_ELEMENT", 9, "member[2]/first", "<first> is missing in <member>"],
    [
      /<title>Rivers<\/title>(.*)<\/book>/,
      "$1<title>R</title></book>",
      "INVALID_MISSING_ELEMENT",
      3,
      "book[1]/title",
      "before <isbn>",
    ],
    [
      "<title>Rivers</title>",
      "<titel>R</titel>",
      "INVALID_ELEMENT",
      3,
      "book[1]/titel",
      "not allowed here, but title is",
    ],
    ["<title>Rivers</title>", "<Title>R</Title>", "INVALID_ELEMENT", 3, "book[1]/Title", "in that letter case"],
    [
      "<title>Rivers",
      '<title xmlns="">R',
      "INVALID_ELEMENT",
      3,
      "book[1]/title",
      "must be in the namespace urn:library",
    ],
    ["<isbn>", "<x><y/></x><isbn>", "INVALID_ELEMENT", 3, "book[1]/x", "expected <isbn>, <note> or the end of <book>"],
    ["</isbn>", "</isbn><note/>", "INVALID_ELEMENT", 3, "book[1]/note", "<note> and <isbn> exclude each other"],
    ["<isbn>", "<title>A</title><title>B</title><isbn>", "INVALID_ELEMENT", 3, "book[1]/title", "may occur only once"],
    ["<fee/>", "<fee/><fee/>", "INVALID_ELEMENT", 6, "member[1]/fee", "may occur only once"],
    ["Rivers", "<b>R</b><b/>", "INVALID_ELEMENT", 3, "book[1]/title/b", "which holds only text"],
    ["<member", '<item no="9"/><member', "INVALID_ELEMENT", 6, "item[1]", "expected either <book> or <film>"],
    ["<isbn>", "and &amp; so <isbn>", "INVALID_TEXT", 3, "book[1]", 'the text "and & so" comes before <isbn>'],
    ['item="2"/>', 'item="2"> </loan>', "INVALID_TEXT", 8, "loan[2]", "must be empty, but holds white space"],
    ["<opened>", '<opened xsi:nil="true">', "INVALID_TEXT", 2, "opened", "is nil, so it must be empty"],
    ["<title>Rivers</title>", '<title xsi:nil="true"/>', "INVALID_NIL", 3, "book[1]/title/@xsi:nil", "not nillable"],
    ['"Film"', '"Loan"', "INVALID_TYPE", 5, "book[2]/@xsi:type", "expected Item or Film"],
    [' card="m2"', "", "INVALID_MISSING_ATTRIBUTE", 9, "member[2]/@card", "card is missing on <member>"],
    ['card="m2"', 'Card="m2"', "INVALID_ATTRIBUTE", 9, "member[2]/@Card", "must be written card"],
    ['item="2"', 'item="2" x="1"', "INVALID_ATTRIBUTE", 8, "loan[2]/@x", "expected item or days"],
    ['card="m2"', 'card="m1"', "INVALID_DUPLICATE", 9, "member[2]/@card", '"m1" is already on line 6'],
    ["Bo", "Ana", "INVALID_DUPLICATE", 9, "member[2]", '"Ana, Ek" is already on line 6'],
    ['item="2"', 'item="7"', "INVALID_REFERENCE", 8, "loan[2]/@item", '"7" matches no'],
    ["urn:library", "urn:library:2", "INVALID_ROOT", 1, "", "but must be in the namespace urn:library"],
    ["</film>", "</flim>", "XML_MISMATCHED_TAG", 4, "film[1]", "flim"],
  ])("%s as %s", async (from, to, code, line, path, cause) => {
    const xml = library.replace(from, to);
    const { valid, errors } = await validateXml(xml, { schemas });
    // What a skipped element would have declared is missed by those that refer to it.
    const own = code === "INVALID_TYPE" ? errors.slice(0, 1) : errors;
    expect([valid, own]).toMatchObject([false, [{ code, line, path, message: expect.stringContaining(cause) }]]);
    expect((await validateXml(inChunks(xml), { schemas })).errors).toEqual(errors);
  });
});

describe("content", () => {
  test("every round of a repeating group has its own faults", async () => {
    const body = complex("r", `<xs:sequence maxOccurs="unbounded">${element("k")}${element("v")}</xs:sequence>`);
    expect(await messagesOf(body, "<r><v/><k/><v/><v/><k/><k/></r>")).toEqual([
      "v: <v> is missing in <r>",
      "k: <k> is missing before <v>",
      "k: <k> is missing before <v>",
      "v: <v> is missing before <k>",
    ]);
  });

  test("large bounds are counted exactly", async () => {
    const inner = element("a", 'minOccurs="2" maxOccurs="99999"');
    const body = complex("r", `<xs:sequence maxOccurs="99999999">${inner}${element("b")}</xs:sequence>`);
    const holding = (count) => `<r>${"<a/>".repeat(count)}<b/></r>`;
    expect(await codesOf(body, [2, 99_999].map(holding))).toEqual([]);
    expect(await messagesOf(body, holding(1))).toEqual(["a: <a> (needed at least 2 times) is missing before <b>"]);
    expect((await check(body, holding(100_000))).errors).toMatchObject([{ column: 4 + 4 * 99_999 }]);
  });

  test("bounds that count in too many ways are refused", async () => {
    const body = complex(
      "r",
      `<xs:sequence minOccurs="900" maxOccurs="900">${element("a", 'maxOccurs="2"')}</xs:sequence>`,
    );
    expect((await failureOf(check(body, `<r>${"<a/>".repeat(1000)}</r>`))).code).toBe("LIMIT_SCHEMA");
  });

  test.each([
    ["skip", [], []],
    ["lax", ["INVALID_VALUE", "INVALID_VALUE"], []],
    ["strict", ["INVALID_VALUE", "INVALID_VALUE"], ["INVALID_ATTRIBUTE", "INVALID_ELEMENT"]],
  ])("a %s wildcard finds declarations in any given schema", async (process, declared, undeclared) => {
    const settings = `namespace="urn:b urn:c" processContents="${process}"`;
    const given = {
      "main.xsd": schema(complex("r", `${sequence(`<xs:any ${settings}/>`)}<xs:anyAttribute ${settings}/>`)),
      "b.xsd": schema(`${element("n", 'type="xs:int"')}<xs:attribute name="n" type="xs:int"/>`, inNamespace("urn:b")),
    };
    const codes = (uri) => codesOf("", `<r xmlns:p="${uri}" p:n="x"><p:n>x</p:n></r>`, { schemas: given });
    expect([await codes("urn:b"), await codes("urn:c")]).toEqual([declared, undeclared]);
    expect(await codes("urn:d")).toEqual(["INVALID_ATTRIBUTE", "INVALID_ELEMENT"]);
  });

  test("a wildcard takes more names than are remembered", async () => {
    const names = Array.from({ length: 100_000 }, (_, at) => `<e${at} a${at}=""/>`).join("");
    expect(await messagesOf(element("r", "") + element("n", 'type="xs:int"'), `<r>${names}<n/></r>`)).toEqual([
      "n: the empty value is not a whole number",
    ]);
  });

  test("names are compared by namespace, with the prefixes of their own element", async () => {
    const type =
      '<xs:simpleType><xs:restriction base="xs:QName"><xs:enumeration value="xs:int"/></xs:restriction></xs:simpleType>';
    const body = `<xs:element name="r">${type}</xs:element>`;
    expect(await codesOf(body, '<r xmlns:s="http://www.w3.org/2001/XMLSchema">s:int</r>')).toEqual([]);
    expect(await codesOf(body, '<r xmlns:xs="urn:other">xs:int</r>')).toEqual(["INVALID_VALUE"]);
    expect(await messagesOf(body, "<r>xs:int</r>")).toEqual(['"xs:int" has a prefix that is not declared']);
  });

  test("an ENTITY names an unparsed entity", async () => {
    const dtd =
      '<!DOCTYPE r [<!NOTATION png SYSTEM "png"><!ENTITY logo SYSTEM "logo.png" NDATA png><!ENTITY word "w">]>';
    const body = element("r", 'type="xs:ENTITIES"');
    expect(await codesOf(body, [`${dtd}<r>logo</r>`, `${dtd}<r>logo word</r>`])).toEqual(["INVALID_VALUE"]);
  });

  test("xml:lang may be empty", async () => {
    expect(
      await codesOf(complex("r", '<xs:attribute ref="xml:lang"/>'), ['<r xml:lang=""/>', '<r xml:lang="?"/>']),
    ).toEqual(["INVALID_VALUE"]);
  });
});

describe("what generation and validation both know", () => {
  const base = '<xs:complexType name="B"><xs:attribute name="a" use="required"/></xs:complexType>';
  const prohibited = '<xs:attribute name="a" use="prohibited"/>';
  const group = `<xs:attributeGroup name="G">${prohibited}</xs:attributeGroup>`;

  test.each([
    ["an extension", derived("T", "extension", "B", prohibited)],
    ["an attribute group", group + derived("T", "restriction", "B", '<xs:attributeGroup ref="G"/>')],
  ])("`prohibited` in %s takes no attribute away", async (_, type) => {
    const body = element("r", 'type="T"') + base + type;
    expect(await codesOf(body, ['<r a="1"/>', "<r/>"])).toEqual(["INVALID_MISSING_ATTRIBUTE"]);
    const [{ xml }] = await generateXml("a\n1\n", {
      schemas: { "a.xsd": schema(body) },
      links: { "@a": "a" },
    }).toArray();
    expect(xml).toContain('<r a="1"/>');
  });

  test("a type between a substitute's and its head's may block it", async () => {
    const body = `${complex("r", sequence('<xs:element ref="head"/>'))}<xs:complexType name="A"/>
      ${derived("B", "extension", "A", "").replace('name="B"', '$& block="extension"')}
      ${derived("C", "extension", "B", '<xs:attribute name="v"/>')}
      ${element("head", 'type="A"')}${element("far", 'type="C" substitutionGroup="head"')}`;
    expect(await codesOf(body, "<r><far/></r>")).toEqual(["INVALID_ELEMENT"]);
    // It has no say in xsi:type.
    expect(await codesOf(body, `<r ${XSI}><head xsi:type="C"/></r>`)).toEqual([]);
    const options = { schemas: { "a.xsd": schema(body) }, root: "r", links: { "far/@v": "v" } };
    expect((await failureOf(generateXml("v\n1\n", options).toArray())).message).toContain("far");
  });

  test("a duration's seconds do not end in a point", async () => {
    const body = complex("r", sequence(element("d", 'type="xs:duration"')));
    expect(await codesOf(body, ["<r><d>PT1.5S</d></r>", "<r><d>PT1.S</d></r>"])).toEqual(["INVALID_VALUE"]);
    const options = { schemas: { "a.xsd": schema(body) }, links: { d: "d" } };
    expect((await failureOf(generateXml("d\nPT1.S\n", options).toArray())).message).toContain("is not a duration");
  });
});

describe("keys", () => {
  test.each([
    ["double", "10", "1E1"],
    ["float", "0.1", "0.100000001"],
    ["duration", "PT60M", "PT1H"],
    ["hexBinary", "ab", "AB"],
    ["dateTime", "2027-01-01T12:00:00Z", "2027-01-01T13:00:00+01:00"],
    ["token", "a b", " a  b"],
  ])("of xs:%s, %s and %s are one value", async (type, first, second) => {
    const body = constrained("r", sequence(many("v", `type="xs:${type}"`)), constraint("unique", "u", "v", "."));
    expect(await codesOf(body, `<r><v>${first}</v><v>${second}</v></r>`)).toEqual(["INVALID_DUPLICATE"]);
  });

  test("a key's field must be there once", async () => {
    const row = complex("row", sequence(many("id")), 'maxOccurs="unbounded"');
    const body = constrained("r", sequence(row), constraint("key", "k", "row", "id"));
    const { errors } = await check(body, "<r><row/><row><id>1</id><id>2</id></row></r>");
    expect(errors).toMatchObject([
      { code: "INVALID_KEY", path: "row[1]" },
      { code: "INVALID_KEY", path: "row[2]/id[2]" },
    ]);
  });

  test("a keyref sees the keys below it, also later ones, but none that two scopes share", async () => {
    const scope = constrained("s", sequence(many("k")), constraint("key", "k", "k", "."), 'maxOccurs="unbounded"');
    const body = constrained("r", sequence(many("to"), scope), constraint("keyref", "f", "to", ".", "k"));
    const { errors } = await check(body, "<r><to>a</to><to>b</to><to>c</to><s><k>a</k><k>b</k></s><s><k>b</k></s></r>");
    expect(errors.map(({ cause }) => cause.split(",")[0])).toEqual(['"b" matches more than one k', '"c" matches no k']);
  });

  test("IDs and IDREFs count inside unions and lists", async () => {
    const union = '<xs:simpleType name="U"><xs:union memberTypes="xs:int xs:ID"/></xs:simpleType>';
    const body = union + complex("r", sequence(many("to", 'type="xs:IDREFS"'), many("id", 'type="U"')));
    const { errors } = await check(body, "<r><to>a z</to><id>1</id><id>1</id><id>a</id><id> a </id></r>");
    expect(errors).toMatchObject([
      { code: "INVALID_REFERENCE", value: "z" },
      { code: "INVALID_DUPLICATE", path: "id[4]" },
    ]);
  });

  test("values past `maxBufferedBytes` are refused, but those of closed scopes are let go", async () => {
    const scope = constrained("s", sequence(many("k")), constraint("key", "k", "k", "."), 'maxOccurs="unbounded"');
    const body = complex("r", sequence(scope));
    const keys = (count) => `<s>${Array.from({ length: count }, (_, at) => `<k>${at}</k>`).join("")}</s>`;
    const options = { maxBufferedBytes: 20_000 };
    expect((await check(body, `<r>${keys(100).repeat(50)}</r>`, options)).valid).toBe(true);
    expect(await failureOf(check(body, `<r>${keys(5000)}</r>`, options))).toMatchObject({
      code: "LIMIT_BUFFERED_BYTES",
      line: 1,
      cause: "the values of the key k take the job past 20000 bytes",
      option: "maxBufferedBytes",
    });
  });
});

describe("schemas", () => {
  test.each([
    ["XSD_INVALID", "takes no attribute minOccur", complex("x", sequence(element("a", 'minOccur="0"')))],
    ["XSD_INVALID", "xs:elemnt is not allowed in xs:schema", '<xs:elemnt name="x"/>'],
    ["XSD_INVALID", "the type Nope is not defined", element("x", 'type="Nope"')],
    ["XSD_INVALID", "is not a path", constrained("x", "", constraint("key", "k", "a[1]", "."))],
    ["XSD_INVALID", "the key nope is not defined", constrained("x", "", constraint("keyref", "k", "a", ".", "nope"))],
  ])("a broken one rejects, though the document does not need that part: %s, %s", async (code, cause, broken) => {
    const error = await failureOf(check(`${element("r")}\n${broken}`, "<r/>"));
    expect(error).toMatchObject({ code, file: "main.xsd", line: 2, cause: expect.stringContaining(cause) });
  });

  test("a missing import rejects only a document that needs it", async () => {
    const body = `<xs:import namespace="urn:b"/>${complex("r", sequence(many("far", 'xmlns:b="urn:b" type="b:T"')))}`;
    expect((await check(body, "<r/>")).valid).toBe(true);
    expect((await failureOf(check(body, "<r><far/></r>"))).code).toBe("XSD_MISSING_SCHEMA");
  });

  test("a document picks among several by its location or its root, unless `mainSchema` or `root` is given", async () => {
    const given = {
      "v1.xsd": schema(element("r", 'type="xs:int"') + element("s")),
      "v2.xsd": schema(element("r", 'type="xs:date"') + element("t")),
    };
    const located = `<r ${XSI} xsi:noNamespaceSchemaLocation="https://example.org/xsd/v2.xsd">2027-01-01</r>`;
    const verdicts = async (options) =>
      (await validateXml([located, "<r>1</r>", "<s/>", "<t/>"], { schemas: given, ...options })).files.map(
        (file) => file.valid,
      );
    expect(await verdicts({})).toEqual([true, true, true, true]);
    expect(await verdicts({ mainSchema: "v1.xsd" })).toEqual([false, true, true, false]);
    expect(await verdicts({ root: "s" })).toEqual([false, false, true, false]);
  });

  test("an assertion that needs a missing function is named as unchecked", async () => {
    const body = complex("r", '<xs:attribute name="a" type="xs:int"/>\n<xs:assert test="base-uri(.)"/>');
    const warnings = [];
    const result = await check(body, '<r a="0"/>', { onWarning: ({ code }) => warnings.push(code) });
    expect(result.unchecked).toEqual([
      expect.stringContaining(
        "main.xsd, line 2: the xs:assert was not checked: the function base-uri() is not supported",
      ),
    ]);
    expect(warnings).toEqual(["XSD_NOT_CHECKED"]);
    expect((await failureOf(check(body, "<r/>", { failOnWarning: true }))).code).toBe("XSD_NOT_CHECKED");
    const cwd = folderWith({ "a.xsd": schema(body), "a.xml": "<r/>" });
    const { stdout, status } = rowtree(["validate", "a.xml", "--schemas", "a.xsd"], { cwd });
    expect([stdout, status]).toEqual(["a.xml: no errors found, but 1 part of the schema not checked\n", 3]);
  });

  test("what in XSD 1.1 would change the verdict either way is refused", async () => {
    const body = '<xs:element name="r"><xs:alternative test="@a" type="xs:int"/></xs:element>';
    expect((await failureOf(check(body, "<r/>"))).code).toBe("XSD_UNSUPPORTED");
  });
});

describe("the result", () => {
  const body = complex("r", sequence(many("n", 'type="xs:int"'), many("t")));

  test("stops after `maxErrors`, and says whether there are more", async () => {
    const xml = "<r><n>a</n><n>b</n></r>";
    expect(await check(body, xml, { maxErrors: 1 })).toMatchObject({ errors: [{ value: "a" }], truncated: true });
    expect(await check(body, xml, { maxErrors: 2 })).toMatchObject({ errors: { length: 2 }, truncated: false });
  });

  test("only a value that must be checked is bounded by `maxRecordBytes`", async () => {
    const options = { maxRecordBytes: 100 };
    expect((await check(body, `<r><t>${"1".repeat(500)}</t></r>`, options)).valid).toBe(true);
    expect((await failureOf(check(body, `<r><n>${"1".repeat(500)}</n></r>`, options))).code).toBe("LIMIT_RECORD_BYTES");
  });

  test.each([
    ["an empty file", Buffer.alloc(0), "XML_NO_ROOT"],
    ["bad UTF-8", Buffer.from("<r><t>é</t></r>", "latin1"), "SOURCE_ENCODING"],
    ["bad UTF-16", Buffer.from("\uFEFF<r><t>\uD800</t></r>", "utf16le"), "SOURCE_ENCODING"],
  ])("%s is invalid", async (_, bytes, code) => {
    expect(await check(body, bytes)).toMatchObject({ valid: false, errors: [{ code }] });
  });

  test("advises no option that the function lacks", async () => {
    expect((await check(body, "<r><t>a & b</t></r>")).errors).toMatchObject([{ remedies: [] }]);
  });

  test.each([
    ["here", validateXml],
    ["on a worker", onWorker.validateXml],
  ])("has a verdict for each file, and one that cannot be checked stops no other, %s", async (_, validate) => {
    const texts = { "a.xml": "<r><n>x</n></r>", "deep.xml": "<r><t><a/></t></r>", "b.xml": "<r/>" };
    const sources = Object.entries(texts).map(([name, data]) => ({ name, data }));
    const { valid, errors, files } = await validate(sources, { schemas: { "a.xsd": schema(body) }, maxDepth: 2 });
    expect([valid, ...files.map((file) => `${file.file} ${file.valid}`)]).toEqual([
      false,
      "a.xml false",
      "deep.xml false",
      "b.xml true",
    ]);
    expect(errors.map(({ file, code }) => `${file} ${code}`)).toEqual(["a.xml INVALID_VALUE", "deep.xml LIMIT_DEPTH"]);
  });
});

describe("rowtree validate", () => {
  const cwd = folderWith({
    "library.xsd": librarySchema,
    "good.xml": library,
    "in/bad.xml": library.replace("2027", "\u202E"),
  });
  const run = (...args) => rowtree(["validate", ...args, "--schemas", "library.xsd"], { cwd });

  test("exits with 0 for valid files", () => {
    expect(run("good.xml")).toMatchObject({
      status: 0,
      stdout: "good.xml: valid: fits the XSD; no business rules were checked\n",
      stderr: "",
    });
  });

  test("prints file:line:column, safely, and exits with 1 if any is invalid", () => {
    const { status, stdout } = run("in/bad.xml", "good.xml");
    expect([status, ...stdout.split("\n")]).toEqual([
      1,
      'in/bad.xml:2:1: opened: "<U+202E>-01-04" is not a date such as 2026-01-31; it holds a direction mark (U+202E) at position 1',
      "in/bad.xml: invalid, with 1 error",
      "good.xml: valid: fits the XSD; no business rules were checked",
      "",
    ]);
  });

  test("--json prints the result", () => {
    const { status, stdout } = run("in/bad.xml", "--json");
    expect([status, JSON.parse(stdout)]).toMatchObject([
      1,
      { valid: false, errors: [{ file: "in/bad.xml", line: 2, column: 1 }] },
    ]);
  });

  test("without a schema it is bad usage", () => {
    expect(rowtree(["validate", "good.xml"], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--schemas"),
    });
  });
});
