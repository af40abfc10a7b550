// Groups in tables as people type them: with a parent's cells once, or on every row.
import { expect, test } from "@jest/globals";
import { generateXml, listRecipes } from "rowtree";
import { failureOf } from "../support/index.js";
import { complex, element, schema, sequence } from "../xsd/schemas.js";

const xmlOf = async (table, options) =>
  (await generateXml(table, options).toArray()).map(({ xml }) => xml.replace(/^<\?.*?\?>\s*/, "").trim()).join("");

const MANY = 'maxOccurs="unbounded"';
const order = sequence(element("ship", 'type="xs:int"'), element("line", `type="xs:string" ${MANY}`));
const ORDERS = {
  schemas: {
    "a.xsd": schema(
      complex(
        "r",
        `${sequence(complex("order", `${order}<xs:attribute name="id"/>`, MANY))}<xs:attribute name="all"/>`,
      ),
    ),
  },
  rowElement: "order/line",
  links: { "order/@id": "no", "order/ship": "ship", "order/line": "item", "@all": { sum: "ship" } },
};
const WRITTEN =
  '<r all="12"><order id="A"><ship>5</ship><line>x</line><line>z</line></order><order id="B"><ship>7</ship><line>y</line></order></r>';

test.each([{}, { keys: { order: "no" } }])(
  "a required cell may stand on a group's first row alone, with %j",
  async (more) => {
    expect(await xmlOf("no,ship,item\nA,5,x\nB,7,y\nA,,z\n", { ...ORDERS, ...more })).toBe(WRITTEN);
  },
);

test("or on each, and is then summed once", async () => {
  const table = "no,ship,item\nA,5,x\nB,7,y\nA,5,z\n";
  const { code, line, remedies } = await failureOf(xmlOf(table, ORDERS));
  expect([code, line, remedies[0].option]).toEqual(["GENERATE_SUM_REPEATS", 4, "sumOnce"]);
  expect(await xmlOf(table, { ...ORDERS, sumOnce: remedies[0].value })).toBe(WRITTEN);
});

test("where the id is blank too, the first remedy fills it down", async () => {
  const table = "no,ship,item\nA,5,x\n,,z\nB,7,y\n";
  const options = { ...ORDERS };
  for (let step = 0; step < 2; step++) {
    const { remedies } = await xmlOf(table, options).catch((error) => error);
    if (remedies) options[remedies[0].option] = remedies[0].value;
  }
  expect(options.fillDown).toEqual(["no"]);
  expect(await xmlOf(table, options)).toBe(WRITTEN);
});

test("what only shares a value is rightly several, and gets no note", async () => {
  const sample = '<r><tax ccy="" rate="">0</tax><tax/><wpt lat="" lon=""/><wpt/><line/><line/></r>';
  const links = { "tax/@ccy": "c", "tax/@rate": "r", tax: { sum: "n" }, "wpt/@lat": "r", "wpt/@lon": "n", line: "n" };
  const xml = await xmlOf("c,r,n\nEUR,7,1\nEUR,19,2\nEUR,7,3\n", {
    sample,
    links,
    rowElement: "line",
    failOnWarning: true,
  });
  expect([xml.split("<tax ").length - 1, xml.split("<wpt ").length - 1]).toEqual([2, 3]);
});

test("an object that is rejected with its document keeps its quoting", async () => {
  const rejected = [];
  const options = {
    root: "r",
    documents: { by: "no" },
    rowElement: "l",
    links: { "l/@n": "n", l: "t" },
    overrides: { n: { type: "integer" } },
  };
  const rows = [
    { no: "A", n: "1", t: 'a, "b"' },
    { no: "A", n: "x", t: "c" },
  ];
  expect(
    await xmlOf(rows, { ...options, onInvalidRow: "warn", onRejected: ({ text }) => void rejected.push(text) }),
  ).toBe("");
  expect(rejected).toContain('A,1,"a, ""b"""');
});

test("a recipe takes a new attribute without its schema, but no element among its own", async () => {
  const { name, columns } = (await listRecipes()).find((recipe) => recipe.name === "sitemap");
  const rows = [{ [columns[0].name]: "https://example.org/" }];
  expect(await xmlOf(rows, { recipe: name, links: { "url/@id": { value: 1 } } })).toContain('<url id="1">');
  const error = await failureOf(xmlOf(rows, { recipe: name, links: { "url/more": { value: 1 } } }));
  expect(error).toMatchObject({ code: "GENERATE_LINK_UNPLACED", option: "schemas" });
});
