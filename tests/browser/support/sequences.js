// Whatever the user has done, and in whatever order, the download is what the shown command writes.
import fc from "fast-check";
import { rowsOf, workbookOf } from "../../js/workbook/support.js";
import { expectCodeToMatch } from "./shown-code.js";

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
  await user.see("Result", `${Object.keys(files)[0][0]}.`);
  // A sheet that was saved needs no answer.
  if (answer && !(state.hasSheet && answer.startsWith("Sheet"))) await user.click(answer);
  await user.see("Input", text);
  state.files = files;
}

const STEPS = {
  file: (user, state, at) => open(user, state, at, "Change files"),
  target: (user, _, at) => user.pick(["XML", "CSV", "JSON", "JSON Lines", "Excel"][at % 5]),
  rename: (user, _, at) => user.type(`Name of ${HEADER[at % 3]}`, `${HEADER[at % 3]}${at}`),
  async move(user, state, at) {
    const order = (state.order ??= [...HEADER]);
    const index = 1 + (at % (order.length - 1));
    await user.click(`Move ${order[index]} up`);
    order.splice(index - 1, 2, order[index], order[index - 1]);
  },
  async compute(user, state, at) {
    if (!state.order?.includes("New column")) {
      await user.click("Add a column");
      state.order = [...(state.order ?? HEADER), "New column"];
    }
    await user.type("Formula for New column", `[${await user.textOf("Name of qty")}] * ${at}`);
  },
  async filter(user, state, at) {
    if (!state.hasFilter) await user.click("Filter the rows");
    state.hasFilter = true;
    await user.type("Keep the rows where", `[${await user.textOf("Name of qty")}] > ${1 + (at % 2)}`);
  },
  async save(user, state) {
    state.saved = (await user.download("Save settings")).text;
    state.whenSaved = structuredClone({ order: state.order, hasFilter: state.hasFilter });
  },
  async load(user, state) {
    if (!state.saved) return;
    const name = `saved${(state.loads = (state.loads ?? 0) + 1)}.json`;
    await user.choose({ [name]: state.saved }, "Load settings");
    await user.see(undefined, `in ${name}`);
    Object.assign(state, structuredClone(state.whenSaved));
    state.hasSheet = "sheet" in JSON.parse(state.saved);
  },
};

const step = fc.tuple(fc.constantFrom(...Object.keys(STEPS)), fc.nat(59));
const drawing = { seed: Number(process.env.ROWTREE_SEED ?? 29), numRuns: 4, unbiased: true };

async function follow(user, steps, first) {
  const state = {};
  await open(user, state, first);
  for (const [name, at] of steps) {
    await user.rest();
    await STEPS[name](user, state, at);
  }
  await user.rest();
  await expectCodeToMatch(user, state.files);
}

export const SEQUENCES = Object.fromEntries(
  fc
    .sample(fc.array(step, { minLength: 14, maxLength: 14 }), drawing)
    .map((steps, first) => [steps.map(([name]) => name).join(" "), (user) => follow(user, steps, first)]),
);
