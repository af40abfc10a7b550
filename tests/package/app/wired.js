// The entry for a bundler that follows neither the wasm's URL nor the worker's.
import schemaWasm from "rowtree/rowtree-schema.wasm";
import wasm from "rowtree/rowtree.wasm";
import { init } from "rowtree/worker";
import "./convert.js";

void init({
  wasm: new URL(wasm, import.meta.url),
  schemaWasm: new URL(schemaWasm, import.meta.url),
  worker: () => new Worker(new URL("thread.js", import.meta.url), { type: "module" }),
});
