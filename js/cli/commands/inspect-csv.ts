// What `rowtree inspect` prints for a CSV file.
import type { CsvInspection, Field } from "../../index.js";
import { aligned, quoted } from "../aligned.js";
import { printable } from "../terminal.js";

function fieldRows(inspection: CsvInspection, fields: Field[], recordType?: string): string[][] {
  const columns = inspection.columns.filter((column) => column.recordType === recordType);
  return fields.map((field, at) => {
    const { detectedType = "text", example } = columns[at] ?? {};
    const notes = [
      field.dateFormat,
      field.decimalMark === "," && "decimal comma",
      example !== undefined && detectedType !== field.type && `looks like ${detectedType}`,
      field.key && `key ${field.key}`,
      field.import === false && "not imported",
    ].filter(Boolean);
    const type = notes.length > 0 ? `${field.type} (${notes.join(", ")})` : String(field.type);
    return [String(field.position), field.name, type, example === undefined ? "" : quoted(example)];
  });
}

function section(title: string, rows: string[][], noun: string): string[] {
  return ["", printable(title), ...aligned(rows, noun)];
}

function sheetLines({ sheets = [], sheet }: CsvInspection): string[] {
  const rows = sheets.map(({ name, isHidden }, at) => {
    const notes = [isHidden && "hidden", name === sheet && "shown below"].filter(Boolean);
    return [String(at + 1), name, notes.join(", ")];
  });
  return ["Sheets:", ...aligned(rows, "sheet")];
}

export function renderCsvInspection(inspection: CsvInspection, wasStored: boolean): string {
  const { definition, changes, invalid, sheets } = inspection;
  const lines = sheets
    ? sheetLines(inspection)
    : [`Delimiter: ${printable(JSON.stringify(definition.delimiter ?? ","))}`];
  if (definition.fields) {
    lines.push(...section("Fields, with types and first values:", fieldRows(inspection, definition.fields), "field"));
  }
  for (const { value, name = value, parent, fields = [] } of definition.hierarchy?.recordTypes ?? []) {
    const title = `Record type ${quoted(value)}: ${name}${parent === undefined ? "" : `, under ${parent}`}`;
    lines.push(...section(title, fieldRows(inspection, fields, name), "field"));
  }
  if (wasStored) {
    const rows = changes.map(({ kind, message }) => [kind, message]);
    lines.push(...section(rows.length > 0 ? "Changes:" : "No changes.", rows, "change"));
  }
  if (invalid.length > 0) {
    const rows = invalid.map(({ line, reason }) => [`line ${line}`, reason]);
    lines.push(...section("Invalid rows:", rows, "row"));
  }
  return `${lines.join("\n")}\n`;
}
