import { runJob } from "../../engine/driver.js";
import { decodeJsonLines } from "../../engine/json-lines.js";
import { sequenceParts } from "../../engine/results.js";
import type { Run } from "../../engine/run.js";
import { Sequence, type SequenceParts } from "../../engine/sequence.js";
import type { Parsed } from "../../base/declare.js";
import { optionError, parseOptions } from "../../base/parse-options.js";
import { withDtdText } from "../xml-options.js";
import type { Input } from "../../io/sources/input.js";
import type { Source } from "../../io/sources/source.js";
import { type SplitXmlOptions, splitXmlOptions } from "./options.js";
import { Processor } from "./process.js";
import type { ProcessOptions, ProcessResult, XmlItem } from "./types.js";

type Options = Parsed<typeof splitXmlOptions>;

/** The nodes of a document. It is read by iterating or by `process`, once. */
export class XmlSequence extends Sequence<XmlItem> {
  readonly #runWith: (processor: Processor) => Promise<unknown>;

  constructor(parts: SequenceParts<XmlItem>, runWith: (processor: Processor) => Promise<unknown>) {
    super(parts);
    this.#runWith = runWith;
  }

  /** Calls `onProcess` for every item. A handler's failure is counted, and never stops the run. */
  async process(options: ProcessOptions): Promise<ProcessResult> {
    const processor = new Processor(options);
    return processor.result(this.#runWith(processor));
  }
}

function parseSplitOptions(given: SplitXmlOptions): Options {
  const options = parseOptions(splitXmlOptions, given);
  if (/[^\s,]/.test(String(options.nodePath ?? ""))) return options;
  throw optionError("`nodePath` is missing: name the elements to cut out, as in //order");
}

async function* jsonLines(run: Run, options: Options, input: Input): AsyncGenerator<Uint8Array, void> {
  yield* runJob(run, { name: "split-xml", options: await withDtdText(run, options), input });
}

/** Cuts the elements at `nodePath` out of a document of any size, each as XML that parses alone. */
export function splitXml(source: Source, options: SplitXmlOptions): XmlSequence {
  let processor: Processor | undefined;
  // Processing is part of the run, so that the report settles after the last handler.
  async function* batches(run: Run, parsed: Options, input: Input): AsyncGenerator<XmlItem[], void> {
    const elementIdentifier = processor?.options.elementIdentifier ?? parsed.elementIdentifier;
    const items = decodeJsonLines<XmlItem>(jsonLines(run, { ...parsed, elementIdentifier }, input));
    if (processor) await processor.handleAll(run, items);
    else yield* items;
  }
  const call = { source, format: "xml", options, parseOptions: () => parseSplitOptions(options) } as const;
  const parts = sequenceParts(call, { jsonLines, batches });
  return new XmlSequence(parts, async (chosen) => {
    const nothing = parts.batches();
    processor = chosen;
    return nothing.next();
  });
}
