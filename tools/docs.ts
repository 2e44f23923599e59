import { readFileSync, writeFileSync } from 'node:fs';
import { ROOT } from './shell.ts';

export const BENCHMARKS_PAGE = `${ROOT}docs/benchmarks.md`;

/** Replaces the text between the markers `<!-- name -->` and `<!-- /name -->` of the benchmarks page. */
export function replaceSection(name: string, text: string): void {
  const [startMarker, endMarker] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
  const page = readFileSync(BENCHMARKS_PAGE, 'utf8');
  if (!page.includes(startMarker)) throw new Error(`${BENCHMARKS_PAGE} does not contain ${startMarker}`);
  writeFileSync(
    BENCHMARKS_PAGE,
    `${page.slice(0, page.indexOf(startMarker))}${startMarker}\n${text}\n${page.slice(page.indexOf(endMarker))}`,
  );
}
