import { describe, expect, test } from "@jest/globals";
import { csvToXml, explain, readCsv, RowtreeError, xmlToCsv } from "rowtree";
import { failureOf } from "../support/index.js";

const GUARDED = "<a><b><c>=1+1</c></b><b><c>2</c></b></a>";

describe("messages are data", () => {
  test("an error's first remedy, applied as it stands, mends it", async () => {
    const csv = "n\n1\nN/A\n";
    const fields = [{ name: "n", type: "integer" }];
    const error = await failureOf(readCsv(csv, { fields }).toArray());
    expect(error.cause).not.toContain("`");
    expect(error.reason).toBe(explain(error.toJSON()));
    const [{ option, value }] = error.remedies;
    expect(error.option).toBe(option);
    expect((await readCsv(csv, { fields, [option]: value }).toArray())[0]).toEqual({ n: 1 });
  });

  test("backticks in a cell name no option", async () => {
    const error = await failureOf(readCsv("n\n`secret`\n", { fields: [{ name: "n", type: "integer" }] }).toArray());
    expect(error.cause).toContain("`secret`");
    expect([error.option, ...error.remedies.map(({ option }) => option)]).not.toContain("secret");
    expect(new RowtreeError({ code: "MINE", cause: "the cell holds `secret`" }).option).toBeUndefined();
  });

  test("a warning has a cause and remedies, which another program can word in its own terms", async () => {
    const warnings = [];
    await xmlToCsv(GUARDED, { onWarning: (entry) => warnings.push(entry) }).text();
    expect(warnings).toMatchObject([{ code: "CELLS_GUARDED", remedies: [{ option: "escapeFormulas", value: false }] }]);
    expect(explain(warnings[0], ({ option, value }) => `${option}=${String(value)}`)).toBe(
      `${warnings[0].cause}; escapeFormulas=false turns this off`,
    );
  });

  test("the cause is the error behind it where there is one, and text in JSON", async () => {
    const broken = new Error("disk on fire");
    const source = new ReadableStream({ pull: (controller) => controller.error(broken) });
    const error = await failureOf(readCsv(source).toArray());
    expect(error.cause).toBe(broken);
    expect(error.toJSON().cause).toContain("disk on fire");
  });
});

describe("failOnWarning", () => {
  test("makes a warning the run's error", async () => {
    const conversion = xmlToCsv(GUARDED, { failOnWarning: true });
    expect(await failureOf(conversion.text())).toMatchObject({ code: "CELLS_GUARDED", option: "escapeFormulas" });
    expect(await conversion.report).toMatchObject({ status: "failed", files: [{ status: "failed" }] });
  });

  test("with codes, lets the others pass", async () => {
    expect(await xmlToCsv(GUARDED, { failOnWarning: ["ROWS_REJECTED"] }).text()).toContain("'=1+1");
    await failureOf(xmlToCsv(GUARDED, { failOnWarning: ["CELLS_GUARDED"] }).text());
  });

  test("stops a batch at a file that fails", async () => {
    const error = await failureOf(csvToXml(["a\n", '"b\n', "c\n"], { failOnWarning: true }).text());
    expect(error.code).toBe("CSV_UNCLOSED_QUOTE");
  });
});
