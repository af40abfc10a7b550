// Short ways to write a schema, and to read what inspectXsd makes of it.
import { inspectXsd } from "rowtree";

/** `settings` are the attributes of `<xs:schema>`. */
export const schema = (body, settings = "") =>
  `<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" ${settings}>${body}</xs:schema>`;

/** The settings of a schema whose target namespace is also its default one. */
export const inNamespace = (uri) => `targetNamespace="${uri}" xmlns="${uri}"`;

export const element = (name, settings = 'type="xs:string"') => `<xs:element name="${name}" ${settings}/>`;

export const sequence = (...parts) => `<xs:sequence>${parts.join("")}</xs:sequence>`;

/** An element whose anonymous type holds `content`. */
export const complex = (name, content, settings = "") =>
  `<xs:element name="${name}" ${settings}><xs:complexType>${content}</xs:complexType></xs:element>`;

export const derived = (name, method, base, content) =>
  `<xs:complexType name="${name}"><xs:complexContent><xs:${method} base="${base}">${content}</xs:${method}>
   </xs:complexContent></xs:complexType>`;

export const inspect = (body, options) => inspectXsd({ "main.xsd": schema(body) }, options);

/** Of the items at every level, each before its own. */
export const pathsIn = ({ items = [] }) => items.flatMap((item) => [item.path, ...pathsIn(item)]);

/** The top level of items, by path. */
export const byPath = ({ items }) => Object.fromEntries(items.map((item) => [item.path, item]));
