import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PDFDocument } from "@cantoo/pdf-lib";
import { describe, expect, test } from "@jest/globals";
import { convert, read, readCsv, toZip, xmlToTables } from "rowtree";
import { fromEmail } from "rowtree/email";
import { message } from "../email/message.js";
import { failureOf, folderWith, rowtree } from "../support/index.js";
import { unzip } from "../workbook/support.js";
import { camt, entry, invoice } from "./documents.js";

describe("camt-statement", () => {
  async function rowsOf(files, names = ["Amount"], options = {}) {
    const codes = [];
    const onWarning = ({ code }) => codes.push(code);
    const rows = await /** @type {import("rowtree").Sequence<Record<string, string>>} */ (
      read(files, { recipe: "camt-statement", onWarning, ...options })
    ).toArray();
    return { rows: rows.map((row) => names.map((name) => row[name]).join(" ")), codes };
  }

  test("a batch's rows add up to what was booked, and its charges count once", async () => {
    const details = [
      { amount: "100.00", name: "Ada" },
      { amount: "55", currency: "USD", name: "Bo" },
    ];
    const more = '<Chrgs><Rcrd><Amt Ccy="EUR">1.00</Amt></Rcrd><Rcrd><Amt Ccy="EUR">2.00</Amt></Rcrd></Chrgs>';
    const names = ["Amount", "Counterparty", "Foreign amount", "Foreign currency", "Charges"];
    expect(await rowsOf(camt({}, entry("147.00", { details, more })), names)).toEqual({
      rows: ["100 Ada   ", " Bo 55 USD ", "47    3"],
      codes: [],
    });
  });

  test("a booking counts once, with the richer details, in either order", async () => {
    const statement = camt({ from: [0, 1], to: [9, 15] }, entry(9, { reference: "B" }));
    const details = [
      { amount: 4, name: "Ada" },
      { amount: 5, name: "Bo" },
    ];
    const advice = camt({ kind: 54 }, entry(9, { reference: "B", details }));
    for (const files of [
      [statement, advice],
      [advice, statement, statement],
    ])
      expect(await rowsOf(files)).toEqual({ rows: ["4", "5"], codes: ["COPY_LEFT_OUT"] });
  });

  test.each([
    ["statements that follow each other", { from: [0, 15], to: [9, 15] }, { id: "T", from: [9, 15], to: [18, 15] }],
    ["two advices", { kind: 54 }, { kind: 54, id: "T" }],
    ["the pages of a statement", { from: [0, 1], page: [1, false] }, { to: [18, 15], page: [2, true] }],
  ])("equal payments in %s are real", async (_, first, second) => {
    const files = [camt(second, entry(9)), camt(first, entry(9))];
    expect(await rowsOf(files)).toEqual({ rows: ["9", "9"], codes: [] });
  });

  test("a month beside its days leaves no gap, and nor does a day without bookings", async () => {
    const [first, second] = [entry(5, { on: 2 }), entry(-2, { on: 4 })];
    const files = [
      camt({ id: "4", from: [5, 4], to: [3, 4] }, second),
      camt({ id: "M", from: [0, 1], to: [3, 31] }, first, second),
      camt({ id: "3", from: [5, 3], to: [5, 3] }),
      camt({ id: "2", from: [0, 2], to: [5, 2] }, first),
    ];
    expect((await rowsOf(files)).rows.toSorted()).toEqual(["-2", "5"]);
  });

  test("copies are left out of a long statement, whatever its values hold", async () => {
    const entries = Array.from({ length: 1500 }, (_, at) =>
      entry(at + 1, { reference: `R${at}`, details: [{ name: `A\t&lt;é ${at}` }] }),
    );
    const files = [camt({ kind: 52 }, ...entries.filter((_, at) => at % 3 === 0)), camt({ kind: 52 }, ...entries)];
    const { rows } = await rowsOf(files, ["Amount", "Counterparty"]);
    expect(rows.toSorted()).toEqual(entries.map((_, at) => `${at + 1} A\t<é ${at}`).toSorted());
  });

  test("a missing statement whose entries add up to 0 is known by its number", async () => {
    const daily = (number, on) =>
      camt({ id: `S${on}`, number, from: [0, on], to: [0, on] }, entry(on, { on }), entry(-on, { on }));
    expect((await failureOf(rowsOf([daily(7, 4), daily(9, 6)]))).message).toContain("number 9 follows number 7");
    for (const next of [daily(8, 6), daily(9, 5), daily(412, 6), daily(1, 6)])
      expect((await rowsOf([daily(7, 4), next])).codes).toEqual([]);
  });

  test("pending entries are left out unless they are asked for", async () => {
    const report = camt({ kind: 52, from: [0, 1], to: [1, 15] }, entry(1), entry(2, { status: "PDNG" }));
    expect(await rowsOf(report)).toEqual({ rows: ["1"], codes: ["STATEMENT_PENDING"] });
    expect(await rowsOf(report, ["Amount"], { params: { pending: "keep" } })).toEqual({ rows: ["1", "2"], codes: [] });
  });

  test("the user's columns and formulas work on its rows", async () => {
    const details = [1, 2].map((amount) => ({ amount, more: `<Purp><Cd>a&amp;${amount}</Cd></Purp>` }));
    const options = { columns: { Code: "NtryDtls/TxDtls/Purp/Cd" }, filter: "[Amount] > 1", includeInputFile: true };
    const file = { name: "a.xml", data: camt({}, entry(3, { details })) };
    expect((await rowsOf(file, ["Code", "SYS.INPUTFILE"], options)).rows).toEqual(["a&2 a.xml"]);
  });

  test("a file that is cut short, or is no statement, adds nothing", async () => {
    const cut = camt({}, entry(5), entry(6), entry(7)).slice(0, -60);
    const files = [cut, "<a><b>1</b></a>", camt({}, entry(1))];
    expect((await failureOf(rowsOf(files))).code).toBe("FILE_FAILED");
    expect((await rowsOf(files, ["Amount"], { allow: ["FILE_FAILED"] })).rows).toEqual(["1"]);
  });
});

describe("invoices", () => {
  async function invoicesOf(conversion, ...names) {
    const members = await unzip(Buffer.from(await (await conversion.blob()).arrayBuffer()));
    const rows = await /** @type {import("rowtree").Sequence<Record<string, string>>} */ (
      readCsv(members["Invoices.csv"])
    ).toArray();
    return rows.map((row) => names.map((name) => row[name]).join(" "));
  }
  const recipe = "invoices";

  async function pdfWith(attachments) {
    const pdf = await PDFDocument.create();
    for (const [name, text] of Object.entries(attachments)) await pdf.attach(new TextEncoder().encode(text), name);
    return { name: "a.pdf", data: await pdf.save() };
  }

  test("a copy counts once, and a credit note has a key and a sign of its own", async () => {
    const files = [invoice(), invoice({ gross: "121" }), invoice({ seller: "Elm" }), invoice({ type: 381 })];
    expect(await invoicesOf(xmlToTables(files, { recipe }), "Key", "Gross")).toEqual([
      "Oak/7 121.00",
      "Elm/7 121.00",
      "Oak/7 credit -121.00",
    ]);
  });

  test("an invoice that comes again with another account is no copy", async () => {
    const payableTo = (id) =>
      invoice({
        more: `<a:PaymentMeans><a:PayeeFinancialAccount><b:ID>${id}</b:ID></a:PayeeFinancialAccount></a:PaymentMeans>`,
      });
    const copies = [payableTo("A1"), payableTo("A 1"), invoice()];
    expect(await invoicesOf(xmlToTables(copies, { recipe }), "IBAN")).toEqual(["A1"]);
    const error = await failureOf(xmlToTables([...copies, payableTo("B2")], { recipe }).blob());
    expect(error.message).toContain("has the account B2 here, and A1 in");
  });

  test("one account is the IBAN, and the others have a column", async () => {
    const more = ["A", "B", "A", "C"]
      .map(
        (id) =>
          `<a:PaymentMeans><a:PayeeFinancialAccount><b:ID>${id}</b:ID></a:PayeeFinancialAccount></a:PaymentMeans>`,
      )
      .join("");
    expect(await invoicesOf(xmlToTables(invoice({ more }), { recipe }), "IBAN", "Other IBANs")).toEqual(["A B|C"]);
  });

  test("a mail's PDF is read beside its other invoices", async () => {
    const { data } = await pdfWith({ "factur-x.xml": invoice({ number: "8" }) });
    const attachments = [
      { name: "a.pdf", content: data, type: "application/pdf", disposition: "inline" },
      { name: "b.xml", content: invoice(), type: "text/xml" },
    ];
    const mail = message({ attachments });
    expect(await invoicesOf(xmlToTables(await fromEmail(mail), { recipe }), "Invoice")).toEqual(["8", "7"]);
    const cwd = folderWith({ "mail.eml": mail });
    expect(rowtree(["convert", "mail.eml", "--recipe", recipe, "--to=csv", "-o", "out/"], { cwd }).status).toBe(0);
    expect(readFileSync(join(cwd, "out/Invoices.csv"), "utf8").match(/^\d/gm)).toEqual(["8", "7"]);
  });

  test("a PDF is read, alone or in a zip, and one without an invoice fails", async () => {
    const pdf = await pdfWith({ "hours.xml": "<a/>", "factur-x.xml": invoice({ number: "8" }) });
    expect(await invoicesOf(convert(pdf, { recipe, to: "csv", container: "zip" }), "Invoice")).toEqual(["8"]);
    const zip = await toZip([pdf, { name: "b.xml", data: invoice() }]).blob();
    expect(await invoicesOf(xmlToTables(zip, { recipe }), "Invoice")).toEqual(["8", "7"]);
    for (const bad of [await pdfWith({}), { name: "a.pdf", data: "%PDF-1.7\n1 0 obj" }])
      expect((await failureOf(xmlToTables(bad, { recipe }).blob())).message).toMatch(/^a\.pdf: this PDF/);
  });

  test("a PDF without the recipe is told of it, and the advice works", async () => {
    const pdf = await pdfWith({ "factur-x.xml": invoice({ number: "8" }) });
    const { remedies } = await failureOf(convert(pdf, { to: "xlsx" }).blob());
    expect((await failureOf(read(pdf).toArray())).message).toContain('`convert` with the recipe "invoices"');
    const advised = Object.fromEntries(remedies.map(({ option, value }) => [option, value]));
    expect(await invoicesOf(convert(pdf, { ...advised, to: "csv", container: "zip" }), "Invoice")).toEqual(["8"]);
  });

  test.each(["a.csv", "a.xml"])("the command names the outputs that hold several tables, for %s", (name) => {
    const cwd = folderWith({ "in.xml": invoice() });
    const { status, stderr } = rowtree(["convert", "in.xml", "--recipe", recipe, "-o", name], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining("-o takes a folder or a .zip")]);
  });
});
