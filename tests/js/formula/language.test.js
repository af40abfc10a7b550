import { describe, expect, test } from "@jest/globals";
import { failureOfFormula, resultOf, resultsOf } from "./support.js";

const gives = (title, cases, options) =>
  describe(`${title}`, () => {
    test.each(cases)("%s on %j is %j", async (formula, cells, result) => {
      expect(await resultOf(formula, cells.length > 0 ? cells : ["1"], options)).toBe(result);
    });
  });

gives("arithmetic", [
  ["0.1 + 0.2", [], "0.3"],
  ["1.50 + 2", [], "3.50"],
  ["1.50 * 2.0", [], "3.000"],
  ["10.00 / 4", [], "2.5"],
  ["2 / 3", [], "0.66666666666666666667"],
  ["1 + 2 * -3 - (4 - 5)", [], "-4"],
  ["1 + 2 & 3 = 33", [], "true"],
  ["ROUND(1.005, 2) & ROUND(-2.5) & ROUND(7, 2) & ROUND(-0.001, 2)", [], "1.01-37.000.00"],
  ["ROUND(1250; -2) + ROUNDUP(0.001; 1) + ROUNDDOWN(-0.99; 1)", [], "1299.2"],
  ["MOD(-7, 3) & MOD(7.5, -2)", [], "2-0.5"],
  ["[a] * [b]", ["1.234,50", "(2)"], "-2469.00"],
  ["[a] + 1", ["999999999999999999999"], "1000000000000000000000"],
  ["([a] > 0) * 5", ["3"], "5"],
]);

gives("blanks", [
  ["[a] * 2", [" ", "x"], ""],
  ["ROUND([a], 2)", ["", "x"], ""],
  ["MAX([a], -1)", ["", "x"], "-1"],
  ["COALESCE([a], [b])", [" ", "x"], "x"],
  ['([a] = "") & ([a] = 0) & ([a] < 1) & ([a] <> 1) & ISBLANK([a] * 2)', ["", "x"], "truefalsefalsetruetrue"],
  ["IF([a], 1, 2) & IF(FALSE, 1)", ["", "x"], "2"],
]);

gives("comparing", [
  ['[a] = "ÉTÉ"', [" été "], "true"],
  ['EXACT([a], "A")', ["a"], "false"],
  ["[a] < [b]", ["9", "10"], "true"],
  ["[a] = [b]", ["1,5", "1.50"], "true"],
  ['[a] = "7"', ["007"], "false"],
  ["[a] = 7", ["007"], "true"],
  ['[a] > "2026-12-31"', ["13.01.2027"], "true"],
  ["[a] = [b]", ["2027-01-01T01:00:00+01:00", "2027-01-01T00:00:00Z"], "true"],
  ["[a] = TRUE", ["yes"], "true"],
]);

gives("choosing", [
  ["IF([a] = 0, 0, 1 / [a])", ["0"], "0"],
  ["AND([a] <> 0, 1 / [a] > 1)", ["0"], "false"],
  ['SWITCH(LOWER([a]), "x", 1, "y", 2, 3)', ["Y"], "2"],
  ['SWITCH([a], "1", "one", "many")', ["n/a"], "many"],
  ['IF([a] = "x", ERROR("no"), 5)', ["y"], "5"],
  ["IF([a], [b], [c]) * 2", ["no", "1,5", "1,250.5"], "2501.0"],
  ["COALESCE([a], 0.500) * 2 + [b]", ["", "1,5"], "2.500"],
  ["IF(TRUE, [a], 0)", ["007"], "007"],
  ["IF([b], -[a], [a])", ["1,50", "no"], "1.50"],
]);

gives("text", [
  ['"say ""hi"""', [], 'say "hi"'],
  ["UPPER([a]) & LOWER([b])", ["straße ÿ", "ΟΔΟΣ É"], "STRASSE Ÿοδος é"],
  ["TRIM([a])", ["  a   b "], "a b"],
  ["LEFT([a]) & RIGHT([a], 2) & MID([a], 2, 1) & LEN([a])", ["é😀ab"], "éab😀4"],
  ['SUBSTITUTE([a], "a", "bb") & SUBSTITUTE([a], "a", "", 2)', ["a-a"], "bb-bba-"],
  ['SUBSTITUTE([a], ",", ".") * 1', ["1,500"], "1.500"],
  ['TEXTJOIN(", ", TRUE, [a], [b], 3) & TEXTJOIN("-", FALSE, [a], [b])', ["x", ""], "x, 3x-"],
  ["IBAN([a]) & IBAN([b])", ["gb82 west 1234 5698 7654 32", ""], "GB82WEST12345698765432"],
  ["[A ] & [@a]", ["x"], "xx"],
]);

gives(
  "dates",
  [
    ["[a] + 30", ["31.01.2027"], "2027-03-02"],
    ["1 + [a]", ["2028-02-28 14:30"], "2028-02-29T14:30:00"],
    ["[a] - [b]", ["2027-03-01", "28 Feb 2026"], "366"],
    ["[a] - [b]", ["2027-03-01T12:00:00", "2027-03-01"], "0.5"],
    ["DATE(LEFT([a], 4), MID([a], 5, 2), RIGHT([a], 2)) + 1", ["20280228"], "2028-02-29"],
    ["YEAR([a]) & MONTH([a]) & DAY([a])", ["2027-03-01"], "202731"],
    ['MAX([a], [b], PARAM("due"))', ["13.03.2027", "2027-03-12"], "2027-03-13"],
    [`TEXT([a], "EEEE, d MMM yy 'at' h:mm a")`, ["2027-03-01 00:05"], "Monday, 1 Mar 27 at 12:05 AM"],
    ['PARAM("due") + PARAM("days")', [], "2027-02-14"],
    ["NOW()", [], "2027-01-01T00:30:00.25+01:00"],
    ['TODAY() & TEXT(NOW(), " yyyyMMddHHmmssSSS X")', [], "2027-01-01 20270101003000250 +01:00"],
  ],
  { now: "2026-12-31T23:30:00.25Z", timeZone: "Europe/Berlin", params: { due: "31.01.2027", days: 14 } },
);

test("NOW is the clock's time, and the same in every row and formula", async () => {
  const before = Date.now();
  const moments = new Set((await resultsOf(["NOW()", "NOW()"], [["1"], ["2"]])).flat());
  expect(moments.size).toBe(1);
  expect(Date.parse([...moments][0])).toBeGreaterThanOrEqual(before);
  expect(Date.parse([...moments][0])).toBeLessThanOrEqual(Date.now());
});

test.each([
  ["1 +", "FORMULA_INVALID", "character 4: a value must come here"],
  ["[a] != 1", "FORMULA_INVALID", "<> is not equal"],
  ['"é" & "x', "FORMULA_INVALID", 'character 7: the closing " is missing'],
  ["a * 2", "FORMULA_INVALID", "a column is written [a]"],
  ["ROUND([a] * 1,5; 2)", "FORMULA_INVALID", "a number is written with a point"],
  ["1 + VLOOKUP(1)", "FORMULA_INVALID", 'character 5: there is no function "VLOOKUP"'],
  ["MID([a], 1)", "FORMULA_INVALID", "MID takes 3 arguments, not 2"],
  ["TODAY() * 2", "FORMULA_INVALID", "date"],
  ["SUM([a])", "FORMULA_INVALID", "only in a mapping"],
  ["[b]", "FORMULA_UNKNOWN_COLUMN", 'the columns are "a"'],
  ['PARAM("rate")', "FORMULA_MISSING_PARAM", '"rate" is not given'],
  ['[a] + "x"', "FORMULA_BAD_VALUE", "fails for every row"],
  ['TEXT([a], "0.00")', "FORMULA_BAD_VALUE", "ROUND gives a number its decimals"],
  [`${"(".repeat(201)}1${")".repeat(201)}`, "LIMIT_FORMULA", "200 deep"],
  [`${"[a]+".repeat(1000)}1`, "LIMIT_FORMULA", "too many operations"],
  [`"${"x".repeat(8192)}"`, "LIMIT_FORMULA", "8192 characters"],
])("the mistake in %.40s is found before any row", async (formula, code, part) => {
  const error = await failureOfFormula(formula, ["1"], { onInvalidRow: "drop" });
  expect(error).toMatchObject({ code, message: expect.stringContaining(part) });
  expect(error.message).toContain("computed.x");
});

test("a mistake gives its place in the formula as a number, in code points", async () => {
  const error = await failureOfFormula('"📦é" & [b]', ["1"]);
  expect([error.character, error.toJSON().character]).toEqual([8, 8]);
});

const blowUp = (times, inner) => (times === 0 ? inner : `SUBSTITUTE(${blowUp(times - 1, inner)}, "x", [a])`);

test.each([
  ["[a] * 2", ["x"], "FORMULA_BAD_VALUE", 'in column "a", "x" is not a decimal'],
  ["[a] * 2", ["1,200"], "FORMULA_BAD_VALUE", "decimalMark"],
  ["YEAR([a])", ["1/2/2027"], "FORMULA_BAD_VALUE", "dateFormat"],
  ['[a] > "5"', ["x"], "FORMULA_BAD_VALUE", '"x" is not a decimal'],
  ["1 / [a]", ["0"], "FORMULA_BAD_VALUE", "divides by zero"],
  ["LEFT([a], [a])", ["1.5"], "FORMULA_BAD_VALUE", "not a whole number"],
  ["[a] + 1", ["9999-12-31"], "FORMULA_BAD_VALUE", "outside the years"],
  ["DATE(2027, 2, [a])", ["30"], "FORMULA_BAD_VALUE", "is not a date"],
  ['SWITCH([a], "x", 1)', ["y"], "FORMULA_BAD_VALUE", '"y" matches no case'],
  ['IF([a] > 0, [a], ERROR([a] & " is too low"))', ["-1"], "FORMULA_BAD_VALUE", "-1 is too low"],
  ["IBAN([a])", ["DE89 3704 0044 0532 0130 01"], "FORMULA_BAD_VALUE", "check digits"],
  ["IBAN([a])", ["DE8937040044053201300"], "FORMULA_BAD_VALUE", "too short"],
  ["[a] * [a]", ["9".repeat(600)], "LIMIT_FORMULA", "1000 digits"],
  [blowUp(5, "[a]"), ["x".repeat(100)], "LIMIT_FORMULA", "16 MiB"],
])("%.40s makes its row invalid", async (formula, cells, code, part) => {
  const error = await failureOfFormula(formula, cells);
  expect(error).toMatchObject({ code, line: 2, message: expect.stringContaining(part) });
});
