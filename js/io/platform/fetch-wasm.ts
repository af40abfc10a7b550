export async function fetchWasm(url: string | URL): Promise<BufferSource> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${String(url)} gave status ${response.status}`);
  return response.arrayBuffer();
}
