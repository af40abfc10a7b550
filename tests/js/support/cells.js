import { csvToXml } from "rowtree";

const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

/** The rows that the cells layout holds for a source, with its report. */
export async function readCells(source, options) {
  const conversion = csvToXml(source, { allowEmpty: true, ...options });
  const rows = Array.from((await conversion.text()).matchAll(/<R [^>]*>(.*?)<\/R>/gs), ([, row]) =>
    Array.from(row.matchAll(/<C [^>]*>(.*?)<\/C>/gs), ([, cell]) => cell.replace(/&\w+;/g, (name) => ENTITIES[name])),
  );
  const report = await conversion.report;
  return { rows, report, warnings: report.log.filter(({ level }) => level === "warning").map(({ code }) => code) };
}

export async function rowsOf(source, options) {
  return (await readCells(source, options)).rows;
}
