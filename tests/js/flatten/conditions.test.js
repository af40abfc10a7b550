import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { csvToXml, inspectXml } from "rowtree";
import { itemsOf, nodesOf } from "../split/support.js";
import { failureOf, folderWith } from "../support/index.js";
import { convert, convertOnce, failure, linesOf, parseCsv, times, warningOf } from "./converting.js";

const tableOf = (records, options, codes) => linesOf(`<a>${records}</a>`, { nodePath: "/a/r", ...options }, codes);

describe("a condition in a column", () => {
  const record = `<r xmlns:p="u"><l k="a" n="1"><s>x</s></l><l k="b"><s>y</s><s>z</s></l><l k="a,/]'&quot;"><p:s>w</p:s></l><l/></r>`;

  test.each([
    ['l[@k="b"]/s', "y|z"],
    ["l[ @k = 'a' ]/s", "x"],
    ['l[@k!="b"][@n]/s', "x"],
    ['l[s="z"]/@k', "b"],
    ['l[s!="x"]/s[2]', "z"],
    ["l[s][2]/@k", "b"],
    ['l[@k="b"]/s[.!="y"]', "z"],
    [`l[@k="a,/]'"""]/*:s`, "w"],
    ["l[*:s]/*:s[1]", "x|y|w"],
  ])("%s gives %s", async (path, value) => {
    expect((await tableOf(record, { columns: `${path},l[1]/@n` }))[1]).toBe(`${value},1`);
  });

  test("on the exploded element asks about the row's own", async () => {
    const lines = '<r><l k="item">1</l><l k="tax">2</l><l k="item">3</l></r>';
    const columns = { v: "l", tax: 'l[@k="tax"]' };
    expect(await tableOf(lines, { explode: "l", columns })).toEqual(["v,tax", "1,", "2,2", "3,"]);
    expect(await tableOf(lines, { explode: 'l[@k="item"]', columns })).toEqual(["v,tax", "1,2", "3,2"]);
  });

  test("cannot be written", async () => {
    const error = await failureOf(csvToXml("c\n1", { layout: "records", columns: { c: "l[@k]" } }).text());
    expect(error).toMatchObject({ code: "OPTION_BAD_PATH", message: expect.stringContaining("where XML is read") });
  });
});

describe("a condition outside the record", () => {
  const balance = (type, sum) => `<bal t="${type}"><sum>${sum}</sum><tp><cd>${type}</cd></tp></bal>`;
  const xml = `<d><s><id>1</id>${balance("close", 5)}${balance("open", 3)}<r/></s><s><id>2</id>${balance("open", 5)}<r/></s></d>`;

  test.each(['../bal[tp/cd="close"]/sum', '../bal[@t="close"]/sum', '/d/s/bal[tp/cd!="open"]/sum'])(
    "%s picks among siblings, for its own group",
    async (path) => {
      expect(await linesOf(xml, { nodePath: "//r", columns: { id: "../id", c: path } })).toEqual(["id,c", "1,5", "2,"]);
    },
  );

  test("is a loss when several elements meet it", async () => {
    expect((await failure(xml, { nodePath: "//r", columns: "../bal[sum]/sum" })).code).toBe("XML_CONTEXT_REPLACED");
  });

  test("is refused when the element that it tests holds the record", async () => {
    expect(await failure(xml, { nodePath: "//r", columns: '/d/s[id="2"]/id' })).toMatchObject({
      code: "XML_CONDITION_UNDECIDED",
      line: 1,
    });
  });
});

describe("a condition on elements", () => {
  const xml =
    '<a><g on="y"><h k="1">p</h><h k="2">q</h><r t="x" n="1"/><r t="y" m="2"/><r t="x" n="3"/></g><g><r t="x" o="4"/></g></a>';

  test("picks records, whose columns alone are found", async () => {
    expect(await linesOf(xml, { nodePath: '/a/g[@on]/r[@t="x"]' })).toEqual(["t,n", "x,1", "x,3"]);
    expect(await linesOf(xml, { nodePath: "//r", ignorePaths: '//r[@t!="y"]' })).toEqual(["t,m", "y,2"]);
  });

  test("picks nodes, context and identifiers", async () => {
    expect(await nodesOf(xml, '//r[@t="x"][@n]')).toEqual(['<r t="x" n="1"/>', '<r t="x" n="3"/>']);
    const options = { nodePath: "//r[@m]", contextPaths: '//h[@k="1"]' };
    expect((await itemsOf(xml, options))[0].context).toEqual({ 'h[@k="1"]': { attributes: { k: "1" }, value: "p" } });
    expect((await linesOf(xml, options))[1]).toBe("y,2,1,p");
    expect((await itemsOf(xml, { nodePath: "//g", elementIdentifier: 'h[@k="2"]' }))[0].identifier).toBe("q");
  });
});

test("of a column's several paths, the first with a value counts", async () => {
  const xml = "<a><h>top</h><r><x>1</x><y>2</y></r><r><x/><x> </x><y>3</y></r><r/></a>";
  const options = { nodePath: "//r", columns: { v: ["x", "y", "../h"] } };
  const { csv, report } = await convert(xml, options);
  expect(csv).toBe("v\r\n1\r\n3\r\ntop\r\n");
  expect((await convert(xml, { ...options, columns: report.columns })).csv).toBe(csv);
});

describe("a pivot", () => {
  const tags =
    '<r id="1"><t k="name" v="Mill"/><t k="id" v="x"/><z>9</z></r><r id="2"><t k="a/b" v="1"/><t k="name" v="Inn"/></r>';
  const pivot = [{ path: "t", key: "@k", value: "@v" }];

  test("gives each key a column in its element's place, which can be asked for again", async () => {
    const { csv, report, codes } = await convert(`<a>${tags}</a>`, { pivot });
    expect([parseCsv(csv), codes]).toEqual([
      [
        ["id", "name", 't[@k="id"]/@v', "a/b", "z"],
        ["1", "Mill", "x", "", "9"],
        ["2", "Inn", "", "1", ""],
      ],
      [],
    ]);
    expect((await convert(`<a>${tags}</a>`, { columns: report.columns })).csv).toBe(csv);
    expect((await tableOf(tags, { pivot, columns: { n: "@id" } }))[2]).toBe("2,Inn,,1");
  });

  test("takes keys from child elements, and joins a key that repeats", async () => {
    const pair = (key, value) => `<p><value>${value}</value><name>${key}</name></p>`;
    const options = { pivot: [{ path: "ps/p", key: "name", value: "value" }] };
    expect(await tableOf(`<r><ps>${pair("a", 1)}${pair("b", 2)}${pair("a", 3)}</ps></r>`, options)).toEqual([
      "a,b",
      "1|3,2",
    ]);
  });

  test("is suggested, and following the suggestion ends the warning", async () => {
    const xml = `<a>${tags}</a>`;
    const { code, remedies } = await warningOf(xml);
    expect([code, remedies[0].option, remedies[0].value]).toEqual(["XML_KEYS_IN_VALUES", "pivot", pivot]);
    expect((await inspectXml(xml)).candidates[0].pivots).toEqual(pivot);
    expect((await inspectXml(xml, { pivot })).candidates[0].preview[1][1]).toBe("Inn");
  });

  test.each([
    ['<t k="a" v="1" unit="kg"/>', "1 value of @unit"],
    ['<t k="a" v="1"/><t v="2"/>', "1 element without a key"],
  ])("warns of what it leaves out of %s", async (content, lost) => {
    const warning = await warningOf(`<r>${content}</r>`, { nodePath: "/r", pivot });
    expect(warning).toMatchObject({ code: "XML_PIVOT_LEFT_OUT", cause: expect.stringContaining(lost) });
  });

  test("whose key matches nothing changes nothing, and says so", async () => {
    expect(await tableOf('<r><t n="1"/></r>', { pivot }, ["XML_PATH_UNMATCHED"])).toEqual(["t/@n", "1"]);
  });

  test("with ever new keys stops at the limit on columns", async () => {
    const xml = `<a>${times(50, (at) => `<r><t k="${at}" v="1"/></r>`)}</a>`;
    expect((await failure(xml, { pivot, maxColumns: 20 })).code).toBe("LIMIT_COLUMNS");
  });
});

test("conditions pick what xmllint's XPath picks", async () => {
  const value = fc.constantFrom("1", "2", "");
  const name = fc.constantFrom("x", "y");
  const attributes = fc.dictionary(name, value).map((pairs) =>
    Object.entries(pairs)
      .map(([key, text]) => ` ${key}="${text}"`)
      .join(""),
  );
  const element = (content) =>
    fc
      .tuple(name, attributes, content)
      .map(([tag, pairs, inside]) => `<${tag} id="#"${pairs}>${String(inside)}</${tag}>`);
  const some = (each) => fc.array(each, { maxLength: 4 }).map((list) => list.join(""));
  const content = some(element(some(element(fc.oneof(value, some(element(value)))))));
  const comparison = fc.oneof(
    fc.constant(""),
    fc.tuple(fc.constantFrom("=", "!="), value).map(([sign, text]) => `${sign}"${text}"`),
  );
  const condition = fc
    .tuple(fc.constantFrom("@x", "@y", "x", "y", "*", "x/y", "*/@x", "."), comparison)
    .map((parts) => `[${parts.join("")}]`);
  const step = fc
    .tuple(fc.constantFrom("x", "y", "*"), fc.array(condition, { maxLength: 2 }), fc.constantFrom("", "", "[1]", "[2]"))
    .map((parts) => parts.flat().join(""));
  const path = fc.array(step, { minLength: 1, maxLength: 3 }).map((steps) => steps.join("/"));
  const property = fc.asyncProperty(
    content,
    fc.array(path, { minLength: 12, maxLength: 12 }),
    async (inside, paths) => {
      let count = 0;
      const xml = `<r>${inside.replaceAll("#", () => ++count)}</r>`;
      const commands = paths.map((each) => `cat /r/${each}/@id\n`).join("");
      const answers = execFileSync("xmllint", ["--shell", join(folderWith({ "in.xml": xml }), "in.xml")], {
        input: commands,
        encoding: "utf8",
      })
        .split("/ > ")
        .slice(1, -1);
      const { csv } = await convertOnce(xml, {
        nodePath: "/r",
        columns: paths.map((each) => `${each}/@id`),
        allow: ["XML_PATH_MISSPELLED"],
      });
      const numbersIn = (text) => text.match(/\d+/g) ?? [];
      expect(parseCsv(csv)[1].map(numbersIn)).toEqual(answers.map(numbersIn));
    },
  );
  await fc.assert(property, { seed: 20_261_226, numRuns: 60 });
});
