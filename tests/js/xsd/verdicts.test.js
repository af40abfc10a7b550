// "Valid" is said only of a document that was checked in full, against a sound schema.
import { describe, expect, test } from "@jest/globals";
import { validateXml } from "rowtree";
import { failureOf } from "../support/index.js";
import { complex, derived, element, schema, sequence } from "./schemas.js";

const check = (body, xml = "<r/>", settings) => validateXml(xml, { schemas: { "main.xsd": schema(body, settings) } });
const IMPORTS =
  '<xs:import namespace="urn:a" schemaLocation="a.xsd"/><xs:import namespace="urn:b" schemaLocation="b.xsd"/>';

describe("a missing schema", () => {
  const named = { code: "XSD_MISSING_SCHEMA", cause: expect.stringMatching(/a\.xsd.*b\.xsd/) };

  test.each([
    ["an element", '<xs:element ref="a:id"/>'],
    ["an optional group", '<xs:group ref="a:g" minOccurs="0"/>'],
  ])("that defines %s is named with the others, and no fault is invented", async (_, part) => {
    const body = IMPORTS + complex("r", sequence(part));
    expect(await failureOf(check(body, '<r><id xmlns="urn:a"/></r>', 'xmlns:a="urn:a"'))).toMatchObject(named);
  });

  test.each(["lax", "strict"])("behind a %s wildcard makes only the files that use it incomplete", async (process) => {
    const open = `processContents="${process}"`;
    const body = IMPORTS + complex("r", `${sequence(`<xs:any minOccurs="0" ${open}/>`)}<xs:anyAttribute ${open}/>`);
    const result = await check(body, ['<r><x xmlns="urn:a"/></r>', "<r/>", '<r xmlns:b="urn:b" b:x=""/>']);
    expect(result).toMatchObject({ valid: true, complete: false });
    expect(result.files.map((file) => file.complete)).toEqual([false, true, false]);
    expect(result.unchecked).toEqual([expect.stringContaining("a.xsd"), expect.stringContaining("b.xsd")]);
  });
});

describe("a restriction", () => {
  const part = (name, occurs = "") => element(name, `type="xs:int" ${occurs}`);
  const ID = '<xs:attribute name="id" type="xs:int" use="required"/>';
  const BASE = `<xs:complexType name="B">${sequence(part("a"), part("b", 'minOccurs="0" maxOccurs="900"'))}${ID}</xs:complexType>`;
  const content = (inner) => BASE + derived("D", "restriction", "B", inner);
  const simple = (name, base, facet, value, settings = "") =>
    `<xs:simpleType name="${name}" ${settings}><xs:restriction base="${base}"><xs:${facet} value="${value}"/></xs:restriction></xs:simpleType>`;

  test.each([
    ["the base has no <c>", content(sequence(part("a"), part("c")))],
    ["does not allow <b> at the start", content(sequence(part("b"), part("a")))],
    ["needs a further element at the start", content(sequence(part("a", 'minOccurs="0"')))],
    ["allows <b> only 900 times", content(sequence(part("a"), part("b", 'maxOccurs="unbounded"')))],
    ["<a> has another type", content(sequence(element("a")))],
    ["does not allow any element", content(sequence(part("a"), "<xs:any/>"))],
    ["requires the attribute id", content(`${sequence(part("a"))}<xs:attribute name="id" use="prohibited"/>`)],
    ["has no attribute more", content(`${sequence(part("a"))}<xs:attribute name="more"/>`)],
    ['maxLength "9"', simple("B", "xs:string", "maxLength", 5) + simple("D", "B", "maxLength", 9)],
    ['maxInclusive "300"', simple("D", "xs:byte", "maxInclusive", 300)],
    ['enumeration "x"', simple("D", "xs:int", "enumeration", "x")],
    ["is final", simple("B", "xs:string", "maxLength", 5, 'final="#all"') + simple("D", "B", "maxLength", 3)],
  ])("is refused: %s", async (cause, body) => {
    const error = await failureOf(check(element("r") + body));
    expect(error).toMatchObject({ code: "XSD_INVALID", cause: expect.stringContaining(cause) });
  });

  test("that is narrower is taken, whatever its form", async () => {
    const narrower = sequence(
      element("a", 'type="xs:byte"'),
      `<xs:choice maxOccurs="450">${part("b", 'maxOccurs="2"')}</xs:choice>`,
    );
    expect(await check(element("r") + content(narrower))).toMatchObject({ valid: true, complete: true });
  });
});

test("a name that is defined twice is refused", async () => {
  const error = await failureOf(check(`${element("r")}\n${element("r", 'type="xs:int"')}`));
  expect(error).toMatchObject({ code: "XSD_INVALID", line: 2, cause: expect.stringContaining("and again") });
});

test("an invisible character in a value is shown and named", async () => {
  const { errors } = await check(element("r", 'type="xs:int"'), "<r>12\u200b</r>");
  expect(errors[0].cause).toMatch(/^"12<U\+200B>" .* a zero-width space \(U\+200B\) at position 3$/);
});

test("each sibling in a wrong namespace is told so", async () => {
  const xml = '<r><a xmlns="urn:1"/><b xmlns="urn:2"/></r>';
  const { errors } = await check(complex("r", sequence(element("a"), element("b"))), xml);
  expect(errors.map(({ cause }) => cause)).toEqual([
    "<a> is in the namespace urn:1, but must be in no namespace",
    "<b> is in the namespace urn:2, but must be in no namespace",
  ]);
});
