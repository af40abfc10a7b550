import { describe, expect, test } from "@jest/globals";
import { csvToXml } from "rowtree";
import { codesOf, unbound } from "./support.js";

const failure = (code, cause) => ({ code, reason: expect.stringContaining(cause) });

describe("without a schema", () => {
  test("the links give the order, and names keep their prefixes", async () => {
    const namespaces = { "": "urn:feed", a: "urn:atom" };
    const links = {
      "a:link/@href": { value: "self" },
      link: { value: "home" },
      "item/k[1]": "a",
      "item/v": "b",
      "item/k[2]": "b",
      "item/@xml:lang": { value: "de" },
    };
    const { xml } = await unbound("a,b\n007,x\n", { root: "feed", namespaces, rowElement: "item", links });
    expect(xml).toBe(
      '<feed xmlns="urn:feed" xmlns:a="urn:atom"><a:link href="self"/><link>home</link><item xml:lang="de"><k>007</k><v>x</v><k>x</k></item></feed>',
    );
  });

  test("a typed column is written in canonical form, and text as it is", async () => {
    const options = {
      root: "r",
      rowElement: "i",
      links: { "i/@n": "n", i: "t" },
      overrides: { n: { type: "decimal" } },
    };
    expect((await unbound("n;t\n1.234,5;1.234,5\n", options)).xml).toBe('<r><i n="1234.5">1.234,5</i></r>');
  });

  test("keepEmpty writes what a blank would leave out", async () => {
    const options = {
      root: "r",
      rowElement: "i",
      links: { "i/@a": "a", "i/@b": "b", "i/c": "b", "i/d": "b" },
      keepEmpty: ["i/@b", "i/c"],
    };
    expect((await unbound("a,b\n1,\n", options)).xml).toBe('<r><i a="1" b=""><c/></i></r>');
  });

  test("the mapped layout streams one document", async () => {
    const xml = await csvToXml("a\n1\n", {
      layout: "mapped",
      root: "r",
      rowElement: "i",
      links: { i: "a", none: { value: null } },
    }).text();
    expect(xml).toContain('<i>1</i><none xsi:nil="true"/></r>');
  });

  test.each([
    [{ root: "r", links: { "p:a": "a" } }, failure("GENERATE_BAD_PATH", "`namespaces`")],
    [{ root: "two words", links: { a: "a" } }, failure("GENERATE_BAD_PATH", "cannot be the name")],
    [{ root: "r", links: { "a[2]": "a" } }, failure("GENERATE_BAD_PATH", "before a")],
    [{ root: "r", links: { a: "a" } }, failure("GENERATE_ROWS_DISAGREE", "`rowElement`")],
    [{ root: "r", links: { a: "a" }, keys: { a: "a" }, rowElement: "a" }, failure("GENERATE_BAD_GROUPING", "no keys")],
    [{ links: { a: "a" } }, failure("OPTION_INVALID", "`root`")],
  ])("%j is refused", async (options, error) => {
    await expect(unbound("a\n1\n2\n", options)).rejects.toMatchObject(error);
  });
});

describe("a sample", () => {
  const sample = `<d:doc xmlns:d="urn:d"><d:item id="1"><d:name>x</d:name><d:size/></d:item>
    <d:item><d:name>y</d:name><d:note xmlns="urn:n"><p>z</p></d:note></d:item></d:doc>`;

  test("gives the order, the repeats and the namespaces, but none of its values", async () => {
    const { xml } = await unbound("a,b\n1,2\n3,\n", { sample, links: { "item/size": "a", "d:item/note/p": "b" } });
    expect(xml).toBe(
      '<d:doc xmlns:d="urn:d"><d:item><d:note xmlns="urn:n"><p>2</p></d:note><d:size>1</d:size></d:item><d:item><d:size>3</d:size></d:item></d:doc>',
    );
  });

  test("serves automatic links", async () => {
    const { xml } = await unbound("Name,Id\nLamp,7\n", { sample: "<a><b id=''><name/></b><b/></a>", autoLink: true });
    expect(xml).toBe('<a><b id="7"><name>Lamp</name></b></a>');
  });

  test("refuses a path that it lacks, and is named when it is ill-formed", async () => {
    await expect(unbound("a\n1\n", { sample, links: { "item/sise": "a" } })).rejects.toMatchObject(
      failure("GENERATE_BAD_PATH", "d:size"),
    );
    await expect(unbound("a\n1\n", { sample: "<a>\n<b></a>" })).rejects.toMatchObject({ file: "sample", line: 2 });
  });
});

describe("a group that falls apart", () => {
  const sample = "<r><order no=''><to/><party/><party/><line/><line/></order><order/></r>";
  const options = {
    sample,
    rowElement: "order/line",
    links: { "order/@no": "no", "order/to": "to", "order/line": "sku" },
  };

  test("is a stop that names both lines", async () => {
    await expect(unbound("no,to,sku\n1,Ada,a\n2,Bo,b\n1,Ida,c\n", options)).rejects.toMatchObject({
      code: "GENERATE_GROUP_SPLIT",
      cause: expect.stringMatching(/"Ada" on line 2 but "Ida" on line 4/),
    });
  });

  test("is not what an element without an id is, if it may repeat", async () => {
    const shared = { ...options, links: { "order/@no": "no", "order/party": "to", "order/line": "sku" } };
    const rows = "no,to,sku\n1,Ada,a\n1,Adda,b\n";
    const { xml, report } = await unbound(rows, shared);
    expect([xml, codesOf(report)]).toEqual([expect.stringContaining("<party>Ada</party><party>Adda</party>"), []]);
  });
});
