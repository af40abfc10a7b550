// Seeded sheets against the official schemas and rules. They are not part of the project, so ROWTREE_OFFICIAL_FILES
// names a folder with schemas/ and rules/. Without it, the sheets are only written.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { generateXml, listRecipes, validateXml } from "rowtree";
import { xmllint } from "../support/index.js";

const official = process.env.ROWTREE_OFFICIAL_FILES;
const recipes = await listRecipes();
const now = "2027-01-04T12:00:00Z";
const examples = (fields) => Object.fromEntries(fields.map(({ name, example }) => [name, example]));
const oneOf = fc.constantFrom;
const merged = (...parts) => fc.tuple(...parts).map((each) => Object.assign({}, ...each));

async function written(recipe, changes, own) {
  const { columns, params } = recipes.find(({ name }) => name === recipe);
  const rows = changes.map((change) => ({ ...examples(columns), ...change }));
  const documents = await generateXml(rows, { recipe, now, params: { ...examples(params), ...own } }).toArray();
  return documents.map(({ xml }) => xml);
}

const filesIn = (folder) =>
  readdirSync(join(official, folder), { recursive: true }).map((name) => join(official, folder, name));
const schemaNamed = (part, folder) =>
  filesIn(join("schemas", folder)).find((path) => path.includes(part) && path.endsWith(".xsd"));

const lines = merged(
  fc.record({
    Quantity: oneOf("1", "3", "2.5", "-1"),
    Price: oneOf("100", "24", "1840"),
    Unit: oneOf("", "h", "kg", "Stk", "Pal", "m²", "pair", "KWH", "pauschal"),
  }),
  oneOf({}, { Discount: "12.5%" }, { "Discount percent": "3" }, { "Discount amount": "5" }),
  oneOf(
    { "VAT rate": "19" },
    { "VAT rate": "5.5" },
    { "VAT rate": "0", "VAT category": "" },
    { "VAT rate": "0", "VAT category": "", "VAT exemption": "Reverse charge" },
    ...["E", "K", "G"].map((code) => ({ "VAT rate": "0", "VAT category": code, "VAT exemption": "By law" })),
  ),
);
const SELLERS = [
  {},
  { country: "DE", vatId: "DE123456789", endpoint: "0088:4006381333931", currency: "USD" },
  { country: "BE", vatId: "BE0417497106", endpoint: "0208:0417497106", currency: "JPY" },
  { country: "DE", vatId: "", endpoint: "9930:DE123456789" },
];

test.each([
  ["en16931", []],
  ["peppol", ["peppol-ubl"]],
  ["xrechnung", ["xrechnung-ubl"]],
])("invoices pass the rules of %s", async (profile, added) => {
  const paths = official ? ["en16931-ubl", ...added].flatMap((name) => filesIn(join("rules", name))) : [];
  const rules = Object.fromEntries(
    paths.filter((path) => path.endsWith(".sch")).map((path) => [path, readFileSync(path)]),
  );
  for (const [seed, seller] of SELLERS.entries()) {
    for (const type of ["invoice", "credit-note"]) {
      const rows = fc
        .sample(lines, { seed, numRuns: 12 })
        .filter((line) => seller.vatId !== "" || !["K", "G"].includes(line["VAT category"]))
        .map((line, at) => ({
          ...line,
          ...(seller.currency === "JPY" || { Price: `${line.Price}.337` }),
          Invoice: `N${at % 3}`,
          Country: ["NL", "DE", "FR"][at % 3],
          Currency: "",
          Corrects: "N",
          "Document type": type,
        }));
      const documents = await written("ubl-invoice", rows, { ...seller, profile, type });
      expect(documents).toHaveLength(3);
      for (const xml of official ? documents : []) {
        expect((await validateXml(xml, { rules })).errors.map(({ message }) => message)).toEqual([]);
        if (type === "invoice") xmllint(xml, "--noout", "--schema", schemaNamed("UBL-Invoice-2", ""));
      }
    }
  }
});

const payments = merged(
  fc.record({
    Name: oneOf("Łukasz Peña", "Müller & Söhne", "Ægir Þórsson", "Жана Щерева", "Θάνος", "O’Neil <Ltd>", "Jose\u0301"),
    IBAN: oneOf("NL91ABNA0417164300", "DE89370400440532013000", "CH9300762011623852957"),
    Amount: oneOf("0.01", "12.5", "1840"),
    City: oneOf("Zürich", "Kraków"),
  }),
  oneOf({ Purpose: "Rent – 10 € #4\n“Hall”" }, { Purpose: "", "Creditor reference": "RF18 5390 0754 7034" }),
  oneOf({}, { "Execution date": "2027-02-01", "Collection date": "2027-02-01", Sequence: "FRST" }),
);

test.each([
  ["sepa-transfer", "pain.001.001.09", ["pain.001.001.09", "sepa-de", "sepa-ch"]],
  ["sepa-debit", "pain.008.001.08", ["pain.008.001.08", "sepa-de"]],
])("%s passes ISO's schema and the banks'", async (recipe, message, folders) => {
  const rows = fc.sample(payments, { seed: 1, numRuns: 60 }).map((row, at) => ({ ...row, Reference: `R/${at}` }));
  const [xml] = await written(recipe, rows, { keep: "", name: "Café Süd" });
  expect(xml).toMatch(/^[ -~]+$/);
  const batches = [...xml.matchAll(/<PmtInfId>(.*?)</g)].map(([, id]) => id);
  expect([batches.length, new Set(batches).size]).toEqual([2, 2]);
  for (const folder of official ? folders : []) xmllint(xml, "--noout", "--schema", schemaNamed(message, folder));
});
