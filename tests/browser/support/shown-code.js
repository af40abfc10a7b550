// The command and the script that the page shows, run for real.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@jest/globals";
import { commandPath, folderWith, root } from "../../js/support/index.js";
import { unzip } from "../../js/workbook/support.js";

export async function contentOf({ name, bytes }) {
  return /\.(zip|xlsx)$/.test(name)
    ? Object.values(await unzip(bytes))
        .map(String)
        .toSorted()
    : [bytes.toString()];
}

/** Runs the command and the script that the page shows, beside `files`. Each must write the download, which it gives. */
export async function expectCodeToMatch(user, files) {
  const download = await user.download();
  const expected = await contentOf(download);
  const settings = await user.download("Save settings");
  const folder = folderWith({
    ...files,
    [settings.name]: settings.text,
    "run.mjs": await user.textOf("JavaScript"),
  });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(root, join(folder, "node_modules/rowtree"));
  const command = `rowtree() { "$0" "${commandPath}" "$@"; }\n${await user.textOf("Command")}`;
  for (const [program, ...args] of [
    ["bash", "-c", command, process.execPath],
    [process.execPath, "run.mjs"],
  ]) {
    const before = readdirSync(folder);
    execFileSync(program, args, { cwd: folder, stdio: "pipe" });
    const made = readdirSync(folder)
      .filter((name) => !before.includes(name))
      .map((name) => join(folder, name));
    const paths = made.flatMap((path) =>
      path.endsWith("-documents") ? readdirSync(path).map((name) => join(path, name)) : path,
    );
    const contents = await Promise.all(paths.map((path) => contentOf({ name: path, bytes: readFileSync(path) })));
    expect(contents.flat().toSorted()).toEqual(expected);
    for (const path of made) rmSync(path, { recursive: true });
  }
  return download;
}
