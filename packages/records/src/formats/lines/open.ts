import { type Input, removeCompressionExtension } from '@ts/runtime';
import { type DetectedFormat, type Head, readHead, requireText, SNIFFED_BYTES } from '../../head.ts';
import { openPreamble, type PreambleOptions } from '../preamble.ts';
import { type LineOptions, linesFormat } from './format.ts';

/** `isExplicitFormat` disables the checks that the input is text, and that no row of a .csv file spans lines. */
export function openLines(
  head: Head,
  options: LineOptions & PreambleOptions,
  isExplicitFormat: boolean,
): DetectedFormat {
  const format = linesFormat(options);
  const expectsText = !isExplicitFormat && format.terminator !== 0 && format.separator !== 0;
  if (expectsText && /\.csv$/i.test(removeCompressionExtension(head.name)))
    format.csvDelimiter = /[,;\t|]/.exec(head.bytes.toString('latin1', 0, SNIFFED_BYTES))?.[0] ?? ',';
  const preamble = openPreamble(head, options);
  async function skipHeader(input: Input): Promise<number> {
    using inputHead = await readHead(input, SNIFFED_BYTES);
    if (expectsText) requireText(inputHead, 'lines');
    return await preamble.skipHeader(input);
  }
  return { format, header: preamble.header, skipHeader };
}
