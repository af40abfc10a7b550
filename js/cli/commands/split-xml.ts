import { splitXml } from "../../index.js";
import { splitXmlOptions } from "../../functions/split/options.js";
import type { Command } from "../command.js";

export const splitXmlCommand: Command = {
  name: "split-xml",
  summary: "Cut the elements at a path out of an XML file, as JSON Lines.",
  options: splitXmlOptions,
  inputs: "one",
  examples: [
    "feed.xml --node-path //product",
    "feed.xml --node-path /shop/products/product --context-paths /shop/info --ignore-paths //tags -o products.jsonl",
  ],
  run: ({ sources, options, write }) => write(splitXml(sources[0], options).jsonLines()),
};
