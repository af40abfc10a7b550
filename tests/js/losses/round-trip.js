// Losses of the round trip.
import { xmlToTables } from "rowtree";

export default [
  {
    code: "XML_NO_WAY_BACK",
    run: (more) => xmlToTables("<a><p>'=x</p><p>b</p></a>", { includeMapping: true, ...more }),
  },
];
