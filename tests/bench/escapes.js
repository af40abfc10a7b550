export const csvCell = (text) => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
export const xmlText = (text) => (/[&<>]/.test(text) ? text.replace(/[&<>]/g, (mark) => ENTITIES[mark]) : text);
