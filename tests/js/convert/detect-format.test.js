import { gzipSync } from "node:zlib";
import { expect, test } from "@jest/globals";
import { convert, detectFormat, toZip } from "rowtree";

test.each([
  ["csv", () => "<DATE>,<OPEN>\n1,2\n"],
  ["csv", () => Buffer.from("n\xE9,a\n1,2\n", "latin1")],
  ["csv", () => "#tags\n[1]\n[2]\n"],
  ["csv", () => "# Export\n[No],[Item]\n1,2\n"],
  ["json", () => '# Export\n{"a":1}\n'],
  ["xml", () => ({ name: "failed.xml", data: "" })],
  ["xml", () => "<a><b></a>"],
  ["xml", () => gzipSync("<a/>")],
  ["json", () => ({ name: "a.csv", data: '{"a":1}\n{"a":' })],
  ["html", () => "<html><table><tr><td>1</table></html>"],
  ["xlsx", () => convert("a\n1\n", { to: "xlsx" }).blob()],
  ["zip", () => toZip([{ name: "a.csv", data: "a\n1\n" }]).blob()],
  [
    "binary",
    () =>
      Buffer.from("89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489000000004944415400000000", "hex"),
  ],
])("detectFormat tells %s by its content, also where that would not convert", async (format, source) => {
  expect(await detectFormat(await source())).toBe(format);
});
