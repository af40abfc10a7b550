import { RowtreeError } from "../../base/errors.js";

/** The mail libraries are optional peers, so each is loaded only when it is needed. */
export function peer<Module>(name: string, loading: Promise<Module>): Promise<Module> {
  return loading.catch((failure: unknown) => {
    const cause = `reading mail needs the package ${name}, which cannot be loaded; run: npm install ${name}`;
    throw new RowtreeError({ code: "SOURCE_MAIL_LIBRARY", cause }, { cause: failure });
  });
}
