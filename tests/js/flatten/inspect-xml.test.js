import { expect, test } from "@jest/globals";
import { inspectXml } from "rowtree";
import { failureOf, inChunks } from "../support/index.js";
import { convert, parseCsv, times } from "./converting.js";

const SHOP =
  '<shop xmlns="u" xmlns:p="v"><order id="1"><l><s>x</s></l><l><s>y</s></l><p:note> soon </p:note></order><order id="2"/></shop>';

async function inspect(xml, options) {
  const inspection = await inspectXml(xml, options);
  expect(await inspectXml(inChunks(xml), options)).toEqual(inspection);
  return inspection;
}

test("gives the tree of paths, with counts and samples", async () => {
  const { root, complete, bytesInspected, warnings } = await inspect(SHOP);
  expect([complete, bytesInspected, warnings]).toEqual([true, SHOP.length, []]);
  expect(root).toMatchObject({ name: "shop", path: "/shop", namespace: "u", count: 1 });
  expect(root.children).toMatchObject([
    {
      path: "/shop/order",
      count: 2,
      attributes: [{ name: "id", count: 2, sample: "1" }],
      children: [
        { path: "/shop/order/l", mostPerParent: 2, children: [{ name: "s", count: 2, mostPerParent: 1, sample: "x" }] },
        { path: "/shop/order/p:note", namespace: "v", sample: "soon" },
      ],
    },
  ]);
});

test("lists the candidates, each as xmlToCsv would write it", async () => {
  const { detected, candidates } = await inspect(SHOP);
  expect(detected).toBe("/shop/order");
  expect(candidates).toMatchObject([
    { nodePath: "/shop/order", count: 2, repeatedPaths: ["l"], namespaces: { p: "v" } },
    { nodePath: "/shop/order/l", count: 2, repeatedPaths: [] },
  ]);
  expect(candidates[0].columns.map(({ repeats }) => repeats)).toEqual([false, true, false]);
  for (const { nodePath, columns, namespaces, preview } of candidates) {
    const table = [columns.map(({ heading }) => heading), ...preview];
    expect(parseCsv((await convert(SHOP, { nodePath })).csv)).toEqual(table);
    expect(parseCsv((await convert(SHOP, { nodePath, columns, namespaces })).csv)).toEqual(table);
  }
});

test("offers the one item of a feed, though only its categories repeat", async () => {
  const { candidates } = await inspect("<feed><item><title>t</title><tag>a</tag><tag>b</tag></item></feed>");
  expect(candidates.map(({ nodePath }) => nodePath)).toEqual(["/feed/item/tag", "/feed/item"]);
  expect(candidates[1].preview).toEqual([["t", "a|b"]]);
});

test("follows xmlToCsv's options", async () => {
  const options = {
    nodePath: "//order",
    explode: "l",
    ignorePaths: "//*:note",
    includeRecordName: true,
    previewRows: 2,
  };
  const { candidates } = await inspect(SHOP, options);
  expect(candidates.map(({ preview }) => preview)).toEqual([
    [
      ["order", "1", "x"],
      ["order", "1", "y"],
    ],
  ]);
  expect((await inspect(SHOP, { maxCandidates: 1 })).candidates).toHaveLength(1);
});

test.each(["nodePath", "contextPaths"])("warns of a path in %s that matches nothing", async (option) => {
  const { warnings } = await inspect(SHOP, { [option]: "//Order" });
  expect(warnings[0]).toMatchObject({ code: "XML_PATH_UNMATCHED", message: expect.stringContaining(option) });
});

test("reads no further than `sampleBytes`", async () => {
  const xml = `<a>${times(100, (at) => `<r>${at % 10}</r>`)}<late/></wrong>`;
  const { complete, bytesInspected, candidates } = await inspect(xml, { sampleBytes: 20 });
  expect([complete, bytesInspected]).toEqual([false, 27]);
  expect(candidates).toMatchObject([{ count: 3, preview: [["0"], ["1"], ["2"]] }]);
  expect((await failureOf(inspectXml(xml, { sampleBytes: "all" }))).message).toContain("wrong");
});

test("cuts long values short between characters", async () => {
  const { root, candidates } = await inspect(`<r>x${"é".repeat(500)}</r>`);
  expect(root.sample).toBe(`x${"é".repeat(50)}`);
  expect(candidates[0].preview).toEqual([[`x${"é".repeat(99)}…`]]);
});
