/** A module for each folder of cpp/jobs. The URLs are spelled out, because bundlers look for just this form. */
export const wasmUrls = {
  wasm: (): URL => new URL("./rowtree.wasm", import.meta.url),
  /** These two are smaller, and do a part of what `wasm` does: the jobs that read tables, and the plain ones on XML. */
  tableWasm: (): URL => new URL("./rowtree-table.wasm", import.meta.url),
  xmlWasm: (): URL => new URL("./rowtree-xml.wasm", import.meta.url),
  validateWasm: (): URL => new URL("./rowtree-validate.wasm", import.meta.url),
  /** For the jobs that write XML by a schema or a mapping. */
  schemaWasm: (): URL => new URL("./rowtree-schema.wasm", import.meta.url),
  /** For reading and writing xlsx, beside the module of the job itself. */
  workbookWasm: (): URL => new URL("./rowtree-workbook.wasm", import.meta.url),
};

export type WasmName = keyof typeof wasmUrls;
