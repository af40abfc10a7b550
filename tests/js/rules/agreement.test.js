// rowtree and Saxon-HE evaluate the same random expressions, and judge the same mutated invoices. ROWTREE_RULES may name
// a folder with the official rules, and ROWTREE_INVOICES one with further invoices.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { validateXml } from "rowtree";
import { fromRuleFiles } from "rowtree/node";
import { askSaxon, compiling, findingsIn, findingsOf } from "../../saxon/saxon.js";
import { folderWith, root } from "../support/index.js";
import { mutated } from "../xsd/mutations.js";
import { described, DOCUMENT, expression, oldExpression } from "./random-xpath.js";
import { valuesOf } from "./schematron.js";

const SEED = Number(process.env.ROWTREE_SEED ?? 1);
const RUNS = Number(process.env.ROWTREE_RUNS ?? 150);
const PATIENCE_MS = 600_000;

const sample = (arbitrary, numRuns) => fc.sample(fc.noBias(arbitrary), { seed: SEED, numRuns });
const filesBelow = (folder) =>
  folder
    ? readdirSync(resolve(root, folder), { recursive: true })
        .map(String)
        .sort()
        .map((name) => resolve(root, folder, name))
    : [];

test(
  "random expressions have the same values",
  async () => {
    const groups = { xslt2: sample(expression, 20 * RUNS), xslt: sample(oldExpression, 2 * RUNS) };
    const cases = [];
    for (const [binding, sources] of Object.entries(groups)) {
      const values = await valuesOf(sources.map(described), DOCUMENT, { binding });
      cases.push(...sources.map((source, at) => ({ binding, source, ours: values[at] })));
    }
    const document = join(folderWith({ "r.xml": DOCUMENT }), "r.xml");
    const commands = cases.map(({ binding, source }) => ["xpath", binding, described(source)]);
    const [, ...answers] = askSaxon([["document", document], ...commands]);
    // Saxon 9.9 loses the context item in some predicates that it moves, though every expression here has one.
    const judged = cases
      .map((each, at) => ({ ...each, saxon: answers[at] }))
      .filter(({ saxon }) => !saxon.includes("the context item is absent"));
    const fails = (answer) => /^(error: |\([A-Z]{4}\d{4}: )/.test(answer);

    const withValues = judged.filter(({ ours, saxon }) => !fails(ours) && !fails(saxon));
    expect(withValues.filter(({ ours, saxon }) => ours !== saxon).slice(0, 20)).toEqual([]);
    expect(withValues.length).toBeGreaterThan(0.8 * cases.length);
    // The specification lets an engine skip an operand that would fail, and the two skip different ones.
    const failingOnce = judged.filter(({ ours, saxon }) => fails(ours) !== fails(saxon));
    expect(failingOnce.length > 0.002 * cases.length ? failingOnce.slice(0, 20) : []).toEqual([]);
  },
  PATIENCE_MS,
);

test(
  "mutated invoices break the same rules",
  async () => {
    const isSchema = (path) => path.endsWith(".sch") && /<schema\s/.test(readFileSync(path, "utf8"));
    const schemas = [
      join(root, "examples/e-invoice/rules.sch"),
      ...filesBelow(process.env.ROWTREE_RULES).filter(isSchema),
    ];
    const invoices = [join(root, "examples/e-invoice/invoice.xml"), ...filesBelow(process.env.ROWTREE_INVOICES)]
      .filter((path) => path.endsWith(".xml"))
      .map((path) => readFileSync(path, "utf8"));
    const numbers = fc.array(fc.nat(), { minLength: 12, maxLength: 12 });
    const documents = sample(fc.array(numbers, { minLength: 1, maxLength: 3 }), RUNS).map((mistakes, at) =>
      mistakes.reduce(mutated, invoices[at % invoices.length]),
    );
    const folder = folderWith(Object.fromEntries(documents.map((text, at) => [`${at}.xml`, text])));
    const xsl = join(folder, "rules.xsl");
    const checks = documents.map((_, at) => ["check", join(folder, `${at}.xml`)]);
    const answers = askSaxon(schemas.flatMap((path) => [...compiling(path, xsl), ["stylesheet", xsl], ...checks]));

    const differences = [];
    let broken = 0;
    for (const path of schemas) {
      expect(answers.splice(0, 3)).toEqual(["", "", ""]);
      const { files } = await validateXml(documents, { rules: fromRuleFiles(path), maxErrors: 10_000 });
      for (const [at, answer] of answers.splice(0, documents.length).entries()) {
        // XSLT takes a context that fails for one that does not match, where rowtree reports it.
        const errors = files[at].errors.filter(({ cause }) => !cause.startsWith("the context of the rule"));
        const [ours, saxon] = [findingsOf({ ...files[at], errors }), findingsIn(answer)];
        // A variable that fails ends Saxon's whole run.
        if (answer.startsWith("error: ") && ours.some((finding) => finding.startsWith("failed:"))) continue;
        const only = (one, other) => one.filter((finding) => !other.includes(finding));
        if (ours.length > 0) broken++;
        if (ours.join() !== saxon.join())
          differences.push({ path, at, ours: only(ours, saxon), saxon: only(saxon, ours) });
      }
    }
    expect(differences).toEqual([]);
    expect(broken).toBeGreaterThan(documents.length / 2);
  },
  PATIENCE_MS,
);
