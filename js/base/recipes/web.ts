// Files for search engines.
import { ifColumnNames, inCurrency } from "./currency.js";
import { atMost, constant, filled, formula, oneOf, money, optional, param, required, toXml, under } from "./parts.js";

const SITEMAP = "http://www.sitemaps.org/schemas/sitemap/0.9";

const address = (value: string, label: string): string =>
  `IF(OR(LEFT(${value}, 8) = "https://", LEFT(${value}, 7) = "http://"), SUBSTITUTE(${value}, " ", "%20"), ERROR("${label} must begin with https:// or http://"))`;
const unlessBlank = (column: string, value: string): string => `IF(ISBLANK([${column}]), "", ${value})`;
const choice = (column: string, codes: string[]): string =>
  unlessBlank(column, oneOf(codes, `SUBSTITUTE(TRIM([${column}]), " ", "_")`, column));

export const sitemap = toXml({
  name: "sitemap",
  title: "Sitemaps (sitemaps.org 0.9), one for every 50,000 addresses",
  function: "generateXml",
  namespaces: [SITEMAP],
  columns: [
    required("loc", "The page's address", "https://example.com/lamps"),
    optional("lastmod", "The day, or the day and time, of its last change", "2027-01-15"),
    optional("changefreq", "always, hourly, daily, weekly, monthly, yearly or never", "weekly"),
    optional("priority", "From 0 to 1", "0.8"),
  ],
  params: [],
  options: {
    root: "urlset",
    namespaces: { "": SITEMAP },
    documents: { maxRows: 50_000 },
    rowElement: "url",
    links: under("url", {
      loc: formula(address(atMost(2047, "TRIM([loc])", "loc"), "loc")),
      // A time needs its zone, so without one only the day is written.
      lastmod: formula('TEXT([lastmod], IF(TEXT([lastmod], "X") = "", "yyyy-MM-dd", "yyyy-MM-ddTHH:mm:ssX"))'),
      changefreq: formula(choice("changefreq", ["always", "hourly", "daily", "weekly", "monthly", "yearly", "never"])),
      priority: formula(
        'IF(OR([priority] < 0, [priority] > 1), ERROR("priority must be from 0 to 1"), [priority] * 1)',
      ),
    }),
  },
});

const plainAttributes = [
  optional("brand", "The brand's name", "Lumen"),
  optional("gtin", "The barcode's number", "4006381333931"),
  optional("mpn", "The maker's part number", "DL-7"),
  optional("identifier_exists", "no, for a product without brand, gtin and mpn", "yes"),
  optional("google_product_category", "A number or path of Google's taxonomy", "4636"),
  optional("product_type", "Your own category", "Lighting > Desk lamps"),
  optional("item_group_id", "What the variants of one product share", "L"),
  optional("color", "The colour", "Red"),
  optional("size", "The size", "M"),
  optional("material", "The material", "Steel"),
  optional("gender", "male, female or unisex", "unisex"),
  optional("age_group", "newborn, infant, toddler, kids or adult", "adult"),
  optional("shipping_weight", "With its unit", "1.2 kg"),
];

/** A cell may name its own currency, as the specification writes it. */
function price(column: string): string {
  const cell = `TRIM([${column}])`;
  const hasCode = `AND(LEN(${cell}) > 4, MID(${cell}, MAX(LEN(${cell}) - 3, 1), 1) = " ", NOT(EXACT(UPPER(RIGHT(${cell}, 3)), LOWER(RIGHT(${cell}, 3)))))`;
  const [number, code] = [`LEFT(${cell}, LEN(${cell}) - 4)`, `UPPER(RIGHT(${cell}, 3))`];
  const own = inCurrency(code, number, column, `ROUND(${number}, 2) & " " & ${code}`);
  const usual = `UPPER(${param("currency")})`;
  const plain = inCurrency(usual, `[${column}]`, column, `ROUND([${column}], 2) & " " & ${usual}`);
  return `IF(${hasCode}, ${own}, ${ifColumnNames(usual, "currency", plain)})`;
}

export const googleMerchant = toXml({
  name: "google-merchant",
  takesAnyOrder: true,
  title: "A product feed for Google Merchant Center (RSS 2.0)",
  function: "csvToXml",
  namespaces: [],
  columns: [
    required("id", "The product's own code, of up to 50 characters", "L-007"),
    required("title", "Up to 150 characters", "Desk lamp"),
    required("description", "Up to 5,000 characters", "A lamp with a long arm"),
    required("link", "The product's page", "https://example.com/lamp"),
    required("image_link", "Its main image", "https://example.com/lamp.jpg"),
    required("availability", "in_stock, out_of_stock, preorder or backorder", "in_stock"),
    money(required("price", "A number, or one followed by its currency's code", "24.90")),
    money(optional("sale_price", "The same", "19.90")),
    optional("currency", "Any other than the param's makes the row invalid, unless its prices end in a code", "EUR"),
    optional("additional_image_link", "More images, with commas between them", "https://example.com/lamp-2.jpg"),
    optional("availability_date", "When a preorder or backorder ships", "2027-03-01"),
    optional("condition", "new, refurbished or used", "new"),
    ...plainAttributes,
  ],
  params: [
    required("title", "The shop's name", "Harbour Goods"),
    required("link", "The shop's address", "https://example.com"),
    required("currency", "Of the prices that name none, as three letters", "EUR"),
    optional("description", "Of the feed. By default its title", "All products"),
  ],
  options: {
    root: "rss",
    namespaces: { g: "http://base.google.com/ns/1.0" },
    rowElement: "channel/item",
    links: {
      "@version": constant("2.0"),
      "channel/title": formula(param("title")),
      "channel/link": formula(address(param("link"), "the param link")),
      "channel/description": formula(`COALESCE(${param("description")}, ${param("title")})`),
      ...under("channel/item", {
        "g:id": formula(filled(atMost(50, "TRIM([id])", "id"), "id")),
        "g:title": formula(filled(atMost(150, "TRIM([title])", "title"), "title")),
        "g:description": formula(filled(atMost(5000, "[description]", "description"), "description")),
        "g:link": formula(address("TRIM([link])", "link")),
        "g:image_link": formula(address("TRIM([image_link])", "image_link")),
        "g:additional_image_link": { column: "additional_image_link", split: "," },
        "g:availability": formula(
          filled(choice("availability", ["in_stock", "out_of_stock", "preorder", "backorder"]), "availability"),
        ),
        "g:availability_date": formula('TEXT([availability_date], "yyyy-MM-ddTHH:mmX")'),
        "g:price": formula(filled(unlessBlank("price", price("price")), "price")),
        "g:sale_price": formula(unlessBlank("sale_price", price("sale_price"))),
        "g:condition": formula(choice("condition", ["new", "refurbished", "used"])),
        ...Object.fromEntries(plainAttributes.map(({ name }) => [`g:${name}`, name])),
      }),
    },
  },
});
