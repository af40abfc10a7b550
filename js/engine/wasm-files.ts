/** The modules of cmake/wasm.cmake. The URLs are spelled out, because bundlers look for just this form. */
export const wasmUrls = {
  /** Any conversion without a mapping. */
  wasm: (): URL => new URL("./rowtree.wasm", import.meta.url),
  /** A part of `wasm`: it reads CSV and objects, and writes CSV, JSON and objects. */
  tableWasm: (): URL => new URL("./rowtree-table.wasm", import.meta.url),
  /** A part of `wasm`: it reads CSV, objects and every format of sheet. */
  sheetsWasm: (): URL => new URL("./rowtree-sheets.wasm", import.meta.url),
  /** A part of `wasm`: it reads XML and JSON. */
  treesWasm: (): URL => new URL("./rowtree-trees.wasm", import.meta.url),
  validateWasm: (): URL => new URL("./rowtree-validate.wasm", import.meta.url),
  /** For the jobs that write XML by a schema or a mapping, from tables. */
  schemaWasm: (): URL => new URL("./rowtree-schema.wasm", import.meta.url),
  /** All of `schemaWasm`, for a mapping that reads XML, JSON or any further format. */
  transformWasm: (): URL => new URL("./rowtree-transform.wasm", import.meta.url),
};

export type WasmName = keyof typeof wasmUrls;

/** Their development server moves the library away from its files, and answers for those with its index page. */
export const VITE_ADVICE =
  'Vite 6 and 7 need optimizeDeps: { exclude: ["rowtree"], include: ["rowtree > picomatch/posix.js", "rowtree > content-disposition", "rowtree > file-type/core", "rowtree > @cantoo/pdf-lib"] } and worker: { format: "es" } in their config';
