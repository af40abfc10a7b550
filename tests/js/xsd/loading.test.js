import { describe, expect, test } from "@jest/globals";
import { inspectXsd } from "rowtree";
import { failureOf, inChunks } from "../support/index.js";
import { complex, derived, element, inNamespace, pathsIn, schema, sequence } from "./schemas.js";

const named = (name, ...parts) => `<xs:complexType name="${name}">${sequence(...parts)}</xs:complexType>`;
const including = (location) => schema(`<xs:include schemaLocation="${location}"/>${element("r", 'type="T"')}`);
const importing = (settings) =>
  schema(`<xs:import namespace="urn:b" ${settings}/>${element("r", 'type="b:T"')}`, 'xmlns:b="urn:b"');
const typeWith = (child, settings) => schema(named("T", element(child)), settings);

describe("finding a schema", () => {
  test("a location is relative to the schema that names it", async () => {
    const schemas = {
      "doc/main.xsd": including("../common/types.xsd"),
      "doc/types.xsd": typeWith("wrong"),
      "common/types.xsd": typeWith("right"),
    };
    expect(pathsIn(await inspectXsd(schemas))).toEqual(["right"]);
  });

  test.each([
    ["a flattened folder", "../common/types.xsd", "types.xsd"],
    ["a URL", "https://example.org/v1/types.xsd", "types.xsd"],
    ["backslashes and another case", "Common\\Types.XSD", "common/types.xsd"],
    ["an escaped space", "my%20types.xsd", "my types.xsd"],
  ])("despite %s", async (_, location, given) => {
    const inspection = await inspectXsd({ "main.xsd": including(location), [given]: typeWith("found") });
    expect([pathsIn(inspection), inspection.warnings]).toEqual([["found"], []]);
  });

  test.each(["", 'schemaLocation="renamed.xsd"'])("an import is also found by its namespace (%#)", async (settings) => {
    const schemas = { "main.xsd": importing(settings), "b.xsd": typeWith("found", inNamespace("urn:b")) };
    expect(pathsIn(await inspectXsd(schemas))).toEqual(["found"]);
  });

  test("two different files that fit equally are not guessed between", async () => {
    const schemas = { "main.xsd": including("t.xsd"), "v1/t.xsd": typeWith("a"), "v2/t.xsd": typeWith("b") };
    expect((await inspectXsd(schemas)).item.problem).toContain("main.xsd needs the schema t.xsd");
  });

  test("a missing one is a warning, and an error only under an item that needs it", async () => {
    const body = `<xs:import namespace="urn:b" schemaLocation="b.xsd"/>
      ${complex("r", sequence(element("far", 'type="b:T"'), element("near")))}`;
    const schemas = { "main.xsd": schema(body, 'xmlns:b="urn:b"') };
    const inspection = await inspectXsd(schemas);
    expect(inspection.warnings).toEqual([
      "main.xsd needs the schema b.xsd, which was not given; `schemas` takes it beside the others",
    ]);
    expect(pathsIn(inspection)).toEqual(["far", "near"]);
    const error = await failureOf(inspectXsd(schemas, { path: "far/x" }));
    expect(error).toMatchObject({ code: "XSD_MISSING_SCHEMA", file: "main.xsd", line: 2 });
  });

  test("xml:lang needs no file", async () => {
    const body = `<xs:import namespace="http://www.w3.org/XML/1998/namespace" schemaLocation="http://example.org/xml.xsd"/>
      ${complex("r", '<xs:attribute ref="xml:lang"/>')}`;
    expect(await inspectXsd({ "main.xsd": schema(body) })).toMatchObject({
      items: [{ path: "@xml:lang", type: "language" }],
      warnings: [],
    });
  });

  test("`mainSchema` says where to start, and files that nothing names are not read", async () => {
    const schemas = { "notes.txt": "<broken", "types.xsd": typeWith("a"), "main.xsd": including("types.xsd") };
    expect(pathsIn(await inspectXsd(schemas, { mainSchema: "main.xsd" }))).toEqual(["a"]);
    expect((await failureOf(inspectXsd(schemas, { mainSchema: "x.xsd" }))).message).toContain('"types.xsd"');
  });
});

describe("putting schemas together", () => {
  test("an included schema with no namespace takes that of each that includes it", async () => {
    const include = '<xs:include schemaLocation="parts.xsd"/>';
    const content = sequence(element("own", 'type="T"'), element("other", 'type="b:T"'));
    const inspection = await inspectXsd(
      {
        "a.xsd": schema(
          `${include}<xs:import namespace="urn:b"/>${complex("r", content)}`,
          `${inNamespace("urn:a")} xmlns:b="urn:b"`,
        ),
        "b.xsd": schema(include, inNamespace("urn:b")),
        "parts.xsd": schema(named("T", '<xs:element ref="part"/>') + element("part")),
      },
      { depth: 2 },
    );
    expect(inspection.items.map(({ items }) => items[0].namespace)).toEqual(["urn:a", "urn:b"]);
  });

  test("a redefinition builds on what it replaces, everywhere", async () => {
    const redefine = `<xs:redefine schemaLocation="old.xsd">${derived("T", "extension", "T", sequence(element("c")))}
      <xs:group name="G">${sequence('<xs:group ref="G"/>', element("b"))}</xs:group></xs:redefine>`;
    const old = `${element("r", 'type="T"')}${named("T", '<xs:group ref="G"/>')}
      <xs:group name="G">${sequence(element("a"))}</xs:group>`;
    expect(pathsIn(await inspectXsd({ "new.xsd": schema(redefine), "old.xsd": schema(old) }))).toEqual(["a", "b", "c"]);
  });

  test("a circle of 2,000 includes is read once", async () => {
    const links = Array.from({ length: 2000 }, (_, i) => [
      `${i}.xsd`,
      schema(`<xs:include schemaLocation="${(i + 1) % 2000}.xsd"/>${element(`e${i}`)}`),
    ]);
    expect(await inspectXsd(Object.fromEntries(links))).toMatchObject({ roots: { length: 2000 }, warnings: [] });
  });

  test("a name that is defined twice gets a warning", async () => {
    const main = schema(`<xs:include schemaLocation="t.xsd"/>${element("r", 'type="T"')}${named("T", element("a"))}`);
    const codes = [];
    const onWarning = ({ code }) => codes.push(code);
    const inspection = await inspectXsd({ "main.xsd": main, "t.xsd": typeWith("b") }, { onWarning });
    expect(codes).toEqual(["XSD_DEFINED_TWICE"]);
    expect(pathsIn(inspection)).toEqual(["a"]);
    expect(inspection.warnings).toEqual([
      expect.stringContaining("the type T is defined in main.xsd, line 1, and again in t.xsd, line 1"),
    ]);
  });
});

describe("reading a schema", () => {
  const text = schema(element("größe"));

  test.each([
    ["UTF-16", () => Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["Latin-1", () => Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${text}`, "latin1")],
    ["a byte at a time", () => inChunks(text)],
    ["with entities", () => `<!DOCTYPE x SYSTEM "x.dtd" [<!ENTITY n "größe">]>${schema(element("&n;"))}`],
  ])("%s", async (_, source) => {
    expect((await inspectXsd({ "a.xsd": source() })).root).toBe("größe");
  });

  test("broken XML names its file and line", async () => {
    const error = await failureOf(inspectXsd({ "main.xsd": including("t.xsd"), "t.xsd": schema("\n\n<open>") }));
    expect(error).toMatchObject({ code: expect.stringMatching(/^XML_/), file: "t.xsd", line: 3 });
  });

  test("a document that is no schema is named as such", async () => {
    const error = await failureOf(inspectXsd({ "order.xml": "<order/>" }));
    expect(error).toMatchObject({ code: "XSD_NOT_A_SCHEMA", message: expect.stringContaining("<order>") });
  });

  test("no schemas at all is bad usage", async () => {
    expect((await failureOf(inspectXsd({}))).code).toBe("OPTION_INVALID");
  });
});

test.each([
  ["LIMIT_SCHEMA", "nested more than 1000 deep", "<xs:sequence>".repeat(1000) + "</xs:sequence>".repeat(1000)],
  ["XML_UNDEFINED_ENTITY", "is not declared", element("&x;")],
  ["SOURCE_ENCODING", "its XML declaration", element("é")],
])("%s in a schema names no option, since none applies", async (code, cause, body) => {
  const error = await failureOf(inspectXsd({ "a.xsd": Buffer.from(schema(body), "latin1") }));
  expect(error).toMatchObject({ code, file: "a.xsd", message: expect.stringContaining(cause) });
  expect(error.remedies).toEqual([]);
});
