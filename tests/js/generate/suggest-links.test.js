import { expect, test } from "@jest/globals";
import { suggestLinks } from "rowtree";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { folderWith, rowtree } from "../support/index.js";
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
    unlinked: [{ column: "Batch", candidates: ["Batch/@id"] }],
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
  expect(found.unlinked.map(({ column, candidates }) => [column, ...candidates.slice(0, 2)])).toEqual([
    ["city", "row/from/city", "row/to/city"],
  ]);
});

test("a column's type settles between namesakes, and two columns never share an item", async () => {
  const xsd = rowsOf(
    sequence([element("a", attribute("due", "xs:date")), element("b", attribute("due", "xs:decimal"))]) +
      attribute("id"),
  );
  const table = "due,id,I.D.\n2027-01-15,x,y\n";
  expect((await suggest("due,id,I.D.\n", xsd)).suggested).toEqual({});
  expect((await suggest(table, xsd)).suggested).toEqual({ "row/a/@due": "due" });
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

const type = (name, content) => `<xs:complexType name="${name}">${content}</xs:complexType>`;
/** Shaped and abbreviated as ISO 20022's messages are. */
const transfers = rowsOf(
  [
    element("ReqdExctnDt", choice([leaf("Dt", "xs:date"), leaf("DtTm", "xs:dateTime")])),
    leaf("Dbtr", "party"),
    leaf("DbtrAcct", "account"),
    leaf("InstdAmt", "amount"),
    leaf("UltmtCdtr", "party", OPTIONAL),
    leaf("Cdtr", "party", OPTIONAL),
    leaf("CdtrAcct", "account", OPTIONAL),
    element("Tax", sequence([leaf("RefNb"), leaf("TtlAmt", "amount")]), OPTIONAL),
  ],
  type("party", sequence([leaf("Nm", "xs:string", OPTIONAL)])) +
    type(
      "account",
      sequence([
        element("Id", choice([leaf("IBAN"), leaf("Othr")])),
        leaf("Ccy", "xs:string", OPTIONAL),
        leaf("Nm", "xs:string", OPTIONAL),
      ]),
    ) +
    type(
      "amount",
      '<xs:simpleContent><xs:extension base="xs:decimal"><xs:attribute name="Ccy" use="required"/></xs:extension></xs:simpleContent>',
    ),
);

test("plain words find abbreviated items, and the attribute that a linked item requires", async () => {
  const found = await suggest("Date of execution,Payee name,creditor_iban,DebtorIBAN,Amount,Currency\n", transfers);
  expect(found.suggested).toEqual({
    "row/ReqdExctnDt/Dt": "Date of execution",
    "row/Cdtr/Nm": "Payee name",
    "row/CdtrAcct/Id/IBAN": "creditor_iban",
    "row/DbtrAcct/Id/IBAN": "DebtorIBAN",
    "row/InstdAmt": "Amount",
    "row/InstdAmt/@Ccy": "Currency",
  });
});

test.each([
  ["IBAN", "row/DbtrAcct/Id/IBAN"],
  ["Account IBAN", "row/DbtrAcct/Id/IBAN"],
  ["Name", "row/Dbtr/Nm"],
  ["Creditor", "row/Cdtr/Nm"],
  ["Reference", "row/Tax/RefNb"],
])("%s is in doubt, and stays a suggestion", async (column, best) => {
  const { suggested, unlinked } = await suggest(`${column}\n`, transfers);
  expect([suggested, unlinked[0].candidates[0]]).toEqual([{}, best]);
});

test("a required, shallow item wins over its namesakes in optional parts", async () => {
  const reference = element("OrderReference", sequence([leaf("IssueDate", "xs:date")]), OPTIONAL);
  const found = await suggest("Issue date\n", rowsOf([leaf("IssueDate", "xs:date"), reference]));
  expect(found.suggested).toEqual({ "row/IssueDate": "Issue date" });
});

test("the command says what is linked and open, and saves a config that keeps what was given", () => {
  const given = { links: { "Header/Sender": { value: "Bakery" } }, minDecimals: 2 };
  const cwd = folderWith({ "a.csv": payments.csv, "a.xsd": payments.xsd, "given.json": JSON.stringify(given) });
  const args = ["suggest-links", "a.csv", "--schemas", "a.xsd", "--config", "given.json", "-o", "mapping.json"];
  const { status, stdout } = rowtree(args, { cwd });
  expect(status).toBe(0);
  for (const part of ["Batch/Payment/Amount <- Amount", "Batch: perhaps Batch/@id", "Header/Total", "--row-element"]) {
    expect(stdout).toContain(part);
  }
  const saved = JSON.parse(readFileSync(join(cwd, "mapping.json"), "utf8"));
  expect(saved).toMatchObject({ ...given, links: { ...given.links, "Batch/Payment/Amount": "Amount" } });
});
