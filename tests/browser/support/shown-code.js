// The command and the script that the page shows, run for real.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@jest/globals";
import { commandPath, folderWith, root } from "../../js/support/index.js";
import { unzip } from "./visit.js";

export function contentOf({ name, path, text }) {
  return /\.(zip|xlsx)$/.test(name) ? Object.values(unzip(path)).map(String).toSorted() : [text];
}

/** Runs the command and the script that the page shows, beside `files`. Each must write what the page downloads. */
export async function expectCodeToMatch(user, files) {
  const expected = contentOf(await user.download());
  const settings = await user.download("Save settings");
  const folder = folderWith({
    ...files,
    [settings.name]: settings.text,
    "run.mjs": await user.control("JavaScript").textContent(),
  });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(root, join(folder, "node_modules/rowtree"));
  const command = `rowtree() { "$0" "${commandPath}" "$@"; }\n${await user.control("Command").textContent()}`;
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
    expect(
      paths
        .flatMap((path) => contentOf({ name: path, path, text: readFileSync(path, "utf8") }))
        .map(String)
        .toSorted(),
    ).toEqual(expected);
    for (const path of made) rmSync(path, { recursive: true });
  }
}
