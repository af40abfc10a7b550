// Losses in values, in generated XML, and among several files.
import { convert, generateXml, listRecipes, writeXml, xmlToCsv } from "rowtree";
import { complex, element, schema, sequence } from "../xsd/schemas.js";

const generating = (table, options) => (more) => generateXml(table, { ...options, ...more });
const ORDERS = {
  root: "r",
  rowElement: "order/line",
  links: { "order/@id": "no", "order/to": "to", "order/line": "item" },
};
const KEYED = { ...ORDERS, keys: { order: "no" } };
const BAD_KEY = '<xs:key name="k"><xs:selector xpath="a[1]"/><xs:field xpath="."/></xs:key></xs:element>';

const transfer = (await listRecipes()).find(({ name }) => name === "sepa-transfer");
const examples = (fields) =>
  Object.fromEntries(fields.filter((field) => field.required).map(({ name, example }) => [name, example]));

export default [
  { code: "FILE_FAILED", run: (more) => xmlToCsv(["<r><i>1</i><i>2</i></r>", "<r><i>a & b</i><i>4</i></r>"], more) },
  { code: "CHARACTERS_REMOVED", run: (more) => writeXml("a,b\n1,x\u001dy\n", more) },
  { code: "CHARACTERS_REMOVED", run: generating("no,to,item\nA,Ada,x\u001dy\n", KEYED) },
  {
    code: "GENERATE_COLUMNS_DIFFER",
    run: (more) => convert(["no,to,item\nA,Ada,x\n", "no,too,item\nB,Bo,y\n"], { ...KEYED, ...more }),
  },
  {
    code: "CSV_NO_COMMON_COLUMN",
    run: (more) => convert(["name,city\nAnn,Rome\nBob,Oslo\n", "Cy,Bern\nDi,Linz\n"], { to: "csv", ...more }),
  },
  {
    code: "GENERATE_COLUMN_ADDED",
    run: generating("a,b\n1,2\n", { root: "r", rowElement: "i", links: { i: "a" }, exactCells: true }),
  },
  { code: "GENERATE_BLANK_KEY", run: generating("no,to,item\nA,Ada,x\n,,y\n", KEYED) },
  {
    code: "GENERATE_BLANK_KEY",
    run: generating("no,item\nA,x\n,y\n", {
      root: "r",
      rowElement: "l",
      links: { l: "item" },
      documents: { by: "no" },
      onInvalidRow: "warn",
    }),
  },
  {
    code: "GENERATE_CONSTANT_ALTERED",
    run: generating("a\n1\n", { root: "r", links: { a: "a", b: { value: "x\u0001" } } }),
  },
  {
    code: "GENERATE_GROUP_SPLIT",
    run: generating("no,to,item\nA,Ada,x\nA,Ida,y\n", {
      ...ORDERS,
      sample: '<r><order id=""><to/><line/></order><order/></r>',
    }),
  },
  {
    code: "GENERATE_IDENTITY_UNCHECKED",
    run: generating("a\n1\n", {
      schemas: { "s.xsd": schema(complex("r", sequence(element("a"))).replace(/<\/xs:element>$/, BAD_KEY)) },
      links: { a: "a" },
    }),
  },
  {
    code: "GENERATE_LINK_UNPLACED",
    isRemedyOpen: true,
    run: (more) =>
      writeXml([examples(transfer.columns)], {
        recipe: transfer.name,
        params: examples(transfer.params),
        now: "2027-01-01",
        links: { "CstmrCdtTrfInitn/PmtInf/BtchBookg": { value: true } },
        ...more,
      }),
  },
  { code: "GENERATE_ROWS_MERGED", run: generating("a,b\nx,1\nx,1\n", { root: "r", links: { a: "a", b: "b" } }) },
  {
    code: "GENERATE_SUM_REPEATS",
    run: generating("no,to,item\nA,5,x\nA,5,y\n", { ...KEYED, links: { ...ORDERS.links, all: { sum: "to" } } }),
  },
  {
    code: "XSD_DEFINED_TWICE",
    run: generating("a\n1\n", {
      schemas: { "s.xsd": schema(element("r") + element("r", 'type="xs:int"')) },
      links: { ".": "a" },
    }),
  },
];
