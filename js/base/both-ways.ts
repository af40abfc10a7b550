// A config of the round trip holds the options of both ways: from XML to a table, and back.

export const isForBothWays = (config: object): boolean => "nodePath" in config && "links" in config;

/** Its table was written from records, so every row is one, also one that is called "Total". */
export const withEveryRow = (config: object): object =>
  isForBothWays(config) ? { findTable: false, ...config } : config;
