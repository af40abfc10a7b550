// Fields that find their columns under other names, or do without them.
import { expect, test } from "@jest/globals";
import { inspectCsv } from "rowtree";
import { failure, read, recordsOf } from "./reading.js";

const email = { name: "email", aliases: ["Mail", "E-Mail Address"] };
const seats = { name: "seats", type: "integer", optional: true, required: true };

test.each([
  ["id,e-mail address\n1,a@x.org\n", "a@x.org"],
  ["E-Mail Address,MAIL\na@x.org,b@x.org\n", "b@x.org"],
  ["Mail,Email\na@x.org,b@x.org\n", "b@x.org"],
])("in %j a field reads its own name, or else its first alias", async (csv, value) => {
  expect(await recordsOf(csv, { fields: [email] })).toEqual([{ email: value }]);
});

test("an optional field without a column is blank, also for a formula", async () => {
  const fields = [{ name: "phone", optional: true }, email, seats];
  const blank = { phone: "", email: "a@x.org", seats: null };
  expect(await read("Mail\na@x.org\n", { fields })).toMatchObject({ records: [blank], warnings: [] });
  expect(await recordsOf("Mail,x\na@x.org,1\n", { fields, computed: { call: '"tel:" & [phone]' } })).toEqual([
    { ...blank, call: "tel:" },
  ]);
  expect(await recordsOf("a@x.org\n", { fields: [email, seats], headerRows: 0 })).toEqual([
    { email: "a@x.org", seats: null },
  ]);
});

test("an optional field whose column is there may still need a value", async () => {
  expect((await failure("Mail,seats\na@x.org,\n", { fields: [email, seats] })).code).toBe("CSV_REQUIRED_VALUE");
});

test("inspection suggests the nearest column for a field that has none, and keeps an optional one", async () => {
  const fields = [{ name: "email" }, { name: "surname" }, seats];
  const { changes, definition } = await inspectCsv("Town,E-Mail Address\nAyr,a@x.org\n", { fields });
  expect(changes.filter(({ kind }) => kind === "removed").map(({ field, suggestion }) => [field, suggestion])).toEqual([
    ["email", "E-Mail Address"],
    ["surname", undefined],
  ]);
  expect(definition.fields).toContainEqual(seats);
});
