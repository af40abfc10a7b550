// "rowtree/worker": the functions of "rowtree", with their work done off the caller's thread.
import { storeAsFile } from "#storage";
import { init as initWasm, type InitOptions as WasmOptions } from "./engine/engine.js";
import type * as library from "./index.js";
import { descriptors } from "./functions/descriptors.js";
import { splitXmlDescriptor, XmlSequence } from "./functions/split/split-xml.js";
import { performTask } from "./functions/task/perform.js";
import { useWorkers } from "./worker/pool.js";
import { RemoteResult } from "./worker/results.js";
import type { WorkerLike } from "./worker/thread.js";

export type * from "./index.js";
export { explain, RowtreeError } from "./base/errors.js";
export { FileNames } from "./base/file-names.js";
export { listRecipes } from "./base/recipes/index.js";
export { detectFormat } from "./functions/convert/detect-format.js";
export { findFiles } from "./functions/convert/find-files.js";
export { describeOptions, optionsOf } from "./functions/descriptors.js";
export { rejectsCsv } from "./engine/rejects.js";
export { transformStream } from "./engine/streams.js";
export { fromZip } from "./functions/zip/from-zip.js";
export { toZip } from "./functions/zip/to-zip.js";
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

const remote = Object.fromEntries(
  descriptors.map((descriptor) => [
    descriptor.name,
    (subject: unknown, options?: object) => new RemoteResult(descriptor, subject, options).result(),
  ]),
) as unknown as typeof library;

export const { convert, inspect, read } = remote;
export const { csvToXml, generateXml, suggestLinks } = remote;
export const { inspectCsv, parseCsvCell, readCsv } = remote;
export const { inspectXml, readXml, xmlToCsv, xmlToTables } = remote;
export const { inspectXsd, validateXml } = remote;
export const { writeCsv, writeXlsx, writeXml, xmlToXlsx } = remote;

export const splitXml: typeof library.splitXml = (source, options) => {
  const result = new RemoteResult(splitXmlDescriptor, source, options);
  return new XmlSequence(result.sequenceParts(), (processor) => {
    const { elementIdentifier } = processor.options;
    const more = elementIdentifier === undefined ? {} : { elementIdentifier };
    return result.complete((run) => processor.handleAll(run, result.items(run, "batches", more)));
  });
};

export const runTask: typeof library.runTask = (definition, context) =>
  performTask(definition, context, { convert: csvToXml, store: storeAsFile });
