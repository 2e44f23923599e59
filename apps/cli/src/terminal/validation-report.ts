// Prints the report of valsort and `tsort check`.
import { formatReport, type Summary } from '@ts/valsort';
import { InvalidArgumentError } from 'commander';
import { printError } from './print.ts';

export interface ReportFlags {
  checksum?: bigint;
  json?: boolean;
  quiet?: boolean;
}

export function parseChecksum(text: string): bigint {
  if (!/^(0x)?[\da-f]{1,32}$/i.test(text)) throw new InvalidArgumentError('It must be up to 32 hex digits.');
  return BigInt(`0x${text.replace(/^0x/i, '')}`);
}

/** Formats the JSON by hand, because JSON.stringify rejects bigints and numbers lose precision above 2^53. */
function toJson({ records, checksum, duplicates, unordered, firstUnordered }: Summary, ok: boolean): string {
  const first = unordered > 0n ? firstUnordered : null;
  const counts = `"duplicates":${duplicates},"unordered":${unordered},"firstUnordered":${first}`;
  return `{"ok":${ok},"records":${records},"checksum":"${checksum.toString(16)}",${counts}}`;
}

/** Prints the report and sets the exit status. */
export function printValidationReport(
  summary: Summary,
  { checksum = summary.checksum, json, quiet }: ReportFlags,
): void {
  const ok = summary.unordered === 0n && checksum === summary.checksum;
  if (!ok) process.exitCode = 1;
  if (json) console.log(toJson(summary, ok));
  if (json || quiet) return;
  const lines = formatReport(summary).filter((line) => ok || !line.startsWith('SUCCESS'));
  if (checksum !== summary.checksum) lines.push(`ERROR - the checksum should be ${checksum.toString(16)}`);
  printError(...lines);
}
