// "rowtree/node": files as sources and as results.
export { fromFile } from "./io/node/from-file.js";
export { toFile } from "./io/node/to-file.js";
