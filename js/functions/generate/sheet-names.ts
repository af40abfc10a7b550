// The sheets that hold a document's related tables. A table is named by an element, and a sheet may not be.
const LONGEST_NAME = 31;

function cut(name: string, units: number): string {
  return name.slice(0, units).replace(/\p{Surrogate}$/u, "");
}

/** By table, as cpp/formats/xlsx/workbook_writer.cpp names them. `tables` are in the workbook's order. */
export function sheetNamesOf(tables: string[]): Map<string, string> {
  // Excel keeps this name for itself.
  const taken = new Set(["history"]);
  return new Map(
    tables.map((table) => {
      let name = cut(table, LONGEST_NAME);
      for (let number = 2; taken.has(name.toLowerCase()); number++)
        name = `${cut(table, LONGEST_NAME - ` (${number})`.length)} (${number})`;
      taken.add(name.toLowerCase());
      return [table, name];
    }),
  );
}
