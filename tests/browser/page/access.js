import { describe, expect, test } from "@jest/globals";
import { PEOPLE, PEOPLE_XML } from "../support/data.js";
import { visit } from "../support/visit.js";

const LOOKS = {
  light: {},
  dark: { colorScheme: "dark" },
  phone: { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true },
};

/** Presses Tab until `target` has the focus. */
async function tabTo({ page }, target) {
  await target.waitFor();
  for (let presses = 0; presses < 200; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab never reaches ${target}`);
}

describe("access", () => {
  test.each(Object.keys(LOOKS))("no screen breaks a rule of axe-core or overflows the window: %s", async (look) => {
    const user = await visit(LOOKS[look]);
    const { width } = user.page.viewportSize();
    const expectSound = async () => {
      await user.page.locator("details").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
      await user.expectAccessible();
      expect(await user.page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    };
    await user.button("Choose files").waitFor();
    await expectSound();

    await user.choose({ "people.csv": `Staff\n${PEOPLE}3\n` });
    await user.page.locator("mark").waitFor();
    await expectSound();

    const samples = { Invoices: "Harbour Books", Catalog: "office|light", "Bank payments": "Corner Bakery" };
    for (const [sample, text] of Object.entries(samples)) {
      await user.button("Start over").click();
      await user.button(new RegExp(`^${sample}`)).click();
      await user.expectText("Output", text);
      await user.download();
      await expectSound();
    }
  });

  test("a file is chosen, adjusted and converted by keyboard alone", async () => {
    const user = await visit();
    const { keyboard } = user.page;
    const choosing = user.page.waitForEvent("filechooser");
    await tabTo(user, user.button("Choose files"));
    await keyboard.press("Enter");
    await (await choosing).setFiles({ name: "people.csv", mimeType: "text/csv", buffer: Buffer.from(PEOPLE) });
    await tabTo(user, user.page.locator("summary", { hasText: "Writing XML" }));
    await keyboard.press("Enter");
    await tabTo(user, user.control("Root name"));
    await keyboard.type("people");
    await tabTo(user, user.button("Convert and download"));
    const { text } = await user.download(() => keyboard.press("Enter"));
    expect(text).toBe(PEOPLE_XML.replaceAll("rows>", "people>"));
    await user.button("Convert again").and(user.page.locator(":focus")).waitFor();
  });
});
