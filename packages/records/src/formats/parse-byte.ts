import { TsortError } from '@ts/runtime';

/** Returns the bytes of an option's value, which may be `\0`, `\t`, or `\xHH` for a byte that is not UTF-8. */
export function parseBytes(optionDescription: string, text: string): Buffer {
  // Node has already replaced each invalid UTF-8 sequence in an argument with U+FFFD.
  if (text.includes('\ufffd'))
    throw new TsortError(
      'INVALID_OPTION',
      `${optionDescription} is not UTF-8; write such a byte as \\xHH, as in '\\xfe'`,
    );
  if (/^(\\x[\da-f]{2})+$/i.test(text)) return Buffer.from(text.replaceAll(/\\x/gi, ''), 'hex');
  return Buffer.from(text === '\\0' ? '\0' : text === '\\t' ? '\t' : text);
}

export function parseByte(optionDescription: string, text: string): number {
  const bytes = parseBytes(optionDescription, text);
  if (bytes.length !== 1)
    throw new TsortError('INVALID_OPTION', `${optionDescription} must be one byte, not '${text}'`);
  return bytes[0]!;
}
