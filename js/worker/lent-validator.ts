// The caller's `validate`, which stays on its thread and checks the records that a worker sends.
import type { Run } from "../engine/run.js";
import { type Check, type Outcome, runCheck, type Validator } from "../functions/validate.js";

/** What a schema makes of a record may not survive cloning. So it waits here, and the worker passes a blank on. */
export class LentValidator {
  readonly #validate: Validator<never>;
  readonly #passed: unknown[] = [];

  constructor(validate: Validator<never>) {
    this.#validate = validate;
  }

  async check(run: Run, check: Check): Promise<Outcome[]> {
    return (await runCheck(run, this.#validate, check)).map((outcome) => {
      if (outcome.issues) return outcome;
      if (!check.isPartial) this.#passed.push(outcome.value);
      return { value: null };
    });
  }

  /** The records that the worker's next blanks stand for. */
  restore(blanks: unknown[]): unknown[] {
    return this.#passed.splice(0, blanks.length);
  }
}
