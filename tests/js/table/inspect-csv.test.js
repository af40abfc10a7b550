import { describe, expect, test } from "@jest/globals";
import { csvToXml, inspectCsv, readCsv } from "rowtree";
import { inChunks } from "../support/index.js";

const march = "Orchard list\ntree;kg;picked;row\nQuince;1,5;13.03.2026;1\nPear;2;01.03.2026;2\n";
const summary = (changes) =>
  changes.map(({ kind, recordType, field, from, to }) => [kind, recordType ?? field, from, to]);

describe("a flat file", () => {
  test("gives a definition that reads it, and later files with no telling value, the same way", async () => {
    const { definition, preview, changes, warnings } = await inspectCsv(inChunks(march), { types: "detect" });
    expect(definition).toEqual({
      version: 1,
      delimiter: ";",
      types: "detect",
      fields: [
        { name: "tree", position: 1, type: "text" },
        { name: "kg", position: 2, type: "decimal", decimalMark: "," },
        { name: "picked", position: 3, type: "date", dateFormat: "d/M/yyyy" },
        { name: "row", position: 4, type: "integer" },
      ],
    });
    expect([changes, warnings.map((warning) => warning.code)]).toEqual([[], ["CSV_TITLE_SKIPPED"]]);
    const saved = JSON.parse(JSON.stringify(definition));
    expect(await readCsv(march, saved).toArray()).toEqual(preview);
    expect(await inspectCsv(march, saved)).toMatchObject({ definition, changes: [] });
    expect(
      await csvToXml("tree;kg;picked;row\nFig;1,250;01.04.2026;3\n", { ...saved, layout: "records" }).text(),
    ).toContain("<kg>1.250</kg><picked>2026-04-01</picked>");
  });

  test("stays text unless asked, but says what its columns look like", async () => {
    const { definition, columns, preview } = await inspectCsv(march, { previewRows: 1 });
    expect(definition.fields.map((field) => field.type)).toEqual(["text", "text", "text", "text"]);
    expect(columns[1]).toEqual({ name: "kg", position: 2, detectedType: "decimal", example: "1,5" });
    expect(preview).toEqual([{ tree: "Quince", kg: "1,5", picked: "13.03.2026", row: "1" }]);
    expect((await inspectCsv(march, definition)).changes).toEqual([]);
  });

  test("`overrides` become part of the fields", async () => {
    const overrides = { kg: { name: "weight", type: "decimal" }, row: { import: false } };
    const { definition } = await inspectCsv(march, { overrides });
    expect(definition.overrides).toBeUndefined();
    expect(definition.fields).toMatchObject([
      {},
      { name: "weight", heading: "kg" },
      {},
      { name: "row", import: false },
    ]);
  });

  test("a later file's changes are listed, and the user's choices kept", async () => {
    const fields = [
      { name: "name", heading: "tree", position: 1, type: "text" },
      { name: "kg", position: 2, type: "integer" },
      { name: "row", position: 3, type: "integer", import: false },
      { name: "crates", position: 4, type: "decimal" },
      { name: "lot", position: 5, type: "text" },
      { name: "gone", position: 6, type: "text" },
    ];
    const later = "KG,Tree,row,crates,lot,name\n1.5,Fig,A,3,7,x\n2,Yew,B,4,8,y\n";
    const { definition, changes, preview, invalid } = await inspectCsv(later, { fields });
    expect(summary(changes)).toEqual([
      ["removed", "gone", 6, undefined],
      ["moved", "name", 1, 2],
      ["moved", "kg", 2, 1],
      ["retyped", "kg", "integer", "decimal"],
      ["retyped", "row", "integer", "text"],
      ["retyped", "lot", "text", "integer"],
      ["added", "name_2", undefined, 6],
    ]);
    expect(definition.fields).toEqual([
      { ...fields[0], position: 2 },
      { ...fields[1], position: 1, decimalMark: "." },
      ...fields.slice(2, 5),
      { name: "name_2", heading: "name", position: 6, type: "text" },
    ]);
    expect([preview.length, invalid.map((row) => row.line)]).toEqual([1, [2]]);
  });

  test("without headings, changes go by position", async () => {
    const options = { headerRows: 0, fields: [{ name: "a" }, { name: "b" }] };
    expect(summary((await inspectCsv("x,y,z\n", options)).changes)).toEqual([["added", "Field3", undefined, 3]]);
    expect(summary((await inspectCsv("x\n", options)).changes)).toEqual([["removed", "b", undefined, undefined]]);
  });
});

describe("a hierarchy", () => {
  const csv = "H,a\nD,a,1\nH,b\nT,2\n";

  test.each(["ordered", "keyed"])("of the style %s is discovered", async (style) => {
    const { definition, preview } = await inspectCsv(csv, { hierarchy: { style, recordTypeField: 1 } });
    const types = definition.hierarchy.recordTypes.map(({ value, parent, fields }) => [value, parent, fields.length]);
    expect(types).toEqual([
      ["H", undefined, 2],
      ["D", "H", 3],
      ["T", "H", 2],
    ]);
    expect(preview).toMatchObject([{ D: [{ Field3: "1" }] }, { T: [{ Field2: "2" }] }]);
  });

  test("keeps its names when types come and go", async () => {
    const { definition } = await inspectCsv(csv, { hierarchy: { style: "ordered", recordTypeField: 1 } });
    definition.hierarchy.recordTypes[1].name = "lines";
    const later = await inspectCsv("H,a\nD,a,1,extra\nN,note\n", definition);
    expect(summary(later.changes)).toEqual([
      ["added", "lines", undefined, 4],
      ["removed", "T", undefined, undefined],
      ["added", "N", undefined, undefined],
    ]);
    expect(await readCsv("H,a\nD,a,1,extra\nN,note\n", later.definition).toArray()).toEqual(later.preview);
  });
});
