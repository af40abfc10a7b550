// What most tests need: sources cut into chunks, the command, and folders that clean up after themselves.
import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect } from "@jest/globals";
import { RowtreeError } from "rowtree";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const commandPath = join(root, "dist/cli.cjs");

/** A one-shot stream of `content`, `size` bytes at a time. */
export async function* inChunks(content, size = 1) {
  const bytes = Buffer.from(content);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

/** The RowtreeError that `pending` rejects with. */
export async function failureOf(pending) {
  const error = await pending.then(
    () => "no error",
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(RowtreeError);
  return error;
}

const folders = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A new folder that holds `files`, by relative path. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "rowtree-test-"));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Runs the command to its end: { status, stdout, stderr }. `options` are spawnSync's, such as `cwd` and `input`. */
export function rowtree(args, options = {}) {
  const settings = { cwd: root, encoding: "utf8", maxBuffer: Infinity, ...options };
  return spawnSync(process.execPath, [commandPath, ...args], settings);
}

/** Starts the command without blocking this process: { child, ended }, where `ended` gives what `rowtree` does. */
export function startRowtree(args, options = {}) {
  const child = spawn(process.execPath, [commandPath, ...args], { cwd: root, ...options });
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name]?.setEncoding("utf8").on("data", (text) => (printed[name] += text));
  const ended = new Promise((resolve) =>
    child.on("close", (status, signal) => resolve({ status, signal, ...printed })),
  );
  return { child, ended };
}

/** The examples, and the files in the folders of ROWTREE_XML. */
export function realXmlFiles() {
  return [join(root, "examples"), ...(process.env.ROWTREE_XML?.split(":") ?? [])].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith(".xml"))
      .map((name) => join(folder, name)),
  );
}

/** What xmllint prints for `xml`. Throws if it refuses the document. */
export function xmllint(xml, ...args) {
  const run = spawnSync("xmllint", ["--nonet", ...args, "-"], { input: xml, encoding: "utf8", maxBuffer: Infinity });
  if (run.status !== 0) throw new Error(`xmllint: ${run.error?.message ?? run.stderr}`);
  return run.stdout;
}
