// What every runtime does with the package, which it loads in its own way.
const SCHEMA = `<schema xmlns="http://www.w3.org/2001/XMLSchema">
  <element name="Shop"><complexType><attribute name="name" type="string"/></complexType></element>
</schema>`;

exports.convertWith = async ({ csvToXml, readCsv, RowtreeError, xmlToCsv }) => {
  const file = new File(["id,name\n1,Café\n"], "in.csv");
  const bySchema = { layout: "schema", schemas: { "shop.xsd": SCHEMA }, links: { "@name": "name" } };
  const failure = await readCsv('a\n"')
    .toArray()
    .catch((error) => error);
  return JSON.stringify([
    await readCsv(file, { types: "detect" }).toArray(),
    await xmlToCsv(csvToXml(file, { layout: "records" }), { nodePath: "//row" }).text(),
    (await csvToXml(file, bySchema).text()).match(/<Shop[^>]*>/)[0],
    failure instanceof RowtreeError && failure.code,
  ]);
};

exports.EXPECTED = JSON.stringify([[{ id: 1, name: "Café" }], "id,name\r\n1,Café\r\n", '<Shop name="Café"/>', "CSV_UNCLOSED_QUOTE"]);
