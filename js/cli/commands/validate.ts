import { relative } from "node:path";
import { counted } from "../../base/report.js";
import { isNotApplied, validateXmlOptions, withRule } from "../../functions/xsd/validate-xml.js";
import {
  explain,
  type FileValidation,
  type Source,
  type Validation,
  type ValidationError,
  validateXml,
} from "../../index.js";
import { adaptSource } from "../../io/adapt.js";
import type { Call, Command } from "../command.js";
import { asFlag } from "../flags.js";
import { asJson } from "../json.js";
import { printable } from "../terminal.js";

function verdictOf(file: FileValidation, { checked, unchecked }: Validation): string {
  const { valid, complete, errors, truncated, warnings, warningsOmitted } = file;
  const omitted = warningsOmitted === 0 ? "" : ` (--max-errors shows the last ${warningsOmitted})`;
  const warned = warnings.length === 0 ? "" : `${counted(warnings.length + warningsOmitted, "warning")}${omitted}`;
  if (truncated) return `invalid, with more than ${counted(errors.length, "error")}; --max-errors shows more`;
  if (!valid) return `invalid, with ${counted(errors.length, "error")}${warned && ` and ${warned}`}`;
  if (warnings.some(isNotApplied)) return "no errors found, but the rules are for another kind of document";
  const withWarnings = warned && `, with ${warned}`;
  if (!complete)
    return `no errors found${withWarnings}, but ${counted(unchecked.length, "part")} of the schema not checked`;
  if (!checked.includes("rules")) return "valid: fits the XSD; no business rules were checked";
  return `valid${withWarnings}: ${checked.includes("xsd") ? "fits the XSD and the business rules" : "fits the business rules; no XSD was checked"}`;
}

/** A source's name lacks its folder, without which an editor cannot open it, nor a reader tell two apart. */
function withPaths(validation: Validation, sources: Source[]): Validation {
  // A zip stands for all its members.
  if (sources.length !== validation.files.length) return validation;
  const files = validation.files.map((verdict, at) => {
    const { name, path } = adaptSource(sources[at]);
    const file = path !== undefined && name === verdict.file ? relative(".", path) : verdict.file;
    const moved = (findings: ValidationError[]) => findings.map((finding) => ({ ...finding, file }));
    return { ...verdict, file, errors: moved(verdict.errors), warnings: moved(verdict.warnings) };
  });
  return {
    ...validation,
    files,
    errors: files.flatMap(({ errors }) => errors),
    warnings: files.flatMap(({ warnings }) => warnings),
  };
}

/** It begins as a compiler's does, so that editors can jump to it. */
function lineOf(finding: ValidationError, level?: string): string {
  const place = [finding.file, finding.line, finding.column].filter(Boolean).join(":");
  const text = explain(finding, (remedy) => asFlag(remedy, validateXmlOptions));
  return [place, level, finding.path, withRule(finding.rule, text)].filter(Boolean).join(": ");
}

function* linesOf(validation: Validation): Generator<string> {
  for (const [at, file] of validation.files.entries()) {
    const wasRead = validation.report.files[at]?.status === "done";
    const lines = [
      ...file.errors.map((error) => lineOf(error)),
      ...file.warnings.map((warning) => lineOf(warning, "warning")),
      `${file.file}: ${wasRead ? verdictOf(file, validation) : "could not be checked"}`,
    ];
    yield `${lines.map(printable).join("\n")}\n`;
  }
}

export const validateCommand: Partial<Command> = {
  flags: [{ usage: "--json", help: "Print the result as JSON." }],
  async run({ sources, options, flags, write, track }: Call) {
    const validation = withPaths(await validateXml(sources.length > 1 ? sources : sources[0], options), sources);
    const { report, ...result } = validation;
    track(Promise.resolve(report));
    await write(flags.json ? asJson(result) : linesOf(validation));
    if (!validation.valid) return "failed";
    return validation.complete ? undefined : "partial";
  },
};
