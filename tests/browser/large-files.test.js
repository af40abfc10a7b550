// The library reads a large File through its stream, and must give the same where that is missing or breaks off.
import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { buildSync } from "esbuild";
import { folderWith, root } from "../js/support/index.js";
import { launchChromium } from "./support/index.js";

const ROWS = 700_000;
const CSV = `id,name\n${Array.from({ length: ROWS }, (_, at) => `${at},Zoë ${at % 97}\n`).join("")}`;
const [{ text: library }] = buildSync({
  stdin: {
    contents: `import wasm from "rowtree/rowtree.wasm"; import { convert, init } from "rowtree";
      globalThis.rowtree = init({ wasm }).then(() => ({ convert }));`,
    resolveDir: join(root, "web-demo"),
  },
  tsconfig: join(root, "web-demo/tsconfig.json"),
  bundle: true,
  write: false,
  loader: { ".wasm": "binary" },
  define: { "import.meta.url": "location.href" },
  external: ["@cantoo/pdf-lib"],
  logLevel: "error",
}).outputFiles;

let browser;
beforeAll(async () => (browser = await launchChromium()));
afterAll(() => browser?.close());

/** `prepare` runs in the page first. It may call `change`, which alters the file. */
async function convertInBrowser(prepare) {
  const path = join(folderWith({ "large.csv": CSV }), "large.csv");
  utimesSync(path, 1e9, 1e9);
  const page = await browser.newPage();
  try {
    await page.exposeFunction("change", () => writeFileSync(path, CSV.replaceAll("Zoë", "Adam")));
    await page.setContent("<input type=file>");
    await page.addScriptTag({ content: library });
    await page.locator("input").setInputFiles(path);
    await page.evaluate(prepare);
    return await page.evaluate(async () => {
      const [file] = document.querySelector("input").files;
      const { convert } = await globalThis.rowtree;
      const outcome = await convert(file, { to: "csv", bom: false, outputLineEnding: "lf" })
        .text()
        .then(
          (text) => ({ text }),
          ({ code }) => ({ code }),
        );
      return { ...outcome, isStreamed: globalThis.isStreamed };
    });
  } finally {
    await page.close();
  }
}

const STREAMS = {
  works: () => {
    const stream = Reflect.get(Blob.prototype, "stream");
    Blob.prototype.stream = function () {
      globalThis.isStreamed = true;
      return stream.call(this);
    };
  },
  "is no byte stream": () => {
    Blob.prototype.stream = () => ((globalThis.isStreamed = true), new ReadableStream());
  },
  "ends early": () => {
    const stream = Reflect.get(Blob.prototype, "stream");
    Blob.prototype.stream = function () {
      globalThis.isStreamed = true;
      return stream.call(this.slice(0, 2_500_000));
    };
  },
};

test.each(Object.keys(STREAMS))("a large file is read whole where its stream %s", async (kind) => {
  const { text, code, isStreamed } = await convertInBrowser(STREAMS[kind]);
  expect({ code, isStreamed, isSame: text === CSV }).toEqual({ code: undefined, isStreamed: true, isSame: true });
});

test("a large file that changes while it is read is an error", async () => {
  const { text, code } = await convertInBrowser(() => {
    const read = Reflect.get(ReadableStreamBYOBReader.prototype, "read");
    let bytes = 0;
    let changing;
    ReadableStreamBYOBReader.prototype.read = async function (view) {
      if (bytes > 3e6) await (changing ??= globalThis.change());
      const result = await read.call(this, view);
      bytes += result.value?.length ?? 0;
      return result;
    };
  });
  expect({ isConverted: text !== undefined, code }).toEqual({ isConverted: false, code: "SOURCE_READ" });
});
