// Each job on top of another parser, with a tuned writer: peer.js JOB PARSER FILE COLUMNS [TYPES] > output
import { createReadStream, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { csvCell, xmlText } from "./escapes.js";

const [job, parserName, path, columnList, types] = process.argv.slice(2);
const load = createRequire(import.meta.url);
const texts = () => createReadStream(path, { encoding: "utf8" });

let waiting = "";
function write(text, isLast = false) {
  waiting += text;
  if (waiting.length < 2 ** 15 && !isLast) return;
  writeFileSync(1, waiting);
  waiting = "";
}

/** Each calls `take` with every row, as an object or as an array. */
const csvParsers = {
  async rowtree(_, take) {
    const [{ readCsv }, { fromFile }] = await Promise.all([import("rowtree"), import("rowtree/node")]);
    for await (const batch of readCsv(fromFile(path), { types }).batches()) batch.forEach(take);
  },
  async uDSV(asObjects, take) {
    const udsv = load("udsv");
    let parser;
    for await (const text of texts()) {
      parser ??= udsv.initParser(udsv.inferSchema(text, asObjects ? {} : { header: () => [] }));
      parser.chunk(text, asObjects ? parser.stringObjs : parser.stringArrs, (row) => void take(row));
    }
    parser.end();
  },
  PapaParse(asObjects, take) {
    const options = { header: asObjects, skipEmptyLines: true, chunk: ({ data }) => data.forEach(take) };
    return new Promise((resolve) => load("papaparse").parse(texts(), { ...options, complete: resolve }));
  },
  "csv-parse"(asObjects, take) {
    const rows = createReadStream(path).pipe(load("csv-parse").parse({ columns: asObjects }));
    return new Promise((resolve) => rows.on("data", take).on("end", resolve));
  },
};

/** Gathers an entry's id and children from a parser's events. */
function gatherer(take) {
  let entry;
  let text = "";
  return {
    open: (name, idOf) => {
      if (name === "entry") entry = { id: idOf() };
      text = "";
    },
    text: (piece) => void (text += piece),
    close: (name) => {
      if (name === "entry") take(entry);
      else if (name !== "entries") entry[name] = text;
    },
  };
}

/** Each calls `take` with every entry. */
const xmlParsers = {
  async rowtree(take) {
    const [{ readXml }, { fromFile }] = await Promise.all([import("rowtree"), import("rowtree/node")]);
    const entries = readXml(fromFile(path), { nodePath: "//entry", arrays: [] });
    for await (const batch of entries.batches()) batch.forEach(take);
  },
  async saxen(take) {
    const { open, text, close } = gatherer(take);
    const parser = new (load("saxen").Parser)();
    parser.on("openTag", (name, attributes) => open(name, () => attributes().id));
    parser.on("text", (piece, decode) => text(decode(piece)));
    parser.on("closeTag", close);
    for await (const piece of texts()) parser.write(piece);
    parser.end();
  },
  async saxes(take) {
    const { open, text, close } = gatherer(take);
    const parser = new (load("saxes").SaxesParser)();
    parser.on("opentag", (tag) => open(tag.name, () => tag.attributes.id));
    parser.on("text", text);
    parser.on("closetag", (tag) => close(tag.name));
    for await (const piece of texts()) parser.write(piece);
    parser.close();
  },
  "fast-xml-parser"(take) {
    const options = { ignoreAttributes: false, attributeNamePrefix: "", parseTagValue: false, trimValues: false };
    new (load("fast-xml-parser").XMLParser)(options).parse(readFileSync(path)).entries.entry.forEach(take);
  },
};

/** Each calls `take` with every record. */
const jsonParsers = {
  async "JSON.parse"(take) {
    let unfinished = "";
    for await (const text of texts()) {
      const lines = (unfinished + text).split("\n");
      unfinished = lines.pop();
      for (const line of lines) take(JSON.parse(line));
    }
  },
  async "@streamparser/json"(take) {
    const parser = new (load("@streamparser/json").JSONParser)({ paths: ["$.*"], keepStack: false });
    parser.onValue = ({ value }) => take(value);
    for await (const chunk of createReadStream(path)) parser.write(chunk);
  },
};

/** Reads every value of every object. */
async function countCharacters(read) {
  let characters = 0;
  await read((record) => {
    for (const name in record) characters += record[name]?.length ?? 0;
  });
  write(`${characters}\n`);
}

const columns = columnList.split(",");
const jobs = {
  async "csv-to-xml"() {
    const tags = columns.map((_, at) => `<C j="${at + 1}">`);
    let count = 0;
    write(`<Csv-To-Xml><File><File-Name>${basename(path)}</File-Name><Rows>`);
    await csvParsers[parserName](false, (cells) => {
      let row = `<R i="${++count}">`;
      for (let at = 0; at < cells.length; at++) if (cells[at] !== "") row += `${tags[at]}${xmlText(cells[at])}</C>`;
      write(`${row}</R>`);
    });
    write("</Rows></File></Csv-To-Xml>");
  },
  "read-csv": () => countCharacters((take) => csvParsers[parserName](true, take)),
  "read-xml": () => countCharacters(xmlParsers[parserName]),
  "split-xml": () =>
    xmlParsers[parserName]((entry) => {
      let node = `<entry id="${entry.id}">`;
      for (const name in entry) if (name !== "id") node += `<${name}>${xmlText(entry[name])}</${name}>`;
      write(`{"node":${JSON.stringify(`${node}</entry>`)}}\n`);
    }),
  async "json-to-csv"() {
    const cell = (value = "") => (typeof value === "string" ? csvCell(value) : value);
    write(`${columnList}\r\n`);
    await jsonParsers[parserName]((record) => write(`${columns.map((name) => cell(record[name])).join(",")}\r\n`));
  },
  async "xml-to-csv"() {
    write(`${columnList}\r\n`);
    await xmlParsers[parserName]((entry) =>
      write(`${columns.map((name) => csvCell(entry[name] ?? "")).join(",")}\r\n`),
    );
  },
};

await jobs[job]();
write("", true);
