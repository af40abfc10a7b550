import { describe, expect, test } from "@jest/globals";
import { parse } from "csv-parse/sync";
import { describeOptions } from "rowtree";
import { CATALOG_CSV, compact, example, PEOPLE, PEOPLE_XML } from "../support/data.js";
import { contentOf, expectCodeToMatch } from "../support/shown-code.js";
import { byNameAlone, TARGETS } from "../support/targets.js";
import { visit } from "../support/visit.js";

describe("settings", () => {
  test("those that the first release saved for XML to CSV still load", async () => {
    const saved = JSON.stringify({ version: 1, bom: true, delimiter: ";", nodePath: "/catalog/products/product" });
    const user = await visit({ files: { "catalog.xml": example("catalog.xml"), "old.json": saved } });
    await user.see(undefined, "Loaded the settings for CSV in old.json.");
    expect(parse((await user.download()).text, { delimiter: ";" })).toEqual(
      parse(CATALOG_CSV).map((row) => row.slice(0, -3)),
    );
  });

  test("a control has its option's declared choices, default and help, and speaks of no code", async () => {
    const user = await visit({ files: { "people.csv": PEOPLE } });
    const declared = describeOptions("convert");
    const options = user.region("Options");
    await user.expectText(options, declared.footerRows.help);
    expect(await user.control("Line ending").locator("option").count()).toBe(declared.lineEnding.choices.length);
    expect(await user.control("Most columns").getAttribute("placeholder")).toBe(String(declared.maxColumns.default));
    expect(await user.control("Allow line breaks in cells").isChecked()).toBe(declared.multilineCells.default);
    expect(await user.control("Quote character").locator("option:checked").textContent()).toMatch(/^Automatic/);
    const names = Object.keys(declared).filter((name) => /[A-Z]/.test(name));
    const text = await options.textContent();
    expect(names.filter((name) => text.includes(name))).toEqual([]);
  });

  test("the command and the script match for CSV, whatever the file is called", async () => {
    const files = { "-it's $HOME.csv": PEOPLE.replaceAll(",", "\t") };
    const user = await visit({ files });
    await user.unfold("Reading the file");
    await user.select("Separator", "Tab");
    await user.select("Quote character", "None");
    await expectCodeToMatch(user, files);
  });

  test.each(Object.keys(TARGETS))(
    "%s: settings are saved and loaded twice, and the code shown matches",
    async (name) => {
      const { files, settings } = TARGETS[name];
      const user = await visit();
      let saved = JSON.stringify(settings);
      const rounds = [];
      for (let round = 0; round < 3; round++) {
        if (round > 0) await user.button("Start over").click();
        await user.choose(byNameAlone(files));
        await user.choose({ "settings.json": saved }, "Load settings");
        await user.expectText(user.page.getByRole("status"), `Loaded the settings for ${name.split(",")[0]} in`);
        await user
          .control("Output text")
          .or(user.control("Output rows"))
          .or(user.control("How the tables relate"))
          .waitFor();
        if (files["payments.csv"]) await user.button("These are right for this file").click();
        const output = await contentOf(await user.download());
        saved = (await user.download("Save settings")).text;
        rounds.push({ output, saved });
      }
      expect(rounds.slice(1)).toEqual([rounds[0], rounds[0]]);
      await expectCodeToMatch(user, files);
    },
  );

  test("the command and the script match for a batch in which one file has its own encoding", async () => {
    const files = { "a.csv": Buffer.from(PEOPLE, "latin1"), "b.csv": PEOPLE };
    const user = await visit({ files });
    await user.button(/^Read it as Excel/).click();
    await user.expectText("Output", "Zoë");
    await expectCodeToMatch(user, files);
  });

  test("saved settings are applied to a new file, after a review of its columns", async () => {
    const user = await visit({ files: { "may.csv": "id,name,fax\n1,Ann,5\n" } });
    await user.type("Name of name", "person");
    await user.select("Type of id", "Whole number");
    const saved = await user.download("Save settings");
    await user.button("Start over").click();

    await user.choose({ "june.csv": "name,id,mail\nBo,2.5,b@example.org\n" });
    await user.choose({ [saved.name]: saved.text }, "Load settings");
    const review = await user.expectText(user.page.getByRole("status"), "columns differ from your settings");
    for (const change of [
      '"fax" is no longer',
      '"mail" is new',
      '"person" moved from position 2 to 1',
      '"id" looks like decimal',
    ]) {
      expect(review).toContain(change);
    }
    await user.button("Update the settings to this file").click();
    await user.button("Change it to decimal").click();
    await user.page.getByText("columns differ").waitFor({ state: "detached" });
    expect(compact((await user.download()).text)).toBe(
      "<rows><row><id>2.5</id><person>Bo</person><mail>b@example.org</mail></row></rows>",
    );
  });

  test("a bad settings file is refused, and changes nothing", async () => {
    const user = await visit({ files: { "people.csv": PEOPLE } });
    await user.choose({ "typo.json": '{ "delimter": ";" }' }, "Load settings");
    await user.expectAlert(/typo\.json was not loaded.*delimiter/);
    await user.choose({ "shape.json": '{ "fields": 7 }' }, "Load settings");
    await user.expectAlert(/shape\.json was not loaded.*fields/);
    await user.choose({ "list.json": "[1]" }, "Load settings");
    await user.expectAlert("list.json was not loaded");
    expect((await user.download()).text).toBe(PEOPLE_XML);
  });
});
