import { commonOptions } from "../../base/common-options.js";
import { type Given, isPlainObject, option, type Parsed, wholeNumber } from "../../base/declare.js";
import { explain, type Message, type Place, type Remedy, RowtreeError, withPlace } from "../../base/errors.js";
import { badOption } from "../../base/parse-options.js";
import type { Report } from "../../base/report.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { decodeJsonLines } from "../../engine/json-lines.js";
import { type Call, computeValue } from "../../engine/results.js";
import type { Run } from "../../engine/run.js";
import type { Source } from "../../io/sources/source.js";
import { withDtdText, xmlOptions } from "../xml-options.js";
import { readFiles, readSchemas, schemaOptions } from "./schemas.js";
import * as v from "valibot";

const { maxColumns: _maxColumns, onRejected: _onRejected, ...runOptions } = commonOptions;

/** Schematron: one file, or several by relative path. */
export type Rules = Source | Record<string, Source>;

export const validateXmlOptions = {
  ...schemaOptions,
  root: option(v.string(), "The only root element to allow. By default any global element."),
  rules: option(
    v.custom<Rules>(() => true),
    "Business rules in ISO Schematron, such as EN 16931. Every file that no other includes is run.",
  ),
  phase: option(v.string(), "The phase of the rules to run, or #ALL. By default their defaultPhase, or else all."),
  maxErrors: option(
    wholeNumber(1, 1_000_000),
    "The maximum number of errors to report for a file. Checking stops after them.",
    100,
  ),
  maxRuleSteps: option(
    wholeNumber(1, Number.MAX_SAFE_INTEGER),
    "The maximum work that rules may do on a file. By default 100 million steps, and 1,000 more for each node.",
  ),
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
  /** The id of the business rule, if it has one. */
  rule?: string;
  /** That rule's `flag` or `role`, such as "fatal". */
  flag?: string;
  /** The path, the cause and any remedies. */
  message: string;
  cause: string;
  remedies: readonly Remedy[];
}

export interface FileValidation {
  file: string;
  valid: boolean;
  /** False if a part of the schema, or the rules, could not be applied, about which `valid` then says nothing. */
  complete: boolean;
  /** In the order of their places. */
  errors: ValidationError[];
  /** There are more than `maxErrors`. */
  truncated: boolean;
  /** From business rules that only warn or inform. They leave the file valid. */
  warnings: ValidationError[];
  /** How many more warnings there are than `maxErrors`. */
  warningsOmitted: number;
}

export interface Validation extends Omit<FileValidation, "file"> {
  /** Each source's own verdict. The other properties sum them up. */
  files: FileValidation[];
  /** What the files were checked against. */
  checked: ("xsd" | "rules")[];
  /** What keeps the check from being `complete`. */
  unchecked: string[];
  report: Report;
}

type Fault = Message & Place & { code: string; path?: string; value?: string; rule?: string; flag?: string };
type Verdict = { errors: Fault[]; truncated: boolean; complete: boolean; warnings?: Fault[]; warningsOmitted?: number };

/** Many rules begin their message with their id. For the others it is put there. */
export function withRule(rule: string | undefined, text: string): string {
  return rule === undefined || text.includes(rule) ? text : `[${rule}] ${text}`;
}

export const isNotApplied = ({ code }: ValidationError): boolean => code === "RULES_NOT_APPLIED";

function errorOf(file: string, fault: Fault): ValidationError {
  const { line, column, path = "", value, code, rule, flag } = fault;
  // A fault in a schema, which only this file met, has its own place.
  const isOwn = fault.file === undefined || fault.file === file;
  const cause = isOwn ? fault.cause : withPlace(fault, fault.cause);
  const remedies = (fault.remedies ?? []).filter((remedy) => remedy.option in validateXmlOptions);
  const message = `${path && `${path}: `}${withRule(rule, explain({ cause, remedies }))}`;
  return {
    file,
    ...(isOwn && { line, column }),
    path,
    ...(value !== undefined && { value }),
    code,
    ...(rule !== undefined && { rule }),
    ...(flag !== undefined && { flag }),
    message,
    cause,
    remedies,
  };
}

function validationOf(file: string, verdict: Verdict): FileValidation {
  const { errors, truncated, complete, warnings = [], warningsOmitted = 0 } = verdict;
  const byPlace = (a: Place, b: Place): number => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
  return {
    file,
    valid: errors.length === 0,
    complete,
    errors: errors.map((fault) => errorOf(file, fault)).sort(byPlace),
    truncated,
    warnings: warnings.map((fault) => errorOf(file, fault)).sort(byPlace),
    warningsOmitted,
  };
}

async function validate({
  run,
  runJob,
  options,
}: Call<typeof validateXmlOptions>): Promise<Omit<Validation, "report">> {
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
    warnings: files.flatMap((file) => file.warnings),
    warningsOmitted: files.reduce((sum, file) => sum + file.warningsOmitted, 0),
    files,
    checked: (["xsd", "rules"] as const).filter(
      (kind) => (kind === "xsd" ? options.schemas : options.rules) !== undefined,
    ),
    unchecked: [...notices, ...files.flatMap((file) => file.warnings.filter(isNotApplied))].map((notice) =>
      withPlace(notice, notice.cause),
    ),
  };
}

async function prepare(run: Run, options: Parsed<typeof validateXmlOptions>): Promise<object> {
  const { schemas, rules } = options;
  if (schemas === undefined && rules === undefined) {
    throw badOption("schemas", "must name at least one XSD file, unless there are rules to check");
  }
  const idle = [
    ...(schemas === undefined ? (["mainSchema", "root"] as const) : []),
    ...(rules === undefined ? (["phase"] as const) : []),
  ].find((name) => options[name] !== undefined);
  if (idle) throw badOption(idle, `has no effect without ${idle === "phase" ? "rules" : "schemas"}`);
  const ruleFiles = (isPlainObject(rules) ? rules : { "rules.sch": rules }) as Record<string, Source>;
  return {
    ...(await withDtdText(run, options)),
    schemas: schemas && (await readSchemas(run, schemas)),
    rules: rules === undefined ? undefined : await readFiles(run, ruleFiles),
  };
}

export const validateXmlDescriptor: FunctionDescriptor<typeof validateXmlOptions> = {
  name: "validateXml",
  call: validateXml,
  options: validateXmlOptions,
  reads: "xml",
  takesMany: true,
  job: "validate-xml",
  prepare,
  result: "value",
  command: {
    name: "validate",
    summary:
      "Check XML files against an XSD or Schematron rules, and say what is wrong. Exits with 1 if any is invalid.",
    examples: [
      "payments.xml --schemas pain.001.001.09.xsd",
      "invoices/*.xml --schemas UBL-Invoice-2.1.xsd --json",
      "invoice.xml --rules EN16931-UBL-validation.sch --rules PEPPOL-EN16931-UBL.sch",
    ],
  },
};

/** Checks one document, or each of several, against XSD schemas and Schematron rules. An invalid one is a result. */
export async function validateXml(
  source: Source | readonly Source[],
  options: ValidateXmlOptions,
): Promise<Validation> {
  const { value, report } = await computeValue(validateXmlDescriptor, source, options, validate);
  return { ...value, report };
}
