// The ways in which real schemas are put together, each taken as far as a valid document.
import { expect, test } from "@jest/globals";
import {
  ANY,
  attribute,
  element,
  extension,
  generate,
  leaf,
  MANY,
  OPTIONAL,
  refusal,
  restricted,
  schema,
  sequence,
  textWith,
} from "./support.js";

const auto = { autoLink: true };
const complexType = (name, content) => `<xs:complexType name="${name}">${content}</xs:complexType>`;
const complexContent = (derivation) => `<xs:complexContent>${derivation}</xs:complexContent>`;
const restriction = (base, body) => `<xs:restriction base="${base}">${body}</xs:restriction>`;

test("an included schema takes the namespace of the one that includes it", async () => {
  const schemas = {
    "main.xsd": schema(
      `<xs:include schemaLocation="parts/name.xsd"/>${leaf("r", "named")}`,
      'targetNamespace="urn:m" xmlns="urn:m"',
    ),
    "parts/name.xsd": schema(complexType("named", sequence([leaf("name")])), 'elementFormDefault="qualified"'),
  };
  expect(await generate("name\nAda\n", schemas, auto)).toBe('<r xmlns="urn:m"><name>Ada</name></r>');
});

test("a redefined type has its old items and its new ones", async () => {
  const redefined = complexType("place", complexContent(extension("place", sequence([leaf("country")]))));
  const schemas = {
    "main.xsd": schema(`<xs:redefine schemaLocation="old.xsd">${redefined}</xs:redefine>${leaf("r", "place")}`),
    "old.xsd": schema(complexType("place", sequence([leaf("city")]))),
  };
  expect(await generate("country,city\nNO,Oslo\n", schemas, auto)).toBe(
    "<r><city>Oslo</city><country>NO</country></r>",
  );
});

test("groups and attribute groups", async () => {
  const xsd = schema(
    element("r", `<xs:group ref="pair" ${MANY}/><xs:attributeGroup ref="stamp"/>`) +
      `<xs:group name="pair">${sequence([leaf("key"), leaf("value")])}</xs:group>` +
      `<xs:attributeGroup name="stamp">${attribute("by") + attribute("v", "xs:int", 'use="required" fixed="2"')}</xs:attributeGroup>`,
  );
  expect(await generate("by,key,value\nme,a,1\nme,b,2\n", xsd, auto)).toBe(
    '<r by="me" v="2"><key>a</key><value>1</value><key>b</key><value>2</value></r>',
  );
});

test("a restriction of complex content takes items away", async () => {
  const xsd = schema(
    leaf("r", "narrow") +
      complexType("wide", sequence([leaf("a"), leaf("b", "xs:string", OPTIONAL)]) + attribute("c") + attribute("d")) +
      complexType(
        "narrow",
        complexContent(restriction("wide", sequence([leaf("a")]) + attribute("c", "xs:string", 'use="prohibited"'))),
      ),
  );
  expect(await generate("a,b,c,d\n1,2,3,4\n", xsd, auto)).toBe('<r d="4"><a>1</a></r>');
  expect((await refusal("a\n1\n", xsd, { links: { a: "a", "@c": "a" } })).code).toBe("GENERATE_BAD_PATH");
});

test("a restriction of simple content adds facets and keeps attributes", async () => {
  const xsd = schema(
    leaf("r", "small") +
      complexType("amount", textWith("xs:decimal", attribute("unit"))) +
      complexType(
        "small",
        `<xs:simpleContent>${restriction("amount", '<xs:maxInclusive value="9"/>')}</xs:simpleContent>`,
      ),
  );
  const links = { ".": "n", "@unit": "unit" };
  expect(await generate("n,unit\n9,kg\n", xsd, { links })).toBe('<r unit="kg">9</r>');
  expect((await refusal("n,unit\n10,kg\n", xsd, { links })).code).toBe("GENERATE_BAD_VALUE");
});

test("a recursive type groups rows at each level that is linked", async () => {
  const xsd = schema(
    leaf("r", "unit") +
      complexType("unit", sequence([leaf("unit", "unit", ANY)]) + attribute("name") + attribute("staff", "xs:int")),
  );
  const staff = { sum: "staff" };
  const links = {
    "@staff": staff,
    "unit/@name": "site",
    "unit/@staff": staff,
    "unit/unit/@name": "team",
    "unit/unit/@staff": "staff",
  };
  expect(await generate("site,team,staff\nN,a,1\nS,a,2\nN,b,4\n", xsd, { links, rowElement: "unit/unit" })).toBe(
    '<r staff="7"><unit name="N" staff="5"><unit name="a" staff="1"/><unit name="b" staff="4"/></unit>' +
      '<unit name="S" staff="2"><unit name="a" staff="2"/></unit></r>',
  );
});

test("a path into a wildcard names it", async () => {
  const xsd = schema(element("r", [element("extensions", [`<xs:any ${ANY}/>`])]));
  expect((await refusal("a\n1\n", xsd, { links: { "extensions/own": "a" } })).message).toContain("xs:any");
});

test("what is not supported matters only once it is linked", async () => {
  const xsd = schema(
    element("r", [leaf("a"), leaf("picture", "name", OPTIONAL)]) + restricted("name", "xs:ENTITY", ""),
  );
  expect(await generate("a,picture\n1,2\n", xsd, auto)).toBe("<r><a>1</a></r>");
  expect((await refusal("a\n1\n", xsd, { links: { a: "a", picture: "a" } })).code).toBe("XSD_UNSUPPORTED");
});

test("a required repeating value is a rival for the row element", async () => {
  const xsd = schema(element("r", [element("group", sequence([leaf("v", "xs:int", MANY)]) + attribute("id"), MANY)]));
  expect((await refusal("id,v\na,1\na,2\n", xsd, auto)).message).toContain("group or group/v");
});
