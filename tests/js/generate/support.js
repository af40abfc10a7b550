// Short ways to write schemas, and to generate from them with xmllint as the judge.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { generateXml } from "rowtree";
import { failureOf, folderWith, root, xmllint } from "../support/index.js";

export const OPTIONAL = 'minOccurs="0"';
export const MANY = 'maxOccurs="unbounded"';
export const ANY = `${OPTIONAL} ${MANY}`;

export const schema = (body, more = "") =>
  `<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" ${more}>${body}</xs:schema>`;
export const leaf = (name, type = "xs:string", more = "") => `<xs:element name="${name}" type="${type}" ${more}/>`;
export const attribute = (name, type = "xs:string", more = "") =>
  `<xs:attribute name="${name}" type="${type}" ${more}/>`;
export const sequence = (parts, more = "") => `<xs:sequence ${more}>${parts.join("")}</xs:sequence>`;
export const choice = (parts, more = "") => `<xs:choice ${more}>${parts.join("")}</xs:choice>`;
export const extension = (base, body) => `<xs:extension base="${base}">${body}</xs:extension>`;
export const textWith = (base, attributes) => `<xs:simpleContent>${extension(base, attributes)}</xs:simpleContent>`;
export const restricted = (name, base, facets) =>
  `<xs:simpleType name="${name}"><xs:restriction base="${base}">${facets}</xs:restriction></xs:simpleType>`;

/** `content` is the inside of a complex type, or an array of the parts of a sequence. */
export function element(name, content, more = "") {
  const inside = Array.isArray(content) ? sequence(content) : content;
  return `<xs:element name="${name}" ${more}><xs:complexType>${inside}</xs:complexType></xs:element>`;
}

/** A root `r` with any number of `row`. */
export const rowsOf = (content, globals = "") => schema(element("r", [element("row", content, ANY)]) + globals);

const asSet = (xsd) => (typeof xsd === "string" ? { "main.xsd": xsd } : xsd);

export function validate(xsd, xml) {
  const schemas = asSet(xsd);
  xmllint(xml, "--noout", "--schema", join(folderWith(schemas), Object.keys(schemas)[0]));
}

/** The documents without their declarations, the rejected rows and the report. `check` sees each document. */
export async function unbound(table, options, check = (xml) => xmllint(xml, "--noout")) {
  const rejected = [];
  const result = generateXml(table, { onRejected: (row) => rejected.push(row), ...options });
  const documents = await result.toArray();
  for (const { xml } of documents) check(xml);
  const bare = documents.map(({ id, xml }) => ({ id, xml: xml.replace(/^<\?xml[^>]*>/, "") }));
  return { documents: bare, xml: bare.map(({ xml }) => xml).join("\n"), rejected, report: await result.report };
}

/** The same by a schema, by which each document must be valid. */
export const generateAll = (table, xsd, options) =>
  unbound(table, { schemas: asSet(xsd), ...options }, (xml) => validate(xsd, xml));

export const generate = async (table, xsd, options) => (await generateAll(table, xsd, options)).xml;

export const refusal = (table, xsd, options) =>
  failureOf(generateXml(table, { schemas: asSet(xsd), ...options }).toArray());

export const codesOf = (report) => report.log.filter(({ level }) => level === "warning").map(({ code }) => code);

const example = (name) => readFileSync(join(root, "examples/payments", name), "utf8");
export const payments = {
  csv: example("payments.csv"),
  xsd: example("payments.xsd"),
  mapping: JSON.parse(example("mapping.json")),
};
