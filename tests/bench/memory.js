// Peak memory at two sizes of input, which must be about the same.
import { rmSync } from "node:fs";
import { byConditions, byPivot } from "./from-xml.js";
import { eventsFile, inputFile, writeInput } from "./inputs.js";
import { measure, rowtree, script } from "./measure.js";
import { printHead, printRow } from "./tables.js";
import { variedFile } from "./varied-inputs.js";

const SLOW_READER = "{ sleep 2; dd bs=512 of=/dev/null status=none; }";

const PROSE_SCHEMA = `<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="entries"><complexType><sequence>
  <element name="entry" maxOccurs="unbounded"><complexType>
    <sequence>
      <element name="subject" type="string"/><element name="body" type="string"/><element name="sent" type="date"/>
    </sequence>
    <attribute name="id" type="positiveInteger"/>
  </complexType></element>
</sequence></complexType></element></schema>`;

/** For each kind of input, the commands that read it and what reads their output. */
const TRIALS = [
  [
    (size) => variedFile("Deep nesting", size),
    {
      "Varied records to CSV": [(path) => rowtree("convert", path, "--to", "csv")],
      "Varied records to JSON Lines": [(path) => rowtree("convert", path, "--to", "jsonl")],
    },
  ],
  [
    (size) => inputFile("prose", "csv", size),
    {
      "`csv-to-xml`": [(path) => rowtree("csv-to-xml", path)],
      "`csv-to-xml`, slow reader": [(path) => rowtree("csv-to-xml", path), SLOW_READER],
    },
  ],
  [
    (size) => inputFile("prose", "xml", size),
    {
      "`split-xml`": [(path) => rowtree("split-xml", path, "--node-path", "//entry")],
      "`splitXml().process`, slow handler": [(path) => script("program.js", "slow-handler", path)],
      "`xml-to-csv`, all discovered": [(path) => rowtree("xml-to-csv", path)],
      "`read-xml`, nested": [(path) => rowtree("read-xml", path)],
      "XML to `json`, whole": [(path) => rowtree("convert", path, "--to", "json")],
      "`validate`": [(path) => rowtree("validate", path, "--schemas", writeInput("prose.xsd", [PROSE_SCHEMA]))],
    },
  ],
  [
    (size) => inputFile("prose", "json", size),
    Object.fromEntries(
      ["csv", "xml", "jsonl"].map((to) => [`JSON to \`${to}\``, [(path) => rowtree("convert", path, "--to", to)]]),
    ),
  ],
  [
    eventsFile,
    {
      "`xml-to-csv`, with conditions": [byConditions],
      "`xml-to-csv`, with a pivot": [byPivot],
      "`xml-to-tables`, to a zip": [(path) => rowtree("xml-to-tables", path)],
    },
  ],
];

export function run({ megabytes }) {
  const sizes = [megabytes, 10 * megabytes];
  printHead("Peak memory", ...sizes.map((size) => `${size} MB in`));
  for (const [fileOf, trials] of TRIALS) {
    const paths = sizes.map((size) => fileOf(size));
    for (const [name, [command, through]] of Object.entries(trials)) {
      printRow(name, ...paths.map((path) => `${measure(command(path), 1, { through }).megabytes.toFixed(0)} MB`));
    }
    rmSync(paths[1]);
  }
}
