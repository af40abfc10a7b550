import { describe, expect, test } from "@jest/globals";
import { readCsv } from "rowtree";
import { readCsv as readCsvOnWorker } from "rowtree/worker";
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
      for await (const { seats } of readCsv(csv, { types: "detect", validate: schema })) seen.push(seats);
    };
    expect(await failureOf(reading())).toMatchObject({ code: "ROW_INVALID", line: 3, option: "onInvalidRow" });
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

  test("is refused on a worker, not ignored", async () => {
    expect((await failureOf(readCsvOnWorker(csv, { validate: schema }).toArray())).option).toBe("validate");
  });
});
