export { fromUrl, type UrlOptions } from "./from-url.js";
