// npm start -- ARGUMENTS: builds what is out of date, then runs the command.
import { main } from "./lib/shell.js";
import { buildToRun } from "./lib/steps.js";

await main(async () => {
  await buildToRun();
  // npm runs scripts in the project's root, but the user's paths start where they typed.
  process.chdir(process.env.INIT_CWD ?? ".");
  await import("../dist/cli.cjs");
});
