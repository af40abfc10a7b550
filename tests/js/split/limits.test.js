import { describe, expect, test } from "@jest/globals";
import { splitXml } from "rowtree";
import { failureOf, inChunks } from "../support/index.js";
import { errorOf, nodesOf, times } from "./support.js";

const split = (source, options) => splitXml(source, { nodePath: "/r/n", ...options }).toArray();
const nested = (levels) => "<n>".repeat(levels) + "</n>".repeat(levels);
const attributes = (count) => times(count, (index) => ` a${index}=""`);

describe("each limit lets its own value pass, and refuses one more", () => {
  test.each([
    ["maxDepth", 5, "LIMIT_DEPTH", (count) => nested(count - 1)],
    ["maxAttributes", 3, "LIMIT_ATTRIBUTES", (count) => `<n${attributes(count)}/>`],
    ["maxRecordBytes", 100, "LIMIT_RECORD_BYTES", (count) => `<n>${"x".repeat(count - 7)}</n>`],
    [
      "maxBufferedBytes",
      200,
      "LIMIT_BUFFERED_BYTES",
      (count) => `<n><${"x".repeat(count - 2)}><a/></${"x".repeat(count - 2)}></n>`,
    ],
  ])("%s", async (option, limit, code, node) => {
    const xml = (count) => `<r><n/><n/>\n${node(count)}</r>`;
    expect((await nodesOf(xml(limit), "/r/n", { [option]: limit }))[2]).toBe(node(limit));
    const error = await errorOf(xml(limit + 1), { [option]: limit });
    expect(error).toMatchObject({ code, line: 2, message: expect.stringContaining(`\`${option}\``) });
  });
});

describe("long tokens", () => {
  const tokens = [
    ["text", "<n>", "</n>"],
    ["value", '<n a="', '"/>'],
    ["name", "<n><a", "/></n>"],
    ["comment", "<n><!--", "--></n>"],
    ["CDATA section", "<n><![CDATA[", "]]></n>"],
    ["instruction", "<n><?a ", "?></n>"],
  ];

  // Scanning it again for each chunk would be 32 GB of work.
  test.each(tokens)("a %s of 8 MB in small chunks is read", async (kind, opener, closer) => {
    const size = 8_000_000;
    const items = await split(inChunks(`<r><n/><n/>${opener}${"x".repeat(size)}${closer}</r>`, 1000));
    expect(items[2].node.replace(/^[^x]*|[^x]{1,9}$/g, "")).toHaveLength(kind === "instruction" ? 0 : size);
  });

  test.each(tokens)("a %s that never ends stops at the limit, and names its line", async (_, opener) => {
    let chunks = 0;
    async function* endless() {
      yield Buffer.from(`<r>\n${opener}`);
      for (; ; chunks++) yield Buffer.alloc(10_000, "x");
    }
    const error = await failureOf(split(endless(), { maxRecordBytes: 100_000 }));
    expect(error).toMatchObject({ code: "LIMIT_RECORD_BYTES", line: 2 });
    expect(chunks).toBeLessThan(15);
  });

  test("text outside the nodes has no limit", async () => {
    expect(await split(`<r>${"x".repeat(1e6)}<n/></r>`, { maxRecordBytes: 100 })).toEqual([{ node: "<n/>" }]);
  });
});

describe("large shapes", () => {
  test("100,000 levels are refused, or read if allowed", async () => {
    const xml = `<r>${nested(100_000)}</r>`;
    expect((await failureOf(split(xml))).code).toBe("LIMIT_DEPTH");
    expect(await split(xml, { maxDepth: 100_001, contextPaths: "//x" })).toEqual([
      { context: {}, node: nested(100_000) },
    ]);
  });

  test("100,000 attributes are refused, or read and checked if allowed", async () => {
    const node = `<n${attributes(100_000)}/>`;
    expect((await failureOf(split(`<r>${node}</r>`))).code).toBe("LIMIT_ATTRIBUTES");
    const options = { maxAttributes: 200_000 };
    expect(await split(`<r>${node}</r>`, options)).toEqual([{ node }]);
    const repeated = `<r><n${attributes(100_000)} a77777=""/></r>`;
    expect((await failureOf(split(repeated, options))).message).toContain('"a77777" twice');
  });

  test("every node may have a new name and namespace", async () => {
    const node = (index) => `<n${index} xmlns="urn:${index}"/>`;
    const items = await split(`<r>${times(50_000, node)}</r>`, { nodePath: "/r/*", maxBufferedBytes: 1000 });
    expect(items.map((item) => item.node).join("")).toBe(times(50_000, node));
  });

  test("a chain of 50,000 entities needs no stack", async () => {
    const chain = times(50_000, (index) => `<!ENTITY e${index + 1} "&e${index};">`);
    const xml = `<!DOCTYPE r [<!ENTITY e0 "x">${chain}]><r><n a="&e50000;">&e50000;</n></r>`;
    expect(await split(xml)).toEqual([{ node: '<n a="x">x</n>' }]);
  });
});

describe("amplification", () => {
  const tower = (base) =>
    `<!ENTITY e0 "${base}">${times(12, (index) => `<!ENTITY e${index + 1} "${`&e${index};`.repeat(10)}">`)}`;

  test.each([
    ["nested entities", `<!DOCTYPE r [${tower("ha")}]><r><n>&e12;</n></r>`],
    ["empty entities", `<!DOCTYPE r [${tower("")}]><r>&e12;</r>`],
    ["entities in a value", `<!DOCTYPE r [${tower("ha")}]><r a="&e12;"/>`],
    ["entities in a default", `<!DOCTYPE r [${tower("")}<!ATTLIST r a CDATA "&e12;">]><r/>`],
    ["one large entity", `<!DOCTYPE r [<!ENTITY e "${"x".repeat(1e5)}">]><r>${"&e;".repeat(1e4)}</r>`],
    ["attribute defaults", `<!DOCTYPE r [<!ATTLIST a k CDATA "${"x".repeat(1e5)}">]><r>${"<a/>".repeat(1e4)}</r>`],
  ])("%s are stopped", async (_, xml) => {
    expect((await failureOf(split(xml))).code).toBe("LIMIT_ENTITY_EXPANSION");
  });

  test("parameter entities are stopped", async () => {
    const dtd = tower("ha").replaceAll("ENTITY", "ENTITY %").replaceAll("&", "%");
    expect((await failureOf(split("<r/>", { dtd }))).code).toBe("LIMIT_ENTITY_EXPANSION");
  });

  test("entities in proportion to the file pass 8 MiB", async () => {
    const xml = `<!DOCTYPE r [<!ENTITY e "${"x".repeat(100)}">]><r>${"&e;".repeat(100_000)}<n>&e;</n></r>`;
    expect(await split(xml)).toEqual([{ node: `<n>${"x".repeat(100)}</n>` }]);
  });

  const declarations = times(3000, (index) => ` xmlns:p${index}="urn:${index}"`);
  const header = "x".repeat(70_000);

  test.each([
    ["inherited namespaces", `<r${declarations}>`, {}, { node: `<n${declarations}/>` }],
    [
      "a large context",
      `<r><h>${header}</h>`,
      { contextPaths: "//h" },
      { context: { h: { value: header } }, node: "<n/>" },
    ],
  ])("batches stay small with %s", async (_, head, options, item) => {
    let count = 0;
    for await (const batch of splitXml(`${head}${"<n/>".repeat(200)}</r>`, { nodePath: "//n", ...options }).batches()) {
      // Each item is 70 kB, which is more than a batch.
      expect(batch).toHaveLength(1);
      expect(batch.at(-1)).toEqual(item);
      count += batch.length;
    }
    expect(count).toBe(200);
  });

  test("one large chunk becomes small batches, with every node whole and in order", async () => {
    const nodes = Array.from({ length: 3000 }, (_, at) => `<n>${at}${"é荷📦".repeat(at % 50)}</n>`);
    const batches = [];
    for await (const batch of splitXml(`<r>${nodes.join("")}</r>`, { nodePath: "//n" }).batches()) batches.push(batch);
    expect(batches.flat().map(({ node }) => node)).toEqual(nodes);
    for (const batch of batches) expect(Buffer.byteLength(JSON.stringify(batch))).toBeLessThan(40_000);
  });

  test("a context past the limit names contextPaths, but an ancestor of any size is fine", async () => {
    const xml = `<r k="1"><h>${"<a>text</a>".repeat(500)}</h><n/></r>`;
    const error = await errorOf(xml, { nodePath: "//n", contextPaths: "//h", maxRecordBytes: 1000 });
    expect(error).toMatchObject({ code: "LIMIT_RECORD_BYTES", message: expect.stringContaining("`contextPaths`") });
    const [{ context }] = await split(xml, { contextPaths: "/r", maxRecordBytes: 1000 });
    expect(context).toEqual({ r: { attributes: { k: "1" } } });
  });
});
