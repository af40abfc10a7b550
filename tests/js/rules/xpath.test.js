// What the comparison with Saxon leaves out: the specification's own examples of the rarer functions, and errors.
import { expect, test } from "@jest/globals";
import { valuesOf } from "./schematron.js";

const XML = `<r xmlns:p="urn:p"><a id="1">x<!--c-->y<![CDATA[z]]></a><p:b q="p:c" p:n="2"/><a id="2"><a/></a></r>`;

const VALUES = {
  "0.1 + 0.2 eq 0.3": "true",
  "xs:untypedAtomic('0.1') + 0.2": "0.30000000000000004",
  "xs:integer('100100100006820101131402') mod 97": "1",
  "99999999999999999999 * 99999999999999999999": "9999999999999999999800000000000000000001",
  "2 div 3": "0.666666666666666667",
  "(round(2.5), round(-2.5), round-half-to-even(2.5), round-half-to-even(35612.25, -2))": "3 -2 2 35600",
  "(1e6, 1e-7, 123456e0, -0e0, 1 div 0e0, xs:float(0.1))": "1.0E6 1.0E-7 123456 -0 INF 0.1",
  "a[1]/node()/string()": "x c yz",
  "//a[1]/count(ancestor::*)": "1 2",
  "p:b/@p:n/preceding::*/name()": "a",
  "p:b/@q/following::*/name()": "a a",
  "a[2]/preceding-sibling::*[1]/name()": "p:b",
  "p:b/namespace::*/name()": "xml p",
  "(in-scope-prefixes(.), namespace-uri-for-prefix('p', .))": "xml p urn:p",
  "resolve-QName(p:b/@q, p:b) eq QName('urn:p', 'other:c')": "true",
  "for $n in node-name(p:b) return (prefix-from-QName($n), local-name-from-QName($n), namespace-uri-from-QName($n))":
    "p b urn:p",
  "xs:QName('p:b') = */node-name(.)": "true",
  "count(distinct-values(//*/generate-id()))": "5",
  "(root(a[1]) is /, nilled(.), lang('en'))": "true false false",
  "(compare('a', 'b'), codepoint-equal('a', 'a'), iri-to-uri('a b/é'), escape-html-uri('a b/é'))":
    "-1 true a%20b/%C3%A9 a b/%C3%A9",
  "replace('abracadabra', 'a(.*?)a', '*$1')": "*brc*dbra",
  "replace('darted', '^(.*?)d(.*)$', '$1c$2')": "carted",
  "tokenize('1, 15,,24', ',\\s*')": "1 15 24",
  "matches('É', '[^é]', 'i')": "false",
  "matches(string-join(for $i in 1 to 5000 return 'a', ''), '^(a+)+b')": "false",
  "xs:base64Binary(xs:hexBinary('0aFF'))": "Cv8=",
  "dateTime(xs:date('2027-01-31'), xs:time('12:00:00Z')) + xs:yearMonthDuration('P1M')": "2027-02-28T12:00:00Z",
  "adjust-time-to-timezone(xs:time('23:00:00Z'), xs:dayTimeDuration('PT2H'))": "01:00:00+02:00",
  "(timezone-from-date(xs:date('2027-01-31-05:00')), implicit-timezone())": "-PT5H PT0S",
  "xs:dayTimeDuration('P1D') div xs:dayTimeDuration('PT16H')": "1.5",
  "current-date() gt xs:date('2020-01-01') and current-dateTime() eq dateTime(current-date(), current-time())": "true",
  "(max(('a', 'b')), min((xs:date('2027-01-02'), xs:date('2027-01-01'))), sum((), ()), avg((1, 2)))":
    "b 2027-01-01 1.5",
  "(xs:byte(5) instance of xs:int, 5 instance of xs:int, 300 castable as xs:byte)": "true false false",
  "1 (: a (: nested :) comment :) + div-1 div 2": "",
  "(3 treat as xs:decimal, exactly-one(1), zero-or-one(()), one-or-more(2), trace(4, ''), unordered(5))": "3 1 2 4 5",
};

const FAILURES = {
  "1 div 0": "FOAR0001",
  "xs:decimal('1,5')": "FORG0001",
  "xs:date('2027-02-30')": "FORG0001",
  "a + 1": "XPTY0004",
  "normalize-space(a)": "XPTY0004",
  "'1' = 1": "XPTY0004",
  "boolean((1, 2))": "FORG0006",
  "(1)/a": "XPTY0019",
  "a/(., 1)": "XPTY0018",
  "matches('a', '(')": "FORX0002",
  "matches('a', 'a', 'z')": "FORX0001",
  "tokenize('a', 'b*')": "FORX0003",
  "replace('a', 'a', '$')": "FORX0004",
  "exactly-one(a)": "FORG0005",
  "codepoints-to-string(0)": "FOCH0001",
  "compare('a', 'b', 'urn:other')": "FOCH0002",
  "doc(concat('/etc/', 'hostname'))": "FODC0002",
  "error()": "FOER0000",
};

test("expressions have the values that the specification gives", async () => {
  const values = await valuesOf(Object.keys(VALUES), XML);
  expect(Object.fromEntries(Object.keys(VALUES).map((source, at) => [source, values[at]]))).toEqual(VALUES);
});

test("dynamic errors have the specification's codes", async () => {
  const values = await valuesOf(Object.keys(FAILURES), XML);
  expect(Object.fromEntries(Object.keys(FAILURES).map((source, at) => [source, values[at].slice(1, 9)]))).toEqual(
    FAILURES,
  );
});

test("the binding xslt converts as XPath 1.0 does", async () => {
  const sources = ["a/@id", "string-length(a)", "'2' < '10'", "nothing + 1", "1000 * 1000", "1 div 0", "a = true()"];
  expect(await valuesOf(sources, XML, { binding: "xslt" })).toEqual([
    "1",
    "3",
    "true",
    "NaN",
    "1000000",
    "Infinity",
    "true",
  ]);
});
