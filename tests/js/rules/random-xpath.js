// Random XPath 2.0 expressions, mostly of the right types, and the document that they query. They avoid what Saxon 9.9
// does in its own way: it writes 2.0 for the picture #.## and PT1.S for twice PT0.5S, calls some quotients integers, and
// takes an untyped value to be less than NaN.
import fc from "fast-check";

export const DOCUMENT = `<r xmlns:p="urn:p" n="3" xml:lang="en-GB">
<a n="1" d="2027-01-31"><b>1.10</b><b> 2.5 </b><!--note--><c p:n="7">x<b>-3</b>y</c></a>
<a n="2"><p:b>Straße 😀</p:b><b>100</b><c/></a>
<c n="1"><a n="10" d="2024-02-29Z"><b>0.1</b><b>0.1</b></a>  two  words </c></r>`;

const words = (text) => fc.constantFrom(...text.split(" "));
const quoted = (...texts) => fc.constantFrom(...texts.map((text) => `'${text}'`));

/** A template whose holes are arbitraries. */
const of = (parts, ...holes) => fc.tuple(...holes).map((values) => String.raw({ raw: parts }, ...values));

const axis = words(
  "child descendant descendant-or-self self parent ancestor ancestor-or-self following-sibling preceding-sibling following preceding",
);
const nodeTest = words("a b c a b c * * node() text() comment() p:b p:* *:b element() element(b)");
const regex = quoted(
  ..."a b+ [a-c]+ \\s+ \\d{2} (a|ab)(c|bcd) (.)\\1 ^. .$ a.*?c a.*c [^a-z] \\p{Lu} (\\d)(\\d)? [a-z-[aeiou]] (a+)+b ^(a|b){1,2} x|\\. (a?)*b ß".split(
    " ",
  ),
);
const flags = quoted("", "", "i", "s", "m", "x");
const order = words("= != < <= > >=");
const valueOrder = words("eq ne lt le gt ge");
const picture = quoted("0.00", "#,##0.0#", "000", "0.##", "0%", "0.0;(0.0)", "#,##,##0");
const moment = fc.oneof(
  of`xs:date(${quoted("2027-01-31", "2024-02-29Z", "1999-12-31+14:00", "0001-03-01", "2100-03-01-05:00")})`,
  of`xs:dateTime(${quoted("2027-01-31T23:59:59.5", "2024-02-29T00:00:00Z", "1969-12-31T24:00:00-08:00")})`,
);
const time = of`xs:time(${quoted("23:30:00", "00:00:00.25Z", "12:00:00+05:30")})`;
const days = of`xs:dayTimeDuration(${quoted("P1D", "-PT36H", "PT0.3S", "P400DT1M", "PT0S")})`;
const months = of`xs:yearMonthDuration(${quoted("P1M", "-P13M", "P4Y", "P0M")})`;
const zone = of`xs:dayTimeDuration(${quoted("PT0S", "-PT5H", "PT5H30M")})`;
const atomicType = words(
  "string integer decimal double boolean date dateTime gYear duration int unsignedByte token NCName hexBinary base64Binary",
);

const { any } = fc.letrec((tie) => {
  const [nodes, number, exact, text, truth, values, when] = "nodes number exact text truth values when"
    .split(" ")
    .map(tie);
  const choice = (...options) => fc.oneof({ maxDepth: 4, depthSize: "medium", depthIdentifier: "xpath" }, ...options);
  const node = of`(${nodes})[${words("1 1 2 last()")}]`;
  const small = words("0 1 2 3 -1 1.5 2.5");
  const predicate = fc.oneof(words("1 2 last() position()>1 position()!=last() @n b not(*) @n=/r/@n"), truth);
  const step = fc.oneof(
    nodeTest,
    of`${axis}::${nodeTest}`,
    of`${axis}::${nodeTest}[${predicate}]`,
    of`${nodeTest}[${predicate}]`,
    words("@n @* .. @p:n"),
  );
  return {
    nodes: choice(
      words("a //b //a . * //@n .. /r/c //node() ../* ../../*"),
      step,
      of`${nodes}/${step}`,
      of`${nodes}//${step}`,
      of`(${nodes} ${words("| intersect except")} ${nodes})`,
      of`(${nodes})[${predicate}]`,
      of`${nodes}/(${step} | ${step})`,
    ),
    exact: choice(
      words(
        "0 1 2 7 (-3) 0.1 2.50 (-2.5) 1.005 999999999999999999 123456789012345678901234567890.5 0.000000000000000000001",
      ),
      of`(${exact} ${words("+ - * + - * mod idiv")} ${exact})`,
      of`round-half-to-even(${exact} div ${words("3 7 (-0.3) 100")}, 9)`,
      of`${words("abs floor ceiling round round-half-to-even xs:integer -")}(${exact})`,
      of`round-half-to-even(${exact}, ${words("-1 1 2")})`,
      of`count(${values})`,
      of`string-length(${text})`,
      of`sum((${nodes})/self::b/xs:decimal(.))`,
      of`${words("year month day hours minutes seconds")}-from-dateTime(xs:dateTime(${when}))`,
      of`${words("years months days hours minutes seconds")}-from-duration(${fc.oneof(days, months)})`,
    ),
    number: choice(
      words(
        "1e0 0.1e0 (-0e0) 2.5e0 (-2.5e0) 1e6 1.5e-7 123456.789e0 xs:double('NaN') xs:double('INF') xs:float(1.5) number(/r/@n)",
      ),
      exact,
      of`(${number} ${words("+ - *")} ${number})`,
      of`(xs:double(${number}) ${words("div mod")} ${words("3 0 0.5e0")})`,
      of`${words("abs floor ceiling round -")}(${number})`,
      of`number(${fc.oneof(node, text, truth)})`,
      of`${words("sum avg min max")}((/r/@n, (${nodes})/self::b))`,
    ),
    when: choice(
      moment,
      of`(${when} ${words("+ -")} ${fc.oneof(days, months)})`,
      of`${words("xs:date xs:dateTime")}(${when})`,
      of`adjust-dateTime-to-timezone(xs:dateTime(${when}), ${fc.oneof(zone, words("()"))})`,
      of`adjust-date-to-timezone(xs:date(${when}), ${zone})`,
    ),
    text: choice(
      quoted(
        "",
        "a",
        "abcd",
        "aabbcc abc",
        " A  b ",
        "12",
        "1.50",
        "true",
        "Straße 😀",
        "2027-01-31",
        "it''s",
        "0aFF",
        "P1Y2D",
      ),
      of`string(${fc.oneof(node, number, truth, when)})`,
      of`${words("normalize-space upper-case lower-case encode-for-uri")}(${text})`,
      of`${words("name local-name")}(${node})`,
      of`concat(${text}, ${fc.oneof(text, number)})`,
      of`substring(${text}, ${small})`,
      of`substring(${text}, ${small}, ${small})`,
      of`${words("substring-before substring-after")}(${text}, ${text})`,
      of`translate(${text}, ${text}, ${text})`,
      of`replace(${text}, ${regex}, ${quoted("", "-", "[$0]", "$2$1", "\\$")}, ${flags})`,
      of`string-join(tokenize(${text}, ${regex}), '/')`,
      of`codepoints-to-string(reverse(string-to-codepoints(${text})))`,
      of`format-number(${exact}, ${picture})`,
      of`(if (${truth}) then ${text} else ${text})`,
    ),
    truth: choice(
      words("true() false() lang('en')"),
      of`(${number} ${fc.oneof(order, valueOrder)} ${number})`,
      of`(${text} ${fc.oneof(order, valueOrder)} ${text})`,
      of`(xs:dateTime(${when}) ${valueOrder} xs:dateTime(${when}))`,
      of`(${nodes} ${order} ${fc.oneof(nodes, text)})`,
      of`boolean((${nodes})/@n ${order} ${exact})`,
      of`boolean(${node} ${words("is << >>")} ${node})`,
      of`(${truth} ${words("and or")} ${truth})`,
      of`${words("not boolean")}(${fc.oneof(nodes, text, number, truth)})`,
      of`${words("exists empty")}(${values})`,
      of`${words("contains starts-with ends-with")}(${text}, ${text})`,
      of`matches(${text}, ${regex}, ${flags})`,
      of`(${words("some every")} $v in ${nodes} satisfies $v/${step} = ${nodes})`,
      of`(${text} castable as xs:${atomicType})`,
      of`(${values} instance of ${words("xs:decimal xs:decimal+ xs:double? xs:string* node()* element()+ item()")})`,
      of`deep-equal(${values}, ${values})`,
    ),
    values: choice(
      words("() (1,2,2.0,'2') (3,1e0,1)"),
      nodes,
      number,
      text,
      of`(${values}, ${values})`,
      of`(${words("1 3 -1")} to ${words("0 2 4")})`,
      of`(for $v in ${nodes}, $w in (1, 2) return ($v/${step})[$w])`,
      of`${nodes}/${words("name() position() last() string-length() count(../*) count(//b) count(../../*/*)")}`,
      of`${words("reverse data")}(${values})`,
      of`count(distinct-values(${values}))`,
      of`subsequence(${values}, ${small}, ${small})`,
      of`remove(${values}, ${words("0 1 2")})`,
      of`insert-before(${values}, ${words("0 2 9")}, ${text})`,
      of`index-of(${values}, ${fc.oneof(text, exact)})`,
    ),
    any: fc.oneof(
      nodes,
      nodes,
      exact,
      number,
      text,
      truth,
      values,
      when,
      of`(${text} cast as xs:${atomicType})`,
      fc.oneof(
        of`(xs:dateTime(${when}) - xs:dateTime(${when}))`,
        of`(${time} ${words("+ -")} ${days})`,
        of`(${fc.oneof(days, months)} ${words("* div")} ${words("2 0.5 (-4)")})`,
        of`(${when} cast as xs:${words("gYear gYearMonth gMonthDay gDay gMonth")})`,
      ),
    ),
  };
});

export const expression = any;

/** Those of XPath 1.0's conversions that differ from 2.0's. */
export const oldExpression = (() => {
  const operand = words("a //b //@n /r/@n nothing '1' 'x' '' 2 0.5 true() false() //c");
  return fc.oneof(
    of`${operand} ${order} ${operand}`,
    of`(${operand} ${words("+ - * mod")} ${operand}) ${order} 2`,
    of`${words("string-length normalize-space number boolean")}(${operand})`,
    of`${words("concat contains substring-after")}(${operand}, ${operand})`,
    of`substring('abcdef', ${operand})`,
  );
})();

/** An expression for a text that tells the items of `source` and their types apart. */
export function described(source) {
  const types = "decimal double float boolean untypedAtomic string".split(" ");
  const type = types.map((name) => `if ($i instance of xs:${name}) then '${name}' else`).join(" ");
  const node =
    "concat(name($i), '#', count($i/ancestor::node()), '.', count($i/ancestor-or-self::node()/preceding-sibling::node()))";
  const value = `concat(${type} 'other', ':', encode-for-uri(string($i)))`;
  return `substring(string-join(for $i in (${source}) return if ($i instance of node()) then ${node} else ${value}, ','), 1, 900)`;
}
