import type { VNode } from "preact";
import { counted } from "../../words.js";

const MOST_COLUMNS = 24;
const MOST_CHARACTERS = 120;

interface GridProps {
  label: string;
  rows: string[][];
  /** The index of the row that holds the headings, or -1. */
  headingRow: number;
  /** Where the rows begin in the file. Without them, rows are counted. */
  lines?: number[];
  onHeadingLine?: (line: number) => void;
}

export function Grid({ label, rows, headingRow, lines, onHeadingLine }: GridProps): VNode {
  const width = Math.max(0, ...rows.map((row) => row.length));
  const columns = Array.from({ length: Math.min(width, MOST_COLUMNS) }, (_, at) => at);
  return (
    <div class="grid" role="group" aria-label={label} tabIndex={0}>
      <table>
        <tbody>
          {rows.map((row, index) => (
            <tr class={index === headingRow ? "headings" : index < headingRow ? "skipped" : undefined}>
              <td class="number">
                {lines && onHeadingLine ? (
                  <button
                    aria-label={`Take line ${lines[index]} as the header`}
                    onClick={() => onHeadingLine(lines[index]!)}
                  >
                    {lines[index]}
                  </button>
                ) : (
                  (lines?.[index] ?? index + 1)
                )}
              </td>
              {columns.map((at) => {
                const text = row[at]?.slice(0, MOST_CHARACTERS);
                return index === headingRow && text?.trim() ? <th scope="col">{text}</th> : <td>{text}</td>;
              })}
              {width > MOST_COLUMNS && (
                <td class="faint">{index === 0 ? counted(width - MOST_COLUMNS, "more column") : "…"}</td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
