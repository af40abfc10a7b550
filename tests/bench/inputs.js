// Seeded inputs of several shapes, so that no figure rests on one kind of file.
import { appendFileSync, closeSync, existsSync, openSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { csvCell, xmlText } from "./escapes.js";
import { scratch } from "./measure.js";

let state = 1;
export function below(limit) {
  state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}

export const pick = (list) => list[below(list.length)];
export const phrase = (words, most) => Array.from({ length: 1 + below(most) }, () => pick(words)).join(" ");
const padded = (number) => String(number).padStart(2, "0");
export const day = () => `${2000 + below(26)}-${padded(1 + below(12))}-${padded(1 + below(28))}`;
export const amount = () => `${below(5000)}.${padded(below(100))}`;

export const PLAIN = "the parcel was left at a door by noon and we have sent you two more boxes since then".split(" ");
export const PROSE = [...PLAIN, ...PLAIN, ...PLAIN, "well,", '"urgent"', "Q&A", "<2kg", "café", "thanks\nregards"];
const FOREIGN = "посылка доставлена сегодня 荷物 配達 完了しました δέμα παράδοση الطرد 택배 📦".split(" ");
const numbered = (count, value) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}`, value]));

/** Each column's maker. */
const SHAPES = {
  ledger: {
    booked: day,
    account: () => `${pick(PLAIN)}-${below(100_000)}`,
    amount,
    units: () => String(below(200)),
    currency: () => pick(["EUR", "USD", "JPY"]),
    settled: () => pick(["true", "false"]),
    memo: () => phrase(PLAIN, 6),
  },
  prose: { subject: () => phrase(PROSE, 8), body: () => phrase(PROSE, 120), sent: day },
  wide: numbered(400, amount),
  sparse: numbered(80, () => (below(10) === 0 ? pick(PLAIN) : "")),
  "non-ASCII": { name: () => phrase(FOREIGN, 2), text: () => phrase(FOREIGN, 16), sent: day },
};

export const shapeNames = Object.keys(SHAPES);
export const columnsOf = (shape) => ["id", ...Object.keys(SHAPES[shape])];

function jsonOf(id, cells) {
  const valueOf = (text) => (/^(\d+(\.\d*[1-9])?|true|false)$/.test(text) ? text : JSON.stringify(text));
  const filled = cells.filter(([, text]) => text !== "");
  return `{"id":${id}${filled.map(([name, text]) => `,"${name}":${valueOf(text)}`).join("")}}`;
}

const FORMATS = {
  jsonl: { head: () => "", record: (id, cells) => `${jsonOf(id, cells)}\n`, tail: "" },
  json: { head: () => "[\n", record: (id, cells) => `${jsonOf(id, cells)},\n`, tail: '{"id":0}\n]\n' },
  csv: {
    head: (shape) => `${columnsOf(shape).join(",")}\n`,
    record: (id, cells) => `${id},${cells.map(([, text]) => csvCell(text)).join(",")}\n`,
    tail: "",
  },
  xml: {
    head: () => '<?xml version="1.0" encoding="UTF-8"?>\n<entries>\n',
    record(id, cells) {
      const filled = cells.filter(([, text]) => text !== "");
      return `<entry id="${id}">${filled.map(([name, text]) => `<${name}>${xmlText(text)}</${name}>`).join("")}</entry>\n`;
    },
    tail: "</entries>\n",
  },
};

export function writeInput(name, pieces) {
  const path = join(scratch, name);
  const file = openSync(path, "w");
  let waiting = "";
  for (const piece of pieces) {
    waiting += piece;
    if (waiting.length < 2 ** 16) continue;
    writeSync(file, waiting);
    waiting = "";
  }
  writeSync(file, waiting);
  closeSync(file);
  return path;
}

const BLOCK_MEGABYTES = 5;

/** A file of records that is made once. Its first megabytes repeat, since making them all takes longer than any job. */
export function repeatingFile(name, megabytes, head, recordOf, tail) {
  const path = join(scratch, name);
  if (existsSync(path)) return path;
  const blocks = Math.ceil(megabytes / BLOCK_MEGABYTES);
  const records = [];
  state = 1;
  for (let bytes = 0; bytes < (megabytes / blocks) * 1e6; bytes += Buffer.byteLength(records.at(-1))) {
    records.push(recordOf(records.length + 1));
  }
  const block = Buffer.from(records.join(""));
  writeFileSync(path, head);
  for (let done = 0; done < blocks; done++) appendFileSync(path, block);
  appendFileSync(path, tail);
  return path;
}

export function inputFile(shape, format, megabytes) {
  const { head, record, tail } = FORMATS[format];
  const makers = Object.entries(SHAPES[shape]);
  const cells = () => makers.map(([name, make]) => [name, make()]);
  return repeatingFile(`${shape}-${megabytes}.${format}`, megabytes, head(shape), (id) => record(id, cells()), tail);
}

export const EVENT_FIELDS = ["user", "host", "process", "port", "outcome", "session"];

/** A log that keeps its fields' names in attributes. */
export function eventsFile(megabytes) {
  const data = () => EVENT_FIELDS.map((name) => `<data name="${name}">${name}-${below(100_000)}</data>`).join("");
  const event = (id) => `<event id="${id}"><time>2031-04-05T06:07:08Z</time>${data()}</event>\n`;
  return repeatingFile(`events-${megabytes}.xml`, megabytes, "<log>\n", event, "</log>\n");
}

/** A CSV file of so many rows. */
export function tableFile(name, headings, count, rowOf) {
  function* lines() {
    yield `${headings}\n`;
    for (let at = 0; at < count; at++) yield `${rowOf(at)}\n`;
  }
  return writeInput(name, lines());
}
