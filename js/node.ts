// "rowtree/node": files as sources and as results.
export { fromFile } from "./io/node/from-file.js";
export { fromFolder } from "./io/node/from-folder.js";
export { fromSchemaFiles } from "./functions/xsd/schema-files.js";
export { toFile, toFolder } from "./functions/to-file.js";
