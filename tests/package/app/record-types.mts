// Compiled against the packed package: the records have the type that their options call for.
import { csvToXml, type CsvRecord, inspectCsv, read, readCsv, type Sequence } from "rowtree";
import * as v from "valibot";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
const gives =
  <Expected,>() =>
  <Item,>(_records: Sequence<Item>, ..._same: Same<Item, Expected> extends true ? [] : [never]): void => {};

gives<{ id: number | null; name: string }>()(
  readCsv("", { fields: [{ name: "id", type: "integer" }, { name: "name" }] }),
);
gives<{ paid: boolean; "SYS.LINE": number }>()(
  readCsv("", {
    includeLine: true,
    fields: [
      { name: "paid", type: "boolean", required: true },
      { name: "x", import: false },
    ],
  }),
);
gives<{ n: string | number | boolean | null }>()(readCsv("", { types: "detect", fields: [{ name: "n" }] }));
gives<CsvRecord>()(readCsv("", { fields: [{ name: "a" }], overrides: { a: { name: "b" } } }));
gives<CsvRecord>()(readCsv("", { validate: (record) => (record.a ? undefined : { field: "a", message: "is blank" }) }));
gives<{ seats: number }>()(readCsv("", { validate: v.object({ seats: v.number() }) }));
gives<{ own: 1 }>()(readCsv<{ own: 1 }>("", { fields: [{ name: "own" }] }));

const saved = { fields: [{ name: "due", type: "date", nullValues: ["-"] }], fillDown: ["due"] } as const;
gives<{ due: string | null }>()(readCsv("", saved));
void inspectCsv("", saved);
csvToXml("", { ...saved, layout: "records" });
gives<{ id: number }>()(read("", { fields: [{ name: "id", type: "integer", required: true }] }));
// @ts-expect-error A field has no such property.
readCsv("", { fields: [{ name: "a" }, { name: "b", requird: true }] });
// @ts-expect-error There is no such option.
readCsv("", { fields: [{ name: "a" }], delimeter: ";" });
