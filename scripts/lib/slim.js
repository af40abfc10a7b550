// Rewrites a module of the library so that a user's bundle holds only what its functions need.
import { parse } from "acorn";

/** @typedef {import("acorn").AnyNode} Node */

/**
 * Whether a bundler must assume that it has an effect.
 * @param {Node} node
 * @returns {boolean}
 */
function looksImpure(node) {
  if (node.type === "ArrayExpression") return node.elements.some((item) => item !== null && looksImpure(item));
  if (node.type === "ObjectExpression")
    return node.properties.some((member) => member.type !== "Property" || looksImpure(member.value));
  return !/^(Literal|Identifier|.*FunctionExpression)$/.test(node.type);
}

/**
 * No top-level constant has an effect, but a bundler cannot know that of a declaration of options, and would keep every
 * function's. So each is marked as pure.
 * @param {string} code JavaScript
 */
export function slimmed(code) {
  const program = parse(code, { ecmaVersion: "latest", sourceType: "module" });
  /** @type {[start: number, end: number, text: string][]} */
  const edits = [];
  for (const statement of program.body) {
    const declared = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    for (const { id, init } of declared?.type === "VariableDeclaration" ? declared.declarations : []) {
      if (!init) continue;
      if (id.type === "ObjectPattern") {
        // Taking an object apart counts as an effect too, so each part gets a call of its own.
        const pattern = code.slice(id.start, id.end);
        const names = id.properties
          .map((part) => (part.type === "Property" ? part.value : part.argument))
          .map(({ start, end }) => code.slice(start, end));
        const whole = code.slice(init.start, init.end);
        const each = names.map((name) => `${name} = /* @__PURE__ */ ((${pattern}) => ${name})(${whole})`);
        edits.push([id.start, init.end, each.join(", ")]);
      } else if (looksImpure(init)) {
        edits.push([init.start, init.start, "/* @__PURE__ */ (() => ("], [init.end, init.end, "))()"]);
      }
    }
  }
  return edits
    .toSorted((a, b) => b[0] - a[0])
    .reduce((text, [start, end, replacement]) => text.slice(0, start) + replacement + text.slice(end), code);
}
