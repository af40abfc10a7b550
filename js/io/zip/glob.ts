// Globs, for a zip's members and for the command's operands. Loaded only when there is one.
import picomatch from "picomatch/posix.js";

/** Paths are written with `/`. Letter case is ignored, and brackets such as those of "a (1).xml" are no group. */
export function globMatcher(pattern: string): (path: string) => boolean {
  const matches = picomatch(pattern.normalize().replace(/[()|]/g, "\\$&"), { nocase: true, noextglob: true });
  return (path) => path === pattern || matches(path.normalize());
}
