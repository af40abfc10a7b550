import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { validateXml } from "rowtree";
import { fromRuleFiles } from "rowtree/node";
import * as onWorker from "rowtree/worker";
import { failureOf, folderWith, inChunks, root, rowtree } from "../support/index.js";
import { assertion, NAMESPACES, pattern, rule, schema, shows, valuesOf } from "./schematron.js";

const XML = `<order>
  <line id="a"><n>2</n></line>
  <line id="b"><n>x</n></line>
  <total unit="kg">3</total>
</order>`;

const check = (body, options, xml = XML) => validateXml(xml, { rules: schema(body), ...options });
const messagesOf = async (...args) => (await check(...args)).errors.map(({ message }) => message);
const idsIn = async (rules, options) =>
  (await validateXml(XML, { rules, ...options })).errors.map((error) => error.rule);
const fails = (id) => assertion("false()", `id="${id}"`);
const failing = (id) => `<pattern id="${id}">${rule("/", fails(id))}</pattern>`;
const part = (xml) => xml.replace(/^<\w+/, `$& ${NAMESPACES}`);

const example = join(root, "examples/e-invoice");
const invoice = readFileSync(join(example, "invoice.xml"), "utf8");

describe("a finding", () => {
  test("has the place, the path, the rule's id and its message with values", async () => {
    const message = '\n <name/> of <emph>line <value-of select="../@id"/></emph>\n is <value-of select="., 1"/>.';
    const result = await check(
      pattern(rule("n", assertion(". castable as xs:integer", 'id="N-1" flag="fatal"', message))),
    );
    expect(result).toMatchObject({ valid: false, complete: true, checked: ["rules"], warnings: [] });
    expect(result.errors).toMatchObject([
      {
        line: 3,
        column: 16,
        path: "line[2]/n",
        code: "RULE_VIOLATED",
        rule: "N-1",
        flag: "fatal",
        cause: "n of line b is x 1.",
      },
    ]);
    expect(result.errors[0].message).toBe("line[2]/n: [N-1] n of line b is x 1.");
  });

  test("without a message shows its test, and takes in its diagnostics and its subject", async () => {
    const diagnostics =
      '<diagnostics><diagnostic id="d">Use <value-of select="count(line)"/>.</diagnostic></diagnostics>';
    const checks = [assertion("total = 2"), assertion("total = 2", 'diagnostics="d" subject="total/@unit"', "Wrong.")];
    expect(await messagesOf(pattern(rule("order", ...checks)) + diagnostics)).toEqual([
      'the test "total = 2" is false',
      "total/@unit: Wrong. Use 2.",
    ]);
  });

  test("that only warns leaves the document valid", async () => {
    const mild = ['flag="warning"', 'role="INFO"', 'flag="information"'].map((flag) => assertion("false()", flag));
    expect(await check(pattern(rule("total", ...mild)))).toMatchObject({
      valid: true,
      errors: [],
      warnings: { length: 3 },
    });
    expect(await check(pattern(rule("total", ...mild)), { maxErrors: 1 })).toMatchObject({
      truncated: false,
      warnings: { length: 1 },
      warningsOmitted: 2,
    });
    expect((await check(pattern(rule("total", assertion("false()", 'flag="fatal" role="warning"'))))).valid).toBe(
      false,
    );
  });

  test("is made by a test or a context that cannot be evaluated, and spoils no other", async () => {
    const rules = pattern(rule("line", assertion("xs:integer(n) > 5", 'id="T" flag="warning"')));
    const { errors, warnings } = await check(rules + pattern(rule("line[xs:integer(n) > 1]/n", fails("C"))));
    expect(warnings).toMatchObject([{ path: "line[1]", rule: "T" }]);
    expect(errors).toMatchObject([
      { path: "line[1]/n", code: "RULE_VIOLATED", rule: "C" },
      {
        path: "line[2]",
        code: "RULE_NOT_EVALUATED",
        rule: "T",
        cause: expect.stringContaining('"x" cannot be read as xs:integer'),
      },
      { path: "line[2]/n", code: "RULE_NOT_EVALUATED" },
    ]);
    expect(await messagesOf(pattern(rule("line[xs:integer(n) > 1]/absent", fails("C"))))).toEqual([]);
  });

  test("counts toward `maxErrors`", async () => {
    const body = pattern(rule("line", fails("L")));
    expect(await check(body, { maxErrors: 1 })).toMatchObject({ errors: { length: 1 }, truncated: true });
    expect(await check(body, { maxErrors: 2 })).toMatchObject({ errors: { length: 2 }, truncated: false });
  });
});

describe("rules", () => {
  test("take a node in the order of their pattern, and once", async () => {
    const first = pattern(rule("line[2] | line[@id = 'b']", shows("1")), rule("order/line", shows("2")));
    expect(await messagesOf(first + pattern(rule("/order//@unit | n/text()[. = '2']", shows("3"))))).toEqual([
      "line[1]: =2",
      "line[1]/n: =3",
      "line[2]: =1",
      "total/@unit: =3",
    ]);
  });

  test("have variables at each level, which are evaluated only if they are used", async () => {
    const value = (name, text) => `<let name="${name}" value="${text}"/>`;
    const inRule = [
      value("c", "$b * count(n)"),
      value("bad", "1 div 0"),
      shows("$c, $codes/*/@v, $other, current()/@id"),
    ];
    const body = `${value("a", "order/total")}<let name="codes"><code v="K"/></let>`;
    const patterns =
      pattern(value("b", "$a + 1"), rule("line[1]", ...inRule)) + pattern(value("b", "0"), value("other", "7"));
    expect(await messagesOf(body + patterns)).toEqual(["line[1]: =4 K 7 a"]);
  });

  test("extend abstract rules, and instantiate abstract patterns", async () => {
    const abstract = `<pattern id="has" abstract="true">${rule("$e", assertion("$e-part", "", "lacks $e-part."), '<extends rule="r"/>')}</pattern>`;
    const shared = pattern(`<rule abstract="true" id="r">${assertion("@id", "", "no id")}</rule>`);
    const instance = '<pattern is-a="has"><param name="e" value="total"/><param name="e-part" value="@sum"/></pattern>';
    expect(await messagesOf(abstract + shared + instance)).toEqual(["total: lacks @sum.", "total: no id"]);
  });

  test("run by phase", async () => {
    const body = `<phase id="one"><active pattern="A"/></phase><phase id="two"><active pattern="B"/></phase>${failing("A")}${failing("B")}`;
    const rules = schema(body, 'defaultPhase="two"');
    expect(await idsIn(schema(body))).toEqual(["A", "B"]);
    expect(await idsIn(rules)).toEqual(["B"]);
    expect(await idsIn(rules, { phase: "#ALL" })).toEqual(["A", "B"]);
    expect(await idsIn({ a: rules, b: schema(failing("C")) }, { phase: "one" })).toEqual(["A", "C"]);
    expect((await failureOf(idsIn(rules, { phase: "three" }))).message).toContain('must be one of "one"');
  });

  test("run from every file that no other includes, and read the given files", async () => {
    const lookup = pattern(rule("total", assertion("@unit = document('../units.xml')//unit", 'id="U"')));
    const rules = {
      "main.sch": schema('<include href="parts/a.sch"/><include href="library.sch#C"/>'),
      "parts/a.sch": part(lookup),
      "library.sch": schema(failing("B") + failing("C")),
      "more.sch": schema(pattern(rule("/", '<extends href="parts/r.sch"/>'))),
      "parts/r.sch": part(`<rule>${fails("D")}</rule>`),
      "units.xml": "<units><unit>t</unit></units>",
    };
    expect(await idsIn(rules)).toEqual(["C", "D", "U"]);
    const folder = folderWith(rules);
    expect(await idsIn(fromRuleFiles(["main.sch", "more.sch", "units.xml"], folder))).toEqual(["C", "D", "U"]);
  });

  test("use XSLT's functions and keys", async () => {
    const declarations = `<xsl:key name="line" match="line" use="@id"/>
      <xsl:function name="p:factorial" as="xs:integer"><xsl:param name="n" as="xs:integer"/>
        <xsl:choose><xsl:when test="$n le 1">1</xsl:when>
        <xsl:otherwise><xsl:variable name="rest" select="p:factorial($n - 1)"/><xsl:sequence select="$n * $rest"/></xsl:otherwise></xsl:choose>
      </xsl:function>
      <xsl:function name="p:ids" as="xs:string"><xsl:param name="lines"/>
        <xsl:variable name="all"><xsl:for-each select="$lines"><xsl:value-of select="@id"/><xsl:if test="position() != last()">+</xsl:if></xsl:for-each></xsl:variable>
        <xsl:value-of select="$all"/>
      </xsl:function>`;
    const sources = [
      "p:factorial(total)",
      "p:factorial(25)",
      "p:ids(line)",
      "key('line', ('b', 'c'))/n",
      "p:factorial('3')",
    ];
    expect(await valuesOf(sources, XML, { declarations })).toEqual([
      "6",
      "15511210043330985984000000",
      "a+b",
      "x",
      '(XPTY0004: p:factorial() needs one xs:integer, but has the xs:string "3")',
    ]);
  });

  test("run after errors of the XSD, and not on a document that is ill-formed", async () => {
    const schemas = {
      "a.xsd": '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="n" type="int"/></schema>',
    };
    const body = pattern(rule("n", shows("comment()")));
    expect(await check(body, { schemas }, "<n>x<!--c--></n>")).toMatchObject({
      checked: ["xsd", "rules"],
      errors: [{ code: "INVALID_VALUE" }, { cause: "=c" }],
    });
    expect((await check(body, {}, "<n></m>")).errors).toMatchObject([{ code: expect.stringMatching(/^XML_/) }]);
  });

  test("for another kind of document leave the check incomplete", async () => {
    const anywhere = rule("*[@unit]", assertion("true()"));
    for (const rules of [rule("p:order"), rule("/p:order/p:line") + anywhere]) {
      expect(await check(pattern(rules))).toMatchObject({
        complete: false,
        warnings: [{ code: "RULES_NOT_APPLIED", line: 1 }],
        unchecked: [expect.stringContaining("<order> is in no namespace")],
      });
    }
    for (const rules of [anywhere, rule("refund")]) expect((await check(pattern(rules))).complete).toBe(true);
  });

  test("give the same findings for each file, in any chunks, and on a worker", async () => {
    const rules = () => fromRuleFiles(join(example, "rules.sch"));
    const findings = ({ errors, warnings }) =>
      [...errors, ...warnings].map(({ line, column, message }) => [line, column, message]);
    const expected = findings(await validateXml(invoice, { rules: rules() }));
    expect(expected).toHaveLength(2);
    const fixed = invoice.replaceAll("191.00", "119.00").replace("06-15", "02-15");
    const { files } = await validateXml([inChunks(invoice), fixed, "<a><b></a>", invoice], { rules: rules() });
    expect(files.map(findings)).toEqual([expected, [], [expect.anything()], expected]);
    expect(findings(await onWorker.validateXml(invoice, { rules: rules() }))).toEqual(expected);
  });

  test("that look at the whole document from each line take work in proportion to it", async () => {
    const xml = `<order><total>5000</total>${"<line><n>1</n></line>".repeat(5000)}</order>`;
    const tests = [
      "sum(//n) = /*/total",
      "n <= count(../../order/line[n > 0])",
      "n and //n",
      "not(following-sibling::line[1]/n > n)",
    ];
    const body = pattern(rule("order[total]/line[//n]", ...tests.map((each) => assertion(each))));
    expect((await check(body, { maxRuleSteps: 5000 * 150 }, xml)).valid).toBe(true);
  });
});

describe("broken rules", () => {
  const withTest = (source) => schema(`\n${pattern(rule("a", assertion(source)))}`);

  test.each([
    [withTest("count(a"), "RULES_INVALID", '")" is missing, at the end of "count(a"'],
    [withTest("q:a"), "RULES_INVALID", 'the prefix "q" is not declared'],
    [withTest("$a"), "RULES_INVALID", "$a is not declared"],
    [withTest("p:f(1)"), "RULES_INVALID", "no function p:f() with 1 argument"],
    [withTest("substring(.)"), "RULES_INVALID", "substring() cannot take 1 argument"],
    [withTest("true() or unparsed-text('a')"), "RULES_UNSUPPORTED", "the function unparsed-text() is not supported"],
    [withTest("a || b"), "RULES_UNSUPPORTED", "XPath 3"],
    [withTest("document('https://example.org/a.xml')"), "RULES_MISSING_FILE", "was not given"],
    [withTest(`${"(".repeat(101)}1${")".repeat(101)}`), "LIMIT_RULES", "100 levels"],
    [withTest(`1${"+1".repeat(1000)}`), "LIMIT_RULES", "750 operations"],
    [schema(`\n${pattern(rule("a", '<asert test="b"/>'))}`), "RULES_INVALID", "<asert> is not allowed here"],
    [schema(`\n${pattern(rule("a", "<assert/>"))}`), "RULES_INVALID", "needs the attribute test"],
    [schema(`\n${pattern(rule("count(a)"))}`), "RULES_INVALID", "must be a path"],
    [schema('\n<pattern is-a="x"/>'), "RULES_INVALID", 'no pattern has the id "x"'],
    [
      schema(
        `\n${pattern('<rule abstract="true" id="r"><extends rule="r"/></rule>', rule("a", '<extends rule="r"/>'))}`,
      ),
      "RULES_INVALID",
      "leads back to itself",
    ],
    [schema('\n<include href="gone.sch"/>'), "RULES_MISSING_FILE", '"gone.sch", which was not given'],
    [schema('\n<xsl:template match="a"/>'), "RULES_UNSUPPORTED", "xsl:template"],
    [`\n${schema("", 'queryBinding="stx"')}`, "RULES_UNSUPPORTED", "query binding"],
    [`\n${schema("")}`, "RULES_INVALID", "no pattern"],
    [`\n${part(failing("A"))}`, "RULES_MISSING_FILE", "no given file includes it"],
    ['\n<transform xmlns="http://www.w3.org/1999/XSL/Transform"/>', "RULES_INVALID", "give the .sch file"],
  ])("are refused with their own file and line: %#", async (text, code, words) => {
    const error = await failureOf(validateXml("<b/>", { rules: { "my.sch": text } }));
    expect(error).toMatchObject({ code, file: "my.sch", line: 2, message: expect.stringContaining(words) });
  });

  test("do not take a file of the same name for one that is missing", async () => {
    const rules = {
      "main.sch": schema('<include href="a/x.sch"/><include href="b/x.sch"/>'),
      "a/x.sch": part(failing("A")),
    };
    expect((await failureOf(idsIn(rules))).code).toBe("RULES_MISSING_FILE");
  });

  const endless = '<xsl:function name="p:f"><xsl:param name="n"/><xsl:sequence select="1 + p:f($n)"/></xsl:function>';
  test.each([
    ["p:f(1)", {}, "LIMIT_RULES", "1500 levels"],
    ["count(1 to 1000000000)", {}, "LIMIT_RULES", "items"],
    [
      "every $a in 1 to 999, $b in 1 to 999 satisfies $a + $b",
      { maxRuleSteps: 10_000 },
      "LIMIT_RULE_STEPS",
      "10000 steps",
    ],
  ])("stop at a limit: %s", async (source, options, code, words) => {
    const error = await failureOf(check(endless + pattern(rule("/", assertion(source))), options));
    expect(error).toMatchObject({ code, message: expect.stringContaining(words) });
    expect(error.message).toContain("<assert> on line 1 of rules.sch");
  });

  test("hold no document beyond `maxBufferedBytes`", async () => {
    const xml = `<a>${"<b/>".repeat(10_000)}</a>`;
    expect((await failureOf(check(failing("A"), { maxBufferedBytes: 100_000 }, xml))).code).toBe(
      "LIMIT_BUFFERED_BYTES",
    );
  });
});

describe("the command", () => {
  test("prints warnings apart, and --json has all", () => {
    const { status, stdout } = rowtree(["validate", "invoice.xml", "--rules", "rules.sch"], { cwd: example });
    expect([status, ...stdout.split("\n")]).toEqual([
      1,
      expect.stringMatching(
        /^invoice\.xml:49:3: LegalMonetaryTotal: \[SUM-2\] The total with VAT is 191\.00, .* 119\.00\.$/,
      ),
      expect.stringMatching(/^invoice\.xml:8:3: warning: DueDate: \[PAY-1\] /),
      "invoice.xml: invalid, with 1 error and 1 warning",
      "",
    ]);
    const json = rowtree(["validate", "invoice.xml", "--rules", "rules.sch", "--json"], { cwd: example });
    expect(JSON.parse(json.stdout)).toMatchObject({
      errors: [{ rule: "SUM-2" }],
      warnings: [{ rule: "PAY-1", flag: "warning" }],
    });
  });

  test("finds what the rules include, takes several, and says what was checked", () => {
    const warning = (id) => pattern(rule("/", assertion("false()", `id="${id}" flag="warning"`)));
    const cwd = folderWith({
      "a.xml": "<a/>",
      "rules/one.sch": schema('<include href="../parts/p.sch"/>'),
      "parts/p.sch": part(warning("A")),
      "two.sch": schema(warning("B")),
    });
    const { status, stdout } = rowtree(["validate", "a.xml", "--rules", "rules/one.sch", "--rules", "two.sch"], {
      cwd,
    });
    expect([status, stdout.split("\n").at(-2)]).toEqual([
      0,
      "a.xml: valid, with 2 warnings: fits the business rules; no XSD was checked",
    ]);
  });
});
