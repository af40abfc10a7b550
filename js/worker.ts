// "rowtree/worker": the functions of "rowtree", with their work done off the caller's thread.
import { storeAsFile } from "#storage";
import { init as initWasm, type InitOptions as WasmOptions } from "./engine/engine.js";
import { Sequence } from "./engine/sequence.js";
import type * as library from "./index.js";
import { XmlSequence } from "./functions/split/split-xml.js";
import { performTask } from "./functions/task/perform.js";
import { lendTable } from "./worker/lent-table.js";
import { useWorkers } from "./worker/pool.js";
import { RemoteResult } from "./worker/results.js";
import type { WorkerLike } from "./worker/thread.js";

export type * from "./index.js";
export { RowtreeError } from "./base/errors.js";
export { rejectsCsv } from "./engine/rejects.js";
export { fromUrl } from "./io/http/index.js";

export interface InitOptions extends WasmOptions {
  /** Makes a Worker whose script is "rowtree/worker-thread". It is called whenever another is needed. */
  worker?: () => WorkerLike;
}

/** Optional: supplies the wasm and the worker where a bundler does not, and loads the wasm now. */
export function init({ worker, ...wasm }: InitOptions = {}): Promise<void> {
  if (worker) useWorkers(worker);
  return initWasm(wasm);
}

export const csvToXml: typeof library.csvToXml = (source, options) =>
  new RemoteResult("csvToXml", source, options).conversion(".xml", "application/xml");

export const splitXml: typeof library.splitXml = (source, options) => {
  const result = new RemoteResult("splitXml", source, options);
  return new XmlSequence(result.sequenceParts(), (processor) => {
    const { elementIdentifier } = processor.options;
    const more = elementIdentifier === undefined ? {} : { elementIdentifier };
    return result.complete((run) => processor.handleAll(run, result.items(run, "batches", more)));
  });
};

export const xmlToCsv: typeof library.xmlToCsv = (source, options) =>
  new RemoteResult("xmlToCsv", source, options).conversion(".csv", "text/csv");

export const readCsv: typeof library.readCsv = (source, options) =>
  new Sequence(new RemoteResult("readCsv", source, options).sequenceParts());

export const parseCsvCell: typeof library.parseCsvCell = (table, options) =>
  new RemoteResult("parseCsvCell", table, options).value();

export const inspectCsv: typeof library.inspectCsv = (source, options) =>
  new RemoteResult("inspectCsv", source, options).value();

export const inspectXml: typeof library.inspectXml = (source, options) =>
  new RemoteResult("inspectXml", source, options).value();

export const inspectXsd: typeof library.inspectXsd = (schemas, options) =>
  new RemoteResult("inspectXsd", schemas, options).value();

export const generateXml: typeof library.generateXml = (table, options) =>
  new Sequence(new RemoteResult("generateXml", lendTable(table), options).sequenceParts());

export const suggestLinks: typeof library.suggestLinks = (table, options) =>
  new RemoteResult("suggestLinks", lendTable(table), options).value();

export const runTask: typeof library.runTask = (definition, context) =>
  performTask(definition, context, { convert: csvToXml, store: storeAsFile });
