import { describe, expect, test } from "@jest/globals";
import { convert, convertOnce, failure, linesOf, warningOf } from "./converting.js";

describe("a path to elements", () => {
  const xml = '<a xmlns:p="u"><r n="1"><r n="2"/></r><g><r n="3"/><p:r n="4"/><r xmlns="u" n="5"/><s n="6"/></g></a>';

  test.each([
    ["/a/r", "1"],
    ["//r", "1345"],
    ["r", "1345"],
    ["//r/r", "2"],
    ["/a/*/r", "2345"],
    ["/a//g/*", "3456"],
    ["//p:r", "4"],
    ["//p:*", "4"],
    [" /a/r , //s ", "16"],
    [["//s", "/a/r/"], "16"],
  ])("%j picks %s", async (nodePath, picked) => {
    expect((await linesOf(xml, { nodePath, columns: "@n", nested: "skip" })).join("")).toBe(`n${picked}`);
  });

  test("goes by URI when `namespaces` binds its prefix", async () => {
    expect(await linesOf(xml, { nodePath: "//x:r", namespaces: { x: "u" }, columns: "@n" })).toEqual(["n", "4", "5"]);
  });

  test.each(["nodePath", "ignorePaths", "contextPaths"])(
    "in %s lists the paths seen if it matches nothing",
    async (option) => {
      const warning = await warningOf("<a><g/><r/></a>", { nodePath: "//r", [option]: "//q" });
      expect(warning.code).toBe("XML_PATH_UNMATCHED");
      expect(warning.message).toContain(`\`${option}\` has the path "//q", which matched nothing; paths seen: /a`);
    },
  );
});

test("the paths seen after a very long record keep their places", async () => {
  const xml = `<a><r>${"<l><s/></l>".repeat(30_000)}</r><tail/></a>`;
  const { warnings } = await convertOnce(xml, { nodePath: "/a/r", ignorePaths: "//none" });
  expect(warnings[0].message).toMatch(/paths seen: \/a, \/a\/r, \/a\/tail, \/a\/r\/l, \/a\/r\/l\/s$/);
});

describe("a column's path", () => {
  const xml =
    '<a xmlns="u" xmlns:p="v"><r id="1"><t>x</t><t>y</t><p:t k="2">z</p:t><o xmlns="w">3</o><e xmlns="">4</e></r></a>';
  const options = (path) => ({ nodePath: "/a/r", namespaces: { w: "w" }, columns: { c: path } });

  test.each([
    ["@id", "1"],
    ["./@id", "1"],
    ["t", "x|y"],
    ["t[2]/text()", "y"],
    ["p:t/@k", "2"],
    ["p:*/@*", "2"],
    ["w:o", "3"],
    ["e", "4"],
    ["*", "x|y|z|3|4"],
    ["*[3]", "z"],
    [".", "xyz34"],
  ])("%s gives %s", async (path, value) => {
    expect(await linesOf(xml, options(path))).toEqual(["c", value]);
  });

  test("may share an element with others", async () => {
    expect((await linesOf(xml, { ...options(), columns: "*,t,t[1],p:t,p:*" }))[1]).toBe("x|y|z|3|4,x|y,x,z,z");
  });

  test("that matches nothing lists the paths seen, and says which need a prefix", async () => {
    const warning = await warningOf(xml, options("oak"));
    expect(warning.code).toBe("XML_PATH_UNMATCHED");
    expect(warning.message).toMatch(/"oak" matched nothing; .*: @id, t, p:t, \{w\}o, e, p:t\/@k; `namespaces`/);
    expect((await warningOf("<a><r/></a>", options("o"))).message).toMatch(/: none$/);
    expect((await warningOf(xml, { ...options("t"), explode: "Q" })).message).toContain(
      'no record is exploded: "Q" matched nothing',
    );
  });

  test.each([
    [[{ heading: "b", path: "t[1]" }], "b"],
    [{ 2: "t[1]", constructor: "@id" }, "2,constructor"],
    [["t[1]", "@id"], "t[1],id"],
    ["t[1], @id", "t[1],id"],
  ])("can be given as %j", async (columns, headings) => {
    expect((await linesOf(xml, { nodePath: "/a/r", columns }))[0]).toBe(headings);
  });
});

test.each([
  ["nodePath", "/", "names no element"],
  ["nodePath", "//r[a='1']", "only its attributes"],
  ["ignorePaths", "//r[@a='1]", "not closed"],
  ["columns", "a[@n=1]", "needs quotes"],
  ["columns", "a[@n and @m]", "[a][b] asks for both"],
  ["columns", "a[last()]", "a condition is"],
  ["columns", "a[../b]", "from its element down"],
  ["columns", "a[1][@n]", "must come last"],
  ["columns", "../a[b][1]", "cannot follow"],
  ["nodePath", "//r[1]", "only in a column's path"],
  ["ignorePaths", "//r/@a", "not an attribute"],
  ["contextPaths", "/a/1st", "not an XML name"],
  ["columns", "a//b", "write out every step"],
  ["columns", "@a/b", "the last step"],
  ["columns", "a/../b", "only at the start"],
  ["columns", "..", "must end in"],
  ["columns", "a[0]", "counted from 1"],
  ["columns", "a,,b", "it is empty"],
  ["explode", "/a/r/l", "from the record down"],
  ["explode", "l/@n", "from the record down"],
])("%s refuses %j", async (option, path, cause) => {
  const error = await failure("<a/>", { [option]: path });
  expect(error.code).toBe("OPTION_BAD_PATH");
  expect(error.message).toContain(`\`${option}\``);
  expect(error.message).toContain(cause);
});

describe("values outside the record", () => {
  const days =
    '<a v="9"><day on="mon"><w>sun</w><r>1</r><r>2</r></day><day><r>3</r></day><day on="wed"><w>fog</w><r>4</r></day></a>';

  test("come from its own ancestors, and do not outlive them", async () => {
    const columns = { r: ".", on: "../@on", w: "../w", v: "../../@v", same: "/a/day/w" };
    expect(await linesOf(days, { nodePath: "//r", columns })).toEqual([
      "r,on,w,v,same",
      "1,mon,sun,9,sun",
      "2,mon,sun,9,sun",
      "3,,,9,",
      "4,wed,fog,9,fog",
    ]);
  });

  test("are added by `contextPaths`, where an ancestor gives its attributes", async () => {
    const options = { nodePath: "//r", contextPaths: "//day,//w" };
    const { csv, report } = await convert(days, options);
    expect(csv).toBe("r,/a/day/@on,/a/day/w\r\n1,mon,sun\r\n2,mon,sun\r\n3,,\r\n4,wed,fog\r\n");
    expect((await convert(days, { ...options, columns: report.columns })).csv).toBe(csv);
    expect((await convert(days, { nodePath: "//r", columns: report.columns })).csv).toBe(csv);
  });

  test("are the latest before the record", async () => {
    const xml = "<a><h><x>1</x><y>2</y></h><r>a</r><h><x>3</x></h><r>b</r></a>";
    expect(await linesOf(xml, { nodePath: "//r", contextPaths: "//h" })).toEqual(["r,/a/h/x,/a/h/y", "a,1,2", "b,3,"]);
  });

  test("are numbered where they repeat within a context", async () => {
    const xml = "<a><h><x>1</x><x>2</x></h><r>a</r></a>";
    expect(await linesOf(xml, { nodePath: "//r", contextPaths: "//h" })).toEqual(["r,/a/h/x[1],/a/h/x[2]", "a,1,2"]);
  });

  test("are a loss when one replaces another that no record had", async () => {
    const xml = "<a><h>1</h><h>2</h><r/></a>";
    const options = { nodePath: "//r", contextPaths: "//h" };
    const allow = ["XML_CONTEXT_REPLACED"];
    expect(await linesOf(xml, { ...options, allow }, allow)).toEqual(["r,/a/h", ",2"]);
    expect(await linesOf(xml, { ...options, outsideValues: true })).toEqual(["r,/a/h[1],/a/h[2]", ",1,2"]);
    expect(await linesOf(xml, { nodePath: "//r", columns: "../h[1]" })).toEqual(["../h[1]", "1"]);
  });

  test("are a loss when they only come after the records", async () => {
    const xml = "<a><r>1</r><sum>1</sum></a>";
    expect(
      await linesOf(xml, { nodePath: "//r", contextPaths: "//sum", allow: ["XML_CONTEXT_LATE"] }, ["XML_CONTEXT_LATE"]),
    ).toEqual(["r,/a/sum", "1,"]);
  });

  test("get a warning when the path leads above the root", async () => {
    expect(await warningOf(days, { nodePath: "//r", columns: "../../../../@v" })).toMatchObject({
      code: "XML_PATH_UNMATCHED",
    });
  });
});
