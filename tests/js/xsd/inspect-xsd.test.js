import { describe, expect, test } from "@jest/globals";
import { inspectXsd } from "rowtree";
import { failureOf } from "../support/index.js";
import { byPath, complex, derived, element, inNamespace, inspect, pathsIn, schema, sequence } from "./schemas.js";

const line = complex("line", sequence(element("sku"), element("lineNote")), 'maxOccurs="unbounded"');
const order = complex("order", `${sequence(element("note"), line)}<xs:attribute name="id" use="required"/>`);

describe("roots", () => {
  test("an element that another refers to is no likely root, but may be named", async () => {
    const body = complex("list", sequence('<xs:element ref="entry"/>')) + element("entry");
    expect(await inspect(body)).toMatchObject({
      roots: [{ name: "list", namespace: "" }],
      globalElements: ["list", "entry"],
      root: "list",
    });
    expect((await inspect(body, { root: "entry" })).item).toMatchObject({ name: "entry", path: "" });
  });

  test("several are listed, and one must be chosen to go further", async () => {
    const body = element("a") + element("b");
    expect(await inspect(body)).toMatchObject({ roots: [{ name: "a" }, { name: "b" }], root: null, items: [] });
    const error = await failureOf(inspect(body, { path: "x" }));
    expect(error.code).toBe("XSD_ROOT");
    expect(error.message).toContain('several roots: "a", "b"');
    expect(error.remedies[0].option).toBe("root");
  });

  test.each(["a", "/a", "p:a", "{urn:p}a"])("`root` may be spelt %s", async (root) => {
    const text = schema(element("a") + element("b"), 'targetNamespace="urn:p" xmlns:p="urn:p"');
    expect((await inspectXsd({ "a.xsd": text }, { root })).root).toBe("a");
  });

  test.each([
    [element("a"), { root: "b" }, 'its roots are "a"'],
    [element("a", 'abstract="true"'), { root: "a" }, "abstract"],
    ["", {}, "`mainSchema`"],
  ])("a root that cannot be had is an error (%#)", async (body, options, cause) => {
    expect(await failureOf(inspect(body, options))).toMatchObject({
      code: "XSD_ROOT",
      message: expect.stringContaining(cause),
    });
  });
});

describe("browsing", () => {
  test("lists one level, or `depth` levels, under `path`", async () => {
    expect(pathsIn(await inspect(order))).toEqual(["@id", "note", "line"]);
    expect(pathsIn(await inspect(order, { depth: 2 }))).toEqual(["@id", "note", "line", "line/sku", "line/lineNote"]);
    const under = await inspect(order, { path: "/line/" });
    expect(under.item).toMatchObject({ path: "line", minOccurs: 1, maxOccurs: null, required: true, hasItems: true });
    expect(pathsIn(under)).toEqual(["line/sku", "line/lineNote"]);
  });

  test("a wrong step is named, with what is there", async () => {
    const error = await failureOf(inspect(order, { path: "line/price" }));
    expect(error.code).toBe("XSD_PATH");
    expect(error.message).toContain('"price", but line has only "sku", "lineNote"');
  });

  test("`search` ignores case and gives the shallowest first", async () => {
    expect(pathsIn(await inspect(order, { search: "NOTE" }))).toEqual(["note", "line/lineNote"]);
  });

  test("`search` with a slash finds the end of a path", async () => {
    const party = (name) => complex(name, sequence(element("Nm"), element("Id")));
    const body = complex("r", sequence(party("Dbtr"), party("UltmtDbtr"), party("Cdtr")));
    expect(pathsIn(await inspect(body, { search: "dbtr/nm" }))).toEqual(["Dbtr/Nm", "UltmtDbtr/Nm"]);
    expect(pathsIn(await inspect(body, { search: "/Dbtr/" }))).toEqual(["Dbtr/Nm", "Dbtr/Id"]);
  });

  test("says when `maxItems` left items out", async () => {
    expect(await inspect(order, { maxItems: 2 })).toMatchObject({ items: { length: 2 }, truncated: true });
    expect(await inspect(order, { maxItems: 3 })).toMatchObject({ items: { length: 3 }, truncated: false });
  });

  test("gives documentation without markup or appinfo", async () => {
    const notes = "<xs:appinfo>x</xs:appinfo><xs:documentation>An\n  <b>open</b> order</xs:documentation>";
    const { item } = await inspect(`<xs:element name="r"><xs:annotation>${notes}</xs:annotation></xs:element>`);
    expect(item.documentation).toBe("An open order");
  });
});

describe("items", () => {
  test("the groups around an element count in its occurrence", async () => {
    const items = byPath(
      await inspect(
        complex("r", sequence('<xs:group ref="G" minOccurs="0" maxOccurs="3"/>', element("gone", 'maxOccurs="0"'))) +
          `<xs:group name="G">${sequence(element("a", 'maxOccurs="2"'), '<xs:any minOccurs="0"/>')}</xs:group>`,
      ),
    );
    expect(Object.keys(items)).toEqual(["a", "*"]);
    expect(items.a).toMatchObject({ minOccurs: 0, maxOccurs: 6, required: false });
    expect(items["*"].kind).toBe("wildcard");
  });

  test("a choice's branches are numbered", async () => {
    const choice = `<xs:choice maxOccurs="2">${element("a")}${sequence(element("b"), element("c"))}</xs:choice>`;
    const { items } = await inspect(complex("r", choice));
    expect(items.map(({ choices }) => choices[0].branch)).toEqual([1, 2, 2]);
    expect(items[0]).toMatchObject({ required: false, choices: [{ id: 1, required: true, repeats: true }] });
  });

  test("a name that comes again has a position in a sequence, and one path in a choice", async () => {
    const again = sequence(element("a", 'maxOccurs="2"'), element("b"), element("a"));
    expect(pathsIn(await inspect(complex("r", again)))).toEqual(["a", "b", "a[3]"]);
    const either = `<xs:choice>${sequence(element("a"), element("b"))}${element("b")}</xs:choice>`;
    expect(pathsIn(await inspect(complex("r", either)))).toEqual(["a", "b"]);
  });

  test("an abstract type offers the types derived from it, less the blocked ones", async () => {
    const body =
      complex("r", sequence(element("any", 'type="Shape"'), element("plain", 'type="Circle" block="extension"'))) +
      `<xs:complexType name="Shape" abstract="true">${sequence(element("colour"))}</xs:complexType>` +
      derived("Circle", "extension", "Shape", sequence(element("radius"))) +
      derived("Ring", "extension", "Circle", sequence(element("hole")));
    const { any, plain } = byPath(await inspect(body, { depth: 2 }));
    expect(any).toMatchObject({ abstract: true, xsiTypes: ["Circle", "Ring"] });
    expect(any.items.map(({ name, onlyForTypes }) => [name, onlyForTypes])).toEqual([
      ["colour", undefined],
      ["radius", undefined],
      ["hole", ["Ring"]],
    ]);
    expect(pathsIn(plain)).toEqual(["plain/colour", "plain/radius"]);
  });

  test("substitutes stand in for their head, however indirectly, and take its type", async () => {
    const { items } = await inspect(
      complex("r", sequence('<xs:element ref="head"/>')) +
        element("head", 'type="xs:date" abstract="true"') +
        element("near", 'substitutionGroup="head"') +
        element("far", 'substitutionGroup="near"'),
    );
    expect(items).toMatchObject([
      { path: "near", substitutes: "head", type: "date" },
      { path: "far", substitutes: "head", type: "date" },
    ]);
  });

  test("an abstract element with no substitute is listed only where it is required", async () => {
    const { items } = await inspect(
      complex("r", sequence('<xs:element ref="hook" minOccurs="0"/><xs:element ref="need"/>')) +
        element("hook", 'abstract="true"') +
        element("need", 'abstract="true"'),
    );
    expect(items).toMatchObject([{ path: "need", problem: expect.stringContaining("no schema has a substitute") }]);
  });

  test("a restriction inherits the attributes that it does not prohibit", async () => {
    const { items } = await inspect(
      `${element("r", 'type="Narrow"')}<xs:complexType name="Wide"><xs:attributeGroup ref="G"/></xs:complexType>
       <xs:attributeGroup name="G"><xs:attribute name="a" default="x"/><xs:attribute name="b"/><xs:attribute name="c"/>
       </xs:attributeGroup>` +
        derived(
          "Narrow",
          "restriction",
          "Wide",
          '<xs:attribute name="b" use="prohibited"/><xs:attribute name="c" use="required" fixed="1"/>',
        ),
    );
    expect(items).toMatchObject([
      { path: "@a", required: false, default: "x" },
      { path: "@c", required: true, fixed: "1" },
    ]);
  });

  test("forms decide which local names have a namespace", async () => {
    const content = `${sequence(element("a"), element("b", 'form="unqualified"'))}
      <xs:attribute name="c"/><xs:attribute name="d" form="qualified"/>`;
    const text = schema(complex("r", content), `${inNamespace("urn:a")} elementFormDefault="qualified"`);
    const { items } = await inspectXsd({ "a.xsd": text });
    expect(items.filter(({ namespace }) => namespace === "urn:a").map(({ path }) => path)).toEqual(["@d", "a"]);
  });

  test("a value has the facets of every step of its type", async () => {
    const { item } = await inspect(`${element("r", 'type="Sizes" nillable="true"')}
      <xs:simpleType name="Sizes"><xs:list><xs:simpleType><xs:union memberTypes="Small xs:date"/></xs:simpleType>
      </xs:list></xs:simpleType>
      <xs:simpleType name="Small"><xs:restriction base="Size"><xs:maxExclusive value="10"/><xs:pattern value="\\d"/>
      </xs:restriction></xs:simpleType>
      <xs:simpleType name="Size"><xs:restriction base="xs:positiveInteger"><xs:totalDigits value="3"/>
      <xs:pattern value="[^0].*"/></xs:restriction></xs:simpleType>`);
    const small = { minInclusive: "1", maxExclusive: "10", totalDigits: 3, patterns: ["[^0].*", "\\d"] };
    expect(item.nillable).toBe(true);
    expect(item.value).toEqual({
      base: "list",
      members: [{ base: "union", members: [{ base: "positiveInteger", ...small }, { base: "date" }] }],
    });
  });

  test.each([
    [element("bad", 'type="Nowhere"'), "the type Nowhere is not defined (main.xsd, line 2)"],
    [element("bad", 'type="xs:dateTimeStamp"'), "xs:dateTimeStamp belongs to XSD 1.1"],
    [complex("bad", '<xs:assert test="true()"/>'), "xs:assert belongs to XSD 1.1"],
  ])("an item that cannot be used says why, and spares the others (%#)", async (bad, problem) => {
    const { items } = await inspect(complex("r", sequence(`\n${bad}`, element("good"))), { depth: 3 });
    expect(items[0].problem).toContain(problem);
    expect(items[1]).toMatchObject({ path: "good", value: { base: "string" } });
  });
});

describe("a schema with endless paths", () => {
  const children = Array.from({ length: 30 }, (_, i) => element(`e${i}`, 'type="T" minOccurs="0"'));
  const recursive = `${element("r", 'type="T"')}<xs:complexType name="T">${sequence(...children)}</xs:complexType>`;

  test("opens at any depth", async () => {
    const path = Array(500).fill("e7").join("/");
    expect((await inspect(recursive, { path })).items[29].path).toBe(`${path}/e29`);
  });

  test("is listed up to `maxItems`", async () => {
    const listing = await inspect(recursive, { depth: 1000 });
    expect([pathsIn(listing).length, listing.truncated]).toEqual([5000, true]);
  });

  test("is searched to the end", async () => {
    expect(await inspect(recursive, { search: "absent" })).toMatchObject({ items: [], truncated: false });
  });
});

describe("a schema whose items are the square of its size", () => {
  const times = (count, part) => Array.from({ length: count }, (_, i) => part(i)).join("");

  test("through substitutes: a search stops, and says so", async () => {
    const body =
      `<xs:complexType name="T">${sequence('<xs:element ref="head"/>')}</xs:complexType>${element("head", 'type="T"')}` +
      times(3000, (i) => element(`e${i}`, 'substitutionGroup="head"'));
    expect(await inspect(body, { root: "head", search: "absent" })).toMatchObject({ items: [], truncated: true });
  }, 60_000);

  test("through derived types: it is refused", async () => {
    const body =
      `${element("r", 'type="T"')}<xs:complexType name="T">${times(2000, (i) => `<xs:attribute name="a${i}"/>`)}</xs:complexType>` +
      times(3000, (i) => derived(`T${i}`, "extension", "T", ""));
    expect((await failureOf(inspect(body))).code).toBe("LIMIT_SCHEMA");
  }, 60_000);
});
