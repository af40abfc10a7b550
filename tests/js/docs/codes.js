// The codes of errors and log entries, as they stand in the source and the manual.
const CODE = /(?<=["`])(?:[A-Z]+(?:_[A-Z]+)+|INTERNAL|DETECTED)(?=["`])/g;

/** Environment variables and a kind of task are spelled as codes are. */
const NO_CODE = /^(ROWTREE|NODE)_|_PROXY$|^SUB_WORKFLOW$/;

/** @param {string[]} texts */
export function codesIn(texts) {
  return [...new Set(texts.flatMap((text) => text.match(CODE) ?? []))].filter((name) => !NO_CODE.test(name)).sort();
}
