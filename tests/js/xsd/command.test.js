import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { folderWith, rowtree } from "../support/index.js";
import { complex, element, inNamespace, pathsIn, schema, sequence } from "./schemas.js";

const include = (location) => `<xs:include schemaLocation="${location}"/>`;
const group = (name, content) => `<xs:group name="${name}">${sequence(content)}</xs:group>`;
const rootWith = (groupName) => complex("r", `<xs:group ref="${groupName}" minOccurs="0"/>`);

function inspectIn(folder, path) {
  const { status, stdout, stderr } = rowtree(["inspect", path, "--json"], { cwd: folder });
  expect({ status, stderr }).toMatchObject({ status: 0 });
  return JSON.parse(stdout);
}

test("follows includes through other folders, and round a circle", () => {
  const folder = folderWith({
    "doc/main.xsd": schema(include("../common/a.xsd") + rootWith("A")),
    "common/a.xsd": schema(include("deep/b%20c.xsd") + group("A", '<xs:group ref="B"/>')),
    "common/deep/b c.xsd": Buffer.from(
      `\uFEFF${schema(include("../../doc/main.xsd") + group("B", element("b")))}`,
      "utf16le",
    ),
  });
  for (const [cwd, path] of [
    [folder, "doc/main.xsd"],
    [join(folder, "doc"), "main.xsd"],
    [join(folder, "common"), join(folder, "doc/main.xsd")],
  ]) {
    const inspection = inspectIn(cwd, path);
    expect([pathsIn(inspection), inspection.warnings]).toEqual([["b"], []]);
  }
});

test("takes a file in the same folder for a URL, or for an import with no location", () => {
  const body = `${include("https://example.org/x/Near.xsd")}<xs:import namespace="urn:b"/>${rootWith("A")}`;
  const folder = folderWith({
    "main.xsd": schema(body),
    "near.xsd": schema(group("A", '<xs:element ref="b:far"/>'), 'xmlns:b="urn:b"'),
    "other.xsd": schema(element("far"), inNamespace("urn:b")),
    "broken.xsd": "<",
  });
  expect(inspectIn(folder, "main.xsd")).toMatchObject({ items: [{ path: "far", type: "string" }], warnings: [] });
});

test("does not follow an absolute location", () => {
  const elsewhere = folderWith({ "a.xsd": schema(group("A", element("a"))) });
  const folder = folderWith({ "main.xsd": schema(include(join(elsewhere, "a.xsd")) + rootWith("A")) });
  expect(inspectIn(folder, "main.xsd")).toMatchObject({ items: [], warnings: [expect.stringContaining("a.xsd")] });
});

test("ends in a folder that links to itself", () => {
  const folder = folderWith({ "main.xsd": schema(include("again/main.xsd") + element("r")) });
  symlinkSync(".", join(folder, "again"));
  expect(inspectIn(folder, "main.xsd").root).toBe("r");
});

test("prints a line for each item, and warns of a missing schema", () => {
  const content = `${sequence(element("day", 'type="xs:date" minOccurs="0"'), complex("line", sequence(element("sku"))))}
    <xs:attribute name="version" type="xs:string" fixed="2" use="required"/>`;
  const cwd = folderWith({ "main.xsd": schema(include("gone.xsd") + complex("order", content)) });
  const { stdout, stderr } = rowtree(["inspect", "main.xsd"], { cwd });
  expect(stdout.split("\n")).toEqual([
    "Root: order",
    "",
    "  @version  1     string, fixed 2",
    "  day       0..1  date",
    "  line/…    1",
    "",
    "Open a … with --path or --depth.",
    "",
  ]);
  expect(stderr).toContain("main.xsd needs the schema gone.xsd");
});
