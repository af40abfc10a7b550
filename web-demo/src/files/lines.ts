// Finds the lines around an error, anywhere in a file of any size.
import type { InputFile } from "./input-file.js";
import { decoderFor, readerOf } from "./start.js";

export interface Line {
  number: number;
  characters: string[];
  /** The index of the character at fault. */
  marked?: number;
}

const AROUND = 2;
const WIDTH = 240;
/** The page gets a turn this often. */
const SLICE_BYTES = 2 ** 18;

async function* textIn(file: InputFile, encoding: string | undefined): AsyncGenerator<string> {
  const reader = await readerOf(file);
  let decoder: TextDecoder | undefined;
  let endedInReturn = false;
  let lastTurn = performance.now();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      decoder ??= decoderFor(next.value, encoding);
      for (let at = 0; at < next.value.length; at += SLICE_BYTES) {
        const text = decoder.decode(next.value.subarray(at, at + SLICE_BYTES), { stream: true });
        yield endedInReturn && text.startsWith("\n") ? text.slice(1) : text;
        endedInReturn = text.endsWith("\r");
        if (performance.now() - lastTurn < 25) continue;
        await new Promise((resolve) => setTimeout(resolve));
        lastTurn = performance.now();
      }
    }
  } finally {
    await reader.cancel();
  }
}

/** Long lines are cut: the one at `line` to the part around `column`. */
export async function linesAround(
  file: InputFile,
  { line, column }: { line: number; column?: number },
  { encoding, signal }: { encoding: string | undefined; signal: AbortSignal },
): Promise<Line[]> {
  const lines: Line[] = [];
  let number = 1;
  let toSkip = Math.max(0, (column ?? 1) - WIDTH / 4);
  const keep = (piece: string): void => {
    if (lines.at(-1)?.number !== number) {
      lines.push({ number, characters: number === line && toSkip > 0 ? ["…"] : [] });
      if (number === line && column) lines.at(-1)!.marked = toSkip > 0 ? column - toSkip : column - 1;
    }
    const { characters } = lines.at(-1)!;
    // By code point, as the package counts columns.
    for (const character of piece) {
      if (characters.length >= WIDTH) return;
      if (number === line && toSkip > 0) toSkip--;
      else characters.push(character);
    }
  };
  for await (const text of textIn(file, encoding)) {
    signal.throwIfAborted();
    for (const [at, piece] of text.split(/\r\n?|\n/).entries()) {
      if (at > 0) number++;
      if (number > line + AROUND) return lines;
      if (number >= line - AROUND) keep(piece);
    }
  }
  return lines.filter((each) => each.number < number || each.number === line || each.characters.length > 0);
}
