// "rowtree/node": files as sources and as results.
export { fromFile } from "./node/from-file.js";
export { toFile } from "./node/to-file.js";
