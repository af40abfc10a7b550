// "rowtree/node": files and folders as sources and as results.
export { fromConfigFile } from "./functions/config-file.js";
export { fromFile } from "./io/node/from-file.js";
export { fromFolder } from "./io/node/from-folder.js";
export { fromRuleFiles, fromSchemaFiles } from "./functions/xsd/schema-files.js";
export { type RoundTripConfig, roundTripConfig } from "./functions/round-trip-config.js";
export { toFile, toFolder, type ToFolderOptions } from "./functions/to-file.js";
