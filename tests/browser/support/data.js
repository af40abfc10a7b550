// Inputs that several of the page's tests share, with what must become of them.
import { readFileSync } from "node:fs";

export function example(path) {
  return readFileSync(new URL(`../../../examples/${path}`, import.meta.url), "utf8");
}

/** A document as the page writes it, from its lines. */
export function xmlOf(...lines) {
  return ['<?xml version="1.0" encoding="UTF-8"?>', ...lines, ""].join("\n");
}

/** Without the declaration and the indentation. */
export function compact(xml) {
  return xml.replace(/^<\?xml[^>]*>/, "").replace(/\n */g, "");
}

export const PEOPLE = "id,name\n1,Ann & Bo\n2,Zoë\n";
export const PEOPLE_XML = xmlOf(
  "<rows>",
  "  <row>",
  "    <id>1</id>",
  "    <name>Ann &amp; Bo</name>",
  "  </row>",
  "  <row>",
  "    <id>2</id>",
  "    <name>Zoë</name>",
  "  </row>",
  "</rows>",
);

export const CATALOG_CSV =
  "\uFEFFsku,name,price/@currency,price,tags/tag,note,/catalog/@season,/catalog/supplier/@country,/catalog/supplier\r\n" +
  'L-014,"Desk lamp, folding",EUR,24.90,office|light,,spring,PT,Casa Azul\r\n' +
  "C-003,Crème brûlée torch,EUR,17.50,kitchen,,spring,PT,Casa Azul\r\n" +
  "N-110,Nuts & bolts,GBP,4.25,,Sold by the bag,spring,PT,Casa Azul\r\n";

/** Large enough for the page to ask where to save it, and for its XML to leave memory. */
export function largeTable() {
  const ids = Array.from({ length: 100_000 }, (_, at) => at + 1);
  const note = "n".repeat(210);
  const rows = ids.map((id) => `  <row>\n    <id>${id}</id>\n    <note>${note}</note>\n  </row>`);
  return {
    csv: `id,note\n${ids.map((id) => `${id},${note}\n`).join("")}`,
    xml: xmlOf("<rows>", rows.join("\n"), "</rows>"),
  };
}

export const schemaOf = (body) => `<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">${body}</xs:schema>`;
export const sequence = (body) => `<xs:complexType><xs:sequence>${body}</xs:sequence></xs:complexType>`;
