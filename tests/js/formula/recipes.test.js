import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { csvToXml, generateXml, listRecipes, readCsv, xmlToCsv, xmlToTables } from "rowtree";
import * as worker from "rowtree/worker";
import { failureOf, folderWith, root, rowtree, xmllint } from "../support/index.js";
import { unzip } from "../workbook/support.js";

const recipes = await listRecipes();
const recipeNamed = (name) => recipes.find((recipe) => recipe.name === name);
const examples = (fields, all) =>
  Object.fromEntries(
    fields
      .filter(({ name, required }) => all || required || name === "vatId")
      .map(({ name, example }) => [name, example]),
  );

/** The documents for rows that each change the recipe's own example. */
async function written(name, changes = [{}], options = {}) {
  const { columns, params } = recipeNamed(name);
  const rows = changes.map((change) => ({ ...examples(columns), ...change }));
  const headings = [...new Set(rows.flatMap(Object.keys))];
  const csv = [headings, ...rows.map((row) => headings.map((heading) => row[heading] ?? ""))]
    .map((cells) => cells.map((cell) => `"${cell}"`).join(","))
    .join("\n");
  const given = {
    recipe: name,
    failOnWarning: true,
    now: "2027-01-02",
    ...options,
    params: { ...examples(params), ...options.params },
  };
  return (await generateXml(csv, given).toArray()).map(({ xml }) => xml);
}

/** The texts at a path of local names, which may begin at any depth. */
function valuesAt(xml, path) {
  const steps = path.split("/").map((step) => (step.startsWith("@") ? step : `*[local-name()="${step}"]`));
  const count = Number(xmllint(xml, "--xpath", `count(//${steps.join("/")})`));
  return Array.from({ length: count }, (_, at) =>
    xmllint(xml, "--xpath", `string((//${steps.join("/")})[${at + 1}])`).replace(/\n$/, ""),
  );
}

function expectValues(xml, expected) {
  expect(Object.fromEntries(Object.keys(expected).map((path) => [path, valuesAt(xml, path)]))).toEqual(expected);
}

describe.each(recipes.filter(({ direction }) => direction === "toXml"))(
  "$name",
  ({ name, columns, params, options }) => {
    test("its examples make a document, with no warning and no empty element", async () => {
      for (const all of [false, true]) {
        const [xml] = await written(name, [examples(columns, all)], { params: examples(params, all) });
        expect(xmllint(xml, "--xpath", "count(//*[not(node())])").trim()).toBe("0");
      }
    });

    test("a blank in a required column makes the row invalid", async () => {
      for (const column of Object.keys(examples(columns))) {
        const error = await failureOf(written(name, [{ [column]: "", [columns.at(-1).name]: columns.at(-1).example }]));
        expect([column, error.line]).toEqual([column, 2]);
      }
    });

    test("its options do the same without it", async () => {
      const now = "2027-01-02T03:04:05Z";
      const own = { ...options, recipe: undefined, now, params: { ...options.params, ...examples(params) } };
      expect(await written(name, [{}], own)).toEqual(await written(name, [{}], { now }));
    });
  },
);

describe("SEPA", () => {
  test("debits get a batch for each sequence type, each with its totals and id", async () => {
    const rows = [{ Amount: "10" }, { Amount: "0.5", Sequence: "frst", BIC: "abna nl2a" }, { Amount: "10" }];
    const [xml] = await written("sepa-debit", rows, { now: "2027-01-02T03:04:05.678Z", timeZone: "+01:00" });
    expectValues(xml, {
      MsgId: ["M20270102040405678"],
      CreDtTm: ["2027-01-02T04:04:05+01:00"],
      PmtInfId: ["M20270102040405678-RCUR", "M20270102040405678-FRST"],
      NbOfTxs: ["3", "2", "1"],
      CtrlSum: ["20.50", "20.00", "0.50"],
      "DbtrAgt/FinInstnId": ["NOTPROVIDED", "NOTPROVIDED", "ABNANL2A"],
    });
  });

  test("a transfer without a BIC names no bank of the payee", async () => {
    const [xml] = await written("sepa-transfer", [{}], { params: { id: "RUN-1", date: "15.01.2027" } });
    expectValues(xml, { CdtrAgt: [], DbtrAgt: ["NOTPROVIDED"], MsgId: ["RUN-1"], ReqdExctnDt: ["2027-01-15"] });
  });

  test.each([
    [{ IBAN: "NL91 ABNA 0417 1643 01" }, "check digits"],
    [{ Amount: "1.0050" }, "whole cents"],
    [{ Amount: "0" }, "whole cents"],
    [{ Name: "x".repeat(71) }, "70 characters"],
    [{ BIC: "ABNA" }, "8 or 11"],
    [{ BIC: "37040044" }, "national bank code"],
    [{ IBAN: "TR330006100519786457841326" }, "outside SEPA"],
    [{ IBAN: "CH9300762011623852957" }, "payer's address"],
    [{ Name: "山田" }, "banks do not take: 山田"],
    [{ Mandate: "M_1" }, "Mandate may have only"],
    [{ Reference: "a//b" }, "or have //"],
    [{ "Creditor reference": "RF19539007547034" }, "check digits"],
    [{ "Creditor reference": "RF18539007547034", Purpose: "x" }, "not both"],
    [{ "Collection date": "2027-01-01" }, "Collection date lies in the past"],
    [{ Sequence: "first" }, "one of RCUR"],
    [{ "Mandate date": "2027-01-16" }, "after the collection"],
  ])("a debit with %j is invalid", async (change, part) => {
    const error = await failureOf(written("sepa-debit", [change]));
    expect(error).toMatchObject({ line: 2, message: expect.stringContaining(part) });
    expect(error.message).not.toContain("Checked");
  });

  test("text is brought into the basic Latin set, apart from what is to be kept", async () => {
    const options = { failOnWarning: false, params: { keep: "üß" } };
    const [xml] = await written("sepa-transfer", [{ Name: "Søren Müß & Жé" }], options);
    expectValues(xml, { "Cdtr/Nm": ["Soren Müß + Zhe"] });
    expect((await failureOf(written("sepa-transfer", [{ Name: "é" }]))).code).toBe("CHECK_NOTE");
  });

  test.each([
    [{ date: "2027-01-01" }, "the param date lies in the past"],
    [{ creditorId: "todo" }, "the param creditorId is no SEPA creditor"],
    [{ name: "山" }, "the param name has characters"],
  ])("the params %j stop the run, in their own words", async (params, start) => {
    const { message } = await failureOf(written("sepa-debit", [{}], { params, onInvalidRow: "drop" }));
    expect(message.slice(0, start.length)).toBe(start);
  });

  test("a rejected payment names the user's own column", async () => {
    const issues = [];
    const options = {
      onInvalidRow: "warn",
      failOnWarning: false,
      onRejected: (row) => void issues.push(...row.issues),
    };
    await written("sepa-transfer", [{}, { Amount: "0" }, { Name: "" }, { IBAN: "x" }], options);
    expect(issues.map(({ field }) => field)).toEqual(["Amount", "Name", "IBAN"]);
  });

  test("one column may fill two, and messages name it", async () => {
    const { params } = recipeNamed("sepa-transfer");
    const reasons = [];
    const iban = "NL91ABNA0417164300";
    const csv = `Name,Konto,Fee,No\nA,${iban},1,R-1\nB,${iban},0,R-2\nC,Fee,1,R-3\nD,${iban},1,R-1\n`;
    const xml = await csvToXml(csv, {
      recipe: "sepa-transfer",
      now: "2027-01-02",
      params: examples(params),
      overrides: { Konto: { name: "IBAN" }, Fee: { name: "Amount" } },
      computed: { Reference: "[No]", Purpose: "[No]" },
      onInvalidRow: "warn",
      onRejected: ({ reason }) => void reasons.push(reason),
    }).text();
    expectValues(xml, { EndToEndId: ["R-1"], Ustrd: ["R-1"] });
    expect(reasons.map((reason) => /column "(\w+)"/.exec(reason)?.[1])).toEqual(["Fee", "Konto", "No"]);
  });

  test("a bad param stops the run, whatever becomes of bad rows", async () => {
    const options = { params: { iban: "DE02 1001 0010 0006 8201 02" }, onInvalidRow: "drop" };
    expect((await failureOf(written("sepa-transfer", [{}], options))).message).toContain('in the param "iban"');
  });
});

describe("ubl-invoice", () => {
  test("VAT is rounded once for each rate, however the rate is spelled", async () => {
    const pens = ["21", "21.0", "21%"].map((rate) => ({ Quantity: "1", Price: "0.50", "VAT rate": rate }));
    const [xml] = await written("ubl-invoice", [...pens, { Quantity: "-1.5", Price: "0.33", "VAT rate": "0" }]);
    expectValues(xml, {
      TaxableAmount: ["1.50", "-0.50"],
      TaxAmount: ["0.32", "0.32", "0.00"],
      "TaxCategory/ID": ["S", "Z"],
      TaxExclusiveAmount: ["1.00"],
      PayableAmount: ["1.32"],
      "InvoiceLine/ID": ["1", "2", "3", "4"],
      RegistrationName: ["Example Trading BV", "Fern BV"],
      "AccountingCustomerParty/Party/PartyTaxScheme": [],
      PaymentMeans: [],
    });
  });

  test("a discount comes off its line, and everyday units get their codes", async () => {
    const rows = [{ Discount: "10%", Unit: "Pal" }, { "Discount amount": "4.85", Unit: "Std." }, { Unit: "FOT" }];
    const [xml] = await written("ubl-invoice", rows, { params: { type: "credit-note", units: "FOT" } });
    expectValues(xml, {
      "CreditNoteLine/LineExtensionAmount": ["67.36", "70.00", "74.85"],
      "AllowanceCharge/Amount": ["7.49", "4.85"],
      "@unitCode": ["XPX", "HUR", "FOT"],
    });
  });

  test("sums for the whole invoice count once, whether they are repeated or not", async () => {
    const rows = [
      { Shipping: "4.90", "Invoice discount amount": "10" },
      { Shipping: "4.9", Prepaid: "50", Country: "", Customer: "" },
      { Shipping: "0", Prepaid: "50.00" },
    ];
    expectValues((await written("ubl-invoice", rows))[0], {
      ChargeIndicator: ["false", "true"],
      "AllowanceCharge/Amount": ["10.00", "4.90"],
      TaxableAmount: ["219.45"],
      AllowanceTotalAmount: ["10.00"],
      ChargeTotalAmount: ["4.90"],
      TaxInclusiveAmount: ["265.53"],
      PrepaidAmount: ["50.00"],
      PayableAmount: ["215.53"],
    });
  });

  test("a percentage comes off each rate, and a charge in a row of its own has its own VAT", async () => {
    const charge = { Quantity: "", Price: "", Item: "Pallet", "Invoice charge": "15", "VAT rate": "6" };
    const rows = [{}, { "VAT rate": "9" }, charge, charge].map((row) => ({ ...row, "Invoice discount": "10%" }));
    expectValues((await written("ubl-invoice", rows))[0], {
      AllowanceChargeReason: ["Discount", "Discount", "Pallet", "Pallet"],
      "AllowanceCharge/Amount": ["7.49", "7.49", "15.00", "15.00"],
      "AllowanceCharge/TaxCategory/Percent": ["21", "9", "6", "6"],
      TaxableAmount: ["67.36", "67.36", "30.00"],
      "InvoiceLine/ID": ["1", "2"],
      PayableAmount: ["186.73"],
    });
  });

  const outsideVat = { "VAT category": "O", "VAT rate": "", "VAT exemption": "Not subject to VAT" };

  test("an invoice outside VAT names no VAT identifier", async () => {
    const rows = [{ ...outsideVat, "Customer VAT ID": "NL000099997B21" }];
    const [xml] = await written("ubl-invoice", rows, { params: { registration: "0106:12345678" } });
    expectValues(xml, { CompanyID: ["12345678"], "ClassifiedTaxCategory/Percent": [], PayableAmount: ["74.85"] });
  });

  test.each(
    [
      [[{ Shipping: "5" }, { "VAT rate": "9" }], "move its Shipping to a row of its own"],
      [[{ Shipping: "5" }, { Shipping: "6" }], 'column "Shipping"'],
      [[{ Prepaid: "5" }, { Prepaid: "6" }], 'column "Prepaid"'],
      [[{}, { Country: "BE" }], 'column "Country"'],
      [[{ "Invoice discount": "5%" }, {}], "in each of its lines"],
      [[{ "Invoice discount": "5" }], "no % sign"],
      [[{ Shipping: "$5" }], "Shipping must be a number in EUR"],
      [[{ Quantity: "", Price: "", Shipping: "5" }], "no row with a Quantity"],
      [[outsideVat, {}], "can have no other", { taxNumber: "1" }],
      [[outsideVat], "needs the param registration or taxNumber"],
      [[{ Freight: "5" }], 'which may mean "Shipping"'],
      [[{ Deposit: "5" }], 'which may mean "Prepaid"'],
      [[{ "Customer endpoint": "0192:991825828" }], "mistyped"],
      [[{ "Customer endpoint": "0007:5560360794" }], "mistyped"],
      [[{ "Customer endpoint": "0151:51824753557" }], "mistyped"],
      [[{ "Customer endpoint": "0184:1234567" }], "mistyped"],
    ].map(([rows, part, params = {}]) => [rows, part, params]),
  )("the rows %j stop with %j", async (rows, part, params) => {
    const { message } = await failureOf(written("ubl-invoice", rows, { params }));
    expect(message).toContain(part);
    expect(message).not.toMatch(/formula|Checked|[A-Z]\(/);
  });

  test.each([
    [{ country: "DK", vatId: "DK12345678" }, {}, "registration with the scheme 0184"],
    [{ country: "IS", vatId: "IS12345", registration: "0196:5501692829" }, { Country: "IS" }, "Customer registration"],
    [{ country: "NO", vatId: "NO991825827" }, {}, "and MVA"],
    [{ country: "SE", vatId: "SE556036079301" }, {}, "6, 12 or 25"],
    [{ country: "GR", vatId: "EL094259216", endpoint: "9933:094259216" }, {}, "in Greece, Invoice must be"],
  ])("Peppol's national rules refuse %j with %j", async (seller, cells, part) => {
    const { columns, params } = recipeNamed("ubl-invoice");
    const own = { ...examples(params, true), profile: "peppol", registration: "", taxNumber: "", ...seller };
    const rows = [{ ...examples(columns, true), ...cells }];
    expect((await failureOf(written("ubl-invoice", rows, { params: own }))).message).toContain(part);
  });

  test("each remedy for a synonym works", async () => {
    const rows = [{ Freight: "5" }];
    const { remedies } = await failureOf(written("ubl-invoice", rows));
    const totals = [];
    for (const { option, value } of remedies.slice(0, 2))
      totals.push(...valuesAt((await written("ubl-invoice", rows, { [option]: value }))[0], "TaxExclusiveAmount"));
    expect(totals).toEqual(["79.85", "74.85"]);
  });

  test("an invoice with a bad line is not written short", async () => {
    const rows = [{ Invoice: "A" }, { Invoice: "B" }, { Invoice: "A", Price: "8O" }];
    const documents = await written("ubl-invoice", rows, { onInvalidRow: "warn", failOnWarning: false });
    expect(documents.map((xml) => valuesAt(xml, "Invoice/ID"))).toEqual([["B"]]);
  });

  test.each([
    [{ "VAT rate": "0.21" }, "in percent"],
    [{ Price: "-1" }, "below 0"],
    [{ "VAT category": "E" }, "0 for any other"],
    [{ "VAT category": "E", "VAT rate": "0" }, "VAT exemption is blank"],
    [{ "VAT category": "AE", "VAT rate": "0", "VAT exemption": "Reverse charge" }, "Customer VAT ID is blank"],
    [{ Country: "Holland" }, "a code such as NL"],
    [{ Country: "UK" }, "a code such as NL"],
    [{ Unit: "Bar" }, "no everyday unit"],
    [{ Discount: "10" }, "no % sign"],
    [{ "VAT rate": "0", "VAT exemption": "Medical care" }, "which exemption"],
    [{ "Document type": "Credit note" }, "a run each"],
  ])("a line with %j is invalid", async (change, part) => {
    expect((await failureOf(written("ubl-invoice", [change]))).message).toContain(part);
  });
});

test("a feed's prices get two decimals and a currency, unless they name their own", async () => {
  const [xml] = await written("google-merchant", [
    { price: "1 080,5" },
    { id: "B", price: "7 usd", availability: "Out of stock" },
  ]);
  expectValues(xml, { price: ["1080.50 EUR", "7.00 USD"], availability: ["in_stock", "out_of_stock"] });
});

test.each([
  [{ price: "0.337" }, "at most two decimals"],
  [{ price: "7 XYZ" }, "a code such as EUR"],
  [{ sale_price: "30" }, "above price"],
  [{ gtin: "4006381333932" }, "gtin must"],
  [{ availability: "backorder" }, "availability_date"],
  [{ additional_image_link: "https://example.com/a, b.jpg" }, "each additional_image_link"],
])("a product with %j is invalid", async (change, part) => {
  expect((await failureOf(written("google-merchant", [change]))).message).toContain(part);
});

describe("an amount's currency", () => {
  test.each(
    [
      ["sepa-transfer", { Amount: "5000 HUF" }],
      ["sepa-transfer", { Amount: "$12.50" }],
      ["sepa-transfer", { Amount: "$12.50" }, { overrides: { Amount: { type: "decimal" } } }],
      ["sepa-transfer", { Amount: "5000", Currency: "HUF" }],
      ["sepa-debit", { Amount: "Fr. 12.50" }],
      ["ubl-invoice", { Price: "£100.00" }],
      ["ubl-invoice", { Price: "100 €" }, { params: { currency: "GBP" } }],
      ["ubl-invoice", { Price: "C$100" }, { params: { currency: "USD" } }],
      ["ubl-invoice", { Currency: "USD" }],
      ["google-merchant", { price: "£5" }, { overrides: { price: { type: "decimal", decimalMark: "," } } }],
      ["google-merchant", { price: "$12.50" }],
      ["google-merchant", { sale_price: "USD 12.50" }],
      ["google-merchant", { price: "£12.50 USD" }],
      ["google-merchant", { currency: "USD" }],
    ].map(([name, change, options = {}]) => [name, change, options]),
  )("in %s, %j with %j contradicts the document's", async (name, change, options) => {
    const error = await failureOf(written(name, [change], options));
    expect(error).toMatchObject({
      code: "FORMULA_BAD_VALUE",
      line: 2,
      message: expect.stringMatching(/must be (a number in )?[A-Z]{3}, not/),
    });
  });

  test.each([
    ["sepa-transfer", { Amount: "1.012,50\u00A0€", Currency: "eur" }, {}, "InstdAmt", "1012.50"],
    ["sepa-debit", { Amount: "EUR 12.50", Currency: "€" }, {}, "InstdAmt", "12.50"],
    ["ubl-invoice", { Price: "£100.00" }, { currency: "gbp" }, "PriceAmount", "100.00"],
    ["ubl-invoice", { Price: "Fr. 1'000.50" }, { currency: "CHF" }, "PriceAmount", "1000.50"],
    ["google-merchant", { price: "$12.50" }, { currency: "CAD" }, "price", "12.50 CAD"],
  ])("in %s, %j with %j is the document's", async (name, change, params, path, value) => {
    const [xml] = await written(name, [change], { params });
    expect(valuesAt(xml, path)).toEqual([value]);
  });
});

test("a sitemap ends before it has 50 MB", async () => {
  const rows = Array.from({ length: 5400 }, (_, at) => ({ loc: `https://example.com/?${at}${"&".repeat(2000)}` }));
  const documents = await generateXml(rows, { recipe: "sitemap" }).toArray();
  expect(documents.map(({ xml }) => Math.ceil(xml.length / 2 ** 20))).toEqual([50, 2]);
});

test("a sitemap writes a time only with its zone", async () => {
  const times = ["15.01.2027", "2027-01-15 08:00", "2027-01-15T08:00+01:00"];
  const [xml] = await written(
    "sitemap",
    times.map((lastmod) => ({ lastmod })),
  );
  expectValues(xml, { lastmod: ["2027-01-15", "2027-01-15", "2027-01-15T08:00:00+01:00"] });
});

describe("camt-statement", () => {
  const statement = (name) => readFileSync(join(root, "examples/jobs/statements", name), "utf8");
  async function rowsOf(xml, headings) {
    const csv = await xmlToCsv(xml, { recipe: "camt-statement", escapeFormulas: false, failOnWarning: true }).text();
    const records = await readCsv(csv).toArray();
    expect(Object.keys(records[0])).toEqual(recipeNamed("camt-statement").columns.map(({ name }) => name));
    return records.map((record) => headings.map((heading) => record[heading]));
  }

  test("a batch gives a row for each transaction, and an entry without details one of its own", async () => {
    expect(await rowsOf(statement("2027-01.xml"), ["Amount", "Counterparty", "Purpose"])).toEqual([
      ["12.50", "Jürgen Müller", "Membership 01/2027"],
      ["25.00", "Anna Muster", "Membership 01/2027"],
      ["-4.90", "", "Account fee"],
    ]);
  });

  test("a reversal keeps its sign, and its counterparty is that of the first payment", async () => {
    const headings = ["Date", "Amount", "Counterparty", "Reversal", "Status", "Reference"];
    expect(await rowsOf(statement("2027-02.xml"), headings)).toEqual([
      ["2027-02-02", "-25.00", "Anna Muster", "true", "BOOK", ""],
      ["2027-02-26", "-800.00", "Sample Estates", "false", "BOOK", ""],
    ]);
  });

  test("a single transaction has the amount that was booked, and an account may have no IBAN", async () => {
    const xml = statement("2027-02.xml")
      .replace("</Refs>", '</Refs><Amt Ccy="USD">870.000</Amt>')
      .replace(/<IBAN>DE.*?<\/IBAN>/, "<Othr><Id>12345</Id></Othr>");
    expect((await rowsOf(xml, ["Account", "Amount", "Currency"]))[1]).toEqual(["12345", "-800.00", "EUR"]);
  });

  test("a batch whose transactions lack their amounts is not counted twice", async () => {
    const xml = statement("2027-01.xml").replaceAll(/<AmtDtls>.*?<\/AmtDtls>/g, "");
    expect((await rowsOf(xml, ["Amount"])).flat()).toEqual(["", "", "37.50", "-4.90"]);
  });
});

test("an invoice gives the same tables in both syntaxes", async () => {
  async function tablesOf(xml, recipe) {
    const zip = await xmlToTables(xml, { recipe, failOnWarning: true }).blob();
    const members = await unzip(Buffer.from(await zip.arrayBuffer()));
    return Promise.all(["Invoices.csv", "Lines.csv", "VAT.csv"].map((name) => readCsv(members[name]).toArray()));
  }
  const { columns, params } = recipeNamed("ubl-invoice");
  const [ubl] = await written("ubl-invoice", [examples(columns, true)], { params: examples(params, true) });
  const unused = ["Payee", "Allowances", "Charges", "Prepaid", "Corrects", "Other IBANs", "VAT exemption"];
  const expected = ["Invoices", "Lines", "VAT"].map((table) => {
    const own = recipeNamed("invoices").columns.filter((column) => column.table === table);
    return [Object.fromEntries(own.map(({ name, example }) => [name, unused.includes(name) ? "" : example]))];
  });
  const cii = readFileSync(join(root, "tests/js/formula/cii-invoice.xml"));
  expect(await tablesOf(cii, "cii-invoices")).toEqual(expected);
  expect(await tablesOf(ubl, "invoices")).toEqual(
    expected.with(1, [{ ...expected[1][0], "Item ID": "", "Price per": "" }]),
  );
});

describe("choosing a recipe", () => {
  test("the user's links replace its own one by one, and their columns fit it", async () => {
    const links = { "url/priority": { value: "0.5" } };
    const options = { recipe: "sitemap", links, computed: { loc: '"https://example.com/" & [page]' } };
    const [{ xml }] = await worker.generateXml("page\na b\n", options).toArray();
    expectValues(xml, { loc: ["https://example.com/a%20b"], priority: ["0.5"] });
  });

  test.each([
    [{ recipe: "sepa-debits" }, '"sepa-debit"'],
    [{ recipe: "camt-statement" }, "is for xmlToCsv"],
    [{ recipe: "sepa-transfer", params: { name: "A" } }, "iban (Your account"],
    [{ recipe: "sitemap", params: { BIC: "A" } }, "takes none"],
    [{ recipe: "sitemap", documents: "all" }, 'lacks "loc"; the columns are "url"'],
  ])("%j is refused with what to do", async (options, part) => {
    expect((await failureOf(csvToXml("url\nx\n", options).text())).message).toContain(part);
  });

  test("a document's namespace finds it", async () => {
    const found = await listRecipes({ namespace: "urn:iso:std:iso:20022:tech:xsd:camt.054.001.08" });
    expect(found.map(({ name }) => name)).toEqual(["camt-statement"]);
  });

  test("the command names the one that reads a document", () => {
    const run = (...args) =>
      rowtree([join(root, "examples/jobs/statements/2027-01.xml"), "--to=csv", "-o", "a.csv", ...args], {
        cwd: folderWith({}),
      });
    expect(run().stderr).toContain("--recipe camt-statement reads");
    expect(run("--recipe=camt-statement").stderr).toBe("");
  });

  test("the command takes a remedy's overrides beside the user's own", () => {
    const cwd = folderWith({ "a.csv": "Page,Priorty\nhttps://example.com/,1\n" });
    const args = ["convert", "a.csv", "--recipe=sitemap", "--overrides", '{"Page":{"name":"loc"}}', "-o", "out/"];
    const [, remedy] = /--overrides '(.*?)'/.exec(rowtree(args, { cwd }).stderr);
    expect(rowtree([...args, "--overrides", remedy], { cwd }).status).toBe(0);
    expect(readFileSync(join(cwd, "out/1.xml"), "utf8")).toContain("<priority>1</priority>");
  });

  test("the command lists, shows and copies them", () => {
    const cwd = folderWith({ "a.csv": "Name,IBAN,Amount\nAda,NL91ABNA0417164300,1\n" });
    expect(rowtree(["recipes"]).stdout.trim().split("\n")).toHaveLength(recipes.length);
    expect(rowtree(["recipes", "sepa-transfer"]).stdout).toMatch(/\(BIC\) +The payee's bank/);
    expect(rowtree(["recipes", "sepa-transfer", "-o", "own.json"], { cwd }).status).toBe(0);
    const params = Object.entries(examples(recipeNamed("sepa-transfer").params)).map(
      (pair) => `--param=${pair.join("=")}`,
    );
    const run = (...args) => rowtree(["csv-to-xml", "a.csv", "--now=2027-01-01", ...params, ...args], { cwd });
    const { stdout, stderr } = run("--config", "own.json");
    expect([stdout, stderr]).toEqual([run("--recipe", "sepa-transfer").stdout, ""]);
    expect(stdout).toContain('<InstdAmt Ccy="EUR">1.00</InstdAmt>');
  });
});
