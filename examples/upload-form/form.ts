// Takes a table in any format, lets its author match columns to fields, and uploads it only if every row is valid.
import { type Field, inspect, read, type RejectedRow, type Remedy, RowtreeError } from "rowtree/worker";
import * as v from "valibot";

const FIELDS: Field[] = [
  { name: "sku", aliases: ["item no", "article"], required: true },
  { name: "name", aliases: ["title"], required: true },
  { name: "price", type: "decimal", required: true },
  { name: "available", type: "date", optional: true },
];

const Product = v.looseObject({
  sku: v.pipe(v.string(), v.regex(/^\S+$/, "may not contain spaces")),
  price: v.pipe(v.number(), v.minValue(0, "may not be negative")),
});

const MOST_FAULTS_SHOWN = 100;

const form = document.querySelector("form")!;
const chooser = form.querySelector("input")!;
const progress = form.querySelector("progress")!;
const status = form.querySelector("output")!;
const send = form.querySelector<HTMLButtonElement>("#send")!;
const cancel = form.querySelector<HTMLButtonElement>("#cancel")!;
const matches = form.querySelector<HTMLElement>("#matches")!;
const remedies = form.querySelector<HTMLElement>("#remedies")!;
const preview = form.querySelector<HTMLTableElement>("#preview")!;
const faults = form.querySelector<HTMLTableElement>("#faults")!;

/** The remedies that the user has chosen for this file, such as its sheet or its encoding. */
let answers: Record<string, unknown> = {};
let running = new AbortController();

function showTable(table: HTMLTableElement, header: string[], rows: unknown[][]): void {
  table.replaceChildren();
  if (rows.length === 0) return;
  const cellOf = (tag: string, value: unknown) => Object.assign(document.createElement(tag), { textContent: value });
  table.insertRow().append(...header.map((name) => cellOf("th", name)));
  for (const row of rows) table.insertRow().append(...row.map((value) => cellOf("td", value)));
}

async function showColumns(file: File, signal: AbortSignal): Promise<string> {
  const table = await inspect(file, { ...answers, previewRows: 5, signal });
  const matched = await inspect(file, { ...answers, fields: FIELDS, previewRows: 0, signal });
  if (!("columns" in table && "columns" in matched)) return "Choose a CSV file or a spreadsheet.";
  // A loss would stop the upload, so its question is asked now.
  const loss = table.warnings.find(({ isLoss }) => isLoss);
  if (loss) throw new RowtreeError(loss);

  const names = table.columns.map(({ name }) => name);
  const rows = table.preview.map((row) => names.map((name) => row[name]));
  showTable(preview, names, rows);
  for (const { name, optional } of FIELDS) {
    const select = Object.assign(document.createElement("select"), { name, required: !optional });
    select.append(new Option("", ""), ...table.columns.map((column) => new Option(column.name, `${column.position}`)));
    const found = matched.definition.fields?.find((field) => field.name === name)?.position;
    const suggestion = matched.changes.find((change) => change.field === name)?.suggestion;
    select.value = `${found ?? table.columns.find((column) => column.name === suggestion)?.position ?? ""}`;
    matches.appendChild(document.createElement("label")).append(` ${name} `, select);
  }
  return "Check the columns, and upload.";
}

async function upload(file: File, signal: AbortSignal): Promise<string> {
  const positions = new FormData(form);
  const fields = FIELDS.map((field) => ({ ...field, position: Number(positions.get(field.name)) }));
  const rejected: RejectedRow[] = [];
  const products = read(file, {
    ...answers,
    fields: fields.filter(({ position }) => position > 0),
    matchBy: "position",
    validate: Product,
    onInvalidRow: "warn",
    onRejected(row) {
      if (rejected.length < MOST_FAULTS_SHOWN) rejected.push(row);
    },
    onProgress: ({ fraction = 0 }) => void (progress.value = fraction),
    signal,
  });
  const body = await products.jsonLines().blob();
  const { rowsRejected, rowsWritten } = await products.report;

  // A fault in no one cell, such as a row of the wrong width, has no issues.
  const cells = rejected
    .toSorted((a, b) => a.line - b.line)
    .flatMap(({ line, reason, issues }) =>
      issues.length > 0
        ? issues.map(({ field, value, message }) => [line, field, value, message])
        : [[line, "", "", reason]],
    );
  showTable(faults, ["Line", "Field", "Value", "What to fix"], cells);
  if (rowsRejected > 0) return `Not uploaded. Rows to fix: ${rowsRejected}.`;

  const response = await fetch("upload", { method: "POST", body, signal });
  return response.ok ? `Uploaded. Products: ${rowsWritten}.` : `The server answered with status ${response.status}.`;
}

function offer({ option, value, effect }: Remedy): void {
  const button = Object.assign(document.createElement("button"), { type: "button" });
  button.textContent = `${option}: ${JSON.stringify(value)} ${effect ?? ""}`;
  button.addEventListener("click", () => start({ ...answers, [option]: value }));
  remedies.append(button);
}

/** Runs one step at a time, and shows how it ended. */
async function perform(step: (file: File, signal: AbortSignal) => Promise<string>): Promise<void> {
  running.abort();
  const own = (running = new AbortController());
  const file = chooser.files?.[0];
  for (const part of [faults, remedies]) part.replaceChildren();
  [send.disabled, cancel.disabled, progress.value, status.value] = [true, false, 0, "Reading…"];
  const outcome = await (file ? step(file, own.signal) : Promise.resolve("")).catch((error: unknown) => {
    if (own.signal.aborted) return "Cancelled.";
    if (!(error instanceof RowtreeError)) return String(error);
    for (const remedy of error.remedies) if (remedy.value !== undefined) offer(remedy);
    return `${error.line ? `Line ${error.line}: ` : ""}${error.toJSON().cause}`;
  });
  if (running === own) [send.disabled, cancel.disabled, status.value] = [!matches.hasChildNodes(), true, outcome];
}

function start(chosen: typeof answers): void {
  answers = chosen;
  for (const part of [preview, matches]) part.replaceChildren();
  void perform(showColumns);
}

chooser.addEventListener("change", () => start({}));
cancel.addEventListener("click", () => running.abort());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  void perform(upload);
});
