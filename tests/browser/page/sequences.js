// Whatever the user has done, and in whatever order, the download is what the shown command writes.
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { rowsOf, workbookOf } from "../../js/workbook/support.js";
import { expectCodeToMatch } from "../support/shown-code.js";
import { visit } from "../support/visit.js";

const HEADER = ["item", "qty", "town"];
const sheetOf = (name) =>
  rowsOf(HEADER, [`${name} lamp`, 3, "Ayr"], [`${name} desk`, 1, "Ely"], [`${name} pad`, 8, "Rye"]);
const csvOf = (name, end = "") =>
  `${HEADER.join(";")}\n${name} pen;2;Köln\n${name} ink;7;Graz\n${name} cup;4;Linz\n${end}`;

/** Each with the answer that it needs, and a text that only it holds. */
const INPUTS = [
  { files: { "a.csv": csvOf("a") }, text: "a ink" },
  { files: { "b.csv": csvOf("b", "Source: the stocktaking;;\n") }, answer: "Footer rows: 1", text: "b ink" },
  { files: { "c.csv": Buffer.from(csvOf("c"), "latin1") }, answer: "Read it as Excel", text: "c ink" },
  {
    files: { "d.xlsx": await workbookOf({ sheets: { May: sheetOf("d"), June: sheetOf("e") } }) },
    answer: "Sheet: June",
    text: "e lamp",
  },
];

async function open(user, state, at, button) {
  const { files, answer, text } = INPUTS[at % INPUTS.length];
  await user.choose(files, button);
  await user.expectText(user.page.getByRole("heading", { level: 1 }), Object.keys(files)[0]);
  // A sheet that was saved needs no answer.
  if (answer && !(state.hasSheet && answer.startsWith("Sheet"))) await user.click(answer);
  await user.expectText("Input", text);
  state.files = files;
}

const STEPS = {
  file: (user, state, at) => open(user, state, at, "Change files"),
  target: (user, _, at) => user.pick(["XML", "CSV", "JSON", "JSON Lines", "Excel"][at % 5]),
  rename: (user, _, at) => user.type(`Name of ${HEADER[at % 3]}`, `${HEADER[at % 3]}${at}`),
  move: (user, _, at) => user.button(`Move ${HEADER[at % 3]} up`).dispatchEvent("click"),
  async filter(user, _, at) {
    if (await user.button("Filter the rows").isEnabled()) await user.click("Filter the rows");
    await user.type("Keep the rows where", `[${await user.control("Name of qty").inputValue()}] > ${1 + (at % 2)}`);
  },
  async save(user, state) {
    state.saved = (await user.download("Save settings")).text;
  },
  async load(user, state, at) {
    if (!state.saved) return;
    await user.choose({ [`saved${at}.json`]: state.saved }, "Load settings");
    await user.see(undefined, `in saved${at}.json`);
    state.hasSheet = "sheet" in JSON.parse(state.saved);
  },
};

const step = fc.tuple(fc.constantFrom(...Object.keys(STEPS)), fc.nat(59));
const SEQUENCES = fc.sample(fc.array(step, { minLength: 12, maxLength: 12 }), { seed: 29, numRuns: 4, unbiased: true });

describe("random sequences of edits, file changes, saves and loads", () => {
  test.each(SEQUENCES.map((steps, at) => [steps.map(([name]) => name).join(" "), steps, at]))(
    "%s",
    async (_, steps, first) => {
      expect.hasAssertions();
      const user = await visit();
      const state = {};
      await open(user, state, first);
      for (const [name, at] of steps) {
        await user.page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
        await STEPS[name](user, state, at);
      }
      await expectCodeToMatch(user, state.files);
    },
  );
});
