// Jobs for each kind of input and output.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { PDFDocument } from "@cantoo/pdf-lib";
import { expect } from "@jest/globals";
import { invoice } from "../../js/recipes/documents.js";
import { root } from "../../js/support/index.js";
import { zipOf } from "../../js/workbook/support.js";
import { linesIn, sheetsIn, tableIn, xmlIn } from "./downloads.js";

const STOCK = "code;item;price\n007;Café;9,50\n012;Desk;80,25\n";
const ORDERS = {
  shop: "Harbour",
  orders: [
    { no: "007", total: 24.5 },
    { no: "012", total: 80 },
  ],
};

function odsOf(...rows) {
  const cell = (text) => `<table:table-cell office:value-type="string"><text:p>${text}</text:p></table:table-cell>`;
  const body = rows.map((row) => `<table:table-row>${row.map(cell).join("")}</table:table-row>`).join("");
  const prefixes = ["office", "table", "text"].map(
    (name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
  );
  return zipOf({
    mimetype: ["application/vnd.oasis.opendocument.spreadsheet", { level: 0 }],
    "content.xml": `<office:document-content ${prefixes.join(" ")}><office:body><office:spreadsheet><table:table table:name="Stock">${body}</table:table></office:spreadsheet></office:body></office:document-content>`,
  });
}

async function pdfOf(xml) {
  const pdf = await PDFDocument.create();
  if (xml) await pdf.attach(new TextEncoder().encode(xml), "factur-x.xml");
  return Buffer.from(await pdf.save());
}

const RULES = `<schema xmlns="http://purl.oclc.org/dsdl/schematron" queryBinding="xslt2"><pattern><rule context="line">
  <assert id="R-1" test="qty > 0">A quantity is above zero.</assert>
  <assert id="R-2" flag="warning" test="item">A line should name its item.</assert></rule></pattern></schema>`;

export const FORMAT_JOBS = {
  async "CSV becomes a workbook, JSON and CSV in another encoding"(user) {
    await user.choose({ "stock.csv": STOCK });
    await user.pick("Excel");
    await user.see("Output", "Café");
    expect((await sheetsIn(await user.download())).Sheet1).toEqual([
      ["code", "item", "price"],
      ["007", "Café", 9.5],
      ["012", "Desk", 80.25],
    ]);
    await user.pick("JSON");
    expect(JSON.parse((await user.download()).text)[0]).toEqual({ code: "007", item: "Café", price: "9,50" });
    await user.pick("CSV");
    await user.unfold("Writing CSV");
    await user.select("Separator to write", "Tab");
    await user.select("Encoding to write", "Western (Windows-1252)");
    expect((await user.download()).bytes.toString("latin1")).toBe(STOCK.replaceAll(";", "\t").replaceAll("\n", "\r\n"));
  },

  async "XML becomes JSON, and objects in JSON Lines"(user) {
    await user.choose({ "a.xml": '<a day="1"><b id="7"><c>x</c><c>y</c></b><b id="8"><c>z</c></b></a>' });
    await user.pick("JSON");
    await user.see("Output", '"@day"');
    const records = [
      { "@id": "7", c: ["x", "y"] },
      { "@id": "8", c: ["z"] },
    ];
    expect(JSON.parse((await user.download()).text)).toEqual({ a: { "@day": "1", b: records } });
    await user.pick("JSON Lines");
    expect(linesIn(await user.download())).toEqual(records.map((record) => ({ ...record, "/a/@day": "1" })));
  },

  async "JSON is data, and becomes a table, related tables and XML"(user) {
    await user.choose({ "orders.json": JSON.stringify(ORDERS) });
    await user.type("Name of /json/shop", "shop");
    await user.see("Output", /total\s*shop/);
    expect(tableIn(await user.download())).toEqual([
      ["no", "total", "shop"],
      ["007", "24.5", "Harbour"],
      ["012", "80", "Harbour"],
    ]);
    await user.pick("Related tables");
    expect((await sheetsIn(await user.download())).orders.map((row) => row.slice(-2))).toEqual([
      ["no", "total"],
      ["007", 24.5],
      ["012", 80],
    ]);
    await user.pick("XML");
    expect(xmlIn(await user.download())).toContain(
      "<shop>Harbour</shop><orders><no>007</no><total>24.5</total></orders>",
    );
  },

  async "an ods file and a web page named .xls are sheets, and a picture is refused"(user) {
    const xml = "<rows><row><code>007</code><item>Lamp</item></row></rows>";
    await user.choose({ "stock.ods": await odsOf(["code", "item"], ["007", "Lamp"]) });
    await user.see("Input", "Lamp");
    expect(xmlIn(await user.download())).toBe(xml);
    await user.choose(
      { "export.xls": "<html><table><tr><th>code<th>item<tr><td>007<td>Desk</table></html>" },
      "Change files",
    );
    await user.see("Input", "Desk");
    expect(xmlIn(await user.download())).toBe(xml.replace("Lamp", "Desk"));
    const png =
      "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c4890000000a49444154789c6300010000050001";
    await user.choose({ "logo.png": Buffer.from(png, "hex") }, "Change files");
    await user.see(undefined, /This is a \.png file, which cannot be read\.Input/);
  },

  async "an xls file is read, and a cut gzip is explained"(user) {
    // The fuzzer's seed has two bytes before the file.
    await user.choose({ "old.xls": readFileSync(join(root, "tests/fuzz/corpus/xls/compound")).subarray(2) });
    await user.choose(
      { "a.json": '{ "to": "csv", "hidden": "include", "headerRows": 0, "range": "A1:C3" }' },
      "Load settings",
    );
    await user.see("Output", "0.015");
    expect(tableIn(await user.download()).flat()).toEqual(expect.arrayContaining(["b😀", "04-05", "0.015"]));
    await user.click("Start over");
    await user.choose({ "cut.csv.gz": gzipSync(STOCK).subarray(0, -12) });
    await user.see(
      undefined,
      /This cannot be converted yet.*gzip data is damaged, cut short or joined from several files\./,
    );
  },

  async "invoices are read from PDFs, alone or beside XML in a zip"(user) {
    const numbersIn = async (download) => {
      const [header, ...rows] = (await sheetsIn(download)).Invoices;
      return rows.map((row) => row[header.indexOf("Invoice")]);
    };
    await user.choose({ "letter.pdf": await pdfOf() });
    await user.see(undefined, "This PDF has no invoice attached");
    await user.choose({ "a.pdf": await pdfOf(invoice({ number: "P-1" })) }, "Change files");
    await user.see("Result", "a.xlsx");
    expect(await numbersIn(await user.download())).toEqual(["P-1"]);
    await user.click("Start over");
    const members = {
      "1.xml": invoice({ number: "X-1" }),
      "2.pdf": await pdfOf(invoice({ number: "P-2" })),
      "README.md": "May",
    };
    await user.choose({ "may.zip": await zipOf(members) });
    await user.see(undefined, "Left out 1 file of other kinds: README.md");
    expect(await numbersIn(await user.download())).toEqual(["X-1", "P-2"]);
  },

  async "a check takes business rules, and tells their warnings from faults"(user) {
    await user.choose({
      "a.xml": "<a>\n<line><qty>1</qty></line>\n<line><item>x</item><qty>0</qty></line>\n</a>",
      "rules.sch": RULES,
    });
    await user.see("Result", /Not valid: 1 fault\s*By the rules/);
    await user.see("Warnings", "A line should name its item");
    const [, fault] = tableIn(await user.download("Download the faults"));
    expect([fault[1], fault.at(-1)]).toEqual(["3", "R-1"]);
  },
};
