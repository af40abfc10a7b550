import { describe, expect, test } from "@jest/globals";
import { readXml } from "rowtree";
import * as v from "valibot";
import { failureOf, inChunks, rowtree } from "../support/index.js";
import { times } from "./converting.js";

/** The records of `<a>…</a>`, which must be the same whole and a byte at a time. */
async function read(records, options, codes = []) {
  const xml = `<a xmlns:p="u">${records}</a>`;
  const warnings = [];
  const all = { nodePath: "/a/r", ...options };
  const objects = await readXml(xml, { ...all, onWarning: ({ code }) => warnings.push(code) }).toArray();
  expect(await readXml(inChunks(xml), all).toArray()).toEqual(objects);
  expect(warnings).toEqual(codes);
  return objects;
}

describe("nested objects", () => {
  test.each([
    ['<r id="007">\n <to>Zoë 🦊</to>\n <e/>\n</r>', { "@id": "007", to: "Zoë 🦊", e: "" }],
    [
      '<r><sum cur="EUR">+44 20</sum><p:x p:k=""/></r>',
      { sum: { "@cur": "EUR", "#text": "+44 20" }, "p:x": { "@p:k": "" } },
    ],
    ["<r>1</r>", { "#text": "1" }],
    ["<r><o><i><n>1</n></i></o></r>", { o: { i: { n: "1" } } }],
    ['<r><t k="1">a <i>é</i><i>c</i></t><u>d</u></r>', { t: { "@k": "1", "#text": "a éc" }, u: "d" }],
  ])("of %s", async (record, object) => {
    expect(await read(record)).toEqual([object]);
    expect(await read(record, { arrays: [] })).toEqual([object]);
  });

  test("keep one shape, however often an element occurs and wherever its text lies", async () => {
    const records = "<r><l>1</l><t><i>a</i></t></r><r><l>2</l><t>b <i>c</i></t><l>3</l></r><r/>";
    expect(await read(records)).toEqual([{ l: ["1"], t: "a" }, { l: ["2", "3"], t: "b c" }, {}]);
  });

  test("report their arrays, and refuse a repeat that given ones lack", async () => {
    const xml = "<a><r><o><l>1</l><l>2</l></o></r></a>";
    const sequence = readXml(xml, { nodePath: "//r" });
    await sequence.toArray();
    expect((await sequence.report).detected.arrays).toEqual(["o/l"]);
    const error = await failureOf(readXml(xml, { nodePath: "//r", arrays: [] }).toArray());
    expect([error.code, error.remedies[0].value]).toEqual(["XML_NOT_AN_ARRAY", ["o/l"]]);
  });

  test("take the names of Object's members as plain keys", async () => {
    const [record] = await read('<r><__proto__ x="1"/><__proto__/><constructor>c</constructor></r>');
    expect(JSON.stringify(record)).toBe('{"__proto__":[{"@x":"1"},""],"constructor":"c"}');
    expect(Object.getPrototypeOf(record)).toBe(Object.getPrototypeOf((await read("<r/>"))[0]));
  });

  test("keep the attributes in mixed content", async () => {
    expect(await read('<r><t>a <b x="1">b</b></t></r>')).toEqual([{ t: 'a <b x="1">b</b>' }]);
  });

  test("are typed, renamed and pruned by path, or typed by detection", async () => {
    const records = '<r id="7" zip="007"><sum cur="EUR">1.250</sum><x><y/></x></r><r id=""/>';
    const overrides = { "@id": { type: "integer", name: "id" }, sum: { type: "decimal" }, x: { import: false } };
    const sum = { "@cur": "EUR", "#text": 1.25 };
    expect(await read(records, { overrides })).toEqual([{ id: 7, "@zip": "007", sum }, { id: null }]);
    expect((await read(records, { types: "detect" }))[0]).toEqual({ "@id": 7, "@zip": "007", sum, x: { y: "" } });
  });

  test("come whole and in order from many frames", async () => {
    const xml = `<a>${times(20_000, (at) => `<r n="${at}"><t>é${at}</t></r>`)}</a>`;
    const objects = await readXml(inChunks(xml, 70_001)).toArray();
    expect(objects.map((each) => each["@n"] + each.t).join("")).toBe(times(20_000, (at) => `${at}é${at}`));
  });
});

describe.each([
  ["nested", {}],
  ["flat", { columns: "n" }],
])("%s objects", (_, shape) => {
  const options = { nodePath: "//r", ...shape };
  const xml = "<a>\n<r><n>1</n></r>\n\n<r>\n<n>x</n></r><r><n>3</n></r></a>";

  test("give a value of the wrong type its record's line, or skip that record", async () => {
    const typed = { ...options, overrides: { n: { type: "integer" } } };
    expect(await failureOf(readXml(xml, typed).toArray())).toMatchObject({ code: "CSV_BAD_VALUE", line: 4 });
    expect(await readXml(xml, { ...typed, onInvalidRow: "drop" }).toArray()).toEqual([{ n: 1 }, { n: 3 }]);
  });

  test("are validated", async () => {
    const validate = v.object({ n: v.pipe(v.string(), v.digits(), v.transform(Number)) });
    expect(await failureOf(readXml(xml, { ...options, validate }).toArray())).toMatchObject({
      code: "ROW_INVALID",
      line: 4,
    });
    expect(await readXml(xml, { ...options, validate, onInvalidRow: "drop" }).toArray()).toEqual([{ n: 1 }, { n: 3 }]);
  });

  test("come from several files, and none from a bad one", async () => {
    const files = ["<a><r><n>9</n></r>", "<r><n>1</n></r>", "<r><n>2</n></r>"].map((data, at) => ({
      name: `${at}`,
      data,
    }));
    const more = shape.columns ? {} : { arrays: [] };
    expect(
      await readXml(files, { ...options, ...more, includeInputFile: true, allow: ["FILE_FAILED"] }).toArray(),
    ).toEqual([
      { n: "1", "SYS.INPUTFILE": "1" },
      { n: "2", "SYS.INPUTFILE": "2" },
    ]);
  });

  test("are JSON Lines on the command", () => {
    const flags = shape.columns ? ["--columns", "n"] : [];
    expect(rowtree(["read-xml", ...flags], { input: xml }).stdout).toBe('{"n":"1"}\n{"n":"x"}\n{"n":"3"}\n');
  });
});
