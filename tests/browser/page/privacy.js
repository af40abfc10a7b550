import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { root } from "../../js/support/index.js";
import { PEOPLE, PEOPLE_XML } from "../support/data.js";
import { serve } from "../support/index.js";
import { SINGLE_FILE, visit } from "../support/visit.js";

const files = { "people.csv": PEOPLE };
const MARKUP = "<img src=x onerror=alert(1)>";

async function policyOf({ page }) {
  const content = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  return Object.fromEntries(content.split("; ").map((rule) => [rule.split(" ")[0], rule.split(" ").slice(1)]));
}

describe("privacy", () => {
  test("the site asks for its own files only, and for nothing once it has the user's", async () => {
    const user = await visit({ serviceWorkers: "allow" });
    await user.page.evaluate(() => navigator.serviceWorker.ready);
    const fetched = () =>
      user.requests.filter((url) => url.startsWith("http")).map((url) => url.slice(user.url.length));
    expect(fetched()).toContain("app.js");
    user.requests.length = 0;
    await user.choose(files);
    expect((await user.download()).text).toBe(PEOPLE_XML);
    expect(fetched()).toEqual([]);
  });

  test("the policy names no other origin, and the browser holds the page to it", async () => {
    const user = await visit();
    const policy = await policyOf(user);
    expect(policy).toMatchObject({ "default-src": ["'none'"], "connect-src": ["'none'"], "form-action": ["'none'"] });
    expect(new Set(Object.values(policy).flat())).toEqual(
      new Set(["'none'", "'self'", "'wasm-unsafe-eval'", "blob:", "data:"]),
    );
    expect(
      await user.page.evaluate(() =>
        fetch("app.js").then(
          () => "fetched",
          () => "refused",
        ),
      ),
    ).toBe("refused");
    expect(user.errors.splice(0).join()).toContain("connect-src");
  });

  test("after one visit it works with the server gone", async () => {
    const server = await serve(join(root, "web-demo/dist"));
    const user = await visit({ url: server.url });
    await user.page.evaluate(() => navigator.serviceWorker.ready).finally(() => server.close());
    await user.context.setOffline(true);
    await user.page.reload();
    await user.choose(files);
    expect((await user.download()).text).toBe(PEOPLE_XML);
  });

  test("the single file runs from the disk, with no connection", async () => {
    const user = await visit({ url: SINGLE_FILE, files, offline: true });
    expect((await user.download()).text).toBe(PEOPLE_XML);
    expect(user.requests.filter((url) => !/^(blob|data):/.test(url))).toEqual([SINGLE_FILE]);
    const sources = Object.values(await policyOf(user)).flat();
    expect(sources.filter((source) => !/^('none'|'wasm-unsafe-eval'|'sha256-.*'|blob:|data:)$/.test(source))).toEqual(
      [],
    );
  });

  test("the single file holds the licence notices of what it bundles", async () => {
    const user = await visit({ url: SINGLE_FILE });
    await user.unfold("Licences");
    expect(await user.page.locator(".notices pre").textContent()).toBe(readFileSync(join(root, "NOTICES.md"), "utf8"));
  });

  test("markup in a file name, a heading, a cell, an error or a schema stays text", async () => {
    const escaped = MARKUP.replaceAll("<", "&lt;");
    const schema = `<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="a">
      <xs:annotation><xs:documentation>doc ${escaped}</xs:documentation></xs:annotation>
      <xs:simpleType><xs:restriction base="xs:string"><xs:enumeration value="only ${escaped}"/></xs:restriction></xs:simpleType>
      </xs:element></xs:schema>`;
    const user = await visit({ files: { [`${MARKUP}.csv`]: `head ${MARKUP},b\ncell ${MARKUP},2\nbad ${MARKUP}\n` } });
    const expectAsText = async (place, text) => {
      await user.expectText(place, text);
      expect(await user.page.locator("main img").count()).toBe(0);
    };
    await expectAsText(user.page.getByRole("heading", { level: 1 }), `${MARKUP}.csv`);
    await expectAsText("Input", `cell ${MARKUP}`);
    await expectAsText("Columns", `head ${MARKUP}`);
    await expectAsText(user.page.getByRole("alert"), `bad ${MARKUP}`);
    await user.page.getByRole("radio", { name: "JSON Lines" }).check();
    await expectAsText("Output", `"cell ${MARKUP}"`);

    await user.choose({ [`${MARKUP}.xsd`]: schema }, "Change files");
    await user.button("Details of a").click();
    await expectAsText("Schema", `${MARKUP}.xsd`);
    await expectAsText("Links", `doc ${MARKUP}`);
    await expectAsText("Links", `only ${MARKUP}`);

    await user.choose({ "a.xml": `<a><b><![CDATA[${MARKUP}]]></b><b/></a>` }, "Change files");
    await expectAsText("Record", MARKUP);
    await expectAsText("Output", MARKUP);
  });
});
