// small-calls-peer.js CALL COUNT: reads so many small texts in one process, and prints the count of rows and the last ones.
const [name, count] = process.argv.slice(2);

const csv = (at) => `id,name,price\n${`${at},Desk lamp,24.90\n`.repeat(20)}`;
const xml = (at) => `<r>${`<e><id>${at}</id><name>Desk lamp</name><price>24.90</price></e>`.repeat(20)}</r>`;

/** Each loads its library, and gives a function from a text's number to its rows. */
const CALLS = {
  async readCsv() {
    const { readCsv } = await import("rowtree");
    return (at) => readCsv(csv(at)).toArray();
  },
  async PapaParse() {
    const { default: Papa } = await import("papaparse");
    return (at) => Papa.parse(csv(at), { header: true, skipEmptyLines: true }).data;
  },
  async readXml() {
    const { readXml } = await import("rowtree");
    return (at) => readXml(xml(at), { nodePath: "/r/e" }).toArray();
  },
  async "fast-xml-parser"() {
    const parser = new (await import("fast-xml-parser")).XMLParser({ parseTagValue: false });
    return (at) => parser.parse(xml(at)).r.e;
  },
};

const read = await CALLS[name]();
let rows = [];
let total = 0;
for (let at = 0; at < Number(count); at++, total += rows.length) rows = await read(at);
console.log(total, JSON.stringify(rows));
