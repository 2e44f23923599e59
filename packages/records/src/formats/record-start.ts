// Finds where a record starts in bytes from the middle of a text input. Each function returns undefined if none does.

const QUOTE = 0x22;
const CARRIAGE_RETURN = 0x0d;

export function findLineStart(bytes: Buffer, terminator: number, offset = 0): number | undefined {
  return bytes.indexOf(terminator, offset) + 1 || undefined;
}

/**
 * Guesses the start of a CSV row. The next line starts one, unless the first quote after it looks like the end of a
 * quoted cell. A wrong guess only costs time, since each split is checked against the end of the one before.
 */
export function guessRowStart(bytes: Buffer, terminator: number, delimiter: string): number | undefined {
  const lineStart = findLineStart(bytes, terminator);
  if (lineStart === undefined) return undefined;
  const isCellEdge = (byte: number | undefined): boolean =>
    byte === delimiter.charCodeAt(0) || byte === terminator || byte === CARRIAGE_RETURN;
  for (let quote = bytes.indexOf(QUOTE, lineStart); quote >= 0; quote = bytes.indexOf(QUOTE, quote + 2)) {
    if (bytes[quote + 1] === QUOTE) continue; // An escaped quote or an empty cell.
    if (!isCellEdge(bytes[quote + 1]) || bytes[quote - 1] === delimiter.charCodeAt(delimiter.length - 1))
      break;
    return findLineStart(bytes, terminator, quote) ?? lineStart;
  }
  return lineStart;
}

/** Guesses the start of a log entry: the next line that is not indented and has a time. A wrong guess only costs time. */
export function guessEntryStart(bytes: Buffer): number | undefined {
  const match = /\n(?=\S[^\n]{0,255}:\d\d)/.exec(bytes.toString('latin1'));
  return match ? match.index + 1 : undefined;
}
