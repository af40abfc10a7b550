// XSD 1.1's assert and assertion.
import { expect, test } from "@jest/globals";
import { validateXml } from "rowtree";
import { failureOf, inChunks } from "../support/index.js";
import { complex, element, schema, sequence } from "../xsd/schemas.js";

const check = (body, xml) => validateXml(xml, { schemas: { "main.xsd": schema(body) } });
const messagesOf = async (...args) => (await check(...args)).errors.map(({ message }) => message);
const attribute = (name, more = "") => `<xs:attribute name="${name}" type="xs:int" ${more}/>`;
const asserts = (source) => `<xs:assert test="${source}"/>`;

test("an assert compares values by their types, and sees defaults", async () => {
  const range = complex(
    "range",
    attribute("min", 'default="9"') + attribute("max") + asserts("@min le @max"),
    'maxOccurs="9"',
  );
  const xml = '<r>\n<range min="2" max="10"/>\n<range min="10" max="9"/>\n<range max="8"/>\n<range max="x"/></r>';
  const { errors, complete } = await check(complex("r", sequence(range)), inChunks(xml));
  expect(complete).toBe(true);
  expect(errors).toMatchObject([
    { line: 3, path: "range[2]", code: "INVALID_ASSERTION", cause: '<range> breaks the assertion "@min le @max"' },
    { line: 4, code: "INVALID_ASSERTION" },
    { line: 5, code: "INVALID_VALUE" },
  ]);
});

test("it sees its element's subtree with exact decimals, and nothing above", async () => {
  const group = complex(
    "g",
    sequence(element("n", 'type="xs:decimal" maxOccurs="9"')) + asserts("empty(..) and count(n) = 2"),
  );
  const body = complex("r", sequence(group) + asserts("sum(.//n) eq 0.3"));
  expect(await messagesOf(body, "<r><g><n>0.1</n><n>0.2</n></g></r>")).toEqual([]);
  expect(await messagesOf(body, "<r><g><n>1</n></g></r>")).toHaveLength(2);
  expect(await messagesOf(complex("r", asserts("/r")), "<r/>")).toEqual([expect.stringContaining("XPDY0050")]);
});

test("it is inherited, has $value, and names elements by xpathDefaultNamespace", async () => {
  const base = `<xs:complexType name="B"><xs:simpleContent><xs:extension base="xs:int">${asserts("$value gt 0")}</xs:extension></xs:simpleContent></xs:complexType>`;
  const derived = complex(
    "r",
    `<xs:simpleContent><xs:extension base="B">${asserts("$value lt 10")}</xs:extension></xs:simpleContent>`,
  );
  const counts = ["5", "0", "10"].map(async (value) => (await messagesOf(base + derived, `<r>${value}</r>`)).length);
  expect(await Promise.all(counts)).toEqual([0, 1, 1]);
  const body = complex(
    "r",
    `${sequence(element("a", 'minOccurs="0"'))}<xs:assert test="a" xpathDefaultNamespace="##targetNamespace"/>`,
  );
  const schemas = { "a.xsd": schema(body).replace(">", ' targetNamespace="urn:t" elementFormDefault="qualified">') };
  const { files } = await validateXml(['<r xmlns="urn:t"><a/></r>', '<r xmlns="urn:t"/>'], { schemas });
  expect(files.map(({ valid }) => valid)).toEqual([true, false]);
});

test("an assertion holds for a simple type wherever it is used", async () => {
  const types = `<xs:simpleType name="even"><xs:restriction base="xs:int"><xs:assertion test="$value mod 2 = 0"/></xs:restriction></xs:simpleType>
    <xs:simpleType name="evens"><xs:list itemType="even"/></xs:simpleType>
    <xs:simpleType name="either"><xs:union memberTypes="even xs:negativeInteger"/></xs:simpleType>`;
  const body = types + complex("r", `${sequence(element("l", 'type="evens"'))}<xs:attribute name="a" type="either"/>`);
  expect(await messagesOf(body, '<r a="-1"><l>2 4</l></r>')).toEqual([]);
  expect(await messagesOf(body, '<r a="1"><l>2 5</l></r>')).toEqual([
    '@a: "1" breaks the assertion "$value mod 2 = 0"',
    'l: "2 5" breaks the assertion "$value mod 2 = 0"',
  ]);
});

test("one that is broken is an error in the schema", async () => {
  const error = await failureOf(check(complex("r", `\n${asserts("1 +")}`), "<r/>"));
  expect(error).toMatchObject({ code: "XSD_INVALID", file: "main.xsd", line: 2 });
});
