import { describe, expect, test } from "@jest/globals";
import { splitXml } from "rowtree";
import { failureOf, inChunks } from "../support/index.js";
import { itemsOf, nodesOf, times, warningsOf } from "./support.js";

const library = `<?xml version="1.0"?>
<library>
  <book id="1">
    <title>Tides</title>
    <tags>
      <tag>sea</tag>
    </tags>
  </book>
  <book id="2">
    <title>Moss</title>
    <tags/>
  </book>
</library>
`;

describe("which elements are nodes", () => {
  test("each node comes without its indentation, and is counted", async () => {
    const sequence = splitXml(library, { nodePath: "/library/book" });
    expect(await sequence.toArray()).toEqual([
      { node: '<book id="1"><title>Tides</title><tags><tag>sea</tag></tags></book>' },
      { node: '<book id="2"><title>Moss</title><tags/></book>' },
    ]);
    expect(await sequence.report).toMatchObject({ status: "done", rowsRead: 2, rowsWritten: 2 });
  });

  test("the outermost match wins", async () => {
    const xml = "<r><box><box>in</box>out</box><box><box/></box></r>";
    expect(await nodesOf(xml, "//box")).toEqual(["<box><box>in</box>out</box>", "<box><box/></box>"]);
  });

  test("a sibling is no node if only its name's start, or its prefix, is the same", async () => {
    const xml = '<r xmlns="urn:a"><b/><b/><bb/><b/><b xmlns="urn:b"/><b/><b:c xmlns:b="urn:a"/></r>';
    expect(await nodesOf(xml, "//a:b", { namespaces: { a: "urn:a" } })).toEqual(Array(4).fill('<b xmlns="urn:a"/>'));
    const declared = '<r><b xmlns="urn:a"/><b/></r>';
    expect(await nodesOf(declared, "//a:b", { namespaces: { a: "urn:a" } })).toEqual(['<b xmlns="urn:a"/>']);
  });

  test("several paths give their nodes in document order", async () => {
    expect(await nodesOf("<r><a/><b/><c/><a/></r>", "//c, //a")).toEqual(["<a/>", "<c/>", "<a/>"]);
  });

  test("a path that matches nothing is a loss, and lists what there is", async () => {
    const [warning] = await warningsOf(library, { nodePath: "//Book", allow: ["XML_OTHER_RECORDS"] });
    expect(warning.code).toBe("XML_OTHER_RECORDS");
    expect(warning.message).toContain("/library/book");
  });

  test.each([{}, { nodePath: " , " }, { nodePath: [] }])("%j lacks nodePath", async (options) => {
    expect((await failureOf(splitXml(library, options).toArray())).message).toContain("`nodePath` is missing");
  });

  test("a complete node comes out before more input is asked for", async () => {
    const order = [];
    async function* feed() {
      for (const piece of [
        `<r>${"<order/>".repeat(300)}`,
        "<order/><order/><b/>",
        "<order/><order><a",
        "/></order></r>",
      ]) {
        yield Buffer.from(piece);
        order.push("read");
      }
    }
    for await (const batch of splitXml(feed(), { nodePath: "/r/*" }).batches()) order.push(batch.length);
    expect(order).toEqual([300, "read", 3, "read", 1, "read", 1, "read"]);
  });
});

// The second of two siblings is copied straight from its source where it can be, so each case tries both ways.
describe("how a node is written", () => {
  test.each([
    ["references", "<n>&#65;&apos;&quot;&#xE9;&#x1F600;&lt;&amp;></n>", `<n>A'"é😀&lt;&amp;&gt;</n>`],
    ["quotes", `<n a='"' b = "'&#62;" />`, `<n a="&quot;" b="'&gt;"/>`],
    ["white space in values", '<n a="1\r\n2\t3&#10;&#9;&#13;"/>', '<n a="1 2 3&#10;&#9;&#13;"/>'],
    ["line endings", "<n>a\r\nb\rc&#13;</n>", "<n>a\nb\nc&#13;</n>"],
    ["backslashes", '<n a="\\n">\\u0041</n>', '<n a="\\n">\\u0041</n>'],
    ["CDATA", "<n>\n <![CDATA[<a>&amp;]]]]><![CDATA[>]]>\n</n>", "<n>\n &lt;a&gt;&amp;amp;]]&gt;\n</n>"],
    ["comments and instructions", '<n><!-- "a" --><?go now?>b</n>', '<n><!-- "a" -->b</n>'],
    ["blank text in a leaf", "<n>\n <a>\n </a>\n</n>", "<n><a>\n </a></n>"],
    ["mixed content", "<n>\n <b>x</b>\n and\n <b/>\n</n>", "<n>\n <b>x</b>\n and\n <b/>\n</n>"],
    ["a space between elements", "<n><b>x</b> <b>y</b></n>", "<n><b>x</b> <b>y</b></n>"],
    ["tabs and CRLF", "<n> \r\n\t<a/>\r\n</n>", "<n><a/></n>"],
    [
      "xml:space",
      '<n>\n<a xml:space="preserve">\n<b>\n<c/></b></a>\n</n>',
      '<n><a xml:space="preserve">\n<b>\n<c/></b></a></n>',
    ],
    ["fifth-edition names", '<n><𐀀 ｘ·="1"/></n >', '<n><𐀀 ｘ·="1"/></n>'],
    ["70 levels", `${"<n>".repeat(70)}${"</n>".repeat(70)}`, `${"<n>".repeat(70)}${"</n>".repeat(70)}`],
  ])("%s", async (_, source, node) => {
    expect(await nodesOf(`<r>${source}\n${source}</r>`, "/r/n")).toEqual([node, node]);
  });

  test("keepWhitespace and an ancestor's xml:space keep the indentation", async () => {
    const node = "<n>\n <a/>\n</n>";
    expect(await nodesOf(`<r>${node}${node}</r>`, "//n", { keepWhitespace: true })).toEqual([node, node]);
    const xml = `<r xml:space="preserve">${node}${node}<n xml:space="default">\n <a/></n></r>`;
    expect(await nodesOf(xml, "//n")).toEqual([node, node, '<n xml:space="default"><a/></n>']);
  });

  test("a node declares the namespaces that it inherits, those used only in values too", async () => {
    const xml = '<r xmlns="urn:r" xmlns:t="urn:old"><s xmlns:t="urn:t&amp;"><n k="t:x"/><n><t:a/></n></s></r>';
    expect(await nodesOf(xml, "//n")).toEqual([
      '<n xmlns="urn:r" xmlns:t="urn:t&amp;" k="t:x"/>',
      '<n xmlns="urn:r" xmlns:t="urn:t&amp;"><t:a/></n>',
    ]);
  });

  test.each([997, 65_536])("a long run of siblings is whole in chunks of %i", async (size) => {
    const node = (index) => `<n id="${index}"><a>é ${index} &amp;</a></n>`;
    const xml = `<r>${times(20_000, (index) => `\n  ${node(index)}`)}</r>`;
    const items = await splitXml(inChunks(xml, size), { nodePath: "//n" }).toArray();
    expect(items.map((item) => item.node).join("")).toBe(times(20_000, node));
  });
});

describe("leaving elements out", () => {
  test("ignorePaths empties a parent, and the report counts what went", async () => {
    const sequence = splitXml(library, { nodePath: "//book", ignorePaths: ["//tag", "//title"] });
    expect((await sequence.toArray())[0].node).toBe('<book id="1"><tags></tags></book>');
    expect((await sequence.report).log[0]).toMatchObject({ code: "XML_ELEMENTS_IGNORED", cause: "ignored 3 elements" });
  });

  test("an ignored ancestor takes its nodes with it", async () => {
    expect(await nodesOf("<r><old><n>1</n></old><n>2</n></r>", "//n", { ignorePaths: "/r/old" })).toEqual(["<n>2</n>"]);
  });

  test("ignoreNestedChildNodes keeps the children's own text", async () => {
    const xml = "<r><n><a>one<b>deep</b> two</a><c>\n <d/>\n</c></n></r>";
    expect(await nodesOf(xml, "//n", { ignoreNestedChildNodes: true })).toEqual(["<n><a>one two</a><c></c></n>"]);
  });
});

describe("context", () => {
  const contextsOf = async (xml, contextPaths) =>
    (await itemsOf(xml, { nodePath: "//n", contextPaths })).map((item) => item.context);

  test("mirrors its path, with the latest value", async () => {
    const first = { r: { info: { attributes: { qty: "2" }, value: "old" } } };
    const xml = '<r><info qty="2">old</info><n/><n/><info>new</info><n/></r>';
    expect(await contextsOf(xml, "/r/info")).toEqual([first, first, { r: { info: { value: "new" } } }]);
  });

  test("an ancestor gives its attributes, and a value ends with its group", async () => {
    const xml = '<r><g id="1"><h>a</h><n/></g><g id="2"><n/></g></r>';
    expect(await contextsOf(xml, ["//g", "//g/h"])).toEqual([
      { g: { attributes: { id: "1" }, h: { value: "a" } } },
      { g: { attributes: { id: "2" } } },
    ]);
  });

  test("a header beside the list gives its children", async () => {
    const xml = "<r><head><to>A</to><to>B</to></head><list><n/></list></r>";
    expect(await contextsOf(xml, "//head")).toEqual([{ head: { to: { value: "A" }, "to[2]": { value: "B" } } }]);
  });

  test("a path that picks the node gives each its own attributes", async () => {
    const contexts = await contextsOf('<r><n id="1"/><n id="2"/></r>', "//n");
    expect(contexts.map((context) => context.n.attributes.id)).toEqual(["1", "2"]);
  });

  test("names of Object's members are plain keys", async () => {
    const [context] = await contextsOf("<r><__proto__>x</__proto__><n/></r>", "/r/*");
    expect(Object.entries(context.r)).toContainEqual(["__proto__", { value: "x" }]);
  });

  test("context that comes only after the nodes is a loss, and one in other groups gets a note", async () => {
    const options = { nodePath: "//n", contextPaths: "//total", allow: ["XML_CONTEXT_LATE"] };
    const codesOf = async (xml) => (await warningsOf(xml, options)).map((warning) => warning.code);
    expect(await codesOf("<r><n/><total>1</total></r>")).toEqual(["XML_CONTEXT_LATE"]);
    expect(await codesOf("<r><n><total>1</total></n></r>")).toEqual(["XML_CONTEXT_UNUSED"]);
  });
});

describe("elementIdentifier", () => {
  test.each([
    ["@id", ["1", "2"]],
    ["title", ["Tides", "Moss"]],
    ["//book/title", ["Tides", "Moss"]],
    ["//tag", ["sea", undefined]],
    ["tags/tag[2]", [undefined, undefined]],
  ])("%s", async (elementIdentifier, identifiers) => {
    const items = await itemsOf(library, { nodePath: "//book", elementIdentifier });
    expect(items.map((item) => item.identifier)).toEqual(identifiers);
  });
});
