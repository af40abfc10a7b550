// The type of the records that some options give.
import type { CsvRecord, Field } from "./types.js";

interface Values {
  boolean: boolean;
  integer: number;
  decimal: number;
  date: string;
  dateTime: string;
  time: string;
}

/** A blank is "" in a text field, and null in any other. */
type Blank<Given> = Given extends { required: true } ? (Given extends { optional: true } ? null : never) : null;

type ValueOf<Given, Options> = Given extends { type: "text" }
  ? string
  : Given extends { type: infer Type extends keyof Values }
    ? Values[Type] | Blank<Given>
    : [Extract<keyof Given, "type" | "unit"> | MayDetect<Options>] extends [never]
      ? string
      : string | number | boolean | Blank<Given>;

type MayDetect<Options> = Options extends { types: "text" } ? never : Extract<keyof Options, "types">;

type Listed<Fields extends readonly Field[], Options> = {
  -readonly [Given in Fields[number] as Given extends { import: false } ? never : Given["name"]]: ValueOf<
    Given,
    Options
  >;
};

type Added<Options> = (Options extends { includeLine: true } ? { "SYS.LINE": number } : unknown) &
  (Options extends { includeInputFile: true } ? { "SYS.INPUTFILE": string } : unknown);

type Flattened<Members> = { [Name in keyof Members]: Members[Name] } & {};

/** It is known when `fields` are written out and no other option changes them. */
export type RecordOf<Options> = Options extends { fields: infer Fields extends readonly Field[] }
  ? string extends Fields[number]["name"]
    ? CsvRecord
    : [Extract<keyof Options, "overrides" | "computed" | "optionalColumns" | "recipe" | "select" | "config">] extends [
          never,
        ]
      ? Flattened<Listed<Fields, Options> & Added<Options>>
      : CsvRecord
  : CsvRecord;

type KeysOf<Union> = Union extends unknown ? keyof Union : never;

/** TypeScript does not look for unknown keys in an argument whose type it infers, so this forbids them. */
export type Exactly<Options extends { fields?: readonly Field[] | undefined }, Known> = Options &
  Record<Exclude<keyof Options, keyof Known>, never> & {
    fields: readonly (Field &
      Partial<Record<Exclude<KeysOf<NonNullable<Options["fields"]>[number]>, keyof Field>, never>>)[];
  };
