// Random simple types, each with values that lie close to either side of what it allows.
// An arbitrary here gives { type, values }, where `type` is an anonymous `<xs:simpleType>`.
import fc from "fast-check";

const LENGTHS = "length|minLength|maxLength|enumeration";
const BOUNDS = "minInclusive|minExclusive|maxInclusive|maxExclusive|enumeration";
const DATE_NOISE = "0|1|2|3|6|9|-|:|Z|T|.";
const FLOATS = "0|1|1.0E0|-1.5|1e3|1000|.5|0.99999999999|16777217|16777216|0.99999999999999999999|1e-30|INF|-INF";

/** Types, values that the first of them accepts, what a mutation may put into a value, and facets. */
const FAMILIES = [
  [
    "string|normalizedString|token|language|Name|NCName|NMTOKEN|NMTOKENS",
    "a|en-GB|é|x:y|a b|a  b| ab |1a|abcdefgh-1|_.|😀|a€|語·|٣a",
    " |\t|-|:|a|1|?|é|&|<",
    LENGTHS,
  ],
  ["boolean", "true|false|1|0", " |0|T|e", ""],
  [
    "decimal",
    "0|-0.0|1|+1.0|1.50|1.5|-1.5|.05|100.|0012.340|99.999|-100|123456789012345678.9",
    "0|5|.|-|+|e|,| ",
    `${BOUNDS}|totalDigits|fractionDigits`,
  ],
  [
    "integer|nonPositiveInteger|negativeInteger|nonNegativeInteger|positiveInteger|long|int|short|byte|" +
      "unsignedLong|unsignedInt|unsignedShort|unsignedByte",
    "0|1|-1|007|127|128|-128|-129|255|256|32767|-32769|65535|65536|2147483647|-2147483648|4294967295|4294967296|" +
      "9223372036854775807|9223372036854775808|-9223372036854775809|18446744073709551615|18446744073709551616",
    "0|8|.|-|+",
    `${BOUNDS}|totalDigits`,
  ],
  ["float", FLOATS, "0|.|-|+|x", BOUNDS],
  ["double", FLOATS, "0|.|-|+|x", BOUNDS],
  [
    "duration",
    "P1Y|P12M|P1M|P2M|P20D|P400D|PT36H|P1DT12H|-P1D|PT0.5S|PT1M|PT60S|P1Y2M3DT4H5M6S",
    "1|T|M|D|-|P",
    BOUNDS,
  ],
  [
    "dateTime",
    "2024-02-29T23:59:59Z|2026-01-31T00:00:00.5Z|2026-01-31T00:00:00.50+00:00|2026-01-30T19:00:00-05:00|" +
      "2026-01-31T00:00:00Z|1900-02-28T10:00:00+14:00|12026-10-10T10:10:10Z",
    DATE_NOISE,
    BOUNDS,
  ],
  [
    "dateTime",
    "2000-02-29T12:00:00|2026-12-31T23:00:00|2026-12-31T23:00:00.001|0001-01-01T00:00:00",
    DATE_NOISE,
    BOUNDS,
  ],
  ["date", "2024-02-29|2026-04-30|2026-05-01|2100-02-28|0001-01-01|-0044-03-15", DATE_NOISE, BOUNDS],
  ["time", "00:00:00|09:30:00|09:30:00.0|09:30:00.25|23:59:59", DATE_NOISE, BOUNDS],
  ["gYearMonth", "2026-01|2026-12|1999-10", DATE_NOISE, BOUNDS],
  ["gYear", "2026|0100|12026|-0001", DATE_NOISE, BOUNDS],
  ["gMonthDay", "--02-29|--04-30|--12-31", DATE_NOISE, BOUNDS],
  ["gDay", "---01|---30|---31", DATE_NOISE, BOUNDS],
  ["gMonth", "--01|--10|--12", DATE_NOISE, BOUNDS],
  ["hexBinary", "00|aB|AB|0fA1|00ff00", "0|f|g| ", LENGTHS],
  ["base64Binary", "QQ==|QUI=|QUJD|QU JD|QUJDRA==", "A|B|=| |+", LENGTHS],
  [
    "anyURI",
    "a|//h|a:b|#f|a b|é|http://u@example.org:80/p%20q?x=1#top|http://[::1]/|urn:x:y|../a",
    "%|#|:|[|]|@|/|?|1",
    LENGTHS,
  ],
  ["QName", "a|b_c|é.1", ":|1|-| ", ""],
].map(([types, values, noise, facets]) => ({ types, values, noise, facets }));

const PLAIN_ATOMS = "a|b|é|.|[ab]|[^a]";
const CLASSES = String.raw`.|\d|\D|\S|\w|\W|\i|\I|\c|\C|\-|[a-c1]|[a-z-[b]]|[\d\s]|[-a]|\p{Ll}|\P{L}|\p{N}|[\p{L}-[\p{Lu}]]|\p{IsBasicLatin}|\p{IsLatin-1Supplement}`;

const oneOf = (list) => fc.constantFrom(...list.split("|"));
const quantifier = oneOf("|||?|*|+|{2}|{1,2}|{0,2}|{0,3}|{2,4}|{2,}");
const family = fc.constantFrom(...FAMILIES);
const facet = (name, value) => `<xs:${name} value="${value}"/>`;
const simpleType = (content) => `<xs:simpleType>${content}</xs:simpleType>`;
const restriction = (base, facets) => simpleType(`<xs:restriction base="xs:${base}">${facets}</xs:restriction>`);
const samples = (type, value) => fc.record({ type, values: fc.array(value, { minLength: 20, maxLength: 20 }) });

/** With up to two characters put in, replaced or taken out. */
function mutated({ values, noise }) {
  const change = fc.tuple(fc.nat(), fc.nat(1), oneOf(`${noise}||`));
  return fc.tuple(oneOf(values), fc.array(change, { maxLength: 2 })).map(([value, changes]) => {
    const characters = Array.from(value);
    for (const [at, removed, added] of changes) characters.splice(at % (characters.length + 1), removed, added);
    return characters.join("");
  });
}

function restricted({ types, values, facets }) {
  const [base] = types.split("|");
  const choices = [oneOf(facets), oneOf("1|2|3|4"), oneOf(values), oneOf(values), oneOf("preserve|replace|collapse")];
  return fc.tuple(...choices).map(([name, count, value, other, whitespace]) => {
    if (name === "") return restriction(base, "");
    if (name === "enumeration") return restriction(base, facet(name, value) + facet(name, other));
    if (/clusive/.test(name)) return restriction(base, facet(name, value));
    return restriction(base, facet(name, count) + (base === "string" ? facet("whiteSpace", whitespace) : ""));
  });
}

/** One or two quantified atoms, or groups that nest `depth` deep. */
function branch(depth) {
  const character = oneOf(PLAIN_ATOMS);
  const group = () => expression(depth - 1).map((inner) => `(${inner})`);
  const piece = fc.tuple(depth === 0 ? character : fc.oneof(character, group()), quantifier);
  return fc.array(piece, { minLength: 1, maxLength: 2 }).map((pieces) => pieces.flat().join(""));
}

const expression = (depth) => fc.array(branch(depth), { minLength: 1, maxLength: 2 }).map((all) => all.join("|"));

const withPatterns = (base, pattern, characters) =>
  samples(
    fc.tuple(base, pattern).map(([name, text]) => restriction(name, facet("pattern", text))),
    fc.string({ unit: oneOf(characters), minLength: 1, maxLength: 3 }),
  );

/** Gives { pattern, values }. libxml2 miscounts in groups and alternatives, but RegExp reads these patterns as XSD does. */
export const nestedPatterns = fc.record({
  pattern: expression(2),
  values: fc.array(fc.string({ unit: oneOf("a|a|b|c|é"), minLength: 1, maxLength: 5 }), {
    minLength: 20,
    maxLength: 20,
  }),
});

const union = fc.tuple(family, family).chain(([first, second]) =>
  samples(
    fc.tuple(restricted(first), restricted(second)).map((both) => simpleType(`<xs:union>${both.join("")}</xs:union>`)),
    oneOf(`${first.values}|${second.values}`),
  ),
);

const withFacets = family.chain((each) => samples(restricted(each), oneOf(each.values)));

export const randomTypes = {
  "built-in types": family.chain((each) => {
    const type = oneOf(each.types).map((name) => restriction(name, ""));
    return samples(type, mutated(each));
  }),
  facets: withFacets,
  unions: union,
  lists: fc.oneof(union, withFacets).chain(({ type, values }) => {
    const list = fc.tuple(oneOf("length|minLength|maxLength"), oneOf("1|2")).map(([name, count]) => {
      return simpleType(
        `<xs:restriction>${simpleType(`<xs:list>${String(type)}</xs:list>`)}${facet(name, count)}</xs:restriction>`,
      );
    });
    const items = fc.array(fc.constantFrom(...values), { minLength: 1, maxLength: 2 });
    return samples(
      list,
      items.map((each) => each.join("\t ")),
    );
  }),
  "character classes": withPatterns(
    oneOf("string|token"),
    fc.tuple(oneOf(CLASSES), quantifier).map((piece) => piece.join("")),
    "a|b|Z|1|٣|-|_|:| |é|É|語|·|€|😀|!",
  ),
  patterns: withPatterns(fc.constant("string"), branch(0), "a|a|b|c|é"),
};
