// CSV for programs that cannot read UTF-8. outputs.ts loads this when `outputEncoding` is given.
import { encodingNamed } from "../../base/encodings.js";
import { RowtreeError } from "../../base/errors.js";
import { badOption } from "../../base/parse-options.js";

/** It takes whole characters of the output of that name. */
export type Encoder = (utf8: Uint8Array, output: string) => Uint8Array;

const NO_BYTE = -1;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** For each UTF-16 unit its byte. Nothing if the encoding takes several bytes for a character. */
function bytesByUnit(label: string, encoding: string): Int16Array | undefined {
  const all = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  // Without `stream`, Node 20 takes windows-1252 for Latin-1.
  const characters = new TextDecoder(encoding).decode(all, { stream: true });
  if (characters.length !== all.length) return undefined;
  // The Encoding Standard reads these two as windows-1252, but a program that asks for them may not.
  const isPart = encoding === "windows-1252" && !label.includes("1252") && !/ansi$/i.test(label);
  const end = isPart && /ascii|ansi_x/i.test(label) ? 0x80 : 0x100;
  const bytes = new Int16Array(0x1_0000).fill(NO_BYTE);
  for (let byte = 0; byte < end; byte++) bytes[isPart ? byte : characters.charCodeAt(byte)] = byte;
  bytes[0xfffd] = NO_BYTE;
  return bytes;
}

function toUtf16(isLittleEndian: boolean): Encoder {
  return (utf8) => {
    const text = decoder.decode(utf8);
    const units = new DataView(new ArrayBuffer(2 * text.length));
    for (let at = 0; at < text.length; at++) units.setUint16(2 * at, text.charCodeAt(at), isLittleEndian);
    return new Uint8Array(units.buffer);
  };
}

function toSingleBytes(label: string, bytes: Int16Array): Encoder {
  const lines = new Map<string, number>();
  return (utf8, output) => {
    const text = decoder.decode(utf8);
    const encoded = new Uint8Array(text.length);
    let line = lines.get(output) ?? 1;
    for (let at = 0; at < text.length; at++) {
      const byte = bytes[text.charCodeAt(at)]!;
      if (byte === NO_BYTE) {
        const character = JSON.stringify(String.fromCodePoint(text.codePointAt(at)!));
        throw new RowtreeError({
          code: "OUTPUT_ENCODING",
          cause: `${label} cannot hold the character ${character}, in line ${line} of ${output || "the output"}`,
          remedies: [{ option: "outputEncoding", value: "utf-8", effect: "holds every character" }],
        });
      }
      if (byte === 0x0a) line++;
      encoded[at] = byte;
    }
    lines.set(output, line);
    return encoded;
  };
}

/** Nothing for UTF-8. */
export function encoderTo(label: string): Encoder | undefined {
  const encoding = encodingNamed(label) ?? label;
  if (encoding === "utf-8") return undefined;
  if (encoding.startsWith("utf-16")) return toUtf16(encoding === "utf-16le");
  const bytes = bytesByUnit(label, encoding);
  if (bytes) return toSingleBytes(label, bytes);
  throw badOption("outputEncoding", `must be UTF-8, UTF-16 or an encoding of single bytes, not ${label}`);
}
