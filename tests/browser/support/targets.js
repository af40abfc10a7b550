// For each target, files and the options that a user might set: what the tests of saved settings and shown code try.
import { example, schemaOf, sequence } from "./data.js";

const PAYMENTS = Object.fromEntries(
  ["payments.csv", "payments.xsd"].map((name) => [name, example(`payments/${name}`)]),
);
const mapping = JSON.parse(example("payments/mapping.json"));
const ORDERS = { "orders.csv": "no;day;town\n7;31.01.2026;Graz\n8;01.02.2026;Linz\n" };
const CATALOG = { "catalog.xml": example("catalog.xml") };

/** A schema whose files lie in two folders. The page gets them by their names alone. */
const IN_FOLDERS = {
  "list.xsd": schemaOf(`<xs:include schemaLocation="common/types.xsd"/>
    <xs:element name="List">${sequence('<xs:element name="Town" type="Name" maxOccurs="unbounded"/>')}</xs:element>`),
  "common/types.xsd": schemaOf('<xs:simpleType name="Name"><xs:restriction base="xs:string"/></xs:simpleType>'),
};

export const TARGETS = {
  XML: {
    files: ORDERS,
    settings: { layout: "records", overrides: { no: { name: "id" }, day: { type: "date" } }, columns: { id: "@id" } },
  },
  "XML by schema": { files: PAYMENTS, settings: { ...mapping, layout: "schema" } },
  "XML by schema, in several documents": {
    files: PAYMENTS,
    settings: { ...mapping, schemas: "payments.xsd", documents: { by: "Batch" } },
  },
  "XML by schema, kept in folders": {
    files: { ...ORDERS, ...IN_FOLDERS },
    settings: { layout: "schema", links: { Town: "town" } },
  },
  "XML grid": { files: ORDERS, settings: { layout: "cells", allowEmpty: true } },
  "JSON Lines, from CSV": { files: ORDERS, settings: { version: 1, types: "detect" } },
  CSV: { files: CATALOG, settings: { delimiter: ";", overrides: { note: { import: false } } } },
  Excel: { files: CATALOG, settings: { sheetName: "Stock", types: "detect" } },
  "Related tables": { files: CATALOG, settings: { format: "xlsx" } },
  "A standard format": {
    files: { "pages.csv": "url\nhttps://example.com/\n" },
    settings: { recipe: "sitemap", overrides: { url: { name: "loc" } } },
  },
  "XML by schema, from a sample and two tables": {
    files: { ...ORDERS, "towns.csv": "town;state\nGraz;Styria\nLinz;Upper Austria\n", "a.xml": "<a><b/><b/></a>" },
    settings: {
      sample: "a.xml",
      links: { b: "state" },
      tables: { towns: { source: "towns.csv", parent: "main", on: "town" } },
    },
  },
  "Excel, from CSV": { files: ORDERS, settings: { to: "xlsx", sheetName: "Orders" } },
  "CSV, from CSV": { files: ORDERS, settings: { to: "csv", delimiter: ";", outputDelimiter: "|" } },
  "JSON, from XML": { files: CATALOG, settings: { to: "json", indent: true } },
  "XML pieces": { files: CATALOG, settings: { version: 1, nodePath: "/catalog/products/product" } },
};

export function byNameAlone(files) {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path.split("/").at(-1), text]));
}
