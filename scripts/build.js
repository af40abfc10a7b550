// npm run build [-- --runtime | --package]: everything, or only as far as the flag says.
import { parseArgs } from "node:util";
import { main } from "./lib/shell.js";
import { buildEverything, buildPackage, buildRuntime } from "./lib/steps.js";

const { values } = parseArgs({ options: { runtime: { type: "boolean" }, package: { type: "boolean" } } });
await main(values.runtime ? buildRuntime : values.package ? buildPackage : buildEverything);
