// Converts the chosen CSV file on a worker, and sends the XML only if all of it converted.
import wasm from "rowtree/rowtree.wasm";
import { csvToXml, init } from "rowtree/worker";

// esbuild needs to be told where these two are. Vite and webpack find them, so there this call can go.
void init({
  wasm: new URL(wasm, import.meta.url),
  worker: () => new Worker(new URL("thread.js", import.meta.url), { type: "module" }),
});

const form = document.querySelector("form");
const [button, progress, status] = ["button", "progress", "output"].map((name) => form.querySelector(name));

async function upload(file) {
  const conversion = csvToXml(file, {
    layout: "records",
    rootName: "products",
    recordName: "product",
    onProgress: ({ fraction }) => (progress.value = fraction),
  });
  const body = new FormData();
  body.append("products", await conversion.blob(), conversion.fileName);
  const response = await fetch(form.action, { method: "POST", body });
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  const { rowsWritten } = await conversion.report;
  return `Sent ${conversion.fileName}. Products: ${rowsWritten}.`;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  status.value = "Converting…";
  // A RowtreeError's message names the file, the line and the cause.
  status.value = await upload(form.elements.products.files[0]).catch((error) => `Not uploaded: ${error.message}`);
  button.disabled = false;
});
