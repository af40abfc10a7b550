import { expect } from "@jest/globals";
import { splitXml } from "rowtree";
import { failureOf, inChunks } from "../support/index.js";

/** The items, which must be the same whether the document comes whole or a byte at a time. */
export async function itemsOf(xml, options) {
  const items = await splitXml(xml, options).toArray();
  expect(await splitXml(inChunks(xml), options).toArray()).toEqual(items);
  return items;
}

export async function nodesOf(xml, nodePath, options = {}) {
  return (await itemsOf(xml, { nodePath, ...options })).map((item) => item.node);
}

const factsOf = ({ code, line, column, byteOffset, message }) => ({ code, line, column, byteOffset, message });

/** The error, which must be the same both ways too. */
export async function errorOf(xml, options = {}) {
  const failure = (source) => failureOf(splitXml(source, { nodePath: "/*/*", ...options }).toArray());
  const error = await failure(Buffer.from(xml));
  expect(factsOf(await failure(inChunks(xml)))).toEqual(factsOf(error));
  return error;
}

export async function warningsOf(xml, options) {
  const sequence = splitXml(xml, options);
  await sequence.toArray();
  return (await sequence.report).log.filter((entry) => entry.level === "warning");
}

/** `piece(0)`, `piece(1)`, … joined. */
export const times = (count, piece) => Array.from({ length: count }, (_, index) => piece(index)).join("");
