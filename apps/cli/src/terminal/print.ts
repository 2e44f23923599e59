import fs from 'node:fs';
import { tryOrUndefined } from '@ts/runtime';

/** Writes directly to descriptor 2, because initializing process.stderr takes longer than a small job. */
export function printError(...lines: readonly string[]): void {
  tryOrUndefined(() => fs.writeFileSync(2, lines.map((line) => `${line}\n`).join('')));
}

/** File names and cells may hold control characters, which must not break the line or act as terminal escape sequences. */
export function escapeControlCharacters(text: string): string {
  return text.replace(
    /\p{Cc}/gu,
    (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}

export function printTable(header: readonly string[], rows: readonly (string | number)[][]): void {
  const cells = [header, ...rows].map((row) => row.map((cell) => escapeControlCharacters(String(cell))));
  const widths = header.map((_, column) => Math.max(...cells.map((row) => row[column]!.length)));
  for (const row of cells)
    console.log(
      row
        .map((cell, column) => cell.padEnd(widths[column]!))
        .join('  ')
        .trimEnd(),
    );
}
