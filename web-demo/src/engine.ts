// The wasm and the workers' script are part of the bundle, so nothing is fetched.
import schemaWasm from "rowtree/rowtree-schema.wasm";
import validateWasm from "rowtree/rowtree-validate.wasm";
import wasm from "rowtree/rowtree.wasm";
import workbookWasm from "rowtree/rowtree-workbook.wasm";
import { init } from "rowtree/worker";
import threadScript from "script:./thread/main.ts";
import { EXPORT_THREAD } from "./thread/messages.js";

const threadUrl = URL.createObjectURL(new Blob([threadScript], { type: "text/javascript" }));

export const modules = { wasm, schemaWasm, validateWasm, workbookWasm };

export function startEngine(): void {
  // A failure here is met again, and shown, by the first preview.
  init({ ...modules, worker: () => new Worker(threadUrl) }).catch(() => {});
}

export function startExportThread(): Worker {
  return new Worker(threadUrl, { name: EXPORT_THREAD });
}
