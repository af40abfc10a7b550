// Gives each option its help in the package's type declarations, so that an editor shows it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dist, importSource } from "./bundle.js";
import { SetupError } from "./shell.js";

/** The type of what a caller passes for some declared options (js/base/declare.ts). */
const GIVEN = /\bGiven<typeof (\w+)>/g;

/**
 * @param {string} type
 * @param {Record<string, { help?: string, type: string, default?: unknown }>} declared
 */
function documented(type, declared) {
  const properties = Object.entries(declared).map(([name, { help = "", type: kind, default: byDefault }]) => {
    const lines = [help, ...(byDefault === undefined ? [] : [`@default ${JSON.stringify(byDefault)}`])];
    const comment = lines.map((line) => `     * ${line.replaceAll("*/", "*\\/")}\n`).join("");
    return `    /**\n${comment}     */\n    ${name}${kind === "optional" ? "?" : ""}: ${type}["${name}"];\n`;
  });
  return `{\n${properties.join("")}}`;
}

export async function documentOptions() {
  const folder = join(dist, "types");
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const text = name.endsWith(".d.ts") ? readFileSync(join(folder, name), "utf8") : "";
    if (!text.match(GIVEN)) continue;
    const exported = await importSource(`js/${name.replaceAll("\\", "/").replace(/\.d\.ts$/, ".ts")}`);
    const rewritten = text.replaceAll(GIVEN, (type, constant) => {
      if (!exported[constant]) throw new SetupError(`${name} must export ${constant}, for its options' help`);
      return documented(type, exported[constant]);
    });
    writeFileSync(join(folder, name), rewritten);
  }
}
