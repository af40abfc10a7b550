// Writes small Schematron schemas.
import { validateXml } from "rowtree";

export const NAMESPACES =
  'xmlns="http://purl.oclc.org/dsdl/schematron" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"';

export const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

export const schema = (body, settings = 'queryBinding="xslt2"') =>
  `<schema ${NAMESPACES} ${settings}><ns prefix="p" uri="urn:p"/>${body}</schema>`;
export const rule = (context, ...body) => `<rule context="${escaped(context)}">${body.join("")}</rule>`;
export const pattern = (...rules) => `<pattern>${rules.join("")}</pattern>`;
export const assertion = (test, settings = "", message = "") =>
  `<assert test="${escaped(test)}" ${settings}>${message}</assert>`;
/** A finding for each node of the context, with the value of `expression` as its message. */
export const shows = (expression) => `<report test="true()">=<value-of select="${escaped(expression)}"/></report>`;

/** The text of each expression on the root element. For a dynamic error it is "(CODE: cause)". */
export async function valuesOf(expressions, xml, { binding = "xslt2", declarations = "" } = {}) {
  const body = declarations + pattern(rule("/*", ...expressions.map(shows)));
  const { errors } = await validateXml(xml, { rules: schema(body, `queryBinding="${binding}"`), maxErrors: 1_000_000 });
  return errors.map(({ cause }) => cause.slice(1));
}
