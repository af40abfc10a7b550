// Seeded formulas, judged by two other implementations.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { readCsv } from "rowtree";
import { folderWith, root } from "../support/index.js";
import { resultsOf } from "./support.js";

const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 17, numRuns, unbiased: true });
const oneOf = (words) => fc.constantFrom(...words.split(" "));
const call = (names, ...operands) => fc.tuple(oneOf(names), ...operands);
const whole = (min, max) => fc.integer({ min, max }).map(String);

/** A tree is a value, or an operator or function followed by its operands. */
function written(tree) {
  if (typeof tree === "string") return tree;
  const [name, ...operands] = [tree[0], ...tree.slice(1).map(written)];
  return /^[A-Z]/.test(name) ? `${name}(${operands.join("; ")})` : `(${operands.join(` ${name} `)})`;
}

function differences(formulas, rows, own, judged) {
  return rows.flatMap((row, at) =>
    formulas.flatMap((formula, column) => {
      const [got, expected] = [own[at][column], judged[at][column]];
      return got === expected ? [] : [{ formula, row, got, expected }];
    }),
  );
}

test("arithmetic gives every digit that Python's decimal gives", async () => {
  // Lengths on both sides of a machine word, with runs of the digits that carry, borrow and tie.
  const digits = (most) =>
    fc.oneof(
      ...["0 1 2 3 4 5 6 7 8 9", "9", "0 0 0 5 9"].map((unit) =>
        fc.string({ unit: oneOf(unit), minLength: 1, maxLength: most, size: "max" }),
      ),
    );
  const number = fc
    .constantFrom(2, 4, 10, 22)
    .chain((most) => fc.tuple(oneOf(" -"), digits(most), fc.option(digits(most), { freq: 3 })))
    .map(([sign, before, after]) => `${sign}${before}${after === null ? "" : `.${after}`}`);
  const treeOf = (depth) => {
    const operand = depth === 0 ? oneOf("[a] [b] [c]") : fc.oneof(number, oneOf("[a] [b] [c]"), treeOf(depth - 1));
    return fc.oneof(
      { weight: 4, arbitrary: call("+ - * / MOD MIN MAX + - * /", operand, operand) },
      call("ROUND ROUNDUP ROUNDDOWN", operand, whole(-3, 22)),
      call("ABS", operand),
    );
  };
  const rows = sample(fc.tuple(number, number, number), 40);
  const trees = sample(treeOf(3), 1000);
  const input = JSON.stringify({ trees, rows });
  const judge = join(root, "tests/js/formula/decimal_judge.py");
  const all = JSON.parse(execFileSync("python3", [judge], { input, encoding: "utf8", maxBuffer: Infinity }));

  const isKept = trees.map((_, at) => all.every((results) => results[at] !== null));
  const kept = (list) => list.filter((_, at) => isKept[at]);
  const formulas = kept(trees).map(written);
  expect(formulas.length).toBeGreaterThan(500);
  const own = await resultsOf(formulas, rows, { decimalMark: "." });
  expect(differences(formulas, rows, own, all.map(kept)).slice(0, 3)).toEqual([]);
});

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

/** What LibreOffice Calc gives for rows of a number, a number, a text and a date. */
async function calculated(formulas, rows) {
  const cell = (attributes) => `<table:table-cell ${attributes}/>`;
  const lines = rows.map(([a, b, c, d], at) => {
    const cells = formulas.map((formula) => {
      const theirs = formula
        .replaceAll(/\[([a-d])\]/g, (_, name) => `[.${name.toUpperCase()}${at + 1}]`)
        .replaceAll(/TEXTJOIN|SWITCH/g, "COM.MICROSOFT.$&");
      return cell(`table:formula="of:=${escaped(theirs)}"`);
    });
    const numbers = [a, b].map((value) => cell(`office:value-type="float" office:value="${value}"`));
    const date = cell(`office:value-type="date" office:date-value="${d}"`);
    const text = cell(`table:formula="of:=${escaped(`"${c}"`)}"`);
    return `<table:table-row>${[...numbers, text, date, ...cells].join("")}</table:table-row>`;
  });
  const prefixes = Object.entries({ office: "1.0", table: "1.0", of: "1.2" }).map(
    ([name, version]) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:${version}"`,
  );
  const folder = folderWith({
    "sheet.fods": `<?xml version="1.0" encoding="UTF-8"?>
      <office:document ${prefixes.join(" ")} office:version="1.2"
        office:mimetype="application/vnd.oasis.opendocument.spreadsheet"><office:body><office:spreadsheet>
      <table:calculation-settings table:case-sensitive="false"/><table:table>${lines.join("\n")}</table:table>
      </office:spreadsheet></office:body></office:document>`,
  });
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "profile")).href}`;
  const utf8Csv = "csv:Text - txt - csv (StarCalc):44,34,76";
  execFileSync("soffice", [profile, "--headless", "--convert-to", utf8Csv, "sheet.fods"], {
    cwd: folder,
    stdio: "pipe",
  });
  const records = await readCsv(readFileSync(join(folder, "sheet.csv")), { headerRows: 0, delimiter: "," }).toArray();
  return records.map((record) => Object.values(record).slice(4));
}

test("numbers, text, logic and dates agree with LibreOffice Calc, where its doubles are exact", async () => {
  const eighths = fc.integer({ min: -400, max: 400 }).map((count) => String(count / 8));
  const words = fc
    .string({ unit: fc.constantFrom("a", "A", "b", "É", "é", " ", " ", "-"), maxLength: 6 })
    .map((text) => `x${text}y`);
  const level = (inner) => {
    const [number, text, truth, date] = ["number", "text", "truth", "date"].map((name) => inner[name]);
    return {
      number: fc.oneof(
        call("+ - * MIN MAX", number, number),
        call("/ MOD", number, oneOf("2 -4 0.5")),
        call("ROUND ROUNDUP ROUNDDOWN", number, whole(-1, 0)),
        call("ABS", number),
        call("LEN", text),
        call("YEAR MONTH DAY", date),
        call("-", date, date),
        call("IF", truth, number, number),
      ),
      text: fc.oneof(
        call("&", text, text),
        call("UPPER LOWER TRIM", text),
        call("LEFT RIGHT", text, whole(0, 5)),
        call("MID", text, whole(1, 5), whole(0, 5)),
        call("SUBSTITUTE", text, oneOf('"a" "é" "xa"'), text),
        call("SUBSTITUTE", text, oneOf('"a" "x"'), text, whole(1, 2)),
        call("TEXTJOIN", oneOf('"/" ""'), truth, inner.word, oneOf('""'), inner.word),
        call("TEXT", date, oneOf('"yyyy-MM-dd" "d/M/yy" "MMM"')),
        call("SWITCH", call("MOD", call("DAY", date), oneOf("3")), oneOf("0"), text, oneOf("1"), text, text),
        call("IF", truth, text, text),
      ),
      truth: fc.oneof(
        call("= <> < <= > >=", number, number),
        call("= <> < >=", date, date),
        call("= <> EXACT", inner.word, call("UPPER LOWER", inner.word)),
        call("AND OR", truth, truth),
        call("NOT", truth),
      ),
      date: fc.oneof(call("+ -", date, whole(0, 800)), call("MIN MAX", date, date)),
      word: inner.word,
    };
  };
  const word = fc.oneof(
    oneOf("[c]"),
    words.map((text) => `"${text}"`),
  );
  const leaves = { number: fc.oneof(oneOf("[a] [b]"), eighths), text: word, word, date: oneOf("[d]") };
  const first = level({ ...leaves, truth: oneOf("TRUE() FALSE()") });
  const { number, text, truth } = level(first);
  // Divided by 1, a number is free of its trailing zeros; joined to text, of its cell's format.
  const trees = fc.oneof(call("/", number, oneOf("1")), text, call("IF", truth, oneOf('"yes"'), oneOf('"no"')));
  const formulas = sample(trees, 400).map((tree) => `${written(tree)} & ""`);
  const days = fc.date({ min: new Date("1990-01-01"), max: new Date("2060-01-01"), noInvalidDate: true });
  const rows = sample(fc.tuple(eighths, eighths, words, days), 12).map((row) =>
    row.with(3, row[3].toISOString().slice(0, 10)),
  );
  const own = await resultsOf(formulas, rows, { decimalMark: "." });
  expect(differences(formulas, rows, own, await calculated(formulas, rows)).slice(0, 3)).toEqual([]);
}, 120_000);
