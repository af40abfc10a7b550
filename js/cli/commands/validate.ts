import { relative } from "node:path";
import { counted } from "../../base/report.js";
import { validateXmlOptions } from "../../functions/xsd/validate-xml.js";
import { explain, type FileValidation, type Source, type Validation, validateXml } from "../../index.js";
import { adaptSource } from "../../io/adapt.js";
import type { Call, Command } from "../command.js";
import { asFlag } from "../flags.js";
import { asJson } from "../json.js";
import { printable } from "../terminal.js";

function verdictOf({ valid, complete, errors, truncated }: FileValidation, unchecked: number): string {
  if (truncated) return `invalid, with more than ${counted(errors.length, "error")}; --max-errors shows more`;
  if (!valid) return `invalid, with ${counted(errors.length, "error")}`;
  return complete ? "valid" : `no errors found, but ${counted(unchecked, "part")} of the schema not checked`;
}

/** A source's name lacks its folder, without which an editor cannot open it, nor a reader tell two apart. */
function withPaths(validation: Validation, sources: Source[]): Validation {
  // A zip stands for all its members.
  if (sources.length !== validation.files.length) return validation;
  const files = validation.files.map((verdict, at) => {
    const { name, path } = adaptSource(sources[at]);
    const file = path !== undefined && name === verdict.file ? relative(".", path) : verdict.file;
    return { ...verdict, file, errors: verdict.errors.map((error) => ({ ...error, file })) };
  });
  return { ...validation, files, errors: files.flatMap(({ errors }) => errors) };
}

/** Each error begins as a compiler's does, so that editors can jump to it. */
function* linesOf({ files, unchecked, report }: Validation): Generator<string> {
  for (const [at, file] of files.entries()) {
    const lines = file.errors.map((error) => {
      const place = [error.file, error.line, error.column].filter(Boolean).join(":");
      const text = explain(error, (remedy) => asFlag(remedy, validateXmlOptions));
      return [place, error.path, text].filter(Boolean).join(": ");
    });
    const wasRead = report.files[at]?.status === "done";
    lines.push(`${file.file}: ${wasRead ? verdictOf(file, unchecked.length) : "could not be checked"}`);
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
