// A path means the same to splitXml as to xmlToCsv.
import { expect, test } from "@jest/globals";
import { itemsOf } from "../split/support.js";
import { linesOf, times } from "./converting.js";

test.each([
  ["outlives a later parent that lacks it", "<info><a>1</a></info><info><b/></info><r/>", ["1"]],
  ["is the latest", "<info><a>1</a></info><r/><info><a>2</a></info><r/>", ["1", "2"]],
  ["ends with the group that it shares with a record", "<g><a>1</a><r/></g><g><r/></g>", ["1", ""]],
  ["is not taken from a group without records", "<g><a>1</a><r/></g><g><a>2</a></g><g><r/></g>", ["1", ""]],
])("a context value %s", async (_, content, values) => {
  const xml = `<top>${content}</top>`;
  const options = { nodePath: "//r", contextPaths: "//a" };
  expect((await itemsOf(xml, options)).map(({ context }) => context.a?.value ?? "")).toEqual(values);
  expect((await linesOf(xml, options)).slice(1)).toEqual(values.map((value) => `,${value}`));
});

test.each([
  ["id", "<r><p:id>A</p:id><id>B</id></r>", "B"],
  ["id", "<r><id>B</id><p:id>A</p:id></r>", "B"],
  ["p:id", "<r><id>B</id><p:id>A</p:id></r>", "A"],
  ["@id", '<r p:id="A" id="B"/>', "B"],
  ["id[2]", "<r><id>C</id><p:id>A</p:id><id>B</id></r>", "B"],
])("%s in %s is %s, as an identifier and as a column", async (path, record, value) => {
  const xml = `<top xmlns:p="u">${record}</top>`;
  expect((await itemsOf(xml, { nodePath: "//r", elementIdentifier: path }))[0].identifier).toBe(value);
  expect(await linesOf(xml, { nodePath: "//r", columns: { c: path } })).toEqual(["c", value]);
});

test("an identifier falls back on a name in another namespace", async () => {
  const items = await itemsOf('<r xmlns:p="u"><p:id>A</p:id></r>', { nodePath: "/r", elementIdentifier: "id" });
  expect(items[0].identifier).toBe("A");
});

test("each of many context paths gives its own value", async () => {
  const numbers = Array.from({ length: 200 }, (_, at) => at);
  const xml = `<a>${times(200, (at) => `<c${at}>${at}</c${at}>`)}<r/></a>`;
  const options = { nodePath: "//r", contextPaths: numbers.map((at) => `//c${at}`) };
  const [{ context }] = await itemsOf(xml, options);
  expect(numbers.map((at) => Number(context[`c${at}`].value))).toEqual(numbers);
  expect((await linesOf(xml, options))[1]).toBe(`,${numbers.join(",")}`);
});
