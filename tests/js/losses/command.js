// Losses where results are saved.
import { xmlToTables } from "rowtree";
import { toFolder } from "rowtree/node";
import { folderWith } from "../support/index.js";

export default [
  {
    code: "FILES_OF_EARLIER_RUN",
    run: (more) => toFolder(xmlToTables("<l><i>1</i><i>2</i></l>"), folderWith({ "old.csv": "a\n" }), more),
  },
];
