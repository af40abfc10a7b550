// The package as users get it: packed, then installed in an empty folder.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { folderWith, root } from "../js/support/index.js";

/** What a program prints. Throws, with all that it printed, if it fails. */
export function output(program, args, options) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", ...options });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${error?.message ?? stdout + stderr}`);
  return stdout;
}

/** `project` is a new folder that holds `files` and has installed `tarball`, whose files are `paths`. */
export function installPacked(files = {}) {
  const packed = folderWith();
  const [{ filename, files: listed }] = JSON.parse(
    output("npm", ["pack", "--json", "--pack-destination", packed], { cwd: root }),
  );
  const tarball = join(packed, filename);
  const project = folderWith({ "package.json": '{ "private": true, "type": "module" }', ...files });
  output("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", tarball], { cwd: project });
  return { tarball, project, paths: listed.map(({ path }) => path) };
}
