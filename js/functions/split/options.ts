import * as v from "valibot";
import { commonOptions } from "../../base/common-options.js";
import { type Given, option } from "../../base/declare.js";
import { pathList, xmlOptions } from "../xml-options.js";

export const elementIdentifier = v.pipe(v.string(), v.nonEmpty("may not be empty"));

export const splitXmlOptions = {
  nodePath: option(pathList, "The elements to cut out, such as /shop/orders/order or //order. Required."),
  contextPaths: option(pathList, "Elements outside the nodes whose latest values go with each node."),
  ignorePaths: option(pathList, "Elements to leave out, with all that is in them."),
  ignoreNestedChildNodes: option(v.boolean(), "Keep a node's children, and leave out the elements in them.", false),
  keepWhitespace: option(v.boolean(), "Keep the indentation between elements.", false),
  elementIdentifier: option(
    elementIdentifier,
    "A path in the node, such as @id, whose value goes with it as `identifier`.",
  ),
  ...xmlOptions,
  ...commonOptions,
};

export type SplitXmlOptions = Given<typeof splitXmlOptions>;
