// Zips and workbooks made and unpacked by other code than ours.
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js/lib/zip-core-custom.js";

const SETTINGS = { useWebWorkers: false };
export const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** A member is its content, or `[content, options]` with zip.js's options, such as `level` or `password`. */
export async function zipOf(members, options = {}) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { ...SETTINGS, ...options });
  for (const [name, member] of Object.entries(members)) {
    if (member === undefined) continue;
    const [content, own] = Array.isArray(member) ? member : [member];
    await writer.add(name, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))), own);
  }
  return Buffer.from(await writer.close());
}

/** The text of each member, by name. Checksums are tested. */
export async function unzip(bytes) {
  const reader = new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes)), { ...SETTINGS, checkCrc32: true });
  const members = {};
  for (const entry of await reader.getEntries())
    members[entry.filename] = Buffer.from(await entry.getData(new Uint8ArrayWriter())).toString();
  return members;
}

export async function bytesOf(conversion) {
  const chunks = [];
  for await (const chunk of conversion) chunks.push(chunk);
  return Buffer.concat(chunks);
}

const relationships = (targets) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${targets
    .map(([kind, target], at) => `<Relationship Id="r${at}" Type="${RELATED}/${kind}" Target="${target}"/>`)
    .join("")}</Relationships>`;

/**
 * `sheets` holds the content of each `<sheetData>`, by name. A cell's `s` is a position in `formats`, from 1, where each
 * is a built-in format's number or a format's code. `parts` replaces parts, or with `undefined` leaves them out.
 */
export function workbookOf({ sheets, strings = [], formats = [], hidden = [], head = "", tail = "", parts = {} }) {
  const names = Object.keys(sheets);
  const idOf = (format, at) => (typeof format === "number" ? format : 200 + at);
  const codes = formats.map((code, at) =>
    typeof code === "string"
      ? `<numFmt numFmtId="${idOf(code, at)}" formatCode="${code.replaceAll('"', "&quot;")}"/>`
      : "",
  );
  const styles = [0, ...formats.map(idOf)].map((id) => `<xf numFmtId="${id}"/>`);
  const listed = names.map(
    (name, at) =>
      `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"${hidden.includes(name) ? ' state="hidden"' : ""}/>`,
  );
  return zipOf({
    ...Object.fromEntries(
      names.map((name, at) => [
        `xl/worksheets/sheet${at + 1}.xml`,
        `<worksheet xmlns="${MAIN}"><dimension ref="A1"/><sheetData>${sheets[name]}</sheetData></worksheet>`,
      ]),
    ),
    "[Content_Types].xml": "<Types/>",
    "_rels/.rels": relationships([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATED}">${head}<sheets>${listed.join("")}</sheets>${tail}</workbook>`,
    "xl/_rels/workbook.xml.rels": relationships([
      ...names.map((_, at) => ["worksheet", `worksheets/sheet${at + 1}.xml`]),
      ["styles", "/xl/styles.xml"],
      ["sharedStrings", "../xl/sharedStrings.xml"],
    ]),
    "xl/styles.xml": `<styleSheet xmlns="${MAIN}"><numFmts>${codes.join("")}</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs>${styles.join("")}</cellXfs></styleSheet>`,
    "xl/sharedStrings.xml": `<sst xmlns="${MAIN}">${strings.map((string) => `<si>${string}</si>`).join("")}</sst>`,
    ...parts,
  });
}

/** Rows and cells that do not say where they are. A string that begins with `<c` is a cell as it stands. */
export function rowsOf(...rows) {
  const cellOf = (value) => {
    if (typeof value === "number") return `<c><v>${value}</v></c>`;
    if (typeof value === "boolean") return `<c t="b"><v>${Number(value)}</v></c>`;
    return value.startsWith("<c") ? value : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  return rows.map((row) => `<row>${row.map(cellOf).join("")}</row>`).join("");
}

export const warningsOf = ({ log }) => log.filter(({ level }) => level === "warning");
