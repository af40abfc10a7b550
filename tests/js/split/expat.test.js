// expat, through Python, judges which documents are well-formed and what they hold.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "@jest/globals";
import { RowtreeError, splitXml } from "rowtree";
import { inChunks } from "../support/index.js";
import { Documents } from "./documents.js";

const SEED = Number(process.env.ROWTREE_SEED ?? 1);
const COUNT = Number(process.env.ROWTREE_DOCUMENTS ?? 600);
const script = fileURLToPath(new URL("expat_events.py", import.meta.url));

function expatEvents(documents) {
  const settings = { input: JSON.stringify(documents), encoding: "utf8", maxBuffer: Infinity };
  return JSON.parse(execFileSync("python3", [script], settings));
}

/** The events of the root's children. */
function childEvents(events) {
  let depth = 0;
  return events.filter(([kind]) => (kind === "start" ? ++depth : kind === "end" ? depth-- : depth) > 1);
}

async function outcomeOf(source, options) {
  try {
    return { nodes: (await splitXml(source, options).toArray()).map((item) => item.node) };
  } catch (error) {
    // A document that has lost its first bracket is plain text.
    if (!(error instanceof RowtreeError) || !/^(XML_|SOURCE_FORMAT)/.test(error.code)) throw error;
    return { error: `${error.code} ${error.message}` };
  }
}

/**
 * expat takes any version, and a name such as p:1 in the DTD. It skips an unknown entity where a parameter entity might
 * have declared it.
 */
function isLenient(document, error) {
  return (
    /is not a version|^XML_DTD .*:.*:.* is not a valid name/.test(error) ||
    (error.startsWith("XML_UNDEFINED_ENTITY") && document.includes("%"))
  );
}

/** Returns the share of the documents that are well-formed. */
async function compareWithExpat(documents) {
  const expected = expatEvents(documents);
  const accepted = [];
  for (const [index, document] of documents.entries()) {
    const nodePath = index % 3 === 0 ? "/*" : "/*/*";
    const { nodes, error } = await outcomeOf(Buffer.from(document), { nodePath, keepWhitespace: true });
    if (error && isLenient(document, error)) continue;
    expect({ document, error, isAccepted: !error }).toEqual({ document, error, isAccepted: expected[index] !== null });
    if (error) continue;
    accepted.push({ document, nodes, events: nodePath === "/*" ? expected[index] : childEvents(expected[index]) });
  }
  const reread = expatEvents(accepted.flatMap(({ nodes }) => nodes));
  for (const { document, nodes, events } of accepted) {
    expect({ document, events: reread.splice(0, nodes.length).flat() }).toEqual({ document, events });
  }
  return accepted.length / documents.length;
}

test("generated documents hold what expat reads in them", async () => {
  const documents = new Documents(SEED);
  expect(await compareWithExpat(Array.from({ length: COUNT }, () => documents.wellFormed()))).toBeGreaterThan(0.95);
});

test("changed documents are refused exactly when expat refuses them", async () => {
  const documents = new Documents(SEED + 1);
  const share = await compareWithExpat(Array.from({ length: 2 * COUNT }, () => documents.mutated()));
  expect(share).toBeGreaterThan(0.1);
  expect(share).toBeLessThan(0.9);
});

test("nodes and errors depend neither on the chunks nor on whether siblings are copied directly", async () => {
  const documents = new Documents(SEED + 2);
  for (let count = 0; count < COUNT; count++) {
    const document = count % 3 === 0 ? documents.mutated() : documents.wellFormed();
    // With paths to ignore, every node goes through the reader's events.
    const expected = {
      document,
      ...(await outcomeOf(Buffer.from(document), { nodePath: "/*/*", ignorePaths: "//no" })),
    };
    for (const size of [1 << 16, 20 + documents.below(200)]) {
      expect({ document, ...(await outcomeOf(inChunks(document, size), { nodePath: "/*/*" })) }).toEqual(expected);
    }
  }
});
