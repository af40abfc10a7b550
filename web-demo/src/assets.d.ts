// What scripts/build-page.js makes of imports that are not code.
declare module "*.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
declare module "script:*" {
  const text: string;
  export default text;
}
declare module "*.svg" {
  const url: string;
  export default url;
}
declare module "*.csv" {
  const text: string;
  export default text;
}
declare module "*.md" {
  const text: string;
  export default text;
}
declare module "*.xml" {
  const text: string;
  export default text;
}
declare module "*.xsd" {
  const text: string;
  export default text;
}

// Only Chromium has these.
interface FileSystemFileHandle {
  remove?(): Promise<void>;
}
interface Window {
  showSaveFilePicker?(options: { suggestedName: string }): Promise<FileSystemFileHandle>;
}
