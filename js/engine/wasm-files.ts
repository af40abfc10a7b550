/** Spelled out, because bundlers look for just this form. */
export const wasmUrls = {
  wasm: (): URL => new URL("./rowtree.wasm", import.meta.url),
  schemaWasm: (): URL => new URL("./rowtree-schema.wasm", import.meta.url),
};

export async function fetchWasm(url: string | URL): Promise<BufferSource> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${String(url)} gave status ${response.status}`);
  return response.arrayBuffer();
}
