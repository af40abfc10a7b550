import { expect, test } from "@jest/globals";
import { suggestLinks } from "rowtree";
import { attribute, choice, element, leaf, OPTIONAL, payments, rowsOf, sequence } from "./support.js";

const suggest = (table, xsd, options) => suggestLinks(table, { schemas: { "main.xsd": xsd }, ...options });

test("links the headings that fit one item, and lists what is still open", async () => {
  const found = await suggest(payments.csv, payments.xsd);
  expect(found.suggested).toMatchObject({
    "Batch/ExecutionDate": "Execution date",
    "Batch/Payment/Amount/@currency": "Currency",
    "Batch/Payment/Payee/Name": "Payee name",
  });
  expect(found.open.map(({ path }) => path)).toEqual([
    "Header/Sender",
    "Header/PaymentCount",
    "Header/Total",
    "Batch/@id",
    "Batch/Total",
    "Batch/Payment/@number",
  ]);
  expect(found).toMatchObject({
    root: "PaymentFile",
    unlinked: [{ column: "Batch", candidates: [] }],
    rowElement: null,
    rowElementChoices: ["Batch", "Batch/Payment"],
    problems: [{ code: "GENERATE_ROW_ELEMENT" }],
    ready: false,
  });
});

test("a complete mapping is ready, and comes back unchanged", async () => {
  const found = await suggest(payments.csv, payments.xsd, payments.mapping);
  expect(found).toMatchObject({
    links: payments.mapping.links,
    suggested: {},
    open: [],
    rowElement: "Batch/Payment",
    ready: true,
  });
});

test("a heading that fits several items is linked only by more of its path", async () => {
  const party = `<xs:complexType name="party">${sequence([leaf("city"), leaf("zip"), leaf("via", "party", OPTIONAL)])}</xs:complexType>`;
  const found = await suggest(
    "city,From city,row/to/zip\n",
    rowsOf([leaf("from", "party"), leaf("to", "party")], party),
  );
  expect(found.suggested).toEqual({ "row/from/city": "From city", "row/to/zip": "row/to/zip" });
  expect(found.unlinked).toEqual([{ column: "city", candidates: ["row/from/city"] }]);
});

test("a column's type settles between namesakes, and two columns never share an item", async () => {
  const xsd = rowsOf(
    sequence([element("a", attribute("due", "xs:date")), element("b", attribute("due", "xs:decimal"))]) +
      attribute("id"),
  );
  const table = "due,id,I.D.\n2027-01-15,x,y\n";
  expect((await suggest(table, xsd)).suggested).toEqual({});
  expect((await suggest(table, xsd, { types: "detect" })).suggested).toEqual({ "row/a/@due": "due" });
});

test("without autoLink it describes the given links, faults and all", async () => {
  const xsd = rowsOf([leaf("id"), choice([leaf("a"), leaf("b")])]);
  const found = await suggest([{ id: 1, a: 2 }], xsd, { autoLink: false, links: { "row/id": "nope", "row/c": "a" } });
  expect(found.suggested).toEqual({});
  expect(found.open).toEqual([{ path: "row/a", oneOf: ["row/a", "row/b"] }]);
  expect(found.problems.map(({ code, path }) => [code, path])).toEqual([
    ["GENERATE_UNKNOWN_COLUMN", "row/id"],
    ["GENERATE_BAD_PATH", "row/c"],
  ]);
});
