import type { Layout } from "../csv-to-xml/layout.js";

export const schemaLayout = { job: "csv-to-schema", options: {}, takesManyFiles: false } satisfies Layout;
