// Help, and what a wrong guess is told.
import { expect, test } from "@jest/globals";
import { importSource } from "../../../scripts/lib/bundle.js";
import { folderWith, rowtree } from "../support/index.js";

const { commandHint, flagHint } = await importSource("js/cli/hints.ts");
const cwd = folderWith({ "in.csv": "a\n1\n" });

test("help leads with convert, and groups its flags", () => {
  expect(rowtree(["--help"]).stdout).toMatch(/^Commands:\n {2}convert .*^Presets of convert:\n {2}csv-to-xml/ms);
  expect(rowtree(["convert", "--help"]).stdout).toMatch(
    /^Common options:.*--select <a,b>.*^Reading CSV.*--delimiter.*^Reading XML.*--explode.*^Writing CSV.*--output-delimiter/ms,
  );
});

test.each([
  ["xlsx-to-csv", "convert IN.xlsx -o OUT.csv"],
  ["json2csv", "convert IN.json -o OUT.csv"],
  ["csvToExcel", "convert IN.csv -o OUT.xlsx"],
  ["to-json", "convert IN -o OUT.json"],
  ["in2csv", "convert IN -o OUT.csv"],
  ["read-json", "convert IN.json -o OUT.csv"],
  ["merge", "convert A B -o OUT.csv"],
  ["head", "inspect IN"],
  ["covert", "convert"],
])("the command %s gets a hint", (word, hint) => {
  expect(commandHint(word, ["convert", "inspect"])).toBe(`use \`rowtree ${hint}\``);
});

test("a hint names no flag that the command lacks", () => {
  expect(flagHint("--ofs", (flag) => flag === "--delimiter", Boolean)).toBe("use --delimiter ';'");
  expect(
    flagHint(
      "--xpath",
      () => false,
      (flag) => flag === "--node-path",
    ),
  ).toBe("`rowtree convert` has --node-path //NAME");
});

test.each([
  ["xlsx-to-csv in.csv", "unknown command 'xlsx-to-csv'; use `rowtree convert IN.xlsx -o OUT.csv`"],
  ["in.csv --sep ;", "unknown option '--sep'; use --delimiter ';'"],
  ["convert in.csv --out=x.csv", "use --output FILE"],
  ["convert in.csv --format json", "use --to FORMAT"],
  ["convert in.csv --no-header", "use --header-rows 0"],
  ["convert -i in.csv", "name the input without a flag"],
  ["convert in.csv --from csv", "--input-format"],
  ["xml-to-csv in.csv --output-encoding latin1", "`rowtree convert` has --output-encoding"],
  ["convert in.csv --overrides {a:1}", "not valid JSON"],
  ["convert in.csv --allow FILE_DONE,X", "must be the code of a loss"],
])("rowtree %s", (line, hint) => {
  expect(rowtree(line.split(" "), { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(hint) });
});

test("a remedy is worded as it is typed, and only if the command has its flag", async () => {
  const { explainWithFlags } = await importSource("js/cli/flags.ts");
  const { convertOptions } = await importSource("js/functions/convert/options.ts");
  const remedies = [
    { option: "fillDown", value: ["a", "b"] },
    { option: "fillDown", value: ["a, b"] },
    { option: "delimiter", value: "\t" },
    { option: "inPieces", value: true },
    { option: "onRejected" },
    { option: "onWarning" },
  ];
  expect(explainWithFlags({ cause: "no", remedies }, convertOptions)).toBe(
    `no; --fill-down a,b helps; --fill-down '["a, b"]' helps; --delimiter tab helps; --rejects rejects.csv sets such rows aside`,
  );
});

test("a command's help fits 80 columns, and names options as flags", () => {
  const [help] = rowtree(["convert", "--help"]).stdout.split("Examples:");
  expect(help.split("\n").filter((line) => line.length > 80)).toEqual([]);
  const text = help.replaceAll(/\s+/g, " ");
  expect(text).toMatch(/--input-format <choice> [^(]*\(choices: csv, tsv,/);
  expect(text).toContain("It overrides --header-rows.");
  expect(text).toContain("--no-find-table");
});
