// Makes small random mistakes in a document, of the kinds that people and exporters make.
const TOKENS = /<!--.*?-->|<\?.*?\?>|<!\[CDATA\[.*?\]\]>|<(\/?)([^\s/>]+)((?:[^>"']|"[^"]*"|'[^']*')*?)(\/?)>|[^<]+/gs;
const VALUES = [
  "",
  " ",
  "x",
  "0",
  "-1",
  "1.5",
  "1,5",
  "1.234567",
  "400",
  "true",
  "a b",
  "2027-02-30",
  "2027-02-03",
  "Z".repeat(200),
];

/** Nodes are strings, as written, or { name, attributes, children }. */
function parse(xml) {
  const open = [{ children: [] }];
  for (const [token, isEnd, name, attributes, isEmpty] of xml.matchAll(TOKENS)) {
    const { children } = open.at(-1);
    if (isEnd) open.pop();
    else if (name === undefined) children.push(...(/^<[?!]-?[^[]/.test(token) ? [] : [token]));
    else {
      const pairs = Array.from(attributes.matchAll(/([^\s=]+)\s*=\s*(["'])(.*?)\2/gs), ([, key, , value]) => [
        key,
        value,
      ]);
      children.push({ name, attributes: Object.fromEntries(pairs), children: [] });
      if (!isEmpty) open.push(children.at(-1));
    }
  }
  return open[0].children.find((node) => node.name);
}

function write(node) {
  if (typeof node === "string") return node;
  const attributes = Object.entries(node.attributes).map(
    ([key, value]) => ` ${key}="${value.replaceAll('"', "&quot;")}"`,
  );
  return `<${node.name}${attributes.join("")}>${node.children.map(write).join("")}</${node.name}>`;
}

const elementsIn = (parent) => parent.children.filter((node) => node.name);
const placesIn = (parent) => elementsIn(parent).flatMap((node) => [{ parent, node }, ...placesIn(node)]);
const ownAttributes = (node) => Object.keys(node.attributes).filter((key) => !/^xmlns|schemaLocation$/i.test(key));

/** `numbers` are random and whole, and at least five. */
export function mutated(xml, numbers) {
  const unused = [...numbers];
  const pick = (list) => list[unused.pop() % list.length];
  const root = parse(xml);
  root.attributes["xmlns:xsi"] = "http://www.w3.org/2001/XMLSchema-instance";
  const places = placesIn(root);
  const texts = places.flatMap(({ node }) => (elementsIn(node).length > 0 ? [] : node.children.join("")));
  const values = [...texts, ...places.flatMap(({ node }) => ownAttributes(node).map((key) => node.attributes[key]))];
  const changed = (value) =>
    pick([pick(VALUES), pick(values), value.replace(/[A-Z]/, (letter) => letter.toLowerCase()), `${value}0`]);
  const { parent, node } = pick(places);
  const siblings = parent.children;
  const at = siblings.indexOf(node);
  const owner = pick(places.map((place) => place.node).filter((each) => ownAttributes(each).length > 0)) ?? node;
  const key = pick(ownAttributes(owner)) ?? "extra";
  pick([
    () => siblings.splice(at, 1),
    () => siblings.splice(at, 0, node),
    () => siblings.splice(pick([...siblings.keys()]), 0, ...siblings.splice(at, 1)),
    () => siblings.splice(at, 0, structuredClone(pick(places).node)),
    () => siblings.splice(at, 0, "text"),
    () => (node.name = pick([`${node.name}x`, pick(elementsIn(parent)).name])),
    () => (node.children = []),
    () =>
      (node.children = elementsIn(node).length > 0 ? node.children.toReversed() : [changed(node.children.join(""))]),
    () => (node.children = [changed("")]),
    () =>
      Object.assign(node, {
        attributes: { ...node.attributes, "xsi:nil": "true" },
        children: pick([[], node.children]),
      }),
    () => (node.attributes[key.replace(/^(?!xsi:).*:/, "")] = owner.attributes[key] ?? "1"),
    () => delete owner.attributes[key],
    () => (owner.attributes[key] = changed(owner.attributes[key] ?? "")),
  ])();
  return write(root);
}
