// A target's controls. Their kinds, choices, defaults and help are those that the package declares.
import { describeOptions, type OptionDescription } from "rowtree/worker";
import { isMapping, optionsFor, type Target, TARGETS } from "../../job/settings.js";
import type { Choice } from "../parts/inputs.js";
import { GROUPS, type Wording } from "./labels.js";

export type Control = { label: string; hint: string; byDefault: unknown } & (
  | { kind: "boolean" | "other" }
  | { kind: "text" | "number" | "list"; placeholder: string }
  /** The first choice is the default. With `takesOther`, any other text can be typed. */
  | { kind: "choice"; choices: Choice<unknown>[]; takesOther: boolean }
);

function controlOf(declared: OptionDescription, wording: Wording, byDefault: unknown): Control {
  const { label, hint = declared.help, choices: named = [], unset = "None" } = wording;
  const { kind } = declared;
  const common = { label, hint, byDefault };
  const nameOf = (value: unknown): string => named.find(([each]) => each === value)?.[1] ?? String(value);
  const usual = byDefault === undefined ? unset : nameOf(byDefault);
  if (kind === "choice" || named.length > 0) {
    const offered = declared.choices?.map((value): Choice<unknown> => [value, nameOf(value)]) ?? named;
    const choices = [[undefined, usual] as const, ...offered.filter(([, name]) => name !== usual)];
    return { ...common, kind: "choice", choices, takesOther: kind === "text" };
  }
  return kind === "boolean" || kind === "other" ? { ...common, kind } : { ...common, kind, placeholder: usual };
}

export function groupsFor(target: Target): { title: string; controls: [name: string, Control][] }[] {
  const { call = "convert", from, to, defaults } = TARGETS[target];
  const declared = describeOptions(call);
  const taken = optionsFor(target);
  const groups = GROUPS.filter((group) => (group.from ?? from) === from).map(({ title, options }) => ({
    title: to === "json" ? title.replace("XML", "JSON") : title,
    controls: Object.entries(options).flatMap(([name, wording]): [string, Control][] => {
      // Those of a tree are the prefixes of its paths, which the page binds itself.
      const own =
        taken.includes(name) && !(name === "namespaces" && from === "xml" && !isMapping(target)) && declared[name];
      return own ? [[name, controlOf(own, wording, defaults?.[name] ?? own.default)]] : [];
    }),
  }));
  return groups.filter(({ controls }) => controls.length > 0);
}
