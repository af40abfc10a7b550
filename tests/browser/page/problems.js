import { describe, expect, test } from "@jest/globals";
import { parse } from "csv-parse/sync";
import { zipOf } from "../../js/workbook/support.js";
import { compact, PEOPLE, PEOPLE_XML } from "../support/data.js";
import { visit } from "../support/visit.js";

describe("problems", () => {
  test("an error shows its line, and has a button that fixes it", async () => {
    const user = await visit({ files: { "a.csv": "x,y\n1,2\n3,4,5\n6,7\n" } });
    await user.expectAlert("a.csv, line 3");
    const alert = user.page.getByRole("alert");
    expect(await alert.locator("mark").textContent()).toBe("3,4,5");
    expect(await user.control("The lines around the problem").innerText()).toMatch(/2\s*1,2\s+3\s*3,4,5\s+4\s*6,7/);

    await alert.getByRole("button", { name: "Invalid rows: Skip and list them" }).click();
    await alert.waitFor({ state: "detached" });
    expect(compact((await user.download()).text)).toBe(
      "<rows><row><x>1</x><y>2</y></row><row><x>6</x><y>7</y></row></rows>",
    );
    await user.expectText("Result", "1 row rejected");
    const rejects = await user.download("Download rejected rows");
    expect(parse(rejects.bytes, { bom: true, columns: true })).toMatchObject([
      { line: "3", text: "3,4,5", file: "a.csv" },
    ]);
  });

  test("an error far past the preview stops the download, and is shown in context", async () => {
    const user = await visit({ files: { "a.csv": `x,y\r\n${"some,thing\r\n".repeat(60_000)}odd\r\nlast,row\r\n` } });
    const downloads = [];
    user.page.on("download", (download) => downloads.push(download));
    await user.expectText("Output", "The first part");
    expect(await user.page.getByRole("alert").count()).toBe(0);
    await user.button("Convert and download").click();
    await user.expectAlert("line 60,002");
    expect(await user.page.locator("mark").textContent()).toBe("odd");
    await user.expectText("Result", "Nothing was saved");
    expect(downloads).toEqual([]);
  });

  test("a wrong encoding is chosen in the message", async () => {
    const user = await visit({ files: { "a.csv": Buffer.from(PEOPLE, "latin1") } });
    await user.select("Encoding of a.csv", "Western (ISO-8859-15)");
    await user.expectText("Output", "<name>Zoë</name>");
    expect((await user.download()).text).toBe(PEOPLE_XML);
  });

  test("a file from Excel is read with one click, and an encoding for all files garbles none in silence", async () => {
    const user = await visit({ files: { "a.csv": Buffer.from("né;city\nZoë;Köln\n", "latin1") } });
    await user.expectAlert("not valid UTF-8");
    expect(await user.button(/-separated$/).count()).toBe(0);
    await user.button(/^Read it as Excel/).click();
    await user.expectText("Output", "<né>Zoë</né>");
    await user.button("Semicolon-separated").waitFor();
    expect(await user.page.getByText("to check").count()).toBe(0);

    await user.unfold("Reading the file");
    await user.select("Encoding", "Western (Windows-1252)");
    await user.choose({ "b.csv": PEOPLE }, "Change files");
    await user.expectText(user.page.getByRole("status"), "This looks like UTF-8");
    await user.button("Read it as UTF-8").click();
    await user.page.getByText("This looks like UTF-8").waitFor({ state: "detached" });
    expect((await user.download()).text).toBe(PEOPLE_XML);
  });

  test("an empty file, and one of the other format, are pointed out among several", async () => {
    const user = await visit({ files: { "a.csv": PEOPLE, "b.xml": "<a>\n<b/>\n</a>", "c.csv": "" } });
    const warnings = await user.expectText(user.page.getByRole("status"), "c.csv: The file is empty");
    expect(warnings).toMatch(/^2 things to check\s*b\.xml: This is XML, unlike the others/);
  });

  test("choices made for another file are mentioned, and can be cleared", async () => {
    const user = await visit({ files: { "a.xml": "<a><b><c>1</c><d>2</d></b><b><c>3</c></b></a>" } });
    await user.control("Include d").uncheck();
    await user.choose({ "x.xml": "<x><y><z>4</z></y><y><z>5</z></y></x>" }, "Change files");
    await user.button("Clear them").click();
    await user.expectText("Output", /z.*4.*5/s);
    expect((await user.download()).text).toBe("\uFEFFz\r\n4\r\n5\r\n");
  });

  test("broken XML is shown at its line", async () => {
    const user = await visit({ files: { "a.xml": "<a>\n<b>\n</c>\n</a>" } });
    await user.expectAlert("a.xml, line 3");
    expect(await user.page.locator("mark").textContent()).toBe("</c>");
  });

  test("a skipped title is mentioned before and after the conversion", async () => {
    const user = await visit({ files: { "a.csv": `Staff list\n${PEOPLE}` } });
    await user.expectText(user.page.getByRole("status"), /1 thing to check.*Staff list/);
    expect((await user.download()).text).toBe(PEOPLE_XML);
    await user.expectText("Result", "1 warning");
  });

  test("a zip that needs a password says so", async () => {
    const zip = await zipOf({ "a.csv": [PEOPLE, { password: "secret" }] });
    const user = await visit({ files: { "a.zip": zip } });
    expect(await user.expectAlert("password")).toContain("a.csv");
  });

  test("a damaged workbook is named as such", async () => {
    const user = await visit({ files: { "a.xlsx": Buffer.from("PK\x03\x04\x14\x00\x06\x00\xff\xfe", "latin1") } });
    expect(await user.expectAlert("cannot be converted")).toMatch(/zip|Excel|workbook/i);
    await user.expectText("Input", "no text to show");
  });
});
