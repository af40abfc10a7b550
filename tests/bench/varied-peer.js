// varied-peer.js FILE > output: the root's children as CSV, on saxen. A first pass finds the columns.
import { createReadStream, writeFileSync } from "node:fs";
import { Parser } from "saxen";
import { csvCell } from "./escapes.js";

const top = { path: "", children: new Map(), column: -1 };
const header = [];
let cells = [];

function childOf(parent, name) {
  let child = parent.children.get(name);
  if (!child) parent.children.set(name, (child = { path: `${parent.path}/${name}`, children: new Map(), column: -1 }));
  return child;
}

/** Calls `take` with each value and its path, and `end` after each record. */
async function read(take, end) {
  const open = [top];
  const parser = new Parser();
  parser.on("openTag", (name, attributesOf, decode) => {
    const node = childOf(open.at(-1), name);
    const attributes = attributesOf();
    for (const key in attributes) if (!key.startsWith("xmlns")) take(childOf(node, `@${key}`), decode(attributes[key]));
    open.push(node);
  });
  parser.on("text", (text, decode) => {
    if (/\S/.test(text)) take(open.at(-1), decode(text));
  });
  parser.on("cdata", (text) => take(open.at(-1), text));
  parser.on("closeTag", () => {
    open.pop();
    if (open.length === 2) end();
  });
  for await (const text of createReadStream(process.argv[2], { encoding: "utf8" })) parser.write(text);
  parser.end();
}

function addColumn(node) {
  if (node.column < 0) node.column = header.push(node.path) - 1;
}

function fill({ column }, text) {
  cells[column] = cells[column] === undefined ? text : `${cells[column]}|${text}`;
}

await read(addColumn, () => {});
let waiting = `${header.join()}\r\n`;
await read(fill, () => {
  waiting += `${header.map((_, at) => csvCell(cells[at] ?? "")).join()}\r\n`;
  cells = [];
  if (waiting.length < 2 ** 15) return;
  writeFileSync(1, waiting);
  waiting = "";
});
writeFileSync(1, waiting);
