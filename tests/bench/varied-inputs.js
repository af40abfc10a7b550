// Records that differ in their optional and repeated elements, as real ones do.
import { xmlText } from "./escapes.js";
import { amount, below, day, phrase, pick, PLAIN, PROSE, repeatingFile } from "./inputs.js";

const tag = (start, ...content) => `<${start}>${content.join("")}</${start.split(" ")[0]}>`;
const parent = (start, ...children) => tag(start, ...children.flat().map((child) => `\n    ${child}`), "\n  ");
const maybe = (percent, make) => (below(100) < percent ? [make()] : []);
const several = (most, make) => Array.from({ length: 1 + below(most) }, make);
const words = (name, most) => () => tag(name, phrase(PLAIN, most));
const code = (name) => () => tag(name, `${pick(PLAIN)}-${below(1_000_000)}`);
const money = (name) => () => tag(`${name} currency="${pick(["EUR", "CHF"])}"`, amount());

const paper = () =>
  parent(
    `record key="${below(1_000_000)}" changed="${day()}"`,
    several(6, words(below(5) === 0 ? `author id="${below(100_000)}"` : "author", 3)),
    words("title", 14)(),
    maybe(80, code("pages")),
    tag("year", 1990 + below(36)),
    maybe(60, code("volume")),
    maybe(40, code("number")),
    several(2, code("link")),
    maybe(10, words("note", 6)),
  );

const post = () =>
  parent(
    "record",
    tag("title", xmlText(phrase(PROSE, 10))),
    code("link")(),
    tag("published", day()),
    maybe(70, () => tag("summary", `<![CDATA[${phrase(PROSE, 50)}]]>`)),
    several(6, words("category", 2)),
    several(3, words("meta:creator", 2)),
    tag("meta:body", `<![CDATA[${several(40, () => `<p>${phrase(PROSE, 100)}</p>\n`).join("")}]]>`),
  );

const party = (name) => () =>
  parent(
    name,
    words("name", 3)(),
    maybe(50, () => parent("address", maybe(70, words("street", 3)), code("postcode")(), words("town", 2)())),
    maybe(70, () => parent("account", pick([code("iban"), code("other")])())),
  );

const payment = () =>
  parent(
    "payment",
    parent("references", maybe(60, code("bank")), maybe(40, code("batch")), code("endToEnd")()),
    maybe(80, money("amount")),
    parent("parties", maybe(70, party("payer")), party("payee")(), maybe(15, party("agent"))),
    maybe(70, () => parent("remittance", several(3, words("line", 6)))),
  );

const booking = () =>
  parent(
    "record",
    money("amount")(),
    maybe(90, () => parent("booked", tag("date", day()))),
    maybe(50, code("reference")),
    maybe(85, () => parent("details", several(below(4) === 0 ? 6 : 1, payment))),
    maybe(30, words("information", 8)),
  );

const line = () =>
  parent(
    "group:Line",
    code("value:Id")(),
    maybe(25, words("value:Note", 12)),
    tag(`value:Quantity unit="${pick(["C62", "HUR"])}"`, 1 + below(50)),
    money("value:Amount")(),
    parent(
      "group:Item",
      maybe(40, words("value:Description", 20)),
      words("value:Name", 4)(),
      maybe(50, () => parent("group:SellersId", code("value:Id")())),
      parent("group:Tax", tag("value:Id", "S"), tag("value:Percent", pick([7, 19]))),
    ),
  );

const invoice = () =>
  parent(
    'record xmlns:group="urn:example:groups" xmlns:value="urn:example:values"',
    code("value:Id")(),
    tag("value:Issued", day()),
    maybe(60, words("value:Note", 30)),
    party("group:Seller")(),
    party("group:Buyer")(),
    maybe(30, party("group:Payee")),
    several(12, line),
    money("value:Total")(),
  );

/** By what sets each apart. */
export const VARIED = { "Short lists": paper, "Long texts": post, "Deep nesting": booking, Prefixes: invoice };

export function variedFile(kind, megabytes) {
  const name = `${kind.replaceAll(" ", "-")}-${megabytes}.xml`;
  const head = '<records xmlns:meta="urn:example:meta">\n';
  return repeatingFile(name, megabytes, head, () => `  ${VARIED[kind]()}\n`, "</records>\n");
}
