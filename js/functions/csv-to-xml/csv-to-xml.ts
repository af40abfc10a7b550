import { Conversion } from "../../engine/conversion.js";
import { type Job, runJob } from "../../engine/driver.js";
import { conversionOf } from "../../engine/results.js";
import type { Run } from "../../engine/run.js";
import { Work } from "../../engine/work.js";
import type { Parsed } from "../../base/declare.js";
import { optionError, parseOptions } from "../../base/parse-options.js";
import { Input } from "../../io/sources/input.js";
import type { Source } from "../../io/sources/source.js";
import { type CsvToXmlOptions, csvToXmlOptions, layouts } from "./options.js";

type Options = Parsed<typeof csvToXmlOptions>;

const MEDIA_TYPE = "application/xml";

async function warnOfOtherLayouts(run: Run, options: Options): Promise<void> {
  const own = layouts[options.layout].options;
  for (const [name, value] of Object.entries(options)) {
    const [otherName, other] = Object.entries(layouts).find(([, layout]) => name in layout.options) ?? [];
    if (name in own || !other || value === undefined || value === other.options[name]?.default) continue;
    const message = `\`${name}\` has no effect here; it needs \`layout\` "${otherName}"`;
    await run.log({ level: "warning", code: "OPTION_UNUSED", message });
  }
}

async function jobFor(run: Run, options: Options): Promise<Job> {
  await warnOfOtherLayouts(run, options);
  const layout = layouts[options.layout];
  return { name: layout.job, wasm: layout.wasm, options: (await layout.prepare?.(run, options)) ?? options };
}

/** CSV as one XML document. An array of sources gives one document of them all, in which a bad file stops no other. */
export function csvToXml(source: Source | readonly Source[], given?: CsvToXmlOptions): Conversion {
  const parse = (): Options => parseOptions(csvToXmlOptions, given);
  if (!Array.isArray(source)) {
    return conversionOf(
      { source: source as Source, format: "csv", options: given, parseOptions: parse },
      {
        extension: ".xml",
        mediaType: MEDIA_TYPE,
        async *produce(run, options, input) {
          yield* runJob(run, { ...(await jobFor(run, options)), input });
        },
      },
    );
  }
  const inputs = source.map((each: Source) => new Input(each, "csv"));
  const work = new Work(parse, () => Promise.all(inputs.map((input) => input.close())));
  return new Conversion({
    report: work.report,
    mediaType: MEDIA_TYPE,
    fileName: () => given?.fileName ?? "file.xml",
    inputPaths: inputs.flatMap((input) => input.path ?? []),
    start: () =>
      work.start(async function* (run, options) {
        const job = await jobFor(run, options);
        if (layouts[options.layout].takesManyFiles) yield* runJob(run, { ...job, files: inputs });
        else if (inputs.length === 1) yield* runJob(run, { ...job, input: inputs[0] });
        else throw optionError(`\`layout\` "${options.layout}" takes one file, not ${inputs.length}`);
      }),
  });
}
