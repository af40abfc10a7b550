/** This is index.html on a server, not the single file. */
export const isSite = location.protocol !== "file:" && document.querySelector("script[src]") !== null;
