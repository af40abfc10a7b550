// One response, from the request to the last byte of its body.
import { messageOf, type Remedy, RowtreeError } from "../../base/errors.js";
import { readStream, readWhole } from "../sources/readings.js";
import type { Reading } from "../sources/source.js";
import { nameInHeaders } from "./disposition.js";
import { type Fetch, fetchPrivately } from "./redirects.js";
import { holdsTheFile } from "./request.js";

/** fetch says only "fetch failed", and has the reason as its cause. Any of them may quote a URL. */
function describe(error: unknown): string {
  const { cause, code } = Object(error) as { cause?: unknown; code?: unknown };
  return cause ? describe(cause) : (messageOf(error) || String(code)).replace(/\b\w+:\/\/\S+/g, "the URL").trim();
}

/** Content-Length counts the bytes before fetch unpacks them. */
function sizeOf(headers: Headers): number | undefined {
  return headers.has("content-encoding") ? undefined : Number(headers.get("content-length")) || undefined;
}

export class Download {
  readonly #stopping = new AbortController();
  readonly #signals: AbortSignal[];
  readonly #stallTimeoutMs: number;
  readonly #file: string | undefined;
  #hasStalled = false;

  /** `file` is what errors call it. */
  constructor(file: string | undefined, stallTimeoutMs: number, signals: AbortSignal[]) {
    this.#file = file;
    this.#stallTimeoutMs = stallTimeoutMs;
    this.#signals = signals;
    for (const signal of signals) signal.addEventListener("abort", this.#stop);
    if (signals.some((signal) => signal.aborted)) this.#stop();
  }

  async open(url: URL, init: RequestInit, send: Fetch): Promise<Reading> {
    const request = fetchPrivately(send, url, { ...init, signal: this.#stopping.signal });
    const { status, headers, body } = await this.#watch(request, "the request failed");
    const isUnaskedPart = status === 206 && !new Headers(init.headers).has("range");
    if (!holdsTheFile(status) || isUnaskedPart)
      throw this.#failure("SOURCE_HTTP_STATUS", `the server answered with status ${status}`);
    const chunks = body ? readStream(body) : readWhole(new Uint8Array());
    return {
      name: nameInHeaders(headers),
      size: sizeOf(headers),
      contentType: headers.get("content-type") ?? undefined,
      isRepeatable: false,
      read: () => this.#watch(chunks.read(), "the download was interrupted"),
      close: this.#stop,
    };
  }

  readonly #stop = (): void => {
    for (const signal of this.#signals) signal.removeEventListener("abort", this.#stop);
    this.#stopping.abort();
  };

  /** The clock runs only while the server is waited for, so a slow reader is no stall. */
  async #watch<Value>(pending: Value | Promise<Value>, what: string): Promise<Value> {
    const timer = setTimeout(() => {
      this.#hasStalled = true;
      this.#stop();
    }, this.#stallTimeoutMs);
    try {
      return await pending;
    } catch (error) {
      if (error instanceof RowtreeError) throw this.#failure(error.code, error.toJSON().cause, error.remedies);
      if (!this.#hasStalled) throw this.#failure("SOURCE_HTTP_FAILED", `${what}: ${describe(error)}`);
      const remedies = [{ option: "stallTimeoutMs", effect: "waits longer" }];
      throw this.#failure("SOURCE_HTTP_STALLED", `the server sent nothing for ${this.#stallTimeoutMs} ms`, remedies);
    } finally {
      clearTimeout(timer);
    }
  }

  /** No other error lies behind it, because a logged one would show the whole URL. */
  #failure(code: string, cause: string, remedies?: readonly Remedy[]): RowtreeError {
    this.#stop();
    return new RowtreeError({ code, cause, remedies, file: this.#file });
  }
}
