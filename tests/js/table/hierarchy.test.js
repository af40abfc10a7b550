import { describe, expect, test } from "@jest/globals";
import { readCsv } from "rowtree";
import { failure, read, recordsOf } from "./reading.js";

const kind = { name: "kind", import: false };
const key = (name, rank, type) => ({ name, key: rank, ...(type && { type }) });
const recordTypes = [
  { value: "T", name: "trip", fields: [kind, key("id", 1)] },
  { value: "L", name: "legs", parent: "trip", fields: [kind, key("id", 1), key("no", 2, "integer")] },
  { value: "S", name: "stops", parent: "legs", fields: [kind, key("id", 1), key("no", 2, "integer"), key("at", 3)] },
  { value: "C", name: "costs", parent: "trip", fields: [kind, key("id", 1), key("sum", 2, "decimal")] },
];
const styled = (style, options) => ({ hierarchy: { style, recordTypeField: "kind", recordTypes }, ...options });

const tree = [
  {
    id: "a",
    legs: [
      { id: "a", no: 1, stops: [{ id: "a", no: 1, at: "Ely" }] },
      { id: "a", no: 2, stops: [] },
    ],
    costs: [{ id: "a", sum: 9.5 }],
  },
  { id: "b", legs: [{ id: "b", no: 1, stops: [] }], costs: [] },
];

describe("ordered", () => {
  test("types are discovered, each with its own width", async () => {
    const options = { hierarchy: { style: "ordered", recordTypeField: 1 }, types: "detect" };
    expect(await recordsOf("T,a,x\nL,1\nT,b,y\nC,2.5,z,w\n", options)).toEqual([
      { Field1: "T", Field2: "a", Field3: "x", L: [{ Field1: "L", Field2: 1 }], C: [] },
      { Field1: "T", Field2: "b", Field3: "y", L: [], C: [{ Field1: "C", Field2: 2.5, Field3: "z", Field4: "w" }] },
    ]);
  });

  test("headings name the fields, and the type's column", async () => {
    const options = { headerRows: 1, hierarchy: { style: "ordered", recordTypeField: "Kind" } };
    expect(await recordsOf("id,kind\n1,T\n2,L\n", options)).toEqual([
      { id: "1", kind: "T", L: [{ id: "2", kind: "L" }] },
    ]);
  });

  test("types are renamed and given parents without listing fields", async () => {
    const named = [
      { value: "T" },
      { value: "L", name: "legs", parent: "T" },
      { value: "S", parent: "legs" },
      { value: "E" },
    ];
    const options = { hierarchy: { style: "ordered", recordTypeField: "Field1", recordTypes: named } };
    expect(await recordsOf("T\nL\nS\nE\n", options)).toEqual([
      { Field1: "T", legs: [{ Field1: "L", S: [{ Field1: "S" }] }] },
      { Field1: "E" },
    ]);
  });

  test("rows nest to any depth, and sibling types may interleave", async () => {
    expect(await recordsOf("T,a\nL,a,1\nS,a,1,Ely\nC,a,9.5\nL,a,2\nT,b\nL,b,1\n", styled("ordered"))).toEqual(tree);
  });

  test("a spreadsheet's padding and letter case change nothing", async () => {
    const csv = "t,a,,\nl ,a,1,\ns,a,1,Ely\n,,,\nc,a,9.5,\nL,a,2,\nT,b,,\nL,b,1,\n";
    expect(await recordsOf(csv, styled("ordered"))).toEqual(tree);
  });

  test.each([
    ["L,a,1\n", 1],
    ["T,a\nS,a,1,Ely\n", 2],
    ["T,a\nL,a,1\nT,b\nS,a,1,Ely\n", 4],
    ["T,a\nL,a,1\nC,a,1\nS,a,1,Ely\n", 4],
  ])("%j has a row that cannot follow, in any mode", async (csv, line) => {
    expect(await failure(csv, styled("ordered", { onInvalidRow: "drop" }))).toMatchObject({
      code: "CSV_ORPHAN_ROW",
      line,
    });
  });

  test("an unknown type closes the open records", async () => {
    const csv = "T,a\nL,a,1\nX,?\nL,a,2\nT,b\nL,b,1\n";
    expect(await failure(csv, styled("ordered"))).toMatchObject({ code: "CSV_UNKNOWN_RECORD_TYPE", line: 3 });
    const { records, rejected } = await read(csv, styled("ordered", { onInvalidRow: "warn" }));
    expect([records.map((trip) => trip.legs.length), rejected.map((row) => row.line)]).toEqual([
      [1, 1],
      [3, 4],
    ]);
  });

  test("records stream, and one may span many batches", async () => {
    let given = 0;
    async function* trips() {
      for (; given < 40; given++) yield `T,t${given}\n${"L,t,1\n".repeat(5000)}`;
    }
    const givenAtEach = [];
    for await (const trip of readCsv(trips(), styled("ordered", { decimalMark: "." }))) {
      expect(trip.legs).toHaveLength(5000);
      givenAtEach.push(given);
    }
    expect(givenAtEach).toHaveLength(40);
    expect(givenAtEach[0]).toBeLessThan(10);
  });
});

describe("keyed", () => {
  test("children may come in any order after their parent, and keys compare as typed values", async () => {
    expect(await recordsOf("T,a\nT,b\nL,b,1\nL,a,1\nL,a,2\nC,a,9.5\nS,a,01,Ely\n", styled("keyed"))).toEqual(tree);
  });

  test("a child before its parent is an error that names its type and key", async () => {
    const error = await failure("T,a\nL,a,1\nS,a,2,Ely\nL,a,2\n", styled("keyed", { onInvalidRow: "warn" }));
    expect(error).toMatchObject({ code: "CSV_ORPHAN_ROW", line: 3 });
    expect(error.message).toMatch(/"stops".*id "a", no "2"/);
  });

  test("a rejected row between two parents does not hide their shared key", async () => {
    const error = await failure("T,a\nT,a,extra\nT,a\n", styled("keyed", { onInvalidRow: "warn" }));
    expect(error).toMatchObject({ code: "CSV_DUPLICATE_KEY", line: 3, message: expect.stringContaining("line 1") });
  });

  test("a type without children needs only its parent's keys, and keeps the file's order", async () => {
    const fields = [{ name: "id", position: 2, key: 1 }];
    const item = { name: "item", position: 3 };
    const types = [
      { value: "O", fields },
      { value: "L", parent: "O", fields: [...fields, item] },
    ];
    const hierarchy = { style: "keyed", recordTypeField: 1, recordTypes: types };
    const records = await recordsOf("O,1\nO,2\nL,1,rake\nL,2,pot\nL,1,hoe\n", { hierarchy });
    expect(records.map(({ L }) => L.map((line) => line.item))).toEqual([["rake", "hoe"], ["pot"]]);
  });

  test("two parents may not share a key", async () => {
    const error = await failure("T,a\nT,b\nT,a\n", styled("keyed"));
    expect(error).toMatchObject({ code: "CSV_DUPLICATE_KEY", line: 3, message: expect.stringContaining("line 1") });
  });
});

describe.each(["ordered", "keyed"])("%s", (style) => {
  test("rejecting a record rejects its descendants", async () => {
    const csv = "T,a\nL,a,x\nS,a,x,Ely\nL,a,2\nT,b,extra\nL,b,1\nS,b,1,Ely\nT,c\n";
    const { records, rejected, report } = await read(csv, styled(style, { onInvalidRow: "warn" }));
    expect(records.map((trip) => [trip.id, trip.legs.length])).toEqual([
      ["a", 1],
      ["c", 0],
    ]);
    expect(rejected.map((row) => row.line)).toEqual([2, 3, 5, 6, 7]);
    expect(rejected.find((row) => row.line === 6).code).toBe("CSV_PARENT_REJECTED");
    expect(report).toMatchObject({ rowsRead: 8, rowsWritten: 3, rowsRejected: 5 });
  });
});

test.each([
  ["ordered", [{ value: "A" }, { value: "A", name: "B" }], "the value"],
  ["ordered", [{ value: "A" }, { value: "B", name: "A" }], "are named"],
  ["ordered", [{ value: "A", parent: "Z" }], '"Z"'],
  [
    "ordered",
    [
      { value: "A", parent: "B" },
      { value: "B", parent: "A" },
    ],
    "circle",
  ],
  ["ordered", [{ value: "A" }, { value: "B", name: "Field1", parent: "A" }], "a field and a child type"],
  ["keyed", [], "needs a field with key 1"],
  ["keyed", [{ value: "A", fields: [key("a", 2)] }], "ranks"],
  [
    "keyed",
    [
      { value: "A", fields: [key("a", 1)] },
      { value: "B", parent: "A", fields: [key("a", 0)] },
    ],
    "needs the keys of",
  ],
])("%s types %j are refused", async (style, types, words) => {
  const error = await failure("A\nB\n", { hierarchy: { style, recordTypeField: 1, recordTypes: types } });
  expect(error).toMatchObject({ code: "OPTION_INVALID", message: expect.stringContaining(words) });
});
