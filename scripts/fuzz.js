// npm run fuzz [-- --seconds N] [TARGET...]: libFuzzer with ASan and UBSan. What it finds is saved in build/fuzz.
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { attempt, main, root, say, SetupError } from "./lib/shell.js";
import { cmakeBuild, pinnedEmscripten } from "./lib/toolchain.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: "string", default: "600" } },
});

await main(async () => {
  const names = positionals.length > 0 ? positionals : readdirSync(join(root, "tests/fuzz/corpus"));
  say("building the fuzz targets");
  const settings = ["-DROWTREE_FUZZ=ON", `-DCMAKE_CXX_COMPILER=${join(pinnedEmscripten().prefix, "bin/clang++")}`];
  const folder = await cmakeBuild("fuzz", { settings, targets: names.map((name) => `${name}_fuzz`) });
  const failed = names.filter((name) => {
    const grown = join(folder, "corpus", name);
    mkdirSync(grown, { recursive: true });
    const flags = [`-max_total_time=${values.seconds}`, "-timeout=25", `-artifact_prefix=${join(folder, name)}-`];
    return !attempt(join(folder, `${name}_fuzz`), [
      ...flags,
      "-verbosity=0",
      "-print_funcs=0",
      "-print_final_stats=1",
      grown,
      `tests/fuzz/corpus/${name}`,
    ]);
  });
  if (failed.length > 0) throw new SetupError(`findings in ${failed.join(", ")}`);
  say("no findings");
});
