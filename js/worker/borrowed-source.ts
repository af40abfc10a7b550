// A worker's half of a source that stays on the caller's thread. lent-sources.ts is the other.
import { LazySource, type Reading } from "../io/sources/source.js";
import type { Link } from "./link.js";
import type { CallerSide, Stub, WorkerSide } from "./protocol.js";

type ToCaller = Link<WorkerSide, CallerSide>;

async function open(link: ToCaller, source: number): Promise<Reading> {
  const { reading: id, state } = await link.ask("open", source);
  let { version } = state;
  let lent: Uint8Array<ArrayBuffer> | undefined;
  // The caller's thread reads one chunk ahead, while this one converts.
  let ahead: ReturnType<CallerSide["read"]> | undefined;
  const reading: Reading = {
    ...state,
    version: version === undefined ? undefined : () => version as string,
    close: () => link.ask("close", id),
    readAt: state.hasRanges ? (offset, length) => link.ask("readAt", source, offset, length) : undefined,
    async read() {
      const answer = await (ahead ?? link.ask("read", id));
      if (answer.chunk) ahead = link.ask("read", id, lent?.buffer);
      reading.text = answer.state.text;
      version = answer.state.version ?? version;
      lent = answer.chunk;
      return lent;
    },
  };
  return reading;
}

export function borrowSource(link: ToCaller, { id, name, origin, size }: Stub & { kind: "source" }): LazySource {
  return new LazySource({ name, origin, size: () => size, open: () => open(link, id) });
}

export async function* borrowTable(link: ToCaller): AsyncGenerator<unknown, void> {
  for (let items = await link.ask("take"); items.length > 0; items = await link.ask("take")) yield* items;
}
