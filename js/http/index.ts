import { readStream, readWhole } from "../sources/readings.js";
import { LazySource } from "../sources/source.js";

/** A URL as a Source. It is fetched when it is first read. */
export function fromUrl(url: string | URL, init: RequestInit = {}): LazySource {
  return new LazySource({
    async open(signal) {
      const response = await fetch(url, { signal, ...init });
      if (!response.ok) throw new Error(`the response has status ${response.status}`);
      return response.body ? readStream(response.body) : readWhole("");
    },
  });
}
