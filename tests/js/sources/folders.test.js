import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { writeXml, xmlToCsv } from "rowtree";
import { fromFolder, toFile } from "rowtree/node";
import { failureOf, folderWith } from "../support/index.js";

test("a folder gives its files in order, and none of them may be overwritten", async () => {
  const folder = folderWith({ "10.xml": "<l><i><n>b</n></i></l>", "9.xml": "<l><i><n>a</n></i></l>" });
  const convert = () => xmlToCsv(fromFolder(folder), { nodePath: "//i", lineEnding: "lf" });
  expect(await convert().text()).toBe("n\na\nb\n");
  expect((await failureOf(toFile(convert(), join(folder, "9.xml")))).code).toBe("OPTION_OUTPUT_IS_INPUT");
});

test("a mapping finds its tables in a folder", async () => {
  const folder = folderWith({ "order.csv": "no,town\nA1,Leeds\n", "line.csv": "no,item\nA1,Lamp\nA1,Desk\n" });
  const tables = { line: { parent: "main", on: "no", rowElement: "line" } };
  const links = { "@town": "town", "line/@item": "line.item" };
  expect(await writeXml(fromFolder(folder), { root: "order", tables, links }).text()).toContain(
    '<order town="Leeds"><line item="Lamp"/><line item="Desk"/></order>',
  );
});

test("a folder that is not there fails when it is read", async () => {
  const conversion = xmlToCsv(fromFolder(join(folderWith(), "none")));
  expect((await failureOf(conversion.text())).message).toMatch(/none: cannot list it/);
});
