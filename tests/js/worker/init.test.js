// `init`, in a copy of the package that has no wasm to fall back on.
import { spawnSync } from "node:child_process";
import { cpSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "@jest/globals";
import { folderWith, root } from "../support/index.js";

const cwd = folderWith();
beforeAll(() => {
  cpSync(join(root, "dist"), join(cwd, "dist"), { recursive: true, filter: (path) => !path.endsWith(".wasm") });
  cpSync(join(root, "package.json"), join(cwd, "package.json"));
  symlinkSync(join(root, "node_modules"), join(cwd, "node_modules"));
});

/** How each job ends after `init(given)`, where `given` is code. */
function endingsAfter(entry, given) {
  const script = `
    import { readFileSync } from "node:fs";
    import { pathToFileURL } from "node:url";
    import * as api from "${entry}";
    const inRoot = (path) => ${JSON.stringify(root)} + path;
    const read = (path) => readFileSync(inRoot(path));
    const csv = read("examples/payments/payments.csv");
    const schemas = { "payments.xsd": read("examples/payments/payments.xsd") };
    const mapping = { ...JSON.parse(read("examples/payments/mapping.json")), schemas };
    await api.init(${given});
    const jobs = {
      cells: api.csvToXml(csv).text(),
      layout: api.csvToXml(csv, { ...mapping, layout: "schema" }).text(),
      generateXml: api.generateXml(csv, mapping).toArray(),
      inspectXsd: api.inspectXsd(schemas),
      suggestLinks: api.suggestLinks(csv, { schemas }),
    };
    const endings = Object.entries(jobs).map(([name, job]) =>
      job.then(() => [name, "done"], ({ code, message }) => [name, code + " " + message]));
    console.log(JSON.stringify(Object.fromEntries(await Promise.all(endings))));`;
  const run = spawnSync(process.execPath, ["--input-type=module", "-e", script], { cwd, encoding: "utf8" });
  expect(run.stderr).toBe("");
  return JSON.parse(run.stdout);
}

const schemaJobs = (ending) => ({ layout: ending, generateXml: ending, inspectXsd: ending, suggestLinks: ending });
const missing = (option) => expect.stringMatching(new RegExp(`^WASM_LOAD .*init\\(\\{ ${option} \\}\\)`));

describe.each(["rowtree", "rowtree/worker"])("%s", (entry) => {
  test.each([
    ["bytes", 'read("dist/rowtree-schema.wasm")'],
    ["a URL", 'pathToFileURL(inRoot("dist/rowtree-schema.wasm"))'],
    ["a module", 'new WebAssembly.Module(read("dist/rowtree-schema.wasm"))'],
  ])("`schemaWasm` as %s is all that the schema jobs need", (_, source) => {
    expect(endingsAfter(entry, `{ schemaWasm: ${source} }`)).toEqual({ cells: missing("wasm"), ...schemaJobs("done") });
  });

  test("`wasm` alone does every job", () => {
    expect(endingsAfter(entry, '{ wasm: read("dist/rowtree.wasm") }')).toEqual({
      cells: "done",
      ...schemaJobs("done"),
    });
  });
});

describe("without `init`, a site that serves only one module", () => {
  const endingsWith = (module) => {
    cpSync(join(root, "dist", module), join(cwd, "dist", module));
    const script = `
      import * as api from "rowtree";
      const xml = "<a><b><c>1</c></b><b><c>2</c></b></a>";
      const jobs = {
        csvToXml: () => api.csvToXml("a\\n1", { computed: { b: "[a] + 1" } }).text(),
        readCsv: () => api.readCsv("a\\n1").toArray(),
        readFiltered: () => api.readCsv("a\\n1", { filter: "[a] > 0" }).toArray(),
        readTwo: () => api.read([new File(["a\\n1"], "1.csv"), new File(["a\\n2"], "2.csv")]).toArray(),
        mixed: () => api.convert([new File(["c\\n3"], "1.csv"), new File([xml], "2.csv")], { to: "csv" }).text(),
        mapped: () => api.convert(xml, { root: "r", rowElement: "e", links: { e: "c" } }).text(),
        splitXml: () => api.splitXml(xml, { nodePath: "//b" }).toArray(),
        readXml: () => api.readXml(xml).toArray(),
        xmlToCsv: () => api.xmlToCsv(xml).text(),
        xmlToTables: () => api.xmlToTables(xml).blob(),
        filter: () => api.xmlToCsv(xml, { filter: "[c] > 1" }).text(),
      };
      for (const [name, job] of Object.entries(jobs)) await job().then(() => console.log(name), () => {});`;
    const run = spawnSync(process.execPath, ["--input-type=module", "-e", script], { cwd, encoding: "utf8" });
    rmSync(join(cwd, "dist", module));
    return run.stdout.trim().split("\n");
  };

  test.each([
    ["rowtree-table.wasm", "readCsv readTwo"],
    ["rowtree-sheets.wasm", "csvToXml readFiltered"],
    ["rowtree-trees.wasm", "xmlToCsv xmlToTables filter"],
    ["rowtree-nodes.wasm", "splitXml readXml"],
    ["rowtree-transform.wasm", "mapped"],
    ["rowtree.wasm", "csvToXml readCsv readFiltered readTwo mixed mapped splitXml readXml xmlToCsv xmlToTables filter"],
  ])("can run the jobs of %s", (module, jobs) => {
    expect(endingsWith(module)).toEqual(jobs.split(" "));
  });
});
