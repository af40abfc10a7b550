// Writes one temporary file. Only a worker gets a sync handle, which is several times as fast as a writable stream.
import { openFolder } from "./temporary.js";

declare const self: DedicatedWorkerGlobalScope;

export type DiskRequest =
  | { kind: "open"; folder: string; name: string }
  | { kind: "write"; buffer: ArrayBuffer; length: number }
  | { kind: "close" };

/** Each request gets one, in their order. A write gives its buffer back. */
export interface DiskReply {
  buffer?: ArrayBuffer;
  failure?: { name: string; message: string };
}

let file: FileSystemSyncAccessHandle | undefined;
let size = 0;

async function perform(request: DiskRequest): Promise<DiskReply> {
  if (request.kind === "write") {
    const written = file!.write(new Uint8Array(request.buffer, 0, request.length), { at: size });
    if (written !== request.length) throw new DOMException("the disk took only a part", "QuotaExceededError");
    size += written;
    return { buffer: request.buffer };
  }
  if (request.kind === "open") {
    const handle = await (await openFolder(request.folder)).getFileHandle(request.name, { create: true });
    file = await handle.createSyncAccessHandle();
  }
  // Before Chrome 108 these two gave promises.
  await Promise.resolve(request.kind === "open" ? file!.truncate(0) : file!.close());
  return {};
}

self.addEventListener("message", ({ data }: MessageEvent<DiskRequest>) => {
  perform(data).then(
    (reply) => self.postMessage(reply, reply.buffer ? [reply.buffer] : []),
    ({ name, message }: Error) => self.postMessage({ failure: { name, message } } satisfies DiskReply, []),
  );
});
