import type { Parsed } from "../../base/declare.js";
import { badOption } from "../../base/parse-options.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { type Call, sequenceParts } from "../../engine/results.js";
import { Sequence } from "../../engine/sequence.js";
import type { Source } from "../../io/sources/source.js";
import { decodeFrames } from "../table/frames.js";
import { type StandardSchema, toJsonLines, validated, withPlaces } from "../validate.js";
import { withDtdText } from "../xml-options.js";
import { decodeObjects } from "./objects.js";
import { type ReadXmlOptions, readXmlOptions } from "./options.js";
import type { XmlObject } from "./types.js";

type Entries = typeof readXmlOptions;

/** Each of these is about columns. */
const FLATTENING = [
  "columns",
  "pivot",
  "explode",
  "contextPaths",
  "computed",
  "filter",
  "optionalColumns",
  "requiredColumns",
] as const;

function isFlat(options: Parsed<Entries>): boolean {
  return (
    options.repeated === "columns" ||
    options.nested === "rows" ||
    FLATTENING.some((name) => options[name] !== undefined)
  );
}

export const readXmlDescriptor: FunctionDescriptor<Entries> = {
  name: "readXml",
  call: readXml,
  options: readXmlOptions,
  reads: "xml",
  takesMany: true,
  job: "read-xml",
  prepare(run, options) {
    if (options.arrays && isFlat(options)) throw badOption("arrays", "is for nested objects, and these are flat");
    const { validate: _validate, ...forCore } = options;
    return withDtdText(run, forCore);
  },
  result: "sequence",
  command: {
    summary: "Read the records of XML documents as objects, and print them as JSON Lines.",
    examples: ["orders.xml --node-path //order", "feed.xml --columns @id,name,price --types detect -o feed.jsonl"],
  },
};

function batches({ run, options, runJob }: Call<Entries>): AsyncIterable<unknown[]> {
  const { validate, onInvalidRow } = options;
  const records = isFlat(options)
    ? decodeFrames(runJob({ name: validate ? "read-xml-with-places" : "read-xml-frames" }))
    : decodeObjects(runJob({ name: validate ? "read-xml-nested-with-places" : "read-xml-nested", wasm: "xmlWasm" }));
  return validate ? validated(run, { validate, onInvalidRow }, withPlaces<XmlObject>(records)) : records;
}

function jsonLines(call: Call<Entries>): AsyncIterable<Uint8Array> {
  return isFlat(call.options) && !call.options.validate ? call.runJob() : toJsonLines(batches(call));
}

/** The records of XML documents, as `validate` gives them. */
export function readXml<Output>(
  source: Source | readonly Source[],
  options: Omit<ReadXmlOptions, "validate"> & { validate: StandardSchema<Output> },
): Sequence<Output>;
/** The records as nested objects or, with `columns`, flat ones. `Item` is the caller's word, and is not checked. */
export function readXml<Item = XmlObject>(source: Source | readonly Source[], options?: ReadXmlOptions): Sequence<Item>;
export function readXml(source: Source | readonly Source[], options?: ReadXmlOptions): Sequence<unknown> {
  return new Sequence(sequenceParts(readXmlDescriptor, source, options, { batches, jsonLines }));
}
