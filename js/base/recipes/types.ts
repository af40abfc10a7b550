/** A column or a param of a recipe. */
export interface RecipeField {
  name: string;
  description: string;
  /** The examples of a recipe fit together, so that of a column that excludes another is blank. */
  example: string;
  /** For a column that the recipe gives: whether every row has a value. */
  required: boolean;
  /** What an optional param is when it is not given. Otherwise it is blank. */
  default?: string;
  /** A sum of money, whose currency the recipe checks. */
  isMoney?: boolean;
  /** For a recipe that gives several tables. */
  table?: string;
}

/** A config for a well-known format. */
export interface Recipe {
  name: string;
  title: string;
  /** Other names that `recipe` takes for it. */
  aliases?: string[];
  /** Whether it makes XML of a table, or tables of XML. */
  direction: "toXml" | "fromXml";
  /** The function that it is made for. Those with the same options take it too. */
  function: "csvToXml" | "generateXml" | "xmlToCsv" | "xmlToTables";
  /** Those that the root element of its documents may have. */
  namespaces: string[];
  /** The columns that it reads, or gives. */
  columns: RecipeField[];
  params: RecipeField[];
  /** The format prescribes no order of elements, so a link can be added without its schema. */
  takesAnyOrder?: boolean;
  /** Options that replace its own where a param has that value, as for another root element. */
  variants?: { param: string; value: string; options: Record<string, unknown> }[];
  /** A config that does the job without `recipe`, once it has the required params. */
  options: Record<string, unknown>;
}
