import { expect, test } from "@jest/globals";
import { convert } from "rowtree";
import { roundTripConfig } from "rowtree/node";

const XML = '<r><i n="Lamp" v="10"/><i n="Desk" v="25"/><i n="Total" v="35"/></r>';

test("a record called Total comes back from its table, also by a config that does not say `findTable`", async () => {
  const { config: saved } = await roundTripConfig(XML);
  const { findTable: _findTable, ...older } = saved;
  for (const config of [saved, older]) {
    const csv = await convert(XML, { config, to: "csv" }).text();
    expect(await convert(csv, { config, to: "xml" }).text()).toContain('<i n="Total" v="35"/>');
  }
});
