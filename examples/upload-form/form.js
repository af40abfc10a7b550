// Checks and converts the chosen CSV file on a worker. It sends the XML only if every row is valid.
import wasm from "rowtree/rowtree.wasm";
import { csvToXml, init } from "rowtree/worker";

// esbuild needs to be told where these two are. Vite and webpack find them, so there this call can go.
void init({
  wasm: new URL(wasm, import.meta.url),
  worker: () => new Worker(new URL("thread.js", import.meta.url), { type: "module" }),
});

const FIELDS = [
  { name: "sku", required: true },
  { name: "name", required: true },
  { name: "price", type: "decimal" },
];
const MOST_ROWS_SHOWN = 100;

const form = document.querySelector("form");
const [button, progress, status, faults] = ["button", "progress", "output", "table"].map((name) =>
  form.querySelector(name),
);

/** A fault in no one cell, such as a row of the wrong width, has no issues. */
function showFaults({ line, text, reason, issues }) {
  if (faults.tBodies[0].rows.length === MOST_ROWS_SHOWN) return;
  const messages = issues.map(({ field, message }) => `${field}: ${message}`);
  const row = faults.tBodies[0].insertRow();
  for (const content of [line, text, messages.join("\n") || reason]) row.insertCell().innerText = content;
  faults.hidden = false;
}

async function upload(file) {
  const conversion = csvToXml(file, {
    layout: "records",
    rootName: "products",
    recordName: "product",
    fields: FIELDS,
    onInvalidRow: "warn",
    onRejected: showFaults,
    onProgress: ({ fraction }) => (progress.value = fraction),
  });
  const xml = await conversion.blob();
  const { rowsRejected, rowsWritten } = await conversion.report;
  if (rowsRejected > 0) return `Not uploaded. Rows to correct: ${rowsRejected}.`;
  const body = new FormData();
  body.append("products", xml, conversion.fileName);
  const response = await fetch(form.action, { method: "POST", body });
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  return `Sent ${conversion.fileName}. Products: ${rowsWritten}.`;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  faults.hidden = true;
  faults.tBodies[0].replaceChildren();
  status.value = "Converting…";
  // A RowtreeError's message names the file, the line and the cause.
  status.value = await upload(form.elements.products.files[0]).catch((error) => `Not uploaded: ${error.message}`);
  button.disabled = false;
});
