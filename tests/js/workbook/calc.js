// Workbooks written as LibreOffice's flat XML, and saved by it in other formats.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { folderWith } from "../support/index.js";

const NAMESPACES = Object.entries({
  office: "office:1.0",
  table: "table:1.0",
  text: "text:1.0",
  style: "style:1.0",
  number: "datastyle:1.0",
  of: "of:1.2",
})
  .map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}"`)
  .join(" ");

const text = (shown) => `<number:text>${shown}</number:text>`;
const digits = (count, inside = {}) =>
  `<number:number number:decimal-places="0" number:min-integer-digits="${count}">${Object.entries(inside)
    .map(([place, mark]) => `<number:embedded-text number:position="${place}">${mark}</number:embedded-text>`)
    .join("")}</number:number>`;
const AMOUNT = '<number:number number:decimal-places="2" number:min-integer-digits="1" number:grouping="true"/>';
const money = (sign) => ["currency", `${AMOUNT}${text(" ")}<number:currency-symbol>${sign}</number:currency-symbol>`];
const long = (...parts) =>
  parts.map((part) => (/^\w+$/.test(part) ? `<number:${part} number:style="long"/>` : text(part))).join("");
const DAY = long("year", "-", "month", "-", "day");

/** The number formats that a cell may name. */
const FORMATS = {
  amount: ["number", AMOUNT],
  zip: ["number", digits(9, { 4: "-" })],
  sortCode: ["number", digits(6, { 4: "-", 2: "-" })],
  postcode: ["number", text("D-") + digits(5)],
  kilos: ["number", digits(1) + text(" kg")],
  debit: ["number", AMOUNT + text(" Dr")],
  credit: ["number", AMOUNT + text(" Cr")],
  euro: money("€"),
  pound: money("£"),
  percent: ["percentage", digits(1) + text("%")],
  day: ["date", DAY],
  zoned: ["date", DAY + long(" ", "hours", ":", "minutes", ":", "seconds", " +01:00")],
  clock: ["time", long("hours", ":", "minutes")],
  elapsed: ["time", long("hours", ":", "minutes"), 'number:truncate-on-overflow="false"'],
};

const STYLES = Object.entries(FORMATS)
  .map(
    ([name, [kind, content, more = ""]]) =>
      `<number:${kind}-style style:name="N${name}" ${more}>${content}</number:${kind}-style>
       <style:style style:name="${name}" style:family="table-cell" style:data-style-name="N${name}"/>`,
  )
  .join("");

const escaped = (value) => value.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** A text, a number, or `{ number | date | time | text, format, formula, down, across }`. `null` is a covered cell. */
function cellOf(cell) {
  if (cell === null) return "<table:covered-table-cell/>";
  if (typeof cell !== "object") return cellOf(typeof cell === "number" ? { number: cell } : { text: cell });
  const attributes = Object.entries({
    "table:style-name": cell.format,
    "table:formula": cell.formula && `of:=${cell.formula}`,
    "table:number-rows-spanned": cell.down ?? (cell.across && 1),
    "table:number-columns-spanned": cell.across ?? (cell.down && 1),
    "office:value-type":
      (cell.text && "string") ||
      (cell.date && "date") ||
      (cell.time && "time") ||
      (cell.number !== undefined && "float") ||
      undefined,
    "office:value": cell.number,
    "office:date-value": cell.date,
    "office:time-value": cell.time,
  }).flatMap(([name, value]) => (value === undefined ? [] : `${name}="${value}"`));
  const paragraphs = cell.text ? cell.text.split("\n").map((line) => `<text:p>${escaped(line)}</text:p>`) : [];
  return `<table:table-cell ${attributes.join(" ")}>${paragraphs.join("")}</table:table-cell>`;
}

function sheetOf({ name, rows, isHidden, hiddenRows = [], hiddenColumns = [] }) {
  const visibility = (hidden, at) => (hidden.includes(at) ? ' table:visibility="collapse"' : "");
  const width = Math.max(1, ...rows.map((row) => row.length));
  return `<table:table table:name="${name}"${isHidden ? ' table:style-name="unseen"' : ""}>
    ${Array.from({ length: width }, (_, at) => `<table:table-column${visibility(hiddenColumns, at)}/>`).join("")}
    ${rows.map((row, at) => `<table:table-row${visibility(hiddenRows, at)}>${row.map(cellOf).join("") || cellOf("")}</table:table-row>`).join("")}
    </table:table>`;
}

/** `names` has, for each defined name, its address as `$Sheet.$A$1:.$B$2`. */
function documentOf({ sheets, names = {} }) {
  const ranges = Object.entries(names).map(
    ([name, address]) =>
      `<table:named-range table:name="${name}" table:base-cell-address="${address.split(":")[0]}" table:cell-range-address="${address}"/>`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
    <office:document ${NAMESPACES} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
    <office:automatic-styles>${STYLES}
      <style:style style:name="unseen" style:family="table"><style:table-properties table:display="false"/></style:style>
    </office:automatic-styles>
    <office:body><office:spreadsheet>${sheets.map(sheetOf).join("")}
      <table:named-expressions>${ranges.join("")}</table:named-expressions>
    </office:spreadsheet></office:body></office:document>`;
}

export const SHEET_FORMATS = { xlsx: "xlsx", xls: "xls", ods: "ods", xml: "xml:MS Excel 2003 XML", html: "html" };

/** Gives a function from a workbook's place in `books`, and a format, to its bytes. */
export async function saveInEachFormat(books) {
  const files = Object.fromEntries(books.map((book, at) => [`${at}.fods`, documentOf(book)]));
  const folder = folderWith(files);
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "profile")).href}`;
  for (const filter of Object.values(SHEET_FORMATS))
    await promisify(execFile)("soffice", [profile, "--headless", "--convert-to", filter, ...Object.keys(files)], {
      cwd: folder,
    });
  return (at, format) => readFileSync(join(folder, `${at}.${format}`));
}
