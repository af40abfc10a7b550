import { commonOptions } from "../../base/common-options.js";
import { type Given, option, wholeNumber } from "../../base/declare.js";
import { explain, type Message, type Place, type Remedy, RowtreeError, withPlace } from "../../base/errors.js";
import type { Report } from "../../base/report.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { decodeJsonLines } from "../../engine/json-lines.js";
import { type Call, computeValue } from "../../engine/results.js";
import type { Source } from "../../io/sources/source.js";
import { withDtdText, xmlOptions } from "../xml-options.js";
import { readSchemas, schemaOptions } from "./schemas.js";
import * as v from "valibot";

const { maxColumns: _maxColumns, onRejected: _onRejected, ...runOptions } = commonOptions;

export const validateXmlOptions = {
  ...schemaOptions,
  root: option(v.string(), "The only root element to allow. By default any global element."),
  maxErrors: option(wholeNumber(1, 1_000_000), "The most errors to report for a file. Reading stops after them.", 100),
  dtd: xmlOptions.dtd,
  ...runOptions,
};

export type ValidateXmlOptions = Given<typeof validateXmlOptions>;

export interface ValidationError extends Place {
  file: string;
  /** Below the root, with a position on what may repeat: `Ntry[2]/Amt/@Ccy`. Empty for the root. */
  path: string;
  /** The text at fault, if a text is; its first 1,000 bytes at most. */
  value?: string;
  code: string;
  /** The path, the cause and any remedies. */
  message: string;
  cause: string;
  remedies: readonly Remedy[];
}

export interface FileValidation {
  file: string;
  valid: boolean;
  /** False if a part of the schema could not be applied, about which `valid` then says nothing. */
  complete: boolean;
  /** In the order of their places. */
  errors: ValidationError[];
  /** There are more than `maxErrors`. */
  truncated: boolean;
}

export interface Validation extends Omit<FileValidation, "file"> {
  /** Each source's own verdict. The other members sum them up. */
  files: FileValidation[];
  /** What keeps the check from being `complete`. */
  unchecked: string[];
  report: Report;
}

type Fault = Message & Place & { code: string; path?: string; value?: string };
type Verdict = { errors: Fault[]; truncated: boolean; complete: boolean };

function errorOf(file: string, fault: Fault): ValidationError {
  const { line, column, path = "", value, code } = fault;
  // A fault in a schema, which only this file met, has its own place.
  const isOwn = fault.file === undefined || fault.file === file;
  const cause = isOwn ? fault.cause : withPlace(fault, fault.cause);
  const remedies = (fault.remedies ?? []).filter((remedy) => remedy.option in validateXmlOptions);
  const message = `${path && `${path}: `}${explain({ cause, remedies })}`;
  return {
    file,
    ...(isOwn && { line, column }),
    path,
    ...(value !== undefined && { value }),
    code,
    message,
    cause,
    remedies,
  };
}

function validationOf(file: string, { errors, truncated, complete }: Verdict): FileValidation {
  const byPlace = (a: Place, b: Place): number => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
  return {
    file,
    valid: errors.length === 0,
    complete,
    errors: errors.map((fault) => errorOf(file, fault)).sort(byPlace),
    truncated,
  };
}

async function validate({ run, runJob }: Call<typeof validateXmlOptions>): Promise<Omit<Validation, "report">> {
  // A file that cannot be checked gets that as its verdict.
  run.expectedLosses = ["FILE_FAILED"];
  const verdicts: Verdict[] = [];
  let notices: Fault[] = [];
  try {
    for await (const batch of decodeJsonLines<Verdict | Fault[]>(runJob())) {
      for (const line of batch) {
        if (Array.isArray(line)) notices = line;
        else verdicts.push(line);
      }
    }
  } catch (error) {
    // Bytes that are no text make a document ill-formed, whether the core or a decoder met them.
    const [only] = run.files;
    const isIllFormed = error instanceof RowtreeError && error.code === "SOURCE_ENCODING" && error.file === only?.name;
    if (!isIllFormed || only?.error !== error) throw error;
  }
  const next = verdicts.values();
  const files = run.files.map(({ name, error }) =>
    validationOf(
      name,
      error instanceof RowtreeError
        ? { errors: [error.toJSON()], truncated: false, complete: false }
        : next.next().value!,
    ),
  );
  return {
    valid: files.every((file) => file.valid),
    complete: files.every((file) => file.complete),
    errors: files.flatMap((file) => file.errors),
    truncated: files.some((file) => file.truncated),
    files,
    unchecked: notices.map((notice) => withPlace(notice, notice.cause)),
  };
}

export const validateXmlDescriptor: FunctionDescriptor<typeof validateXmlOptions> = {
  name: "validateXml",
  call: validateXml,
  options: validateXmlOptions,
  reads: "xml",
  takesMany: true,
  job: "validate-xml",
  wasm: "validateWasm",
  prepare: async (run, options) => ({
    ...(await withDtdText(run, options)),
    schemas: await readSchemas(run, options.schemas),
  }),
  result: "value",
  command: {
    name: "validate",
    summary: "Check XML files against an XSD schema, and say what is wrong. Exits with 1 if any is invalid.",
    examples: ["payments.xml --schemas pain.001.001.09.xsd", "invoices/*.xml --schemas UBL-Invoice-2.1.xsd --json"],
  },
};

/** Checks one document, or each of several, against XSD 1.0 schemas. An invalid document is a result, not a failure. */
export async function validateXml(
  source: Source | readonly Source[],
  options: ValidateXmlOptions,
): Promise<Validation> {
  const { value, report } = await computeValue(validateXmlDescriptor, source, options, validate);
  return { ...value, report };
}
