import { expect, test } from "@jest/globals";
import { SEQUENCES } from "../support/sequences.js";
import { visit } from "../support/visit.js";

test.each(Object.keys(SEQUENCES))("a random sequence: %s", async (name) => {
  expect.hasAssertions();
  await SEQUENCES[name](await visit());
});
