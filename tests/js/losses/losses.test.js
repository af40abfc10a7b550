// Each loss stops a run by default, and each of its remedies works when it is followed literally.
//
// The other files of this folder export lists of { code, run(more) }. `run` does a job that meets that loss, with `more`
// added to its options, and gives the Conversion or Sequence unread, or else a promise of a result. `isRemedyOpen` marks
// a loss whose best remedy needs what only the user has, such as a file.
import { readdirSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import { importSource } from "../../../scripts/lib/bundle.js";
import { failureOf } from "../support/index.js";

const { CODES, isLoss } = await importSource("js/base/code.ts");
const lists = readdirSync(new URL(".", import.meta.url)).filter((name) => !name.endsWith(".test.js"));
const cases = (await Promise.all(lists.map((name) => import(`./${name}`)))).flatMap((list) => list.default);

/** Gives the log entries that `onWarning` got. */
async function finish(run, more) {
  const entries = [];
  const result = await run({ ...more, onWarning: (entry) => entries.push(entry) });
  await (result.blob?.() ?? result.toArray?.());
  return entries;
}

test("every loss has a case", () => {
  expect(new Set(cases.map(({ code }) => code))).toEqual(new Set(Object.keys(CODES).filter(isLoss)));
});

describe.each(cases)("$code", ({ code, run, isRemedyOpen }) => {
  test("stops by default, and goes on under allow", async () => {
    const error = await failureOf(finish(run));
    expect(error.code).toBe(code);
    expect(error.remedies.at(-1).option === "allow").toBe(CODES[code] === "loss");
    expect(await finish(run, { allow: [code] })).toContainEqual(expect.objectContaining({ code, isLoss: true }));
  });

  test("is settled by each remedy that has a value, and the first has one", async () => {
    const { remedies } = await failureOf(finish(run));
    expect(remedies[0].value === undefined).toBe(isRemedyOpen === true);
    for (const { option, value } of remedies) if (value !== undefined) await finish(run, { [option]: value });
  });
});
