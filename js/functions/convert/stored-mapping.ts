// The mapping that `includeMapping` puts beside a document's tables: a sheet of a workbook, or a JSON file.
import { isPlainObject } from "../../base/declare.js";
import { messageOf, RowtreeError } from "../../base/errors.js";
import { fileStemOf } from "../../base/file-names.js";
import { soleFile } from "../../engine/containers.js";
import { withExtension } from "../../engine/conversion.js";
import { runJob } from "../../engine/driver.js";
import { decodeJsonLines } from "../../engine/json-lines.js";
import type { Run } from "../../engine/run.js";
import { Input, readAll } from "../../io/input/input.js";
import { MAPPING_NAME } from "./outputs.js";

export interface StoredMapping {
  options: Record<string, unknown>;
  /** The table that fills the root, or the file that holds all tables. */
  main: Input;
  /** The further tables, if each is a source of its own. */
  others?: Record<string, Input>;
}

const isMappingFile = ({ name }: { name: string }): boolean => withExtension(name, "") === fileStemOf(MAPPING_NAME);

function parse(json: string, file: string): Record<string, unknown> {
  try {
    const options: unknown = JSON.parse(json);
    if (!isPlainObject(options)) throw new TypeError("it is not an object");
    return options;
  } catch (error) {
    const cause = `the stored mapping is damaged (${messageOf(error)})`;
    const remedies = [{ option: "layout", value: "records", effect: "writes the tables without it" }];
    throw new RowtreeError({ code: "OPTION_CONFIG", cause, remedies, file });
  }
}

async function fromFile(run: Run, file: Input): Promise<Record<string, unknown>> {
  return parse(new TextDecoder().decode(await readAll(run, file)), file.name);
}

async function fromSheet(run: Run, workbook: Input): Promise<Record<string, unknown> | undefined> {
  const input = await soleFile(run, workbook);
  const options = { to: "jsonl", sheet: MAPPING_NAME, headingLine: 1, findTable: false, hidden: "include" };
  const lines = runJob(run, { name: "convert", options, input, isUnpacked: true, isInner: true });
  let json = "";
  try {
    for await (const rows of decodeJsonLines<object>(lines)) json += rows.flatMap((row) => Object.values(row)).join("");
  } catch (error) {
    if (error instanceof RowtreeError && error.code === "XLSX_NO_SHEET") return undefined;
    throw error;
  }
  return parse(json, workbook.name);
}

async function amongFiles(run: Run, inputs: Input[]): Promise<StoredMapping | undefined> {
  const file = inputs.find(isMappingFile);
  if (!file) return undefined;
  const options = await fromFile(run, file);
  const byName = new Map(
    inputs.filter((input) => input !== file).map((input) => [withExtension(input.name, ""), input]),
  );
  const others = Object.keys(options.tables ?? {}).flatMap((name) => {
    const input = byName.get(fileStemOf(name));
    return input && byName.delete(fileStemOf(name)) ? [[name, input] as const] : [];
  });
  const [main, ...left] = byName.values();
  if (main && left.length === 0) return { options, main, others: Object.fromEntries(others) };
  const cause = `one file must be left for the root's table, but ${left.length + (main ? 1 : 0)} are none of the mapping's further tables`;
  throw new RowtreeError({ code: "OPTION_CONFIG", cause, file: file.name });
}

export async function findStoredMapping(run: Run, inputs: Input[]): Promise<StoredMapping | undefined> {
  const [main] = inputs;
  if (!main || inputs.length > 1) return amongFiles(run, inputs);
  const format = await main.identify(run);
  let options: Record<string, unknown> | undefined;
  if (format === "zip") {
    const archive = (await main.archive(run))!;
    const [source] = archive.sources(archive.members.filter(isMappingFile), run.options.maxExpansion);
    options = source && (await fromFile(run, new Input(source, "bytes")));
  } else if (["xlsx", "ods", "xls"].includes(format)) {
    options = await fromSheet(run, main);
  }
  return options && { options, main };
}
