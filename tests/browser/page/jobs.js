import { describe, expect, test } from "@jest/globals";
import { folderWith } from "../../js/support/index.js";
import { JOBS } from "../support/jobs.js";
import { visit } from "../support/visit.js";

describe("whole jobs", () => {
  test.each(Object.keys(JOBS))("%s", async (name) => {
    const user = await visit();
    await JOBS[name](user);
    await user.expectAccessible();
    await user.page.setViewportSize({ width: 360, height: 740 });
    expect(await user.page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  });

  test.each(["chosen", "dropped"])("a folder is %s, and its files go into one table", async (way) => {
    const file = (n) => `<a><b c="${n}"/><b c="0"/></a>`;
    const folder = folderWith({ "2026/may.xml": file(1), "2027/may.xml": file(2), ".DS_Store": "x" });
    const user = await visit();
    await user.button("choose a folder").waitFor();
    if (way === "chosen") await user.choose([folder], "choose a folder");
    else {
      const session = await user.context.newCDPSession(user.page);
      const drag = { x: 100, y: 300, data: { items: [], files: [folder], dragOperationsMask: 1 } };
      for (const type of ["dragEnter", "dragOver", "drop"])
        await session.send("Input.dispatchDragEvent", { type, ...drag });
    }
    await user.click("All in one");
    expect((await user.download()).text).toBe("\uFEFFc\r\n1\r\n0\r\n2\r\n0\r\n");
  });
});
