// Seeded XML documents, and small changes that often break them. Names are valid by both editions of XML 1.0.

const NAMES = ["a", "b", "item", "p:a", "q:b", "größe", "名前", "_x.1-y", "a-name-longer-than-one-vector"];
const ATTRIBUTES = ["id", "k", "list", "p:k", "q:id", "xml:lang", "é", "xmlnsx"];
const WORDS = [
  "tea",
  " ",
  "  ",
  "\n",
  "\r\n",
  "\r",
  "\t",
  ">",
  "]",
  "\\",
  "é",
  "日本",
  "ｘ",
  "😀",
  "some longer words",
];
const REFERENCES = "&amp; &lt; &gt; &quot; &apos; &#10; &#13; &#x9; &#32; &#92; &#233; &#x1F600;".split(" ");
const INDENTS = ["", "", "\n", "\n  ", "\r\n\t", " \n", " ", `\n${" ".repeat(20)}`];
const DECLARATIONS = [
  `<!ENTITY word "first wins">`,
  `<!ATTLIST item list NMTOKENS " x  y " k CDATA #FIXED 'a&#10;b'>`,
  `<!ATTLIST a id ID #IMPLIED xmlns:q CDATA "urn:default" list (x|y) #REQUIRED>`,
  "<!ELEMENT a (b|(item,p:a?)+)*>",
  "<!ELEMENT b (#PCDATA|a)*>",
  `<!NOTATION png PUBLIC "-//png">`,
  `<!ENTITY % more "<!ATTLIST b k CDATA 'included'>">%more;`,
  "<!-- ]> -->",
  "<?note ]>?>",
];
const ENTITIES = `<!ENTITY word "w&#38;#60;\r\n&#13;"><!ENTITY none ""><!ENTITY part "<b k='&word;'>&word;&none;</b>">`;
const INSERTIONS = [
  ...Array.from("<>&;\"'/=:!?-[]#x1 \u0001\uFFFE"),
  "]]>",
  "--",
  "<a>",
  "</a>",
  "&#0;",
  "&no;",
  ' id="1"',
];

export class Documents {
  #state;
  #hasDtd = false;

  constructor(seed) {
    this.#state = seed;
  }

  below(count) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return (this.#state >>> 8) % count;
  }

  wellFormed() {
    this.#hasDtd = this.below(3) === 0;
    const declaration = this.#pick(["", `<?xml version="1.0"?>\n`, "<!-- first -->"]);
    const dtd = this.#hasDtd ? `<!DOCTYPE r [${ENTITIES}${this.#some(4, () => this.#pick(DECLARATIONS))}]>` : "";
    const name = this.#pick(NAMES);
    const records = this.#some(6, () => this.#pick(INDENTS) + this.#element(name, 2));
    return `${declaration}${dtd}<r xmlns:p="urn:p" xmlns:q="urn:q">${records}</r>${this.#pick(["", "\n", "<?end?>"])}`;
  }

  mutated() {
    const characters = Array.from(this.wellFormed());
    characters.splice(this.below(characters.length), this.below(3), this.below(3) ? this.#pick(INSERTIONS) : "");
    return characters.join("");
  }

  #pick(list) {
    return list[this.below(list.length)];
  }

  #some(most, make) {
    return Array.from({ length: this.below(most + 1) }, make).join("");
  }

  #text(quotes) {
    const references = this.#hasDtd ? [...REFERENCES, "&word;", "&none;"] : REFERENCES;
    return this.#some(4, () => this.#pick(this.below(3) ? [...WORDS, ...quotes] : references));
  }

  #attributes() {
    const written = ATTRIBUTES.filter(() => this.below(6) === 0).map((name) => {
      const [quote, other] = this.below(4) ? `"'` : `'"`;
      return `${this.#pick([" ", " ", "\n  "])}${name}${this.below(20) ? "=" : " = "}${quote}${this.#text(other)}${quote}`;
    });
    const rare = [
      ` xmlns="urn:d"`,
      ` xmlns=""`,
      ` xmlns:p="urn:other"`,
      ` xml:space="preserve"`,
      ` xml:space="default"`,
    ];
    return written.join("") + (this.below(10) ? this.#pick(["", "", " "]) : this.#pick(rare));
  }

  #element(name, levels) {
    const tag = `<${name}${this.#attributes()}`;
    if (this.below(5) === 0) return `${tag}/>`;
    const indent = this.#pick(INDENTS);
    const child = () => indent + (this.below(10) ? this.#element(this.#pick(NAMES), levels - 1) : this.#other());
    const content = levels > 0 && this.below(3) ? this.#some(3, child) + indent : this.#text(`"'`);
    return `${tag}>${content}</${name}${this.below(30) ? "" : " "}>`;
  }

  #other() {
    const text = this.#text(`"'`);
    const entity = this.#hasDtd ? "&part;" : "";
    return this.#pick([
      text,
      `<![CDATA[${text}<]]>`,
      `<![CDATA[${text}]]>`,
      `<!--${text}-->`,
      `<?go ${text}?>`,
      entity,
    ]);
  }
}
