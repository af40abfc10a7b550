// --save-definition, for XML that is to become a table and then XML again.
import { UNNAMED } from "../../base/errors.js";
import { optionError } from "../../base/parse-options.js";
import { Run } from "../../engine/run.js";
import type { Conversion, XmlInspection } from "../../index.js";
import { Spool } from "../../io/bytes/spool.js";
import { readIterable } from "../../io/sources/readings.js";
import { LazySource } from "../../io/sources/source.js";
import { roundTripConfig } from "../../node.js";
import type { Call, Flag } from "../command.js";
import { asJson } from "../json.js";

export const saveConfigFlag: Flag = {
  usage: "--save-definition <file>",
  help: "For XML: save a config that converts the tables back to the document.",
};

/** Standard input gives its bytes only once, so it is copied. */
export async function withRepeatableSource(call: Call): Promise<Call> {
  const [source, ...others] = call.sources;
  if (!(source instanceof LazySource) || source.name !== undefined) return call;
  const spool = new Spool();
  for await (const chunk of source.stream()) spool.append(chunk);
  const open = () => Object.assign(readIterable(spool.replay()), { isRepeatable: true });
  return { ...call, sources: [new LazySource({ name: UNNAMED, open }), ...others] };
}

/** For one table, before it is converted. The call that it gives can still read its first source. */
export async function saveRoundTripConfig(given: Call): Promise<Call & { inspection?: XmlInspection }> {
  const { saveDefinition } = given.flags;
  if (typeof saveDefinition !== "string") return given;
  const file = given.createFile(saveDefinition);
  const call = await withRepeatableSource(given);
  const { config, inspection } = await roundTripConfig(call.sources[0], call.options);
  file.write([...asJson(config)].join(""));
  return { ...call, inspection };
}

/** For related tables, after they are converted. */
export async function saveMapping(
  { flags: { saveDefinition }, options, createFile }: Call,
  tables: Conversion,
): Promise<void> {
  if (typeof saveDefinition !== "string") return;
  const { mapping, log = [] } = await tables.report;
  const loss = mapping ? undefined : log.find(({ code }) => code === "XML_NO_WAY_BACK");
  if (loss) await new Run(options).log({ ...loss, level: "warning" });
  if (!mapping) throw optionError("--save-definition needs one XML document, and tables that are not chosen");
  createFile(saveDefinition).write([...asJson(mapping)].join(""));
}
