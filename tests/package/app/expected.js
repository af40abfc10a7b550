// What convert.js gives, on either thread.
import { expect } from "@jest/globals";

export const expected = {
  workbook: [true, true, true],
  damaged: expect.stringMatching(/^(ZIP|XLSX)_DAMAGED$/),
  members: ["xl/worksheets/sheet1.xml"],
  roundTrip: expect.stringMatching(/^id,name\r?\n1,Café\r?\n$/),
  gzipped: [{ id: "1", name: "Café" }],
  fetched: [{ id: "2" }],
  bySchema: expect.stringContaining('<Shop name="Café"'),
  posted: [{ id: "3" }],
  items: ["@name"],
  picture: "SOURCE_FORMAT",
  task: "in.xml",
};
