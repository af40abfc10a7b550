// Losses in JSON.
import { convert, read } from "rowtree";

export default [
  { code: "JSON_DUPLICATE_KEY", run: (more) => read(Buffer.from('[{"a":1,"a":2}]'), more) },
  { code: "JSON_NUMBER_ROUNDED", run: (more) => read(Buffer.from('[{"id":9007199254740993}]'), more) },
  {
    code: "JSON_NUMBER_ROUNDED",
    run: (more) => read(Buffer.from('[{"id":9007199254740993}]'), { select: ["id"], ...more }),
  },
  {
    code: "JSON_OBJECT_IN_CELL",
    isRemedyOpen: true,
    run: (more) => convert(Buffer.from('[{"a":{"b":1,"c":2}}]'), { to: "csv", columns: ["a"], ...more }),
  },
  { code: "JSON_LONE_SURROGATE", run: (more) => convert(Buffer.from('[{"a":"\\ud83d"}]'), { to: "csv", ...more }) },
];
