// Files for search engines.
import { CAPITALS, CURRENCIES, hasGs1Digit, listed } from "./codes.js";
import { ifColumnNames, inCurrency } from "./currency.js";
import { atMost, constant, filled, formula, oneOf, money, optional, param, required, toXml } from "./parts.js";
import { under, unless, unlessBlank } from "./parts.js";

const SITEMAP = "http://www.sitemaps.org/schemas/sitemap/0.9";

function address(length: number, value: string, label: string): string {
  const text = `TRIM(${value})`;
  const hasScheme = `OR(LEFT(${text}, 8) = "https://", LEFT(${text}, 7) = "http://")`;
  const refusal: [string, string] = [`NOT(${hasScheme})`, `${label} must begin with https:// or http://`];
  return unless([refusal], atMost(length, `URL(${text})`, `${label}, once escaped,`));
}

const choice = (column: string, codes: string[]): string =>
  unlessBlank(`[${column}]`, oneOf(codes, `SUBSTITUTE(TRIM([${column}]), " ", "_")`, column));

export const sitemap = toXml({
  name: "sitemap",
  title: "Sitemaps (sitemaps.org 0.9), one for every 50,000 addresses or 50 MB",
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
    computed: {
      "Checked loc": address(2047, "[loc]", "loc"),
      // The first slash after the ninth character ends the host.
      "The site of loc":
        'LOWER(LEFT([Checked loc], 7 + FIND("/", TRANSLATE(MID([Checked loc], 9, 2047), "?#", "//") & "/")))',
    },
    checks: { same: ["The site of loc"] },
    root: "urlset",
    namespaces: { "": SITEMAP },
    documents: { maxRows: 50_000, maxBytes: 50 * 2 ** 20 },
    rowElement: "url",
    links: under("url", {
      loc: "Checked loc",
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

const LENGTHS = { brand: 70, mpn: 70, product_type: 750, item_group_id: 50, color: 100, size: 100, material: 200 };
const BARCODE = 'TRANSLATE([gtin], " -", "")';
const attributeChecks: Record<string, string> = {
  ...Object.fromEntries(Object.entries(LENGTHS).map(([name, length]) => [name, atMost(length, `[${name}]`, name)])),
  gender: choice("gender", ["male", "female", "unisex"]),
  age_group: choice("age_group", ["newborn", "infant", "toddler", "kids", "adult"]),
  gtin: unlessBlank(
    "[gtin]",
    unless(
      [
        [
          `NOT(AND(SWITCH(LEN(${BARCODE}), 8, TRUE, 12, TRUE, 13, TRUE, 14, TRUE, FALSE), ${hasGs1Digit(BARCODE)}))`,
          "gtin must have 8, 12, 13 or 14 digits, of which the last checks the others",
        ],
      ],
      BARCODE,
    ),
  ),
};

const IMAGES = 'SUBSTITUTE(SUBSTITUTE(TRIM([additional_image_link]), ", ", ","), " ,", ",")';
/** Without the commas that an address follows, only those at the end may be left. */
const STRAY_IMAGES = `SUBSTITUTE(SUBSTITUTE(SUBSTITUTE(LOWER("," & ${IMAGES} & ","), ",https://", " "), ",http://", " "), ",,", ",")`;
const images = unless(
  [
    [
      `FIND(",", ${STRAY_IMAGES}) < LEN(${STRAY_IMAGES})`,
      "each additional_image_link must begin with https:// or http://",
    ],
  ],
  `URL(${IMAGES})`,
);

const cents = (number: string, label: string): string =>
  unless(
    [[`OR(${number} <= 0, ROUND(${number}, 2) <> ${number})`, `${label} must be above 0, with at most two decimals`]],
    `ROUND(${number}, 2)`,
  );
const codeIn = (column: string): string => `RIGHT([Checked ${column}], 3)`;
const numberIn = (column: string): string =>
  `SUBSTITUTE(TRANSLATE([Checked ${column}], "${CAPITALS} ", ""), ",", ".") * 1`;

/** A cell may name its own currency, as the specification writes it. */
function price(column: string): string {
  const cell = `TRIM([${column}])`;
  const hasCode = `AND(LEN(${cell}) > 4, MID(${cell}, MAX(LEN(${cell}) - 3, 1), 1) = " ", NOT(EXACT(UPPER(RIGHT(${cell}, 3)), LOWER(RIGHT(${cell}, 3)))))`;
  const [number, code] = [`LEFT(${cell}, LEN(${cell}) - 4)`, `UPPER(RIGHT(${cell}, 3))`];
  const own = inCurrency(
    code,
    number,
    column,
    `${cents(number, column)} & " " & ${listed(CURRENCIES, code, `the currency of ${column}`, "EUR")}`,
  );
  const usual = "[Checked currency]";
  const plain = inCurrency(usual, `[${column}]`, column, `${cents(`[${column}]`, column)} & " " & ${usual}`);
  return `IF(${hasCode}, ${own}, ${ifColumnNames(usual, "currency", plain)})`;
}

export const googleMerchant = toXml({
  name: "google-merchant",
  takesAnyOrder: true,
  title: "A product feed for Google Merchant Center (RSS 2.0)",
  function: "csvToXml",
  namespaces: [],
  columns: [
    required("id", "The product's own code, of up to 50 characters, and each only once", "L-007"),
    required("title", "Up to 150 characters", "Desk lamp"),
    required("description", "Up to 5,000 characters", "A lamp with a long arm"),
    required("link", "The product's page", "https://example.com/lamp"),
    required("image_link", "Its main image", "https://example.com/lamp.jpg"),
    required("availability", "in_stock, out_of_stock, preorder or backorder", "in_stock"),
    money(required("price", "A number, or one followed by its currency's code", "24.90")),
    money(optional("sale_price", "The same", "19.90")),
    optional("currency", "Any other than the param's makes the row invalid, unless its prices end in a code", "EUR"),
    optional("additional_image_link", "More images, with commas between them", "https://example.com/lamp-2.jpg"),
    optional("availability_date", "When it ships; needed for a preorder or backorder", "2027-03-01"),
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
    computed: {
      "Checked currency": listed(CURRENCIES, param("currency"), "the param currency", "EUR"),
      "Checked price": filled(unlessBlank("[price]", price("price")), "price"),
      "Checked sale_price": unlessBlank("[sale_price]", price("sale_price")),
      "Checked images": images,
      "Checked availability": filled(
        choice("availability", ["in_stock", "out_of_stock", "preorder", "backorder"]),
        "availability",
      ),
    },
    checks: { unique: ["id"] },
    root: "rss",
    namespaces: { g: "http://base.google.com/ns/1.0" },
    rowElement: "channel/item",
    links: {
      "@version": constant("2.0"),
      "channel/title": formula(param("title")),
      "channel/link": formula(address(2000, param("link"), "the param link")),
      "channel/description": formula(`COALESCE(${param("description")}, ${param("title")})`),
      ...under("channel/item", {
        "g:id": formula(filled(atMost(50, "TRIM([id])", "id"), "id")),
        "g:title": formula(filled(atMost(150, "TRIM([title])", "title"), "title")),
        "g:description": formula(filled(atMost(5000, "[description]", "description"), "description")),
        "g:link": formula(address(2000, "[link]", "link")),
        "g:image_link": formula(address(2000, "[image_link]", "image_link")),
        "g:additional_image_link": { column: "Checked images", split: "," },
        "g:availability": "Checked availability",
        "g:availability_date": formula(
          unless(
            [
              [
                'AND(ISBLANK([availability_date]), RIGHT([Checked availability], 5) = "order")',
                "a preorder or backorder needs its availability_date",
              ],
            ],
            'TEXT([availability_date], "yyyy-MM-ddTHH:mmX")',
          ),
        ),
        "g:price": "Checked price",
        "g:sale_price": formula(
          unlessBlank(
            "[sale_price]",
            unless(
              [
                [`${codeIn("sale_price")} <> ${codeIn("price")}`, "sale_price must be in the currency of price"],
                [`${numberIn("sale_price")} > ${numberIn("price")}`, "sale_price is above price"],
              ],
              "[Checked sale_price]",
            ),
          ),
        ),
        "g:condition": formula(choice("condition", ["new", "refurbished", "used"])),
        ...Object.fromEntries(
          plainAttributes.map(({ name }) => [
            `g:${name}`,
            attributeChecks[name] ? formula(attributeChecks[name]) : name,
          ]),
        ),
      }),
    },
  },
});
