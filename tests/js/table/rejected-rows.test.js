import { describe, expect, test } from "@jest/globals";
import * as library from "rowtree";
import * as worker from "rowtree/worker";
import * as v from "valibot";
import { failureOf } from "../support/index.js";
import { codes, failure, read, recordsOf } from "./reading.js";

const fields = [
  { name: "mail", required: true },
  { name: "seats", type: "integer" },
  { name: "due", type: "date" },
];

test("a rejected row has an issue for each bad cell, in plain words", async () => {
  const csv = 'mail,seats,due\n ,"tw\no",soon\nida@example.org,2,\n';
  const { records, rejected } = await read(csv, { fields, includeLine: true, onInvalidRow: "warn" });
  expect(records).toEqual([{ mail: "ida@example.org", seats: 2, due: null, "SYS.LINE": 4 }]);
  expect(rejected).toEqual([
    {
      file: "input",
      line: 2,
      endLine: 3,
      text: ' ,"tw\no",soon',
      code: "CSV_REQUIRED_VALUE",
      reason: 'in column "mail", a value is required (the row has 3 bad cells)',
      issues: [
        { field: "mail", value: "", code: "CSV_REQUIRED_VALUE", message: "a value is required" },
        {
          field: "seats",
          value: "tw\no",
          code: "CSV_BAD_VALUE",
          message: expect.stringMatching(/is not a whole number$/),
        },
        { field: "due", value: "soon", code: "CSV_BAD_VALUE", message: '"soon" is not a date' },
      ],
    },
  ]);
});

test("a required value may not be missing from a ragged row, or be one of `nullValues`", async () => {
  const options = { overrides: { b: { required: true } }, raggedRight: true };
  expect(await failure("a,b\n1,2\n3\n", options)).toMatchObject({ code: "CSV_REQUIRED_VALUE", line: 3 });
  expect(await failure("a,b\n1,NULL\n", { ...options, nullValues: ["NULL"] })).toMatchObject({ line: 2 });
});

test("an empty file lacks the headings of `fields`, and a file of headings alone does not", async () => {
  expect(await failure("\n", { fields })).toMatchObject({
    code: "CSV_MISSING_COLUMN",
    message: expect.stringContaining("mail"),
  });
  expect(await recordsOf("mail,seats,due\n", { fields })).toEqual([]);
  expect(await recordsOf("", { fields, headerRows: 0 })).toEqual([]);
});

describe("`validate`", () => {
  const csv = "mail,seats\nida@example.org,2\ntom,0\nzoe@example.org,1\n";
  const schema = v.object({
    mail: v.pipe(v.string(), v.email("is no address"), v.toUpperCase()),
    seats: v.pipe(v.number(), v.minValue(1, "is too few")),
  });
  const check = ({ mail, seats }) =>
    seats > 0 && mail.includes("@")
      ? undefined
      : [
          { field: "mail", message: "is no address" },
          { field: "seats", message: "is too few" },
        ];

  test.each([
    ["a schema", schema, "ZOE@EXAMPLE.ORG"],
    [
      "a schema that awaits",
      v.pipeAsync(
        schema,
        v.checkAsync(() => Promise.resolve(true)),
      ),
      "ZOE@EXAMPLE.ORG",
    ],
    ["a function", check, "zoe@example.org"],
    ["a function that awaits", (record) => Promise.resolve(check(record)), "zoe@example.org"],
  ])("%s makes a row invalid", async (_name, validate, mail) => {
    const { records, rejected, warnings, report } = await read(csv, {
      types: "detect",
      validate,
      onInvalidRow: "warn",
    });
    expect([records.length, records[1]]).toEqual([2, { mail, seats: 1 }]);
    expect(rejected).toMatchObject([{ line: 3, endLine: 3, text: "tom,0", code: "ROW_INVALID" }]);
    expect(rejected[0].issues).toMatchObject([
      { field: "mail", value: "tom", message: "is no address" },
      { field: "seats", value: "0", message: "is too few" },
    ]);
    expect(codes(warnings)).toEqual(["ROW_INVALID", "ROWS_REJECTED"]);
    expect(report).toMatchObject({ rowsRead: 3, rowsWritten: 2, rowsRejected: 1 });
  });

  test("ends the run by default, after the records before the row", async () => {
    const seen = [];
    const reading = async () => {
      for await (const { seats } of library.readCsv(csv, { types: "detect", validate: schema })) seen.push(seats);
    };
    expect(await failureOf(reading())).toMatchObject({ code: "ROW_INVALID", line: 3, option: "onRejected" });
    expect(seen).toEqual([2]);
  });

  test("gets a hierarchy's top records, with their children", async () => {
    const hierarchy = { style: "ordered", recordTypeField: 1 };
    const validate = ({ L }) => (L.length === 0 ? { message: "has no lines" } : null);
    const { records, rejected, report } = await read("H,1\nL,a\nH,2\n", { hierarchy, validate, onInvalidRow: "warn" });
    expect(records).toEqual([{ Field1: "H", Field2: "1", L: [{ Field1: "L", Field2: "a" }] }]);
    expect([rejected, report.rowsRejected]).toMatchObject([[{ line: 3, issues: [{ field: "" }] }], 1]);
  });

  test.each([[() => false], ["mail"]])("refuses %p, which would pass every row", async (validate) => {
    expect(await failure(csv, { validate })).toMatchObject({ code: "OPTION_INVALID", option: "validate" });
  });
});

describe.each([
  ["rowtree", library],
  ["rowtree/worker", worker],
])("`validate` of %s", (_entry, { convert, parseCsvCell, read: readAny }) => {
  const schema = v.object({ mail: v.pipe(v.string(), v.email("is no address")), seats: v.number() });

  async function rejectionsOf(source, options) {
    const rejected = [];
    const records = readAny(source, { onInvalidRow: "warn", onRejected: (row) => void rejected.push(row), ...options });
    return { records: await records.toArray(), rejected, report: await records.report };
  }

  test.each(["csv", "xlsx", "json", "xml"])("adds its issues to the type faults of a row of %s", async (to) => {
    const source = await convert("mail,seats,due\nida@example.org,2,2027-01-15\ntom,two,2027-01-16\n", { to }).blob();
    const { records, rejected, report } = await rejectionsOf(source, { fields, validate: schema });
    expect([records, rejected.length, report.rowsRejected]).toEqual([[{ mail: "ida@example.org", seats: 2 }], 1, 1]);
    expect(rejected[0].issues).toEqual([
      { field: "seats", value: "two", code: "CSV_BAD_VALUE", message: '"two" is not a whole number' },
      { field: "mail", value: "tom", code: "ROW_INVALID", message: "is no address" },
    ]);
    expect(rejected[0].reason).toMatch(/"two".*is no address$/);
  });

  test("sees the good cells of such a row as a valid row has them", async () => {
    const seen = [];
    const csv = "n;price;paid;due;gone;note\nx;1.204,50;WAHR;17.03.2026;; a\n1;1.204,50;WAHR;17.03.2026;; a\n";
    const overrides = { n: { type: "integer" }, gone: { type: "decimal" } };
    await rejectionsOf(csv, {
      types: "detect",
      overrides,
      headerRows: 1,
      validate: (record) => void seen.push(record),
    });
    const good = { price: 1204.5, paid: true, due: "2026-03-17", gone: null, note: " a" };
    expect(seen).toEqual([null, 1].map((n) => ({ n, ...good })));
  });

  test("may throw for the null of a bad cell, and for nothing else", async () => {
    const validate = ({ seats }) => void seats.toFixed();
    const { rejected } = await rejectionsOf("mail,seats,due\ntom,two,\n", { fields, validate });
    expect(rejected).toMatchObject([{ issues: [{ field: "seats", code: "CSV_BAD_VALUE" }] }]);
    await expect(rejectionsOf("mail,seats,due\ntom,,\n", { fields, validate })).rejects.toThrow(TypeError);
  });

  test("gives what a schema makes of each record, in order, over many batches", async () => {
    class Seat {
      constructor({ n }) {
        this.n = n;
      }
    }
    const validate = v.pipe(
      v.object({ n: v.pipe(v.number(), v.multipleOf(2)) }),
      v.transform((record) => new Seat(record)),
    );
    const numbers = Array.from({ length: 40_000 }, (_, n) => n);
    const options = { fields: [{ name: "n", type: "integer" }], validate, onInvalidRow: "drop" };
    const { records, report } = await rejectionsOf(`n\n${numbers.join("\n")}\n`, options);
    expect(records.map((seat) => seat instanceof Seat && seat.n)).toEqual(numbers.filter((n) => n % 2 === 0));
    expect(report).toMatchObject({ rowsWritten: 20_000, rowsRejected: 20_000 });
    expect(await readAny("n\n1\n2\n", options).jsonLines().text()).toBe('{"n":2}\n');
    const { valid } = await parseCsvCell([{ body: "n\n1\n2\n" }], { ...options, column: "body" });
    expect(valid).toStrictEqual([new Seat({ n: 2 })]);
  });

  test("may come with a config", async () => {
    const config = { fields, validate: schema, onInvalidRow: "drop" };
    const records = readAny("mail,seats,due\nida@example.org,2,\ntom,1,\n", { config });
    expect(await records.toArray()).toEqual([{ mail: "ida@example.org", seats: 2 }]);
  });

  test("ends the run at the first issue by default, and can be aborted while it waits", async () => {
    const csv = "mail,seats,due\ntom,1,\n";
    expect(await failureOf(readAny(csv, { fields, validate: schema }).toArray())).toMatchObject({ line: 2 });
    const stop = new AbortController();
    const validate = () => new Promise(() => stop.abort("enough"));
    await expect(readAny(csv, { fields, validate, signal: stop.signal }).toArray()).rejects.toBe("enough");
  });
});
