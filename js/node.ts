// "rowtree/node": files as sources and as results.
export { fromFile } from "./io/node/from-file.js";
export { toFile } from "./functions/to-file.js";
