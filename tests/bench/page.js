// node tests/bench/page.js [MEGABYTES] [--against FOLDER] [--picker] [--zip]: converts a large CSV in the page and
// downloads it, in Chromium on Linux. With --against, the page that another commit built in that folder goes first, for
// comparison. With --picker the output takes the way to a picked file, for which one in the origin's storage stands
// in. With --zip the CSV is given in a zip.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { appendFileSync, createReadStream, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { root } from "../../scripts/lib/shell.js";
import { buildEverything } from "../../scripts/lib/steps.js";
import { launchChromiumProfile, serve } from "../browser/support/index.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { against: { type: "string" }, picker: { type: "boolean" }, zip: { type: "boolean" } },
});
const megabytes = Number(positionals[0] ?? 1000);
if (!(megabytes > 0)) throw new Error(`the size must be a number of megabytes, not ${positionals[0]}`);

/** Writes the input, and gives the size and hash of the XML that it must become. */
function writeInput(path) {
  const headings = ["id", "name", "city", "amount", "day", "note"];
  const rows = Array.from({ length: 10_000 }, (_, at) => [
    String(at),
    `Customer ${(at * 7919) % 10_007}`,
    ["Zürich", "Oslo", "São Paulo"][at % 3],
    (at * 1.37).toFixed(2),
    `2026-03-${10 + (at % 20)}`,
    "Paid in full, with nuts & bolts to follow",
  ]);
  const element = (cell, at) => `    <${headings[at]}>${cell.replace("&", "&amp;")}</${headings[at]}>\n`;
  const csv = Buffer.from(rows.map((row) => `${row.slice(0, -1).join()},"${row.at(-1)}"\n`).join(""));
  const xml = Buffer.from(rows.map((row) => `  <row>\n${row.map(element).join("")}  </row>\n`).join(""));
  const parts = [Buffer.from('<?xml version="1.0" encoding="UTF-8"?>\n<rows>\n')];
  appendFileSync(path, `${headings.join()}\n`);
  for (let size = 0; size < megabytes * 1e6; size += csv.length) {
    appendFileSync(path, csv);
    parts.push(xml);
  }
  parts.push(Buffer.from("</rows>\n"));
  return {
    bytes: parts.reduce((sum, part) => sum + part.length, 0),
    digest: parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex"),
  };
}

/** Of all the browser's processes, with shared pages counted once. */
async function browserBytes(session) {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const bytesOf = ({ id }) => {
    try {
      return Number(/^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))[1]) * 1024;
    } catch {
      return 0; // It has just ended.
    }
  };
  return processInfo.map(bytesOf).reduce((sum, bytes) => sum + bytes);
}

/** Runs in the page. A block is the time between two ticks of a timer that is due every 4 ms. */
function watchPage(usesPicker) {
  const figures = (window.figures = { longestBlock: 0, writables: 0 });
  const createWritable = Reflect.get(FileSystemFileHandle.prototype, "createWritable");
  FileSystemFileHandle.prototype.createWritable = function (options) {
    figures.writables++;
    return createWritable.call(this, options);
  };
  window.showSaveFilePicker = usesPicker
    ? async () => (await navigator.storage.getDirectory()).getFileHandle("picked.xml", { create: true })
    : undefined;
  const start = () => {
    const chosenAt = performance.now();
    let lastTick = chosenAt;
    setInterval(() => {
      const now = performance.now();
      figures.longestBlock = Math.max(figures.longestBlock, now - lastTick);
      lastTick = now;
      if (document.querySelector('[aria-label="Output text"]')) figures.firstPreview ??= now - chosenAt;
    }, 4);
  };
  window.addEventListener("change", start, { capture: true, once: true });
}

async function convert(page, input) {
  await page.locator("input[type=file]").first().setInputFiles(input);
  await page.locator('[aria-label="Output text"]').waitFor();
  const began = performance.now();
  const downloading = values.picker ? undefined : page.waitForEvent("download");
  await page.locator(".dock .primary").click();
  await page.locator(".dock .badge-icon").waitFor();
  if (await page.locator(".dock .error").count()) throw new Error(await page.getByRole("alert").innerText());
  const path = await (await downloading)?.path();
  return { path, seconds: (performance.now() - began) / 1000 };
}

async function checkOutput(page, path, expected) {
  const pickedSize = async () => (await (await window.showSaveFilePicker()).getFile()).size;
  const bytes = path ? statSync(path).size : await page.evaluate(pickedSize);
  if (bytes !== expected.bytes) throw new Error(`the output has ${bytes} bytes, not ${expected.bytes}`);
  if (!path) return;
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  if (hash.digest("hex") !== expected.digest) throw new Error("the output is wrong");
}

async function measure(context, url, input, expected) {
  context.setDefaultTimeout(30 * 60_000);
  await context.addInitScript(watchPage, values.picker);
  const [page] = context.pages();
  await page.goto(url);
  await page.evaluate(() => navigator.serviceWorker.ready);
  // A browser that has just started is still busy, and a user takes longer than this to choose a file.
  await page.waitForTimeout(3000);

  const session = await context.browser().newBrowserCDPSession();
  const before = await browserBytes(session);
  let peak = before;
  const converting = convert(page, input);
  const pause = () => new Promise((resolve) => setTimeout(resolve, 200));
  while (!(await Promise.race([converting, pause()]))) peak = Math.max(peak, await browserBytes(session));
  const { path, seconds } = await converting;
  const { longestBlock, firstPreview, writables } = await page.evaluate(() => window.figures);
  await checkOutput(page, path, expected);
  return { seconds, addedBytes: peak - before, longestBlock, firstPreview, writables };
}

/** Each page gets a browser and a profile of its own. */
async function measurePage(dist, input, expected) {
  const own = mkdtempSync(join(folder, "browser-"));
  const server = await serve(dist);
  const context = await launchChromiumProfile(join(own, "profile"), { downloadsPath: join(own, "downloads") });
  try {
    return await measure(context, server.url, input, expected);
  } finally {
    await Promise.all([context.close(), server.close()]);
    rmSync(own, { recursive: true, force: true });
  }
}

const inMegabytes = (bytes) => Math.round(bytes / 1e6);

function describe({ seconds, addedBytes, writables }) {
  const way = writables > 0 ? "through a stream on the main thread" : "with no stream on the main thread";
  return `${seconds.toFixed(1)} s, adding ${inMegabytes(addedBytes)} MB, written ${way}`;
}

function judge(name, value, goal, isMet) {
  console.log(`${name}: ${value} (goal: ${goal})${isMet ? "" : " MISSED"}`);
  if (!isMet) process.exitCode = 1;
}

await buildEverything();
// Not in the system's temporary folder, which may be memory.
const folder = mkdtempSync(join(root, "build/page-bench-"));
try {
  const [csv, zip] = [join(folder, "input.csv"), join(folder, "input.zip")];
  const expected = writeInput(csv);
  if (values.zip) execFileSync("python3", ["-m", "zipfile", "-c", zip, csv]);
  const input = values.zip ? zip : csv;
  console.log(`${inMegabytes(statSync(csv).size)} MB of CSV become ${inMegabytes(expected.bytes)} MB of XML`);
  const other = values.against && (await measurePage(resolve(values.against), input, expected));
  if (other) console.log(`${values.against}: ${describe(other)}`);
  const own = await measurePage(join(root, "web-demo/dist"), input, expected);
  console.log(`this page: ${describe(own)}`);
  for (const [name, value, most, unit] of [
    ["added browser memory", inMegabytes(own.addedBytes), 200, "MB"],
    ["longest block of the page", Math.round(own.longestBlock), 100, "ms"],
    ["time to the first preview", Math.round(own.firstPreview), 500, "ms"],
  ])
    judge(name, `${value} ${unit}`, `under ${most} ${unit}`, value < most);
  const ratio = other && other.seconds / own.seconds;
  if (other) judge("speed against the other page", `${ratio.toFixed(2)} times`, "at least 1.7 times", ratio >= 1.7);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
