// Downloads as other programs read them.
import { parse } from "csv-parse/sync";
import readWorkbook from "read-excel-file/node";
import { xmllint } from "../../js/support/index.js";
import { compact } from "./data.js";

export const tableIn = ({ bytes }) => parse(bytes, { bom: true });
export const xmlIn = ({ text }) => compact(xmllint(text, "--noblanks"));
export const linesIn = ({ text }) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export async function sheetsIn({ bytes }) {
  return Object.fromEntries((await readWorkbook(bytes)).map(({ sheet, data }) => [sheet, data]));
}
