/** The modules of cmake/wasm.cmake. The URLs are spelled out, because bundlers look for just this form. */
export const wasmUrls = {
  /** It holds every job and format. Each of the others is a part of it. */
  wasm: (): URL => new URL("./rowtree.wasm", import.meta.url),
  /** It reads CSV as objects, without formulas. */
  tableWasm: (): URL => new URL("./rowtree-table.wasm", import.meta.url),
  /** It converts CSV, objects and every format of sheet. */
  sheetsWasm: (): URL => new URL("./rowtree-sheets.wasm", import.meta.url),
  /** It converts XML and JSON to tables. */
  treesWasm: (): URL => new URL("./rowtree-trees.wasm", import.meta.url),
  /** It splits and inspects XML and JSON, and converts them without making rows. */
  nodesWasm: (): URL => new URL("./rowtree-nodes.wasm", import.meta.url),
  /** It inspects XSDs, and writes XML by a mapping from tables. */
  schemaWasm: (): URL => new URL("./rowtree-schema.wasm", import.meta.url),
  /** It writes XML by a mapping from XML or JSON. */
  transformWasm: (): URL => new URL("./rowtree-transform.wasm", import.meta.url),
  validateWasm: (): URL => new URL("./rowtree-validate.wasm", import.meta.url),
};

export type WasmName = keyof typeof wasmUrls;

/** Their development server moves the library away from its files, and answers for those with its index page. */
export const VITE_ADVICE =
  'Vite 6 and 7 need optimizeDeps: { exclude: ["rowtree"], include: ["rowtree > picomatch/posix.js", "rowtree > content-disposition", "rowtree > file-type/core", "rowtree > @cantoo/pdf-lib"] } and worker: { format: "es" } in their config';
