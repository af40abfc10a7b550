// Documents on which a guess, or a path that is nearly right, would give a wrong table.
import { describe, expect, test } from "@jest/globals";
import { inspectXml, readXml } from "rowtree";
import { warningsOf } from "../split/support.js";
import { convert, failure, linesOf, times, warningOf } from "./converting.js";

describe("the detected record", () => {
  const entry = (amount) => `<entry><sum>${amount}</sum><to>Ada</to><for>rent</for></entry>`;
  const statement = `<stmt><bal>10</bal><bal>13</bal>${entry(1)}${entry(2)}</stmt>`;
  const offers = times(2, (at) => `<offer id="${at}"><name>n</name><price>1</price></offer>`);

  test.each([
    ["a statement's entries, not its balances", statement, "/stmt/entry"],
    [
      "a feed's offers, not its categories",
      `<s><cs><c>1</c><c>2</c><c>3</c></cs><os>${offers}</os></s>`,
      "/s/os/offer",
    ],
    ["the shallowest if that holds half of the values", "<a><b>1</b><b>2</b><c><d>3</d><d>4</d></c></a>", "/a/b"],
    ["the shallower of two that hold as much", "<a><n/><n/><g><h><r>1</r><r>2</r></h><h/></g></a>", "/a/g/h"],
  ])("is %s", async (_, xml, nodePath) => {
    expect((await convert(xml)).report.detected.nodePath).toBe(nodePath);
    expect(await inspectXml(xml)).toMatchObject({ detected: nodePath, candidates: { 0: { nodePath } } });
  });

  test("has the same warning in an inspection as in a conversion", async () => {
    const { cause } = await warningOf(statement, { columns: "sum" });
    expect(cause).toContain("2 values outside the detected record /stmt/entry, starting with /stmt/bal");
    expect((await inspectXml(statement, { columns: "sum" })).warnings).toMatchObject([
      { code: "XML_OUTSIDE_RECORDS", cause },
    ]);
  });

  test("leaves nothing out once the first remedy is followed, or columns take the rest", async () => {
    const xml = `<a v="9"><head><by>x</by></head>${entry(1)}${entry(2)}</a>`;
    const [{ option, value }] = (await warningOf(xml, { columns: "sum" })).remedies;
    expect((await linesOf(xml, { columns: "sum", [option]: value }))[1]).toBe("1,9,x");
    expect((await linesOf(xml, { columns: "sum,../@v,/a/head/by" }))[1]).toBe("1,9,x");
  });

  test("may be each of a file's several roots", async () => {
    expect(await linesOf("<r>1</r><r>2</r>", { repair: true }, ["XML_REPAIRED"])).toEqual(["r", "1", "2"]);
  });
});

describe("an element with mixed content in one record", () => {
  const [mixed, wholly] = ["<r><t>On <i>ice</i></t></r>", "<r><t><i>Moss</i></t></r>"];

  test("gives all its text in every record", async () => {
    expect(await linesOf(`<a>${wholly}${mixed}</a>`)).toEqual(["t,t/i", "Moss,Moss", "On ice,ice"]);
  });

  test("does so from there on when the file is read once, and stops if that comes too late", async () => {
    const options = { nodePath: "//r", columns: "t,t/i" };
    expect((await linesOf(`<a>${mixed}${wholly}</a>`, options))[2]).toBe("Moss,Moss");
    const late = `<a>${wholly}${mixed}</a>`;
    expect(await failure(late, options)).toMatchObject({ code: "XML_MIXED_LATE" });
    expect((await linesOf(late, { ...options, mixedContent: "text" }))[1]).toBe("Moss,Moss");
    expect((await linesOf(late, { ...options, mixedContent: "xml" }))[1]).toBe("<i>Moss</i>,Moss");
    expect(await linesOf(late, { ...options, columns: "t" })).toEqual(["t", "Moss", "On ice"]);
  });

  test("keeps its tags in one pass, though its text comes after the first child", async () => {
    const xml = "<a><r><t><sup>14</sup>C dating</t></r><r><t><i>Moss</i></t></r></a>";
    expect(await readXml(xml, { nodePath: "//r", arrays: [] }).toArray()).toEqual([
      { t: "<sup>14</sup>C dating" },
      { t: "Moss" },
    ]);
  });

  test("is not made of one stray comma once the file is read ahead", async () => {
    const to = (comma) => `<r><to><n>Ada</n>${comma}<z>10115</z></to></r>`;
    const options = { nodePath: "//r", columns: "to,to/n", mixedContent: "text" };
    expect(await linesOf(`<a>${to("")}${to(",")}</a>`, options)).toEqual(["to,to/n", ",Ada", '",",Ada']);
  });

  test("is not needed for a warning about text that lies wholly in a child", async () => {
    expect(await linesOf(`<a><r><t>Ice</t></r>${wholly}</a>`, {}, ["XML_TEXT_IN_CHILDREN"])).toEqual([
      "t,t/i",
      "Ice,",
      ",Moss",
    ]);
  });
});

describe("a path that matches nothing", () => {
  const noise = times(40, (at) => `<x${at}/>`);
  const xml = `<doc>${noise}<list><Entry>${noise}<payer><Name>A</Name></payer><payee><Name>B</Name></payee></Entry></list></doc>`;

  test.each(["//entry", "//Entri", "/doc/Entry"])("such as %s has the nearest as its remedy", async (nodePath) => {
    const options = { nodePath, allow: ["XML_OTHER_RECORDS"] };
    for (const warning of [...(await convert(xml, options)).warnings, ...(await warningsOf(xml, options))]) {
      expect(warning.cause).toContain("paths seen: /doc/list/Entry, ");
      expect(warning.remedies[0]).toMatchObject({ option: "nodePath", value: "/doc/list/Entry" });
    }
  });

  test("has no remedy if nothing is near", async () => {
    expect((await warningOf(xml, { nodePath: "//invoice" })).remedies).toEqual([]);
  });

  test("in a column lists the nearest first", async () => {
    const { cause } = await warningOf(xml, { nodePath: "//Entry", columns: "payee/nickname" });
    expect(cause).toContain("in the records: payee/Name, payer/Name, ");
  });

  test("is no cause for a warning when an alternative matches", async () => {
    const options = { nodePath: "//Entry,//Item" };
    expect(await linesOf(xml, { ...options, columns: { n: ["to/Name", "payee/Name"] } })).toEqual(["n", "B"]);
    expect(await warningsOf(xml, options)).toEqual([]);
  });
});
