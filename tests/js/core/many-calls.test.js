import { describe, expect, test } from "@jest/globals";
import { csvToXml, readCsv, xmlToCsv } from "rowtree";

describe("many calls", () => {
  test("that start at once each get their own rows, under their own options", async () => {
    const calls = Array.from({ length: 500 }, (_, n) =>
      readCsv(`n\n${n}\n`, n % 3 === 0 ? { types: "detect" } : undefined).toArray(),
    );
    expect(await Promise.all(calls)).toEqual(calls.map((_, n) => [{ n: n % 3 === 0 ? n : String(n) }]));
  });

  test("see a change to an options object that they share", async () => {
    const options = { overrides: { n: { name: "a" } } };
    expect(await readCsv("n\n1\n", options).toArray()).toEqual([{ a: "1" }]);
    options.overrides.n.name = "b";
    expect(await readCsv("n\n1\n", options).toArray()).toEqual([{ b: "1" }]);
  });

  test("under the same options each have their own job, file name and report", async () => {
    const options = { includeInputFile: true };
    const [first, second] = ["a.csv", "b.csv"].map((name) => readCsv({ name, data: "n\n1\n" }, options));
    expect(await first.toArray()).toEqual([{ n: "1", "SYS.INPUTFILE": "a.csv" }]);
    expect(await second.jsonLines().text()).toBe('{"n":"1","SYS.INPUTFILE":"b.csv"}\n');
    expect(await first.report).toMatchObject({
      status: "done",
      rowsRead: 1,
      bytesRead: 4,
      log: [{ code: "FILE_DONE", file: "a.csv", message: "read 1 row and wrote 1 row" }],
    });
  });

  test("in a chain, each reading the one before, do not wait on each other for ever", async () => {
    let source = "n\n1\n2\n";
    for (let link = 0; link < 12; link++) {
      source = xmlToCsv(csvToXml(source, { layout: "records" }), { nodePath: "/rows/row", columns: ["n"] });
    }
    expect(await source.text()).toBe("n\r\n1\r\n2\r\n");
  });

  test("that were dropped half read hold up no later one", async () => {
    for (let n = 0; n < 12; n++) await readCsv("n\n1\n").batches().next();
    expect(await readCsv("n\n2\n").toArray()).toEqual([{ n: "2" }]);
  });
});
