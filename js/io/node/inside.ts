import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";

function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== "..";
}

/** `path` with the links resolved in as much of it as exists. */
function real(path: string): string {
  const parent = dirname(path);
  if (existsSync(path)) return realpathSync(path);
  return parent === path ? path : resolve(real(parent), relative(parent, path));
}

/** Where `path` leads from `folder`. Nothing if that is outside it, whether by its spelling or by a link. */
export function pathInside(folder: string, path: string): string | undefined {
  const target = resolve(folder, path);
  return holds(resolve(folder), target) && holds(real(resolve(folder)), real(target)) ? target : undefined;
}
