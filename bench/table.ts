// The table that the benchmarks print.

import type { Row } from "./measure.ts";

export function table(rows: Row[]): string {
  const lines = [["Measure", "Must", "Aim", "Native", "Wasm", "Met"]];
  for (const row of rows) {
    const target = (value?: number) => (value === undefined ? "" : withUnit(String(value), row));
    const figure = (value?: number) => (value === undefined ? "" : withUnit(value.toFixed(value < 100 ? 1 : 0), row));
    const name = hasTargets(row) ? row.measure : `  ${row.measure}`;
    lines.push([name, target(row.must), target(row.aim), figure(row.native), figure(row.wasm), verdict(row)]);
  }
  const width = (column: number) => Math.max(...lines.map((line) => line[column]?.length ?? 0));
  const padded = (cell: string, column: number) => (column === 0 || column === 5 ? cell.padEnd(width(column)) : cell.padStart(width(column)));
  const notes = rows.flatMap(({ measure, note }) => (note ? [`${measure}: ${note}`] : []));
  return [...lines.map((line) => line.map(padded).join("  ").trimEnd()), "", ...notes].join("\n").trimEnd();
}

function withUnit(number: string, { unit }: Row): string {
  return unit === "×" ? number + unit : `${number} ${unit}`;
}

function hasTargets({ must, aim }: Row): boolean {
  return must !== undefined || aim !== undefined;
}

/** The higher target that every figure of the row meets. */
function verdict(row: Row): string {
  if (!hasTargets(row)) return "";
  const figures = [row.native, row.wasm].filter((figure) => figure !== undefined);
  if (figures.length === 0) return "not measured";
  const meets = (target?: number) => target !== undefined && figures.every((figure) => (row.better === "higher" ? figure >= target : figure <= target));
  return meets(row.aim) ? "aim" : meets(row.must) ? "must" : "NO";
}
