import type { Conversion } from "../../engine/conversion.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import type { Job } from "../../engine/driver.js";
import { conversionOf } from "../../engine/results.js";
import type { Run } from "../../engine/run.js";
import type { Parsed } from "../../base/declare.js";
import { badOption } from "../../base/parse-options.js";
import type { Input } from "../../io/input/input.js";
import type { Source } from "../../io/sources/source.js";
import { type CsvToXmlOptions, csvToXmlOptions, layouts } from "./options.js";

type Options = Parsed<typeof csvToXmlOptions>;

export function optionsOfOtherLayouts(layout: string): string[] {
  const own = Object.entries(layouts).find(([name]) => name === layout)?.[1].options ?? {};
  return Object.values(layouts).flatMap(({ options }) => Object.keys(options).filter((name) => !(name in own)));
}

async function warnOfOtherLayouts(run: Run, options: Options): Promise<void> {
  const own = layouts[options.layout].options;
  for (const [name, value] of Object.entries(options)) {
    const [otherName, other] = Object.entries(layouts).find(([, layout]) => name in layout.options) ?? [];
    if (name in own || !other || value === undefined || value === other.options[name]?.default) continue;
    const remedies = [{ option: "layout", value: otherName, effect: "uses it" }];
    await run.log({
      level: "warning",
      code: "OPTION_UNUSED",
      subject: name,
      cause: "has no effect in this layout",
      remedies,
    });
  }
}

export async function jobFor(run: Run, options: Options, input: Input): Promise<Job> {
  await warnOfOtherLayouts(run, options);
  const layout = layouts[options.layout];
  return {
    name: layout.job,
    wasm: layout.wasm,
    takesMany: layout.takesManyFiles === true,
    options,
    ...(await layout.prepare?.(run, options, input)),
  };
}

export const csvToXmlDescriptor: FunctionDescriptor<typeof csvToXmlOptions> = {
  name: "csvToXml",
  call: csvToXml,
  options: csvToXmlOptions,
  idleOptions: ({ layout = "cells" }) => optionsOfOtherLayouts(layout),
  reads: "csv",
  takesMany: true,
  result: "xml",
  command: {
    summary: "Convert one or more CSV files to one XML document.",
    examples: [
      "products.csv -o products.xml",
      "products.csv --layout records --indent",
      "payments.csv --layout mapped --schemas payments.xsd --config mapping.json",
    ],
  },
};

/** CSV as one XML document. An array of sources gives one document of them all, in which a bad file stops no other. */
export function csvToXml(source: Source | readonly Source[], given?: CsvToXmlOptions): Conversion {
  return conversionOf(csvToXmlDescriptor, source, given, async function* ({ run, options, inputs, isMany, runJob }) {
    const job = await jobFor(run, options, inputs[0]!);
    if (!isMany || layouts[options.layout].takesManyFiles) yield* runJob(job);
    else if (inputs.length === 1) yield* runJob({ input: inputs[0], ...job, files: undefined });
    else throw badOption("layout", `"${options.layout}" takes one file, not ${inputs.length}`);
  });
}
