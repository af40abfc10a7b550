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
  return input instanceof Input && input.format !== "frames" ? input.identified : input.format;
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
