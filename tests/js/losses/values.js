// Losses in values, in generated XML, and among several files.
import { generateXml } from "rowtree";
import { element, schema } from "../xsd/schemas.js";

export default [
  {
    code: "XSD_DEFINED_TWICE",
    run: (more) =>
      generateXml("a\n1\n", {
        schemas: { "s.xsd": schema(element("r") + element("r", 'type="xs:int"')) },
        links: { ".": "a" },
        ...more,
      }),
  },
];
