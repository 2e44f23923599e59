import { sort } from '@ts/sort';
import { createCollectingStream } from '../../../../tools/testing/index.ts';

const SPILL_TUNING = { blockBytes: 64, cachedReadBytes: 4, maxRunMemoryBytes: 0, maxSpilledKeyExpansion: 0 };
export const MODES = [
  ['in memory', {}],
  ['spilling', { tuning: SPILL_TUNING }],
];

export const joinLines = (lines) => lines.map((line) => `${line}\n`).join('');

/** Returns a table whose column `v` has the given cells. */
export function formatColumn(cells, delimiter = ',') {
  const quoteCell = (cell) => (cell.includes(delimiter) ? `"${cell}"` : cell);
  return joinLines([`v${delimiter}w`, ...cells.map((cell) => `${quoteCell(cell)}${delimiter}x`)]);
}

/** `texts` are the inputs, each of which is named `name`. */
export async function sortText(name, texts, options, job = sort) {
  const output = createCollectingStream();
  await job({
    ...options,
    input: [texts].flat().map((text) => ({ name, bytes: Buffer.from(text) })),
    output,
  });
  return output.bytes().toString();
}
