import * as v from "valibot";
import { option } from "../options/declare.js";
import type { Layout } from "./layout.js";

export const cellsLayout = {
  job: "csv-to-cells",
  options: { allowEmpty: option(v.boolean(), "Write an element for an empty cell too.", false) },
  takesManyFiles: true,
} satisfies Layout;
