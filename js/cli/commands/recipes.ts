import { findRecipe } from "../../base/recipes/index.js";
import { listRecipes, type Recipe, type RecipeField } from "../../index.js";
import { aligned } from "../aligned.js";
import type { Call, Command } from "../command.js";
import { asJson } from "../json.js";

const OUTPUTS = { csvToXml: "OUT.xml", generateXml: "FOLDER", xmlToCsv: "OUT.csv", xmlToTables: "OUT.xlsx" };

function fieldLines(title: string, fields: RecipeField[]): string[] {
  const rows = fields.map(({ table, name, required, description, example }) => [
    `${table === undefined ? "" : `${table}: `}${required ? name : `(${name})`}`,
    example ? `${description}. Example: ${example}` : description,
  ]);
  return rows.length > 0 ? ["", title, ...aligned(rows, "line")] : [];
}

function described({ name, title, direction, function: call, columns, params }: Recipe): string[] {
  const flags = params.filter((param) => param.required).map((param) => ` --param ${param.name}=…`);
  return [
    title,
    `  rowtree convert FILE --recipe ${name}${flags.join("")} -o ${OUTPUTS[call]}`,
    ...fieldLines(
      direction === "toXml" ? "Columns, with optional ones in brackets:" : "It gives these columns:",
      columns,
    ),
    ...fieldLines("Params:", params),
  ];
}

async function run({ operands: [name], flags, output, target, write }: Call): Promise<void> {
  if (name === undefined) {
    const recipes = await listRecipes();
    const lines = aligned(
      recipes.map((recipe) => [recipe.name, recipe.title]),
      "recipe",
    );
    return write(flags.json || target.format ? asJson(recipes) : `${lines.join("\n")}\n`);
  }
  const recipe = await findRecipe(name);
  if (flags.json) return write(asJson(recipe));
  const layout = recipe.function === "csvToXml" && { layout: "mapped" };
  return write(output === undefined ? `${described(recipe).join("\n")}\n` : asJson({ ...layout, ...recipe.options }));
}

export const recipesCommand: Command = {
  name: "recipes",
  summary: "List the recipes, or show the columns and params of one. With -o, copy it to a config of your own.",
  options: {},
  inputs: "own",
  writes: ["json"],
  operand: "[name]",
  flags: [{ usage: "--json", help: "Give the recipes, or the one, as JSON." }],
  examples: ["", "sepa-debit", "sepa-debit -o debit.json"],
  run,
};
