import { gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { folderWith } from "../../js/support/index.js";
import { compact, PEOPLE, PEOPLE_XML } from "../support/data.js";
import { unzip, visit } from "../support/visit.js";

describe("giving the page a file", () => {
  test("a chosen file is detected, previewed and converted", async () => {
    const user = await visit({ files: { "people.csv": PEOPLE.replaceAll(",", ";") } });
    await user.expectText("Output", "<name>Zoë</name>");
    await user.button("Semicolon-separated").waitFor();
    await user.button("UTF-8").waitFor();
    await user.region("Input").getByRole("columnheader", { name: "name" }).waitFor();
    expect(await user.download()).toMatchObject({ name: "people.xml", text: PEOPLE_XML });
    await user.expectText("Result", "2 rows read");
  });

  test("a dropped file is opened", async () => {
    const user = await visit();
    const files = [`${folderWith({ "people.csv": PEOPLE })}/people.csv`];
    const session = await user.context.newCDPSession(user.page);
    const drag = { x: 100, y: 300, data: { items: [], files, dragOperationsMask: 1 } };
    await user.button("Choose files").waitFor();
    for (const type of ["dragEnter", "dragOver"]) await session.send("Input.dispatchDragEvent", { type, ...drag });
    await user.page.getByText("Drop to open").waitFor();
    await session.send("Input.dispatchDragEvent", { type: "drop", ...drag });
    expect((await user.download()).text).toBe(PEOPLE_XML);
  });

  test("text is taken from the clipboard, and from the box", async () => {
    const user = await visit({ permissions: ["clipboard-read", "clipboard-write"] });
    await user.page.evaluate((cells) => navigator.clipboard.writeText(cells), PEOPLE.replaceAll(",", "\t"));
    await user.page.keyboard.press("ControlOrMeta+V");
    expect(await user.download()).toMatchObject({ name: "pasted.xml", text: PEOPLE_XML });

    await user.button("Start over").click();
    await user.button("paste text").click();
    await user.page.getByRole("textbox").fill("<a><b c='1'/><b c='2'/></a>");
    await user.button("Use this text").click();
    expect(await user.download()).toMatchObject({ name: "pasted.csv", text: "\uFEFFc\r\n1\r\n2\r\n" });
  });

  test("gzip is unpacked", async () => {
    const user = await visit({ files: { "people.csv.gz": gzipSync(PEOPLE) } });
    await user.expectText("Input", "Ann & Bo");
    expect(await user.download()).toMatchObject({ name: "people.xml", text: PEOPLE_XML });
  });

  test("the detected direction can be overridden", async () => {
    const user = await visit({ files: { "export.txt": "<id> no,size\n1,2\n" } });
    await user.expectAlert("export.txt");
    await user.control("Read as").getByRole("button", { name: "CSV" }).click();
    await user.page.getByRole("radio", { name: "JSON Lines" }).check();
    expect((await user.download()).text).toBe('{"<id> no":"1","size":"2"}\n');
  });

  test("several files give a zip, in which a bad one stops no other", async () => {
    const user = await visit({ files: { "a.csv": PEOPLE, "bad.csv": 'x,y\n1,"2\n', "A.txt": "k;v\n1;2\n" } });
    await user.select("File to preview", "A.txt");
    await user.expectText("Output", "<k>1</k>");
    const entries = unzip((await user.download()).path);
    expect(Object.keys(entries)).toEqual(["a.xml", "A_2.xml"]);
    expect(entries["a.xml"]).toBe(PEOPLE_XML);
    expect(compact(entries["A_2.xml"])).toBe("<rows><row><k>1</k><v>2</v></row></rows>");
    expect(await user.expectText("Result", "1 file failed")).toContain("bad.csv, line 2");
  });

  test("several files give one grid", async () => {
    const user = await visit({ files: { "a.csv": "x,y\n", "b.csv": "z\n" } });
    await user.page.getByRole("radio", { name: "XML grid" }).check();
    expect(compact((await user.download()).text)).toBe(
      '<Csv-To-Xml><File><File-Name>a.csv</File-Name><Rows><R i="1"><C j="1">x</C><C j="2">y</C></R></Rows></File>' +
        '<File><File-Name>b.csv</File-Name><Rows><R i="1"><C j="1">z</C></R></Rows></File></Csv-To-Xml>',
    );
  });
});
