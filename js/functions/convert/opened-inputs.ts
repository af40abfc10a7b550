// The inputs of a function that takes any format, once zips have been looked into.
import type { Shape } from "../../base/declare.js";
import { unpackInputs } from "../../engine/containers.js";
import type { JobInput } from "../../engine/job.js";
import { Input } from "../../io/input/input.js";
import type { Plan, Running } from "./plan.js";
import { refuseOptionsOfOtherInputs } from "./unusable-options.js";

export interface OpenedInputs {
  /** For the job. */
  changes: Partial<Plan>;
  /** Of the only input. Several are opened in turn, so theirs are not known yet. */
  format: string | undefined;
}

function formatOf(input: JobInput): string | undefined {
  if (!(input instanceof Input) || input.holdsObjects) return input.format;
  // Whatever is read of a PDF is the XML in it.
  return input.identified === "pdf" ? "xml" : input.identified;
}

/** It refuses options that no input could use: at once for one input, and for several once the job has looked at them. */
export async function openInputs(
  call: Running,
  declared: Shape,
  given: object,
  output?: string,
): Promise<OpenedInputs> {
  const { run, inputs } = call;
  const isSole = inputs.length === 1;
  const job = { name: "", options: {}, takesMany: true, ...(isSole ? { input: inputs[0] } : { files: inputs }) };
  const { input, files } = await unpackInputs(run, job);
  const check = (): void =>
    refuseOptionsOfOtherInputs({ ...given }, declared, (files ?? [input!]).map(formatOf), output);
  if (input) check();
  return { changes: { input, files, isUnpacked: true, checkInputs: files && check }, format: input?.format };
}

const FORMATS_BY_NAME = {
  xml: /\.xml(\.gz)?$/i,
  json: /\.(nd)?jsonl?(\.gz)?$/i,
  rows: /\.([ct]sv|xls[xm]?|ods|html?)(\.gz)?$/i,
};

/** The format of all inputs, as far as the first one and the others' names tell. Nothing if they are mixed. */
export async function commonFormat({ run }: Running, { format, changes }: OpenedInputs): Promise<string | undefined> {
  const [first, ...others] = changes.files ?? [];
  if (!first) return format;
  // A bad file fails in its turn.
  const found = first instanceof Input ? await first.identify(run).catch(() => undefined) : first.format;
  const rivals = Object.entries(FORMATS_BY_NAME).filter(([other]) => other !== found);
  return others.some(({ name }) => rivals.some(([, pattern]) => pattern.test(name))) ? undefined : found;
}
