// Emscripten's JavaScript for the wasm, which the build supplies as "#glue".
import type { Core, Host } from "./wasm.js";

export default function createCore(settings: {
  host: Host;
  locateFile(name: string): string;
  instantiateWasm(imports: WebAssembly.Imports, ready: (instance: WebAssembly.Instance) => void): void;
}): Promise<Core>;
