// Seeded sheets against the official schemas and rules. They are not part of the project, so ROWTREE_OFFICIAL_FILES
// names a folder with schemas/ and rules/. Without it, the sheets are only written.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { generateXml, listRecipes, validateXml } from "rowtree";
import { fromRuleFiles } from "rowtree/node";
import { askSaxon, compiling, findingsIn } from "../../saxon/saxon.js";
import { folderWith, xmllint } from "../support/index.js";

const official = process.env.ROWTREE_OFFICIAL_FILES;
const recipes = await listRecipes();
const now = "2027-01-04T12:00:00Z";
const examples = (fields) => Object.fromEntries(fields.map(({ name, example }) => [name, example]));
const oneOf = fc.constantFrom;
const merged = (...parts) => fc.tuple(...parts).map((each) => Object.assign({}, ...each));

async function written(recipe, changes, own, more) {
  const { columns, params } = recipes.find(({ name }) => name === recipe);
  const rows = changes.map((change) => ({ ...examples(columns), ...change }));
  const documents = await generateXml(rows, {
    recipe,
    now,
    params: { ...examples(params), ...own },
    ...more,
  }).toArray();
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
    { "VAT rate": "25" },
    { "VAT rate": "6" },
    { "VAT rate": "9.5", "VAT category": "L" },
    { "VAT rate": "0", "VAT category": "M" },
    { "VAT rate": "0", "VAT category": "" },
    { "VAT rate": "0", "VAT category": "", "VAT exemption": "Reverse charge" },
    ...["E", "K", "G"].map((code) => ({ "VAT rate": "0", "VAT category": code, "VAT exemption": "By law" })),
  ),
);
const ownRow = { Quantity: "", Price: "", Unit: "" };
const outsideVat = { "VAT rate": "", "VAT category": "O", "VAT exemption": "Not subject to VAT" };

/** Each makes an invoice of four seeded lines. */
const INVOICES = [
  (rows) => rows,
  (rows) => [
    ...rows.map((row) => ({ ...row, "Invoice discount": "3.3%", Prepaid: "20" })),
    { ...ownRow, "VAT rate": "6", Item: "Pallet", "Invoice charge": "15" },
    { ...ownRow, "VAT rate": "25", Shipping: "7", "Invoice discount amount": "2" },
  ],
  (rows) =>
    rows.map((row, at) => ({
      ...row,
      ...(at > 0 ? { Shipping: "5" } : { "Invoice discount amount": "3" }),
      "VAT rate": "12",
      "VAT category": "S",
      "VAT exemption": "",
    })),
  (rows) => rows.map((row) => ({ ...row, ...outsideVat, Shipping: "5" })),
];

const GREEK_BUYER = { Country: "GR", "Customer VAT ID": "EL094014201", "Customer endpoint": "9933:094014201" };
/** Params, and the cells of a buyer at home. */
const SELLERS = [
  [{}, { "Customer registration": "0106:87654321" }],
  [{ country: "DE", vatId: "DE123456789", endpoint: "0088:4006381333931", currency: "USD" }],
  [{ country: "BE", vatId: "BE0417497106", endpoint: "0208:0417497106", currency: "JPY" }],
  [{ country: "DE", vatId: "", endpoint: "9930:DE123456789" }],
  [{ country: "DK", vatId: "DK12345678", endpoint: "0184:12345678", iban: "DK5000400440116243", currency: "DKK" }],
  [{ country: "IS", vatId: "IS12345", endpoint: "0196:5501692829" }, { "Customer endpoint": "0196:4710080280" }],
  [{ country: "NO", vatId: "NO991825827MVA", endpoint: "0192:991825827", taxNumber: "Foretaksregisteret" }],
  [{ country: "SE", vatId: "SE556036079301", registration: "0007:5560360793", taxNumber: "Godkänd för F-skatt" }],
  [{ country: "IT", vatId: "IT00743110157", taxNumber: "00743110157" }, { "Customer endpoint": "0151:51824753556" }],
  [{ country: "GR", vatId: "EL094259216", endpoint: "9933:094259216" }, GREEK_BUYER],
];

function sheetOf(seed, seller, buyer, type) {
  const isGreek = seller.country === "GR";
  return INVOICES.slice(0, isGreek ? -1 : undefined).flatMap((invoiceOf, number) => {
    const sample = fc
      .sample(lines, { seed: 10 * seed + number, numRuns: 12 })
      .filter((line) => seller.vatId !== "" || !["K", "G"].includes(line["VAT category"]))
      .filter((line) => seller.country !== "DK" || line.Quantity !== "-1")
      .slice(0, 4)
      .map((line) => ({ ...line, ...(seller.currency === "JPY" || { Price: `${line.Price}.337` }) }));
    return invoiceOf(sample).map((row) => ({
      ...row,
      ...(number === 0 ? { Country: "FR" } : { Country: seller.country ?? "NL", ...buyer }),
      ...(isGreek && { MARK: "400001234567890" }),
      Invoice: isGreek ? `094259216|15/01/2027|0|1.1|A|${number}` : `N${number}`,
      Currency: "",
      Corrects: "N",
      "Document type": type,
    }));
  });
}

/** OASIS's XSD for credit notes may be missing. Under an invoice's names, one has its parts in the same order. */
function checkByXsd(xml) {
  const own = xml.includes("<CreditNote") ? schemaNamed("UBL-CreditNote-2", "") : undefined;
  const asInvoice = xml.replace(/CreditNote|Credited/g, (name) => (name === "Credited" ? "Invoiced" : "Invoice"));
  xmllint(own ? xml : asInvoice, "--noout", "--schema", own ?? schemaNamed("UBL-Invoice-2", ""));
}

test.each([
  ["en16931", [], SELLERS.slice(0, 4)],
  ["peppol", ["peppol-ubl"], SELLERS],
  ["xrechnung", ["xrechnung-ubl"], SELLERS.slice(0, 4)],
])(
  "invoices pass the XSD and the rules of %s, as rowtree and Saxon run them",
  async (profile, added, sellers) => {
    const documents = [];
    for (const [seed, [seller, buyer]] of sellers.entries()) {
      for (const type of ["invoice", "credit-note"]) {
        const rows = sheetOf(seed, seller, buyer, type);
        const params = { ...(seed > 0 && { registration: "" }), ...seller, profile, type };
        const own = await written("ubl-invoice", rows, params);
        expect(own).toHaveLength(new Set(rows.map(({ Invoice }) => Invoice)).size);
        documents.push(...own);
      }
    }
    if (!official) return;
    documents.forEach(checkByXsd);
    const paths = ["en16931-ubl", ...added].flatMap((name) => filesIn(join("rules", name)));
    const schemas = paths.filter((path) => path.endsWith(".sch") && /<schema\s/.test(readFileSync(path, "utf8")));
    const { files } = await validateXml(documents, { rules: fromRuleFiles(...schemas) });
    expect(files.flatMap(({ errors }) => errors.map(({ message }) => message))).toEqual([]);

    const folder = folderWith(Object.fromEntries(documents.map((xml, at) => [`${at}.xml`, xml])));
    const xsl = join(folder, "rules.xsl");
    const checks = documents.map((_, at) => ["check", join(folder, `${at}.xml`)]);
    const answers = askSaxon(schemas.flatMap((path) => [...compiling(path, xsl), ["stylesheet", xsl], ...checks]));
    expect(answers).toHaveLength((1 + added.length) * (3 + documents.length));
    expect(answers.flatMap(findingsIn).filter((finding) => !finding.startsWith("warning:"))).toEqual([]);
  },
  600_000,
);

test("OASIS's XSD in the option schemas changes no invoice", async () => {
  const paths = official ? filesIn("schemas/ubl-2.1").filter((path) => path.endsWith(".xsd")) : [];
  const main = paths.filter((path) => path.includes("UBL-Invoice"));
  const schemas = Object.fromEntries([...main, ...paths].map((path) => [path, readFileSync(path)]));
  const rows = sheetOf(0, {}, {}, "invoice");
  const contentOf = (documents) => documents.map((xml) => xml.replace(/ xmlns[^>]*/, ""));
  const plain = contentOf(await written("ubl-invoice", rows, {}));
  expect(plain).toHaveLength(INVOICES.length);
  if (official) expect(contentOf(await written("ubl-invoice", rows, {}, { schemas }))).toEqual(plain);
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
