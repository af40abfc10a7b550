import { createHash } from "node:crypto";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "@jest/globals";
import { folderWith } from "../../js/support/index.js";
import { zipOf } from "../../js/workbook/support.js";
import { largeTable } from "../support/data.js";
import { pickingAnOldFile, readOldFile } from "../support/old-file.js";
import { SINGLE_FILE, unzip, visit } from "../support/visit.js";

const sha256 = (content) => createHash("sha256").update(content).digest("hex");

// A headless browser has no dialog, so these stand in for the user's answer to it.
function withoutPicker() {
  delete window.showSaveFilePicker;
}

/** What still reaches the disk then is written by a worker, through a sync handle. */
function withoutPickerOrStreams() {
  delete window.showSaveFilePicker;
  delete FileSystemFileHandle.prototype.createWritable;
}

function pickingAFile() {
  window.showSaveFilePicker = async () =>
    (await navigator.storage.getDirectory()).getFileHandle("picked.xml", { create: true });
}

function pickingADiskThatStalls() {
  let writes = 0;
  const writable = {
    write: () => new Promise((resolve) => ++writes < 4 && setTimeout(resolve, 200)),
    abort: async () => void (window.wasAborted = true),
  };
  window.showSaveFilePicker = async () => ({ name: "picked.xml", createWritable: async () => writable });
}

function dismissingThePicker() {
  window.showSaveFilePicker = () => Promise.reject(new DOMException("", "AbortError"));
}

function storedNames({ page }) {
  return page.evaluate(async () => Array.fromAsync((await navigator.storage.getDirectory()).keys()));
}

async function expectEmptyStorage(user) {
  while ((await storedNames(user)).length > 0) await new Promise((resolve) => setTimeout(resolve, 50));
}

describe("large files", () => {
  let folder;
  let files;
  let expected;
  beforeAll(() => {
    const { csv, xml } = largeTable();
    folder = folderWith({ "large.csv": csv, "second.csv": csv, "broken.csv": `${csv}1,2,3\n` });
    files = [join(folder, "large.csv")];
    expected = sha256(xml);
  });

  test("the output goes to the file that the user picks", async () => {
    const user = await visit({ files, before: pickingAFile });
    await user.button("Convert and download").click();
    expect(await user.expectText("Result", "Saved picked.xml")).toContain("100,000 rows read");
    const digest = await user.page.evaluate(async () => {
      const file = await (await (await navigator.storage.getDirectory()).getFileHandle("picked.xml")).getFile();
      return [...new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()))];
    });
    expect(Buffer.from(digest).toString("hex")).toBe(expected);
    expect(await storedNames(user)).toEqual(["picked.xml"]);
  });

  test("a cancelled conversion leaves a file that was already there as it was", async () => {
    const user = await visit({ files, before: pickingAnOldFile });
    await user.button("Convert and download").click();
    while (!(await user.page.evaluate(() => window.isWriting))) await user.page.waitForTimeout(50);
    await user.button("Cancel").click();
    await user.expectText("Result", "Cancelled");
    expect(await user.page.evaluate(readOldFile)).toBe("old");
  });

  test("a failure leaves no picked file behind", async () => {
    const user = await visit({ files: [join(folder, "broken.csv")], before: pickingAFile });
    await user.button("Convert and download").click();
    await user.expectAlert("line 100,002");
    expect(await storedNames(user)).toEqual([]);
  });

  test("progress shows the speed and the time left, and the conversion can be cancelled", async () => {
    const user = await visit({ files, before: pickingADiskThatStalls });
    await user.button("Convert and download").click();
    await user.expectText("Result", /Converting… [1-9]\d*%[\d,]+ rows · [\d.]+ [kMG]B\/s · about \d+ \w+ left/);
    await user.expectAccessible();
    await user.button("Cancel").click();
    await user.expectText("Result", "Cancelled");
    expect(await user.page.evaluate(() => window.wasAborted)).toBe(true);
    expect(await storedNames(user)).toEqual([]);
  });

  test("without a picker it goes through a temporary copy, which is removed in time", async () => {
    const user = await visit({ files, before: withoutPickerOrStreams });
    await user.page.clock.install();
    expect(sha256((await user.download()).bytes)).toBe(expected);
    expect(await storedNames(user)).toHaveLength(1);
    await user.page.clock.fastForward("05:00");
    await expectEmptyStorage(user);
  });

  test("a dismissed picker leaves the download, and the next visit removes a copy that was left", async () => {
    const user = await visit({ files, before: dismissingThePicker });
    await user.button("Convert and download").click();
    expect(sha256((await user.download("Download instead")).bytes)).toBe(expected);
    expect(await storedNames(user)).toHaveLength(1);
    await user.page.reload();
    await expectEmptyStorage(user);
  });

  test("a zip's large member is read as it is needed, and its result goes into a zip", async () => {
    const zip = await zipOf({ "large.csv": largeTable().csv, "bad.csv": "a,b\n1,2\n3\n4,5\n" });
    const user = await visit({ files: { "all.zip": zip }, before: withoutPicker });
    expect(await user.expectText(user.control("The lines around the problem"), "4,5")).toContain("1,2");
    const entries = unzip((await user.download()).path);
    expect(Object.entries(entries).map(([name, xml]) => [name, sha256(xml)])).toEqual([["large.xml", expected]]);
  });

  test("with no storage either it goes through memory, with a warning when that is much", async () => {
    const user = await visit({ url: SINGLE_FILE, files, before: withoutPicker });
    await user.expectText("Result", "From the whole file");
    expect(sha256((await user.download()).bytes)).toBe(expected);
    await user.choose(
      ["large.csv", "second.csv", "broken.csv"].map((name) => join(folder, name)),
      "Change files",
    );
    await user.expectText("Result", /must be held in memory, and may need \d+ MB/);
  });
});
