import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { generateXml } from "rowtree";
import {
  ANY,
  attribute,
  choice,
  element,
  generateAll,
  leaf,
  MANY,
  OPTIONAL,
  schema,
  sequence,
  validate,
} from "./support.js";

const SEED = Number(process.env.ROWTREE_SEED ?? 5);
const RUNS = Number(process.env.ROWTREE_RUNS ?? 150);

const asCents = (text) => {
  const [whole, fraction = ""] = text.split(".");
  return BigInt(whole + fraction.padEnd(2, "0"));
};
const totalOf = (texts) => texts.reduce((sum, text) => sum + asCents(text), 0n);
const captures = (xml, pattern) => [...xml.matchAll(pattern)].map((match) => match[1]);

test("every row and every cent survives, in any order of the rows", async () => {
  const totals = attribute("key") + attribute("rows", "xs:int") + attribute("sum", "xs:decimal");
  const inner = element(
    "inner",
    sequence([leaf("note", "xs:string", ANY), leaf("v", "xs:decimal", MANY)]) + totals,
    MANY,
  );
  const xsd = schema(element("r", sequence([element("outer", sequence([inner]) + totals, MANY)]) + totals));
  const links = {
    "outer/@key": "outer",
    "outer/inner/@key": "inner",
    "outer/inner/note": "note",
    "outer/inner/v": "v",
  };
  for (const path of ["", "outer/", "outer/inner/"])
    Object.assign(links, { [`${path}@rows`]: { count: "outer/inner/v" }, [`${path}@sum`]: { sum: "v" } });
  const key = fc.constantFrom("a", "b", "c");
  const amount = fc.oneof(fc.constantFrom("9.90", "bad"), fc.stringMatching(/^-?[1-9]\d{0,17}(\.\d{1,2})?$/));
  const row = fc.record({ file: key, outer: key, inner: key, note: fc.constantFrom("", "p", "q"), v: amount });

  const property = fc.asyncProperty(
    fc.array(row, { minLength: 1, maxLength: 60, size: "max" }),
    fc.boolean(),
    async (rows, isSorted) => {
      const lines = rows.map((each) => [each.file, each.outer, each.inner, each.note, each.v].join(","));
      if (isSorted) lines.sort();
      const options = {
        links,
        rowElement: "outer/inner/v",
        documents: { by: "file" },
        onInvalidRow: "warn",
        rejectWhole: false,
        decimalMark: ".",
      };
      const { documents, rejected } = await generateAll(`file,outer,inner,note,v\n${lines.join("\n")}`, xsd, options);

      const good = lines.map((line) => line.split(",")).filter((cells) => cells[4] !== "bad");
      expect(rejected).toHaveLength(lines.length - good.length);
      const check = (parts, cellsOfParent, depth) => {
        expect(parts.map(({ id }) => id)).toEqual([...new Set(cellsOfParent.map((cells) => cells[depth]))]);
        for (const { id, xml } of parts) {
          const own = cellsOfParent.filter((cells) => cells[depth] === id);
          const amounts = own.map((cells) => cells[4]);
          const [, count, sum] = /rows="(\d+)" sum="(.*?)"/.exec(xml);
          expect([Number(count), asCents(sum)]).toEqual([own.length, totalOf(amounts)]);
          const name = ["outer", "inner"][depth];
          const children = name ? [...xml.matchAll(new RegExp(`<${name} key="(.)".*?</${name}>`, "g"))] : [];
          if (name)
            check(
              children.map(([text, childId]) => ({ id: childId, xml: text })),
              own,
              depth + 1,
            );
          else expect(captures(xml, /<v>(.*?)</g)).toEqual(amounts);
        }
      };
      check(documents, good, 0);
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 40 });
});

/** A random content model with a row element somewhere in it, a mapping for most of it, and a table. */
function invent(dice) {
  let at = 0;
  const pick = (choices) => choices[dice[at++ % dice.length] % choices.length];
  const links = {};
  const columns = [];
  let names = 0;
  const isGrouped = pick([true, false]);
  const rowElement = isGrouped ? "group/row" : "row";
  const occurs = () =>
    pick(["", "", "", 'minOccurs="0"', 'minOccurs="0"', MANY, ANY, 'minOccurs="0" maxOccurs="2"', 'maxOccurs="3"']);
  const link = (path, isInRow) => {
    const kind = pick(["cell", "cell", "cell", "cell", "constant", "index", "count"]);
    if (kind === "cell")
      columns.push({
        name: `c${columns.length}`,
        values: pick(
          isInRow
            ? [
                ["1", "2"],
                ["1", ""],
              ]
            : [["1"], ["1"], [""], ["1", "2"], ["1", ""]],
        ),
      });
    links[path] = {
      cell: columns.at(-1)?.name,
      constant: { value: 7 },
      index: { index: true },
      count: { count: rowElement },
    }[kind];
  };
  const particle = (parent, depth, isInRow, isInGroup = false) => {
    const kind = depth > 2 ? "leaf" : pick(["leaf", "leaf", "element", "sequence", "choice"]);
    const children = (path) =>
      Array.from({ length: pick([1, 2, 2, 3]) }, () => particle(path, depth + 1, isInRow, path === parent));
    // xmllint can take many minutes over a group with a finite count inside another group.
    const groupOccurs = () => (isInGroup ? pick(["", "", OPTIONAL, MANY, ANY]) : occurs());
    if (kind === "sequence") return sequence(children(parent), groupOccurs());
    if (kind === "choice") return choice(children(parent), groupOccurs());
    const name = `e${names++}`;
    if (kind === "element") return element(name, children(`${parent}${name}/`), occurs());
    const bounds = occurs();
    if (!bounds.includes('"0"') || pick([true, true, false])) link(parent + name, isInRow);
    if (bounds.includes("max") && parent + name in links && pick([false, false, true]))
      link(`${parent}${name}[2]`, isInRow);
    return leaf(name, "xs:int", `${bounds} ${pick(["", "", 'nillable="true"', 'default="3"'])}`);
  };
  const parent = isGrouped ? "group/" : "";
  const row = element("row", sequence([particle(`${rowElement}/`, 0, true)]) + attribute("amount", "xs:int"), MANY);
  const body = [particle(parent, 1, false), row, particle(parent, 1, false)];
  const content = isGrouped ? [particle("", 1, false), element("group", body, MANY)] : body;
  Object.assign(links, { [`${rowElement}/@amount`]: "amount", "@total": { sum: "amount" } });
  const rows = Array.from({ length: pick([1, 3, 6]) }, (_, number) => [
    2 ** number,
    ...columns.map(({ values }) => pick(values)),
  ]);
  return {
    xsd: schema(element("r", sequence(content) + attribute("total", "xs:int"))),
    options: { links, rowElement, onInvalidRow: "warn", documents: pick(["all", "all", "row"]), delimiter: "," },
    csv: [["amount", ...columns.map(({ name }) => name)], ...rows].map((cells) => cells.join(",")).join("\n"),
    rowCount: rows.length,
  };
}

test("whatever is written for a random content model is valid and complete", async () => {
  let written = 0;
  for (const dice of fc.sample(fc.array(fc.noBias(fc.nat(9999)), { minLength: 400, maxLength: 400 }), {
    seed: SEED,
    numRuns: RUNS,
  })) {
    const { xsd, options, csv, rowCount } = invent(dice);
    const rejected = [];
    const result = generateXml(csv, {
      ...options,
      schemas: { "main.xsd": xsd },
      onRejected: ({ line }) => rejected.push(line),
    });
    const documents = await result.toArray().catch((error) => {
      if (!/^GENERATE_(ROWS_DISAGREE|GROUP_SPLIT|OCCURRENCES|UNLINKED_ITEM)$/.test(error.code)) throw error;
    });
    if (!documents) continue;
    try {
      for (const { xml } of documents) validate(xsd, xml);
    } catch (error) {
      // xmllint does not compile every random model, and so cannot judge its documents.
      if (error.message.includes("is not determinist")) continue;
      throw error;
    }
    const all = documents.map(({ xml }) => xml).join("");
    const amounts = captures(all, /amount="(\d+)"/g).map(Number);
    const expected = Array.from({ length: rowCount }, (_, number) => number).filter(
      (number) => !rejected.includes(number + 2),
    );
    expect(amounts.toSorted((left, right) => left - right)).toEqual(expected.map((number) => 2 ** number));
    expect(totalOf(captures(all, /total="(\d+)"/g))).toBe(totalOf(amounts.map(String)));
    if (documents.length > 0) written++;
  }
  expect(written).toBeGreaterThan(RUNS / 4);
}, 600_000);
