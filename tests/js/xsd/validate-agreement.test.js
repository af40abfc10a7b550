// validateXml and `xmllint --schema` judge the same mutated documents. ROWTREE_SCHEMAS may name a folder of further
// samples: each a folder with an instance.xml and its schemas.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { validateXml } from "rowtree";
import { fromSchemaFiles } from "rowtree/node";
import { folderWith, root } from "../support/index.js";
import { library, librarySchema } from "./library.js";
import { mutated } from "./mutations.js";
import { complex, schema } from "./schemas.js";

const SEED = Number(process.env.ROWTREE_SEED ?? 1);
const RUNS = Number(process.env.ROWTREE_RUNS ?? 150);

const sample = (arbitrary, numRuns) => fc.sample(fc.noBias(arbitrary), { seed: SEED, numRuns });

function xmllintAccepts(documents, xsd) {
  const files = Object.fromEntries(documents.map((text, at) => [`${at}.xml`, text]));
  const args = ["--nonet", "--noout", "--schema", xsd, ...Object.keys(files)];
  const { stderr } = spawnSync("xmllint", args, { cwd: folderWith(files), encoding: "utf8", maxBuffer: Infinity });
  const valid = new Set(stderr.match(/^\d+\.xml(?= validates$)/gm));
  return Object.keys(files).map((name) => valid.has(name));
}

function furtherSamples(parent) {
  const folders = readdirSync(parent).filter((name) => existsSync(join(parent, name, "instance.xml")));
  return folders.map((name) => {
    const xml = readFileSync(join(parent, name, "instance.xml"), "utf8");
    const files = readdirSync(join(parent, name), { recursive: true }).filter((file) => file.endsWith(".xsd"));
    // A main schema tends to come last.
    const paths = files.map((file) => join(parent, name, file)).toSorted((a, b) => b.localeCompare(a));
    return [name, () => [xml, paths.find((path) => xmllintAccepts([xml], path)[0])]];
  });
}

const { ROWTREE_SCHEMAS } = process.env;

test.each([
  ["library", () => [library, join(folderWith({ "library.xsd": librarySchema }), "library.xsd")]],
  ...(ROWTREE_SCHEMAS ? furtherSamples(resolve(root, ROWTREE_SCHEMAS)) : []),
])(
  "%s: each mutation gets xmllint's verdict",
  async (name, open) => {
    const [xml, xsd] = open();
    const seeds = sample(fc.array(fc.nat(), { minLength: 10, maxLength: 10 }), name === "library" ? 5 * RUNS : RUNS);
    const documents = [xml, ...seeds.map((numbers) => mutated(xml, numbers))];
    const theirs = xmllintAccepts(documents, xsd);
    const { files } = await validateXml(documents, { schemas: fromSchemaFiles(xsd) });
    const disputed = files.flatMap(({ valid, errors }, at) =>
      valid === theirs[at] ? [] : { errors, xml: documents[at] },
    );
    expect(disputed.slice(0, 2)).toEqual([]);
    expect([theirs[0], theirs.includes(true, 1), theirs.includes(false)]).toEqual([true, true, true]);
  },
  60_000,
);

// libxml2 refuses ambiguous models and miscounts nested bounds, so these are judged by what the particles mean.
const bounds = fc.constantFrom(
  [1, 1],
  [1, 1],
  [0, 1],
  [0, Infinity],
  [1, Infinity],
  [2, 2],
  [2, 3],
  [0, 2],
  [2, Infinity],
);
const { group } = fc.letrec((tie) => ({
  particle: fc.oneof({ maxDepth: 3 }, fc.record({ name: fc.constantFrom("a", "b", "c"), bounds }), tie("group")),
  group: fc.record({
    kind: fc.constantFrom("sequence", "choice"),
    parts: fc.array(tie("particle"), { minLength: 1, maxLength: 3 }),
    bounds,
  }),
}));

function declared({ name, kind, parts, bounds: [min, max] }) {
  const occurs = `minOccurs="${min}" maxOccurs="${max === Infinity ? "unbounded" : max}"`;
  return name
    ? `<xs:element name="${name}" ${occurs}/>`
    : `<xs:${kind} ${occurs}>${parts.map(declared).join("")}</xs:${kind}>`;
}

/** Where in `word` the particle may end, if it begins at one of `starts`. */
function endsOf({ name, kind, parts, bounds: [min, max] }, word, starts) {
  const once = (from) => {
    if (name) return from.flatMap((at) => (word[at] === name ? at + 1 : []));
    if (kind === "choice") return parts.flatMap((part) => endsOf(part, word, from));
    return parts.reduce((places, part) => endsOf(part, word, places), from);
  };
  const ends = new Set(min === 0 ? starts : []);
  for (let count = 1, from = starts; count <= max && from.length > 0; count++) {
    from = [...new Set(once(from))].filter((at) => count < min || !ends.has(at));
    if (count >= min) for (const at of from) ends.add(at);
  }
  return [...ends];
}

test("random content models, ambiguous and nested ones too, accept just what they describe", async () => {
  const words = fc.array(fc.stringMatching(/^(a{1,3}|b{1,3}|c){0,4}$/), { minLength: 25, maxLength: 25 });
  let accepted = 0;
  for (const [model, tried] of sample(fc.tuple(group, words), RUNS)) {
    const documents = tried.map((word) => `<r>${word.replace(/./g, "<$&/>")}</r>`);
    const { files } = await validateXml(documents, { schemas: { "r.xsd": schema(complex("r", declared(model))) } });
    const wrong = tried.filter((word, at) => files[at].valid !== endsOf(model, word, [0]).includes(word.length));
    expect([declared(model), wrong]).toEqual([declared(model), []]);
    accepted += files.filter(({ valid }) => valid).length;
  }
  expect(accepted).toBeGreaterThan(RUNS);
}, 60_000);
