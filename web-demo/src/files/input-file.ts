// A file that the user gave, by itself or inside a zip. The package takes either as a source.
import type { LazySource } from "rowtree";

/** It is unpacked as it is read, each time: a zip may hold more than fits in memory. */
interface ZipMember {
  name: string;
  size: number;
  data: LazySource;
}

export type InputFile = File | ZipMember;

export function dataOf(file: InputFile): File | LazySource {
  return file instanceof File ? file : file.data;
}

/** At most `count` bytes from the start. */
export async function headOf(file: InputFile, count: number): Promise<Uint8Array> {
  if (file instanceof File) return new Uint8Array(await file.slice(0, count).arrayBuffer());
  const reader = file.data.stream().getReader();
  const { value = new Uint8Array() } = await reader.read();
  await reader.cancel();
  return value.subarray(0, count);
}

/** For what is read whole in any case, such as a schema. */
export async function asFile(file: InputFile): Promise<File> {
  if (file instanceof File) return file;
  const parts: Uint8Array<ArrayBuffer>[] = [];
  const reader = file.data.stream().getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) parts.push(next.value);
  return new File(parts, file.name);
}
