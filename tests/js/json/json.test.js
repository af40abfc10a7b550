import { describe, expect, test } from "@jest/globals";
import { convert, inspect, read, readXml, writeCsv, writeXml } from "rowtree";
import { failureOf, inChunks } from "../support/index.js";

const bytesOf = (input) => Buffer.from(typeof input === "string" ? input : JSON.stringify(input));
const as = (to, input, options) => convert(bytesOf(input), { to, ...options }).text();
const linesOf = async (input, options) => (await as("csv", input, options)).split("\r\n").slice(0, -1);
const XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"';
const bodyOf = (xml) => xml.replace(/^<\?xml.*?\?>/, "");
const xmlOf = async (input, options) => bodyOf(await as("xml", input, options));

describe("a table as JSON", () => {
  const csv = "sku,price\n007,24.50\n012,\n";

  test("is an array whose numbers keep their digits", async () => {
    expect(await as("json", csv, { types: "detect" })).toBe(
      '[\n{"sku":"007","price":24.50},\n{"sku":"012","price":null}\n]\n',
    );
    expect(await as("json", "sku,price\n")).toBe("[]\n");
  });

  test("is indented as JSON.stringify does it, also with a hierarchy", async () => {
    const hierarchy = {
      style: "ordered",
      recordTypeField: 1,
      recordTypes: [
        { value: "H", name: "order" },
        { value: "L", name: "line", parent: "order" },
      ],
    };
    for (const [input, options] of [[csv], ["H,1\nL,a\nL,b\nH,2\n", { hierarchy }]]) {
      const records = await read(bytesOf(input), options).toArray();
      expect(await as("json", input, { ...options, indent: "tab" })).toBe(`${JSON.stringify(records, null, "\t")}\n`);
    }
  });
});

describe("JSON as a table", () => {
  test.each([
    ['[{"a":1}]', ["a", "1"]],
    ['{"a":1}\n{"b":[1,2,3,4]}\n', ["a,b", "1,", ",1|2|3|4"]],
    ['{"id":1,"tags":["x","y","z"]}', ["id,tags", "1,x|y|z"]],
    ['{"count":1,"items":[{"a":1,"b":2}],"next":"p2"}', ["a,b,/count,/next", "1,2,1,p2"]],
    ['[{"a":null,"b":{},"c":[],"d":" "},{"e":1}]', ["a,b,d,e", ",, ,", ",,,1"]],
    ['[{"a b":1,"*":2,"c/d":3,"it\'s":4,"x:y":{"@id":5}}]', ["a b,*,c/d,it's,x:y/@id", "1,2,3,4,5"]],
    ['[{"a":1,"a":2}]', ["a", "1|2"]],
    ['[{"at":[[1,2],[3,4]]}]', ["at/Field1,at/Field2", "1|3,2|4"]],
    ['[{"rings":[[[1,2],[3,4]],[[5,6]]]}]', ["rings/item/Field1,rings/item/Field2", "[1|3]|[5],[2|4]|[6]"]],
    ['[{"a":[[[[1]],[[2]]]]},{"a":[[[[1]]],[[[2]]]]}]', ["a/item/item/Field1", "[1|2]", "1|2"]],
    ['[["a",1],["b",2]]', ["Field1,Field2", "a,1", "b,2"]],
    ['["a",1]\n["b",2]\n', ["Field1,Field2", "a,1", "b,2"]],
    ['["a","b"]', ["value", "a", "b"]],
    ["[]", []],
  ])("%s", async (json, lines) => {
    expect(await linesOf(json, { inputFormat: "json" })).toEqual(lines);
  });

  test.each([
    '# Export of 3 May\n{"a":1}\n# more\n{"a":2}\n# end',
    '// Export\r\n\r\n{"a":1}\r\n{"a":2}\r\n',
    '/* Export,\n   by hand */\n[{"a":1},{"a":2}]\n/* the\nend */\n',
  ])("comments outside the values are skipped: %j", async (json) => {
    expect(await convert(inChunks(json), { to: "csv" }).text()).toBe("a\r\n1\r\n2\r\n");
    expect(await read(inChunks(json)).toArray()).toEqual([{ a: 1 }, { a: 2 }]);
  });

  test.each(['\x1E{"a":1}\n\x1E{"a":2}\n', `)]}',\n[{"a":1},{"a":2}]`, '```json\n[{"a":1},{"a":2}]\n```'])(
    "%j is JSON too",
    async (json) => {
      expect(await convert(inChunks(json), { to: "csv" }).text()).toBe("a\r\n1\r\n2\r\n");
    },
  );

  test.each(['[ // all\n{"a":1}]', '{ /* all */ "a":1}\n'])("%j is not read as CSV", async (json) => {
    expect(await failureOf(as("csv", json))).toMatchObject({ code: "JSON_SYNTAX" });
  });

  const keyed = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`id ${at}`, make(at)]));

  test("the values of an object whose keys are ids are the records", async () => {
    const users = keyed(10, (at) => ({ age: at, tags: ["a", "b"] }));
    expect((await linesOf(users)).slice(0, 2)).toEqual(["name(),age,tags", "id 0,0,a|b"]);
    expect((await linesOf({ version: 3, users })).slice(-1)).toEqual(["id 9,9,a|b,3"]);
    expect((await linesOf(keyed(201, String))).slice(0, 2)).toEqual(["name(),value", "id 0,0"]);
    expect(await linesOf(users, { columns: ["id 3/age"] })).toEqual(["id 3/age", "3"]);
  });

  test("keys are fields if their values differ in shape, each file has them, or others lie beside them", async () => {
    expect(await linesOf(keyed(10, (at) => ({ [`field${at}`]: at })))).toHaveLength(2);
    expect(await linesOf({ a: keyed(201, String), b: keyed(201, String) })).toHaveLength(2);
    const files = [1, 2].map((value) => bytesOf(keyed(201, () => value)));
    expect((await convert(files, { to: "csv" }).text()).split("\r\n")).toHaveLength(4);
  });

  const shop = { "all orders": [{ "@id": 1, "line items": [{ "a/b": "x" }, { "a/b": "y" }] }], other: [{ n: 1 }] };

  test("paths take keys as they are", async () => {
    const options = { nodePath: "/all orders", explode: "line items", columns: { id: "@id", v: "line items/'a/b'" } };
    expect(await linesOf(shop, options)).toEqual(["id,v", "1,x", "1,y"]);
  });

  test("the record and columns that are reported can be given again", async () => {
    const conversion = convert(bytesOf(shop), { to: "csv" });
    const csv = await conversion.text();
    const { detected, columns } = await conversion.report;
    expect(await as("csv", shop, { nodePath: detected.nodePath, columns, outsideValues: true })).toBe(csv);
  });

  test("values keep their types through a stage and a workbook", async () => {
    const rows = [
      { code: "007", count: "12", n: 12, mixed: 1.5, ok: true, none: null },
      { code: "012", count: "13", n: 13, mixed: "n/a", ok: false, none: null },
    ];
    expect(await read(bytesOf(rows), { filter: "[n] > 0" }).toArray()).toEqual(rows);
    expect(JSON.parse(await as("json", rows, { filter: "[n] > 0" }))).toEqual(rows);
    const workbook = await convert(bytesOf(rows), { to: "xlsx" }).blob();
    expect((await read(workbook, { types: "detect" }).toArray())[0]).toMatchObject({ count: "12", n: 12, ok: true });
  });

  test("a number that a workbook cannot hold stays text there", async () => {
    const workbook = await convert(bytesOf('[{"a":1e5,"b":1e999}]'), { to: "xlsx" }).blob();
    expect(JSON.parse(await convert(workbook, { to: "json" }).text())).toEqual([{ a: 100_000, b: "1e999" }]);
  });

  test("a hidden key stays out of related tables", async () => {
    const users = [{ id: 1, card: { no: 4, pins: [{ pin: 1 }, { pin: 2 }] }, cars: [{ cars: 5, make: "VW" }] }];
    const overrides = { card: { import: false }, cars: { import: false } };
    const workbook = await convert(bytesOf(users), { to: "xlsx", tables: "all", overrides }).blob();
    expect((await convert(workbook, { to: "csv", sheet: "all" }).text()).split("\r\n")[0]).toBe("_id,id,_parent,make");
  });

  test("inspect names the format", async () => {
    expect(await inspect(bytesOf(shop))).toMatchObject({ format: "json" });
  });

  test("errors have the JSON's own line and column", async () => {
    const error = await failureOf(convert(inChunks('[\n  {"a": 1},\n  {"é": 2,}\n]'), { to: "csv" }).text());
    expect(error).toMatchObject({ code: "JSON_SYNTAX", line: 3, column: 11 });
    expect(error.remedies).toEqual([]);
  });
});

describe("JSON to JSON", () => {
  test("lines and several files become an array", async () => {
    expect(await as("json", '{"a":1.0}\n{"a":[]}\n')).toBe('[\n{"a":1.0},\n{"a":[]}\n]\n');
    const files = ['{"a":1}', '[{"a":2},{"a":3}]'].map(bytesOf);
    expect(JSON.parse(await convert(files, { to: "json" }).text())).toEqual([{ a: 1 }, { a: 2 }, { a: 3 }]);
  });

  test("a file that fails adds nothing", async () => {
    const files = ['[{"a":1},{"a"]', '[{"a":2}]'].map(bytesOf);
    expect(JSON.parse(await convert(files, { to: "json", allow: ["FILE_FAILED"] }).text())).toEqual([{ a: 2 }]);
  });

  test("nodePath and ignorePaths choose values", async () => {
    const json = '{"data":[{"a":[1],"secret":[1,2],"b":{}}],"n":1}';
    expect(await as("jsonl", json, { nodePath: "/data", ignorePaths: "secret" })).toBe('{"a":[1],"b":{}}\n');
  });

  test("a nodePath that misses the records stops the run, and one to an empty array does not", async () => {
    const json = '{"orders":[{"a":1,"b":2},{"a":3,"b":4}],"returns":[]}';
    expect(await failureOf(as("jsonl", json, { nodePath: "/order" }))).toMatchObject({ code: "XML_OTHER_RECORDS" });
    expect(await as("json", json, { nodePath: "/returns" })).toBe("[]\n");
    expect(await as("csv", json, { nodePath: "/returns", columns: ["a"] })).toBe("a\r\n");
  });

  test("read gives long numbers as text on request, and validates with lines", async () => {
    const json = bytesOf('{"id":9007199254740993}\n{"id":1}\n');
    expect(await read(json, { longNumbers: "text" }).toArray()).toEqual([{ id: "9007199254740993" }, { id: 1 }]);
    const validate = ({ id }) => (id === 1 ? { message: "too small" } : undefined);
    expect(await failureOf(read(json, { longNumbers: "text", validate }).toArray())).toMatchObject({ line: 2 });
  });
});

describe("XML to JSON", () => {
  test.each([
    ["<a/>", { a: {} }],
    ["<a>x</a>", { a: { "#text": "x" } }],
    ["<a><b><c>1</c></b><b><c/><c/></b></a>", { a: { b: [{ c: ["1"] }, { c: ["", ""] }] } }],
    ["<a>\n <k/>\n <v/>\n <k/>\n</a>", { a: { "#children": [{ k: "" }, { v: "" }, { k: "" }] } }],
    ["<!DOCTYPE a><a/>", { a: { "#prolog": "<!DOCTYPE a>" } }],
    ["<a>10<sup>5</sup></a>", { a: { "#content": ["10", { sup: "5" }] } }],
    ['<a><?sort by="n"?><b>1</b></a><?end?>', { a: { "?sort": 'by="n"', b: "1", "#epilog": "<?end?>" } }],
    ["<a>x<?page 2?>y</a>", { a: { "#content": ["x", { "?page": "2" }, "y"] } }],
    ["<a><b><?empty-array c?></b><b><c>1</c></b></a>", { a: { b: [{ c: [] }, { c: ["1"] }] } }],
    ["<a> <b>1</b> <c>2</c> </a>", { a: { b: "1", c: "2" } }],
  ])("%j", async (xml, value) => {
    expect(await as("json", xml, { indent: true })).toBe(`${JSON.stringify(value, null, 2)}\n`);
  });

  test("XHTML without a table has a remedy that reads it", async () => {
    const page = '<html xmlns="http://www.w3.org/1999/xhtml"><body><p>a</p></body></html>';
    const [{ option, value }] = (await failureOf(as("json", page))).remedies;
    expect(JSON.parse(await as("json", page, { [option]: value })).html.body).toEqual({ p: "a" });
  });

  test("with nodePath, it is an array of what readXml gives", async () => {
    const xml = '<r><o id="1"><l>é</l><n>1.50</n><l>b</l></o><o id="2"><l>c</l><t>x<i>y</i></t></o></r>';
    const options = { nodePath: "//o", overrides: { n: { type: "decimal" } } };
    const json = await as("json", xml, options);
    expect(JSON.parse(json)).toEqual(await readXml(bytesOf(xml), options).toArray());
    expect(json).toContain('"n":1.50');
  });
});

describe("JSON to XML", () => {
  test.each([
    ['{"a":{"b":1,"@id":"<","#text":"t"}}', '<a id="&lt;"><b>1</b>t</a>'],
    [
      '{"a":"","b":null,"c":[null],"d":[]}',
      `<rows><row ${XSI}><a/><b xsi:nil="true"/><c xsi:nil="true"/><?empty-array d?></row></rows>`,
    ],
    ['{"a":{"b":null,"@xmlns:xsi":"http://www.w3.org/2001/XMLSchema-instance"}}', `<a ${XSI}><b xsi:nil="true"/></a>`],
    ["[null]", `<rows><row ${XSI} xsi:nil="true"/></rows>`],
    ['{"a":{"b":1},"c d":[]}', "<rows><row><a><b>1</b></a><?empty-array c_d?></row></rows>"],
    ['{"a":{"?p":"x","?q":"?><b/>","#epilog":"<?e?>"}}', '<a><?p x?><q key="?q">?&gt;&lt;b/&gt;</q></a><?e?>'],
    ['{"a":[{"b":[[1,2]]}]}', "<rows><row><a><b><item>1</item><item>2</item></b></a></row></rows>"],
    ['{"a":{"b c":1,"b_c":2}}', '<a><b_c>1</b_c><b_c key="b_c">2</b_c></a>'],
    ['{"a":{"b_c":[1,2],"b c":3}}', '<a><b_c>1</b_c><b_c>2</b_c><b_c key="b c">3</b_c></a>'],
    ['{"a":{"post code":1,"$ref":2,"p:x":3}}', '<a><post_code>1</post_code><ref key="$ref">2</ref><p_x>3</p_x></a>'],
    ['{"a":{"@x":1,"@x":2,"@graph":[3]}}', '<a x="1" x_2="2"><graph key="@graph">3</graph></a>'],
    ['{"#text":{"b":1}}', '<text key="#text"><b>1</b></text>'],
    ['{"a":{"#prolog":"<!DOCTYPE a>","b":""}}', "<!DOCTYPE a><a><b/></a>"],
    ["[]", "<rows></rows>"],
  ])("%s", async (json, xml) => {
    expect(await xmlOf(json, { inputFormat: "json" })).toBe(xml);
  });

  test("processing instructions come back in their places", async () => {
    const xml = "<?a 1?><r><?b?><i>x<?c 3?>y</i><?b 4?><i><?empty-array t?></i></r><?d 5?>";
    expect(await xmlOf(await as("json", xml))).toBe(xml);
  });

  test.each(["<b/>", "<!DOCTYPE a>", "<?e"])("the epilog %s is refused", async (epilog) => {
    expect(await failureOf(xmlOf({ a: { "#epilog": epilog } }))).toMatchObject({ code: "JSON_BAD_PROLOG" });
  });

  test("a name for the root makes a lone object a record", async () => {
    expect(await xmlOf('{"a":{"b":1}}', { rootName: "r" })).toBe("<r><row><a><b>1</b></a></row></r>");
  });

  test("a late attribute is placed, or stops the run if too much lies before it", async () => {
    const json = { a: { b: Array.from({ length: 100 }, () => "x"), "@id": 1 } };
    expect(await xmlOf(json)).toMatch(/^<a id="1"><b>/);
    expect(await failureOf(xmlOf(json, { maxRecordBytes: 1600 }))).toMatchObject({ code: "LIMIT_RECORD_BYTES" });
  });

  test("a character that XML cannot hold stops the run", async () => {
    expect(await failureOf(xmlOf('[{"a":"\\u0001"}]'))).toMatchObject({ code: "CHARACTERS_REMOVED" });
  });
});

describe("nested objects", () => {
  const orders = [{ "@id": 7n, at: new Date(0), to: { city: "Ayr" }, tags: ["a", "b"], tiny: 1e-7, no: undefined }];

  test("go to XML", async () => {
    expect(bodyOf(await writeXml(orders).text())).toBe(
      '<rows><row id="7"><at>1970-01-01T00:00:00Z</at><to><city>Ayr</city></to><tags>a</tags><tags>b</tags>' +
        "<tiny>0.0000001</tiny></row></rows>",
    );
  });

  test("go to columns by path, also from an iterable that can be read only once", async () => {
    expect(await writeCsv(orders.values(), { escapeFormulas: false }).text()).toBe(
      "@id,at,to/city,tags,tiny\r\n7,1970-01-01T00:00:00Z,Ayr,a|b,0.0000001\r\n",
    );
  });

  test("do not show a hidden property", async () => {
    const users = [{ id: 1, secret: { key: "k" }, to: { city: "Ayr" } }];
    expect(await writeCsv(users, { overrides: { secret: { import: false } } }).text()).toBe("id,to/city\r\n1,Ayr\r\n");
  });

  test.each([
    [{ overrides: { "to/city": { import: false } } }, "id,to/zip\r\n1,KA7\r\n"],
    [{ overrides: { to: { import: false } } }, "id\r\n1\r\n"],
    [{ fields: [{ name: "city", heading: "to/city" }] }, "city\r\nAyr\r\n"],
    [{ computed: { n: "[id] * 2" }, filter: '[to/city] = "Ayr"', select: ["n"] }, "n\r\n2\r\n"],
  ])("take %j as JSON does", async (options, csv) => {
    const users = [{ id: 1, to: { city: "Ayr", zip: "KA7" } }];
    expect(await convert(users, { to: "csv", ...options }).text()).toBe(csv);
    expect(await as("csv", users, options)).toBe(csv);
  });

  test("give a mapping the values that its links name by path", async () => {
    const options = { to: "xml", root: "r", rowElement: "i", links: { "i/@at": "to/city" } };
    expect(bodyOf(await convert([{ to: { city: "Ayr" } }], options).text())).toBe('<r><i at="Ayr"/></r>');
  });

  test("may be several arrays, also beside files", async () => {
    const inputs = [[{ a: { b: 1 } }], bytesOf([{ c: 2 }]), [], [{ c: 3 }]];
    expect(await convert(inputs, { to: "csv" }).text()).toBe("a/b,c\r\n1,\r\n,2\r\n,3\r\n");
  });

  test("may have a name and data", async () => {
    expect(await convert([{ name: "May", data: [1, 2] }], { to: "csv" }).text()).toBe("name,data\r\nMay,1|2\r\n");
  });

  test("are read before their iterable changes them", async () => {
    function* reused() {
      const row = { at: { n: 0 } };
      for (; row.at.n < 3; row.at.n++) yield row;
    }
    expect(await writeCsv(reused()).text()).toBe("at/n\r\n0\r\n1\r\n2\r\n");
  });

  test("are not offered to be skipped where every row has one", async () => {
    const { remedies } = await failureOf(writeCsv([{ a: { b: 1 } }], { fields: [{ name: "a" }] }).text());
    expect(remedies.map(({ option }) => option)).not.toContain("onInvalidRow");
  });

  test("that hold themselves are refused", async () => {
    const loop = { a: {} };
    loop.a.b = loop;
    expect(await failureOf(writeXml([loop]).text())).toMatchObject({ code: "LIMIT_DEPTH" });
  });

  test("from readXml give its records again", async () => {
    const xml = '<shop><order id="7"><to>Ada</to><sum cur="EUR">9</sum><tag>a</tag><tag>b</tag></order></shop>';
    const records = readXml(bytesOf(xml), { nodePath: "//order" });
    expect(bodyOf(await writeXml(records, { rootName: "shop", recordName: "order" }).text())).toBe(xml);
  });
});
