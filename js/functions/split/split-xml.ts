import { decodeJsonLines } from "../../engine/json-lines.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { type Call, sequenceParts } from "../../engine/results.js";
import { Sequence, type SequenceParts } from "../../engine/sequence.js";
import { badOption } from "../../base/parse-options.js";
import { withDtdText } from "../xml-options.js";
import type { Source } from "../../io/sources/source.js";
import { type SplitXmlOptions, splitXmlOptions } from "./options.js";
import { Processor } from "./process.js";
import type { ProcessOptions, ProcessResult, XmlItem } from "./types.js";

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

export const splitXmlDescriptor: FunctionDescriptor<typeof splitXmlOptions> = {
  name: "splitXml",
  call: splitXml,
  options: splitXmlOptions,
  reads: "xml",
  job: "split-xml",
  prepare(run, options) {
    if (/[^\s,]/.test(String(options.nodePath ?? ""))) return withDtdText(run, options);
    throw badOption("nodePath", "is missing: name the elements to cut out, as in //order");
  },
  result: "sequence",
  command: {
    summary: "Cut the elements at a path out of an XML file, as JSON Lines.",
    examples: [
      "feed.xml --node-path //product",
      "feed.xml --node-path /shop/products/product --context-paths /shop/info --ignore-paths //tags -o products.jsonl",
    ],
  },
};

/** Cuts the elements at `nodePath` out of a document of any size, each as XML that parses alone. */
export function splitXml(source: Source, options: SplitXmlOptions): XmlSequence {
  let processor: Processor | undefined;
  // Processing is part of the run, so that the report settles after the last handler.
  async function* batches(call: Call<typeof splitXmlOptions>): AsyncGenerator<XmlItem[], void> {
    const elementIdentifier = processor?.options.elementIdentifier ?? call.options.elementIdentifier;
    const prepared = await splitXmlDescriptor.prepare?.(call.run, { ...call.options, elementIdentifier });
    const items = decodeJsonLines<XmlItem>(call.runJob({ options: prepared }));
    if (processor) await processor.handleAll(call.run, items);
    else yield* items;
  }
  const parts = sequenceParts(splitXmlDescriptor, source, options, { batches });
  return new XmlSequence(parts, async (chosen) => {
    const nothing = parts.batches();
    processor = chosen;
    return nothing.next();
  });
}
