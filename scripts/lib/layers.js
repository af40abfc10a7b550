// The folders of js/ import one way. Imports of types count too, since they tie two folders together just the same.
import { posix } from "node:path";

/** Each may import those before it. "entries" are the files in js/ itself, apart from the worker's. */
const LAYERS = [["base"], ["io"], ["engine"], ["functions"], ["entries"], ["worker", "cli"]];

/** @type {Record<string, string>} */
const ALIASES = {
  "#deflate": "js/io/platform/deflate-node.ts",
  "#fetch": "js/io/platform/fetch-node.ts",
  "#platform": "js/io/platform/node.ts",
  "#storage": "js/functions/task/storage-node.ts",
  "#thread": "js/worker/thread-node.ts",
};

/** Static and dynamic imports alike. The first group is there if only types are imported. */
const IMPORT = /(?:((?:import|export) type [^;"]*from |typeof import\()|from |import\()"([.#][^"]+)"/g;

/** @param {string} path */
const layerOf = (path) => /^js\/(worker|[^/]+(?=\/))/.exec(path)?.[1] ?? "entries";

/** @param {string} layer */
const rankOf = (layer) => LAYERS.findIndex((names) => names.includes(layer));

/**
 * The two files or folders, side by side in one folder, that hold these files.
 * @param {string} from
 * @param {string} to
 */
function siblings(from, to) {
  const depth = from.split("/").findIndex((step, at) => step !== to.split("/")[at]);
  return [from, to].map((path) => path.split("/", depth + 1).join("/"));
}

/**
 * A line for each import that goes the wrong way.
 * @param {Record<string, string>} sources the text of each file, by its path from the root
 */
export function wrongImports(sources) {
  const imports = Object.entries(sources).flatMap(([from, text]) =>
    [...text.matchAll(IMPORT)].flatMap(([, typeMark, name]) => {
      const to = name.startsWith("#") ? ALIASES[name] : posix.join(posix.dirname(from), name.replace(/\.js$/, ".ts"));
      return to ? [{ from, to, edge: siblings(from, to), isType: typeMark !== undefined }] : [];
    }),
  );
  /** @type {(edges: string[][], start: string, goal: string) => boolean} */
  const leadsTo = (edges, start, goal) => {
    const reached = new Set([start]);
    for (const each of reached) for (const [user, used] of edges) if (user === each) reached.add(used);
    return reached.has(goal);
  };
  const siblingEdges = imports.map(({ edge }) => edge);
  const fileEdges = imports.filter(({ isType }) => !isType).map(({ from, to }) => [from, to]);
  return imports.flatMap(({ from, to, isType, edge: [user, used] }) => {
    const [upper, lower] = [layerOf(from), layerOf(to)];
    if (upper !== lower) {
      const isDownward = rankOf(lower) >= 0 && rankOf(lower) < rankOf(upper);
      return isDownward ? [] : [`${from} imports ${to}, but ${lower} is not below ${upper}`];
    }
    // Two files of one folder may share types, but neither may load the other again, even lazily.
    const isOfFiles = user === from && used === to;
    const isCircle = isOfFiles ? !isType && leadsTo(fileEdges, to, from) : leadsTo(siblingEdges, used, user);
    return isCircle ? [`${from} imports ${to}, but ${used} leads back to ${user}`] : [];
  });
}
