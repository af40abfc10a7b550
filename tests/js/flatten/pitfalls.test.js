// Mistakes that converters from XML are known to make.
import { expect, test } from "@jest/globals";
import { itemsOf, nodesOf } from "../split/support.js";
import { convert, failure, parseCsv } from "./converting.js";

const rowsOf = async (xml, options) => parseCsv((await convert(xml, options)).csv);

test.each([
  ["CDATA is joined with the text beside it", "<r><t>a <![CDATA[<b> &amp;]]> c</t></r>", { t: ["a <b> &amp; c"] }],
  ["a reference is decoded once", '<r by="Zo&#xeb;"><t>&#65; &amp;lt;</t></r>', { by: ["Zoë"], t: ["A &lt;"] }],
  ["an entity may use another", '<r at="&town;"><t>&hall;</t></r>', { at: ["Vik"], t: ["Vik Hall"] }],
  ["a late column is found", '<r><t>1</t></r><r k="x"><u>2</u></r>', { t: ["1", ""], k: ["", "x"], u: ["", "2"] }],
  ["repeats that lie apart are joined", "<r><t>a</t><u>1</u><t>b</t></r>", { t: ["a|b"], u: ["1"] }],
  ["joined columns stay aligned", "<r><l><t>a</t></l><l><t>b</t><u>1</u></l></r>", { "l/t": ["a|b"], "l/u": ["|1"] }],
  ["numbers stay text", "<r><t>0090</t><u>1E05</u><v>-2.50</v></r>", { t: ["0090"], u: ["1E05"], v: ["-2.50"] }],
  ["a formula stays text", "<r><t>=A1</t><u>@me</u></r>", { t: ["'=A1"], u: ["'@me"] }],
  ["one name under two parents is two columns", "<r><t>1</t><o><t>2</t></o></r>", { t: ["1"], "o/t": ["2"] }],
])("%s", async (_, records, columns) => {
  const doctype = '<!DOCTYPE a [<!ENTITY town "Vik"><!ENTITY hall "&town; Hall">]>';
  const [headings, ...rows] = await rowsOf(`${doctype}<a>${records}</a>`, { nodePath: "//a/r" });
  expect(headings.map((heading, at) => [heading, rows.map((row) => row[at])])).toEqual(Object.entries(columns));
});

test("a file that is cut off after a whole record is refused", async () => {
  const error = await failure("<hives><hive>1</hive><hive>2</hive>", { nodePath: "//hive" });
  expect(error).toMatchObject({ code: "XML_TRUNCATED", line: 1, message: expect.stringContaining("hives") });
});

const NURSERY = `<nursery>
  <season year="2031">spring</season>
  <plants>
    <plant>
      <plant>Fern</plant>
      <needs>
        <need>shade</need>
        <need>damp</need>
      </needs>
    </plant>
    <plant>
      <plant>Sage</plant>
    </plant>
  </plants>
</nursery>`;
const SAGE = "<plant><plant>Sage</plant></plant>";

test.each([
  [{}, "<needs><need>shade</need><need>damp</need></needs>"],
  [{ ignorePaths: "//plant/needs" }, ""],
  [{ ignoreNestedChildNodes: true }, "<needs></needs>"],
])("a child named like its record is no record, with %j", async (options, needs) => {
  expect(await nodesOf(NURSERY, "//plants/plant", options)).toEqual([
    `<plant><plant>Fern</plant>${needs}</plant>`,
    SAGE,
  ]);
});

test("a header above the list is context for a node, and goes with each detected record", async () => {
  const items = await itemsOf(NURSERY, { nodePath: "//plants/plant", contextPaths: "//nursery/season" });
  expect(items[1]).toEqual({
    context: { nursery: { season: { attributes: { year: "2031" }, value: "spring" } } },
    node: SAGE,
  });
  expect(await rowsOf(NURSERY)).toEqual([
    ["plant", "needs/need", "/nursery/season/@year", "/nursery/season"],
    ["Fern", "shade|damp", "2031", "spring"],
    ["Sage", "", "2031", "spring"],
  ]);
});

test("a node keeps the namespace of its own prefix", async () => {
  expect(await nodesOf('<a xmlns:b="urn:b"><b:r/><b:r/></a>', "//a/b:r")).toEqual(
    Array(2).fill('<b:r xmlns:b="urn:b"/>'),
  );
});

test("a flag shows, though it is in every element that holds nothing else", async () => {
  expect(await rowsOf("<r><i><n>A</n><status><active/></status></i><i><n>B</n></i></r>")).toEqual([
    ["n", "status/active"],
    ["A", "true"],
    ["B", ""],
  ]);
});

test("a property list keeps its order, though no kind of value comes twice", async () => {
  const entries = "<key>Name</key><string>App</string><key>Safe</key><true/><key>Debug</key><false/>";
  const [, ...rows] = await rowsOf(`<plist><dict>${entries}</dict></plist>`);
  expect(rows.map(([name, text]) => text || name)).toEqual(["Name", "App", "Safe", "true", "Debug", "false"]);
});
