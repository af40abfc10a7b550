import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { csvToXml, fromZip, readCsv, splitXml } from "rowtree";
import { fromFile, toFile } from "rowtree/node";
import { failureOf, folderWith, inChunks } from "../support/index.js";
import { rowsOf, warningsOf, workbookOf, zipOf } from "./support.js";

const namesOf = (sources) => sources.map(({ name }) => name);
const statusesOf = ({ files }) => files.map(({ name, status, error }) => [name, error?.code ?? status]);

/** Changes a number in a member's entry of the directory. */
function withEntryField(zip, name, offset, change) {
  const changed = Buffer.from(zip);
  const at = changed.lastIndexOf(name) - 46 + offset;
  changed.writeUInt32LE(change(changed.readUInt32LE(at)) >>> 0, at);
  return changed;
}

describe("fromZip", () => {
  const members = {
    "b/10.csv": "n\n10\n",
    "b/9.CSV": "n\n9\n",
    "a (1).csv": "n\n1\n",
    "Größe.xml": "<a/>",
    "__MACOSX/b/._9.csv": "\0",
    ".DS_Store": "\0",
  };

  test.each([
    [undefined, ["a (1).csv", "b/9.CSV", "b/10.csv", "Größe.xml"]],
    ["*.csv", ["a (1).csv", "b/9.CSV", "b/10.csv"]],
    ["b/*", ["b/9.CSV", "b/10.csv"]],
    ["a (1).*", ["a (1).csv"]],
    ["{9,größe}.*", ["b/9.CSV", "Größe.xml"]],
    ["*.json", []],
  ])("with the entry %s gives the files in the order of their names", async (entry, names) => {
    expect(namesOf(await fromZip(await zipOf(members), { entry }))).toEqual(names);
  });

  const noise = Array.from({ length: 30_000 }, () => randomBytes(30).toString("hex"));
  test.each([
    ["bytes", (zip) => zip],
    ["a Blob", (zip) => new Blob([zip])],
    ["a stream", (zip) => inChunks(zip, 70_001)],
    ["a file", (zip) => fromFile(join(folderWith({ "a.zip": zip }), "a.zip"))],
  ])("reads large and small, stored and deflated members of %s, in any order and again", async (_, sourceOf) => {
    const large = `n\n${noise.join("\n")}\n`;
    const zip = await zipOf({
      "1.csv": large,
      "2.csv": [large, { level: 0 }],
      "3.csv": ["n\nx\n", { level: 0 }],
      "4.csv": "",
    });
    const [first, second, third, empty] = await fromZip(sourceOf(zip));
    expect(await readCsv(third).toArray()).toEqual([{ n: "x" }]);
    expect(await readCsv(empty).toArray()).toEqual([]);
    for (const member of [second, first, first])
      expect(JSON.stringify((await readCsv(member).toArray()).map(({ n }) => n))).toBe(JSON.stringify(noise));
  });

  test("reads Zip64, and a stream that comes byte by byte", async () => {
    const [member] = await fromZip(inChunks(await zipOf({ "a.csv": "n\n1\n" }, { zip64: true })));
    expect(await readCsv(member).toArray()).toEqual([{ n: "1" }]);
  });

  test("refuses what is no zip", async () => {
    expect(await failureOf(fromZip("a,b\n"))).toMatchObject({ code: "SOURCE_FORMAT" });
  });

  test("a member notices that its zip was replaced, and keeps it from being overwritten", async () => {
    const path = join(folderWith({ "a.zip": await zipOf({ "a.csv": "n\n1\n" }) }), "a.zip");
    const [member] = await fromZip(fromFile(path));
    expect(await failureOf(toFile(csvToXml(member), path))).toMatchObject({ code: "OPTION_OUTPUT_IS_INPUT" });
    writeFileSync(path, await zipOf({ "a.csv": "n\n22\n" }));
    expect(await failureOf(readCsv(member).toArray())).toMatchObject({ code: "SOURCE_CHANGED" });
  });
});

describe("a zip as an input", () => {
  test("means its tables, and says what it leaves out", async () => {
    const book = await workbookOf({ sheets: { S: rowsOf(["n"], [3]) } });
    const zip = await zipOf({
      "2.csv.gz": gzipSync("n\n2\n"),
      "1.csv": "n\n1\n",
      "3.xlsx": book,
      "read me.pdf": "%PDF-1.4",
    });
    const conversion = csvToXml({ name: "all.zip", data: zip });
    const loose = ["1.csv", "2.csv.gz", "3.xlsx"].map((name, at) => ({ name, data: `n\n${at + 1}\n` }));
    expect(await conversion.text()).toBe(await csvToXml(loose).text());
    expect(conversion.fileName).toBe("all.xml");
    expect(warningsOf(await conversion.report)).toMatchObject([
      { code: "FILES_LEFT_OUT", file: "all.zip", message: expect.stringContaining('"read me.pdf"') },
    ]);
  });

  test("takes its place among other files", async () => {
    const zip = await zipOf({ "b.csv": "n\n2\n", "c.csv": "n\n3\n" });
    const conversion = csvToXml([{ name: "a.csv", data: "n\n1\n" }, zip, { name: "d.zip", data: zip.subarray(0, 99) }]);
    await conversion.text();
    expect(statusesOf(await conversion.report)).toEqual([
      ["a.csv", "done"],
      ["b.csv", "done"],
      ["c.csv", "done"],
      ["d.zip", "ZIP_DAMAGED"],
    ]);
  });

  test("means all its files when none has a usual extension", async () => {
    const nodes = await splitXml(await zipOf({ "walk.gpx": "<gpx><wpt/></gpx>" }), { nodePath: "//wpt" }).toArray();
    expect(nodes).toHaveLength(1);
  });

  test("for a job of one file, the advice chooses a member", async () => {
    const zip = await zipOf({ "a.xml": "<a><r/></a>", "b.xml": "<a><r/><r/></a>" });
    const split = (options) => splitXml(zip, { nodePath: "//r", ...options }).toArray();
    const error = await failureOf(split());
    expect(error).toMatchObject({ code: "ZIP_MANY_MEMBERS", remedies: [{ option: "entry", value: "a.xml" }] });
    expect(await split({ entry: "a.xml" })).toHaveLength(1);
    expect(await failureOf(split({ entry: "c*" }))).toMatchObject({ code: "ZIP_NO_MEMBER", option: "entry" });
    expect(await failureOf(readCsv(await zipOf({})).toArray())).toMatchObject({ code: "ZIP_NO_MEMBER" });
  });

  test("a zip in a zip is read, and fromZip gives it as it is", async () => {
    const outer = await zipOf({ "inner.zip": await zipOf({ "a.csv": "n\n1\n" }) });
    expect(await readCsv(outer).toArray()).toEqual([{ n: "1" }]);
    expect(await readCsv((await fromZip(outer))[0]).toArray()).toEqual([{ n: "1" }]);
  });
});

describe("a bad member fails alone", () => {
  const good = { "0.csv": "n\nfirst\n", "z.csv": "n\nlast\n" };
  const withMember = (member, name = "m.csv") => zipOf({ ...good, [name]: member });
  const small = "n\nlost\n";
  const large = `n\n${"lost\n".repeat(300_000)}`;
  const changed = async (content, offset, change) => withEntryField(await withMember(content), "m.csv", offset, change);

  test.each([
    ["a wrong checksum", "ZIP_DAMAGED", () => changed(small, 16, (crc) => crc ^ 1)],
    ["a wrong checksum, stored", "ZIP_DAMAGED", () => changed([small, { level: 0 }], 16, (crc) => crc ^ 1)],
    ["a wrong checksum, large", "ZIP_DAMAGED", () => changed(large, 16, (crc) => crc ^ 1)],
    ["more bytes than listed", "ZIP_DAMAGED", () => changed(large, 24, () => 10)],
    ["more bytes than listed, large", "ZIP_DAMAGED", () => changed(large, 24, (size) => size - 1)],
    ["cut data", "ZIP_DAMAGED", () => changed(large, 20, (size) => size - 99)],
    ["data past the end", "ZIP_DAMAGED", () => changed(small, 20, () => 2 ** 30)],
    ["a wrong offset", "ZIP_DAMAGED", () => changed(small, 42, (offset) => offset + 1)],
    ["another method", "ZIP_UNSUPPORTED", () => changed(small, 8, (word) => (word & 0xffff) | (12 << 16))],
    ["a password", "ZIP_ENCRYPTED", () => withMember([small, { password: "x", zipCrypto: true }])],
    ["too much expansion", "LIMIT_EXPANSION", () => changed(small, 24, () => 2 ** 31)],
    ["a name with ..", "ZIP_UNSAFE_NAME", () => withMember(small, "../m.csv")],
    ["a name with \\..", "ZIP_UNSAFE_NAME", () => withMember(small, "a\\..\\..\\m.csv")],
    ["an absolute name", "ZIP_UNSAFE_NAME", () => withMember(small, "/tmp/m.csv")],
    ["bad content", "CSV_UNCLOSED_QUOTE", () => withMember('n\nlost\n"')],
  ])("%s", async (_, code, make) => {
    const conversion = csvToXml(await make());
    const xml = await conversion.text();
    expect(xml).toMatch(/first[^]*last/);
    expect(xml).not.toContain("lost");
    const failed = (await conversion.report).files.filter(({ status }) => status !== "done");
    expect(failed).toMatchObject([{ error: { code, file: expect.stringMatching(/m\.csv$/) } }]);
  });

  test("raising maxExpansion lifts the limit", async () => {
    const zip = await changed(small, 24, () => 2 ** 27);
    const read = (options) => failureOf(readCsv(zip, { entry: "m.csv", ...options }).toArray());
    expect(await read()).toMatchObject({ code: "LIMIT_EXPANSION", option: "maxExpansion" });
    expect(await read({ maxExpansion: 10 ** 6 })).toMatchObject({ code: "ZIP_DAMAGED" });
  });
});

test("a zip that is cut anywhere says so", async () => {
  const zip = await zipOf({ "a.csv": "n\n1\n" });
  for (let size = 4; size < zip.length; size += 7) {
    const error = await failureOf(readCsv({ name: "a.zip", data: zip.subarray(0, size) }).toArray());
    expect(error).toMatchObject({ code: "ZIP_DAMAGED", file: "a.zip", message: expect.stringContaining("cut short") });
  }
});

test("an entry in Deflate64 is read, and its checksum tested", async () => {
  // Without a match of 258 bytes, a Deflate stream is Deflate64 too.
  const values = Array.from({ length: 50_000 }, (_, at) => String(at * 7919));
  const zip = withEntryField(await zipOf({ "a.csv": `n\n${values.join("\n")}\n` }), "a.csv", 10, (field) => field + 1);
  zip.writeUInt16LE(9, 8);
  expect((await readCsv(zip).toArray()).map(({ n }) => n)).toEqual(values);
  const damaged = withEntryField(zip, "a.csv", 16, (crc) => crc + 1);
  expect((await failureOf(readCsv(damaged).toArray())).code).toBe("ZIP_DAMAGED");
});

test("a Shift-JIS name whose last byte is that of a backslash is no hidden file", async () => {
  const plain = Buffer.from(await zipOf({ "XX.csv": "n\n1\n", "in\\b.csv": "n\n2\n" })).toString("latin1");
  const renamed = Buffer.from(plain.replaceAll("XX.csv", "\x95\x5C.csv"), "latin1");
  const zip = withEntryField(renamed, Buffer.from("\x95\x5C.csv", "latin1"), 8, (flags) => flags & ~0x800);
  expect(namesOf(await fromZip(zip))).toEqual(["in/b.csv", "ò\\.csv"]);
});
