import type { Layout } from "../csv-to-xml/layout.js";

export const recordsLayout = { job: "csv-to-records", options: {}, takesManyFiles: true } satisfies Layout;
