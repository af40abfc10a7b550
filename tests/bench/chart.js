import { times } from "./tables.js";

const [WIDTH, LEFT, ROW, TOP] = [640, 190, 18, 40];

/** An SVG of `{ group, label, value }` bars, with a line at 1. */
export function barChart(bars, title) {
  const scale = (WIDTH - LEFT - 56) / Math.max(...bars.map(({ value }) => value));
  let y = TOP - ROW;
  const rows = bars.map(({ group, label, value }, at) => {
    const opensGroup = group !== bars[at - 1]?.group;
    y += opensGroup && at > 0 ? 1.6 * ROW : ROW;
    const [top, base, length] = [y, y + 11, value * scale].map(Math.round);
    return [
      opensGroup ? `<text x="12" y="${base}" font-weight="bold">${group}</text>` : "",
      `<text x="${LEFT - 8}" y="${base}" text-anchor="end">${label}</text>`,
      `<rect x="${LEFT}" y="${top}" width="${length}" height="14" fill="${value < 1 ? "#b3541e" : "#2f7d5b"}"/>`,
      `<text x="${LEFT + Math.max(length, Math.round(scale)) + 6}" y="${base}">${times(value)}</text>`,
    ].join("");
  });
  const height = Math.round(y + 1.6 * ROW);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="#fff"/><text x="12" y="24" font-size="14">${title}</text>
${rows.join("\n")}
<path d="M${Math.round(LEFT + scale)} ${TOP - 4}V${height - 8}" stroke="#222" stroke-dasharray="3"/>
</svg>
`;
}
